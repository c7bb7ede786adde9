//! Turns any source into a texture that is drawn when the projector asks.

use std::rc::Rc;

use godot::classes::Texture2D;
use godot::classes::sub_viewport::UpdateMode;
use godot::prelude::*;

use super::Reading;
use super::borrowed::Borrowed;
use super::draw_order::DrawOrder;
use super::kinds::Source;
use super::treated_picture::TreatedPicture;
use crate::render::{Offscreen, is_linear, server};

const LARGEST_COPY: f32 = 4096.0;

#[derive(Clone, Copy)]
pub struct Picture {
    pub texture: Rid,
    pub linear: bool,
    /// From before any film, which loses the alpha.
    pub original: Rid,
}

/// The last step of drawing a texture source, which runs a scripted texture's code.
#[must_use]
pub struct TextureDraw(Gd<Texture2D>, Rc<Offscreen>);

impl TextureDraw {
    pub fn run(self) {
        let Self(texture, copy) = self;
        texture.draw_rect(copy.item.rid(), copy.rect(), false);
    }
}

#[derive(Default)]
pub struct Feed {
    borrowed: Option<Borrowed>,
    /// Drawing a texture, instead of sampling its RID, is what makes atlas regions and margins work.
    copy: Option<Rc<Offscreen>>,
    texture_draw: Option<TextureDraw>,
    treated: Option<TreatedPicture>,
}

impl Feed {
    pub fn draw(&mut self, reading: &Reading, order: &DrawOrder) -> Picture {
        let picture = self.draw_source(&reading.source, reading.source_size, order);
        if reading.film.is_none() && reading.size == reading.source_size {
            self.treated = None;
            return picture;
        }
        TreatedPicture::draw(&mut self.treated, reading, picture, copy_size(reading.size), order.treated_parent())
    }

    fn draw_source(&mut self, source: &Source, size: Vector2, order: &DrawOrder) -> Picture {
        if let Source::Viewport(viewport) = source {
            self.copy = None;
            self.borrowed.iter_mut().for_each(|borrowed| borrowed.draw(viewport, order));
            let texture = viewport.get_texture().map_or(Rid::Invalid, |texture| texture.get_rid());
            return Picture { texture, linear: is_linear(&viewport.clone().upcast()), original: texture };
        }
        let size = copy_size(size);
        self.copy.take_if(|copy| copy.size != size);
        let copy = self.copy.get_or_insert_with(|| Rc::new(Offscreen::new(size, order.source_parent())));
        server().canvas_item_clear(copy.item.rid());
        match source {
            Source::Texture(texture) => self.texture_draw = Some(TextureDraw(texture.clone(), copy.clone())),
            _ => server().canvas_item_add_rect(copy.item.rid(), copy.rect(), Color::WHITE),
        }
        copy.redraw();
        Picture { texture: copy.texture, linear: false, original: copy.texture }
    }

    /// Call after `draw`, and run the result once the light is no longer borrowed.
    pub fn take_texture_draw(&mut self) -> Option<TextureDraw> {
        self.texture_draw.take()
    }

    /// Takes charge of when the source's viewport draws, and lets go of the last one.
    pub fn hold(&mut self, source: Option<&Source>, light: InstanceId) {
        let Some(Source::Viewport(viewport)) = source else {
            self.borrowed = None;
            return;
        };
        self.borrowed.take_if(|borrowed| !borrowed.is(viewport));
        let is_child = viewport.get_parent().is_some_and(|parent| parent.instance_id() == light);
        let borrowed = self.borrowed.get_or_insert_with(|| Borrowed::new(viewport));
        borrowed.set_idled(is_child && viewport.get_update_mode() == UpdateMode::ALWAYS);
    }

    /// Call before each frame, ahead of any projector's `draw`.
    pub fn rest(&mut self) {
        self.borrowed.iter_mut().for_each(Borrowed::rest);
    }
}

fn copy_size(size: Vector2) -> Vector2 {
    (size * (LARGEST_COPY / size.x.max(size.y)).min(1.0)).round().coord_max(Vector2::splat(2.0))
}
