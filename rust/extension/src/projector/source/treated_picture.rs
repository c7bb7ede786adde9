//! A source in a frame of a fixed shape, or under film.

use godot::prelude::*;

use super::picture::Picture;
use super::reading::Reading;
use crate::film::FilmOverlay;
use crate::render::{Offscreen, Pass, Program};

pub const COPY: Program = Program("projector_copy.gdshader");

pub struct TreatedPicture {
    film: Option<FilmOverlay>,
    copy: Pass,
    target: Offscreen,
}

impl TreatedPicture {
    /// It is drawn before the viewport `parent`.
    pub fn new(size: Vector2, parent: Rid) -> Self {
        let target = Offscreen::new(size, parent);
        let mut copy = Pass::new(target.item.rid(), -2);
        copy.material.set_shader(COPY);
        Self { film: None, copy, target }
    }

    pub fn size(&self) -> Vector2 {
        self.target.size
    }

    pub fn draw(&mut self, reading: &Reading, picture: Picture) -> Picture {
        let size = self.size();
        let source_size = reading.source_size * size / reading.size;
        let area = Rect2::new((size - source_size) / 2.0, source_size);
        self.copy.item.cover(&[area]);
        self.copy.material.set("picture", picture.texture);
        self.copy.material.set("picture_is_linear", picture.linear);

        if let Some(stock) = &reading.film
            && let Some(shown) = area.intersect(self.target.rect())
        {
            let film = self.film.get_or_insert_with(|| FilmOverlay::new(&self.target));
            film.draw(stock, reading.time, shown, size, reading.is_nearest);
        } else {
            self.film = None;
        }
        self.target.redraw();
        Picture { texture: self.target.texture, linear: false, original: picture.texture }
    }
}
