//! A source in a frame of a fixed shape, or under film.

use godot::prelude::*;

use super::{Picture, Reading};
use crate::film::FilmOverlay;
use crate::render::{Item, Material, Offscreen, Program};

pub struct TreatedPicture {
    film: Option<FilmOverlay>,
    copy: Item,
    material: Material,
    target: Offscreen,
}

impl TreatedPicture {
    /// Redraws the one in `slot` at this size, before the viewport `parent`.
    pub fn draw(slot: &mut Option<Self>, reading: &Reading, picture: Picture, size: Vector2, parent: Rid) -> Picture {
        slot.take_if(|old| old.target.size != size);
        let Self { film, copy, material, target } = slot.get_or_insert_with(|| {
            let (target, material) = (Offscreen::new(size, parent), Material::new(Program("projector_copy.gdshader")));
            let copy = Item::new(target.item.rid(), -2);
            copy.set_material(material.rid());
            Self { film: None, copy, material, target }
        });
        let source_size = reading.source_size * size / reading.size;
        let area = Rect2::new((size - source_size) / 2.0, source_size);
        copy.cover(&[area]);
        material.set("picture", picture.texture);
        material.set("picture_is_linear", picture.linear);

        film.take_if(|_| reading.film.is_none());
        if let Some((stock, shown)) = reading.film.as_ref().zip(area.intersect(target.rect())) {
            film.get_or_insert_with(|| FilmOverlay::new(target)).draw(
                stock,
                reading.time,
                shown,
                size,
                reading.nearest,
            );
        }
        target.redraw();
        Picture { texture: target.texture, linear: false, original: picture.texture }
    }
}
