//! Turns any source into a texture that is drawn when the projector asks.

use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{SpotLight3D, SubViewport, ViewportTexture};
use godot::prelude::*;

use super::draw_order::DrawOrder;
use super::shot::{Shot, Source};
use crate::node::WeakNode;
use crate::render::{Offscreen, is_linear, server};

const LARGEST_COPY: f32 = 4096.0;

#[derive(Clone, Copy)]
pub struct Picture {
    pub texture: Rid,
    pub linear: bool,
}

#[derive(Default)]
pub struct Feed {
    borrowed: Option<Borrowed>,
    /// Drawing a texture, instead of sampling its RID, is what makes atlas regions and margins work.
    copy: Option<Offscreen>,
    /// A ViewportTexture whose viewport is gone logs an error whenever it is measured.
    dead_texture: std::cell::Cell<Option<InstanceId>>,
}

impl Feed {
    pub fn size(&self, source: &Source) -> Option<Vector2> {
        let size = match source {
            Source::Viewport(viewport) => viewport.get_size().to_vector2(),
            Source::EmptyFrame(size) => *size,
            Source::Texture(texture) if self.dead_texture.get() == Some(texture.instance_id()) => return None,
            Source::Texture(texture) => {
                let size = texture.get_size();
                if size.x == 0.0 && texture.clone().try_cast::<ViewportTexture>().is_ok() {
                    self.dead_texture.set(Some(texture.instance_id()));
                }
                size
            }
        };
        (size.x >= 1.0 && size.y >= 1.0).then_some(size)
    }

    pub fn retry(&self) {
        self.dead_texture.set(None);
    }

    pub fn draw(&mut self, shot: &Shot, order: &DrawOrder) -> Picture {
        if let Source::Viewport(viewport) = &shot.source {
            self.copy = None;
            self.borrowed.iter_mut().for_each(|borrowed| borrowed.draw(viewport, order));
            let texture = viewport.get_texture().map_or(Rid::Invalid, |texture| texture.get_rid());
            return Picture { texture, linear: is_linear(&viewport.clone().upcast()) };
        }
        let size = shot.framing.picture_size;
        let size = (size * (LARGEST_COPY / size.x.max(size.y)).min(1.0)).round().coord_max(Vector2::splat(2.0));
        self.copy.take_if(|copy| copy.size != size);
        let copy = self.copy.get_or_insert_with(|| Offscreen::new(size, order.source_parent()));
        server().canvas_item_clear(copy.item.rid());
        match &shot.source {
            Source::Texture(texture) => texture.draw_rect(copy.item.rid(), copy.rect(), false),
            _ => server().canvas_item_add_rect(copy.item.rid(), copy.rect(), Color::WHITE),
        }
        copy.redraw();
        Picture { texture: copy.texture, linear: false }
    }

    /// Takes charge of when the source's viewport draws, and lets go of the last one.
    pub fn hold(&mut self, source: Option<&Source>, light: &Gd<SpotLight3D>) {
        let Some(Source::Viewport(viewport)) = source else {
            self.borrowed = None;
            return;
        };
        let node = WeakNode::new(Some(viewport));
        self.borrowed.take_if(|borrowed| borrowed.viewport != node);
        let is_child = viewport.get_parent().is_some_and(|parent| parent.instance_id() == light.instance_id());
        let borrowed = self.borrowed.get_or_insert_with(|| Borrowed {
            viewport: node,
            is_idled: false,
            needs_restoring: false,
            frames_since_drawn: u8::MAX,
        });
        let is_idled = is_child && viewport.get_update_mode() == UpdateMode::ALWAYS;
        borrowed.needs_restoring |= std::mem::replace(&mut borrowed.is_idled, is_idled) != is_idled;
    }

    /// Call before each frame, ahead of any projector's `draw`.
    pub fn rest(&mut self) {
        if let Some(borrowed) = &mut self.borrowed {
            if std::mem::take(&mut borrowed.needs_restoring) {
                borrowed.restore(borrowed.is_idled);
            }
            borrowed.frames_since_drawn = borrowed.frames_since_drawn.saturating_add(1);
        }
    }
}

/// A user's viewport. It is steered in the renderer, for a frame at a time, so its properties stay
/// as they are and several lights can share it.
struct Borrowed {
    viewport: WeakNode,
    /// A child that is set to Always is there for the light, so it rests when the light does.
    is_idled: bool,
    needs_restoring: bool,
    frames_since_drawn: u8,
}

impl Borrowed {
    fn draw(&mut self, viewport: &Gd<SubViewport>, order: &DrawOrder) {
        server().viewport_set_update_mode(viewport.get_viewport_rid(), ViewportUpdateMode::ONCE);
        server().viewport_set_parent_viewport(viewport.get_viewport_rid(), order.source_parent());
        self.needs_restoring = true;
        if std::mem::take(&mut self.frames_since_drawn) > 1 {
            order.sort();
        }
    }

    /// With `only_if_shown`, a viewport set to Always draws only if something else shows it.
    fn restore(&self, only_if_shown: bool) {
        let Some(viewport) = self.viewport.get::<SubViewport>() else { return };
        let mode = match viewport.get_update_mode() {
            UpdateMode::ALWAYS if only_if_shown => ViewportUpdateMode::WHEN_VISIBLE,
            UpdateMode::ONCE => ViewportUpdateMode::DISABLED,
            mode => ViewportUpdateMode::from_ord(mode.ord()),
        };
        let parent = viewport.get_parent().and_then(|parent| parent.get_viewport());
        server().viewport_set_update_mode(viewport.get_viewport_rid(), mode);
        server().viewport_set_parent_viewport(
            viewport.get_viewport_rid(),
            parent.map_or(Rid::Invalid, |parent| parent.get_viewport_rid()),
        );
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        // Otherwise this could cancel the draw that another light has just asked for.
        if self.needs_restoring || self.is_idled {
            self.restore(false);
        }
    }
}
