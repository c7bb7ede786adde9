//! Turns any source into a texture that is drawn when the projector asks.

use std::rc::Rc;

use godot::classes::Texture2D;
use godot::classes::sub_viewport::UpdateMode;
use godot::prelude::*;

use super::draw_order::DrawOrder;
use super::picture::Picture;
use super::reading::{PictureSource, Reading};
use super::steered_viewport::SteeredViewport;
use super::treated_picture::TreatedPicture;
use crate::render::{Offscreen, is_linear, server};

const LARGEST_COPY: f32 = 4096.0;

/// The last step of drawing a texture source. It runs a scripted texture's code.
#[must_use]
pub struct TextureDraw {
    texture: Gd<Texture2D>,
    copy: Rc<Offscreen>,
}

impl TextureDraw {
    pub fn run(self) {
        self.texture.draw_rect(self.copy.item.rid(), self.copy.rect(), false);
    }
}

#[derive(Default)]
pub struct Feed {
    viewport: Option<SteeredViewport>,
    /// A texture is drawn into this. Sampling its RID would ignore an atlas's region and margins.
    copy: Option<Rc<Offscreen>>,
    texture_draw: Option<TextureDraw>,
    treated: Option<TreatedPicture>,
}

impl Feed {
    /// Has the picture drawn in the coming frame.
    pub fn draw(&mut self, reading: &Reading, order: &DrawOrder) -> Picture {
        let picture = self.draw_source(&reading.source, reading.source_size, order);
        if reading.film.is_none() && reading.size == reading.source_size {
            self.treated = None;
            return picture;
        }
        let size = copy_size(reading.size);
        self.treated.take_if(|old| old.size() != size);
        self.treated.get_or_insert_with(|| TreatedPicture::new(size, order.treated_parent())).draw(reading, picture)
    }

    fn draw_source(&mut self, source: &PictureSource, size: Vector2, order: &DrawOrder) -> Picture {
        if let PictureSource::Viewport(viewport) = source {
            self.copy = None;
            if let Some(steered) = &mut self.viewport {
                steered.draw(viewport, order);
            }
            let texture = viewport.get_texture().map_or(Rid::Invalid, |texture| texture.get_rid());
            return Picture { texture, linear: is_linear(&viewport.clone().upcast()), original: texture };
        }
        let size = copy_size(size);
        self.copy.take_if(|old| old.size != size);
        let copy = self.copy.get_or_insert_with(|| Rc::new(Offscreen::new(size, order.source_parent())));
        copy.item.clear();
        if let PictureSource::Texture(texture) = source {
            self.texture_draw = Some(TextureDraw { texture: texture.clone(), copy: copy.clone() });
        } else {
            server().canvas_item_add_rect(copy.item.rid(), copy.rect(), Color::WHITE);
        }
        copy.redraw();
        Picture { texture: copy.texture, linear: false, original: copy.texture }
    }

    /// Call it after `draw`, and run the result once the light is no longer borrowed.
    pub fn take_texture_draw(&mut self) -> Option<TextureDraw> {
        self.texture_draw.take()
    }

    /// Takes charge of when the source's viewport draws, and lets go of the last one.
    pub fn steer(&mut self, source: Option<&PictureSource>, light: InstanceId) {
        let Some(PictureSource::Viewport(viewport)) = source else {
            self.viewport = None;
            return;
        };
        self.viewport.take_if(|old| !old.is(viewport));
        let steered = self.viewport.get_or_insert_with(|| SteeredViewport::new(viewport));
        let is_child = viewport.get_parent().is_some_and(|parent| parent.instance_id() == light);
        steered.set_rests_with_light(is_child && viewport.get_update_mode() == UpdateMode::ALWAYS);
    }

    /// Call it on each tick.
    pub fn rest(&mut self) {
        if let Some(steered) = &mut self.viewport {
            steered.rest();
        }
    }
}

fn copy_size(size: Vector2) -> Vector2 {
    let shrink = (LARGEST_COPY / size.x.max(size.y)).min(1.0);
    (size * shrink).round().coord_max(Vector2::splat(2.0))
}
