//! A user's viewport that is drawn when the light asks. It is steered in the renderer, for a frame at a time, so its
//! properties stay as they are and several lights can share it.

use godot::classes::SubViewport;
use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::sub_viewport::{ClearMode, UpdateMode};
use godot::prelude::*;

use super::draw_order::DrawOrder;
use crate::render::{Canvas, Item, server};
use crate::runtime::{WeakNode, has_3d};

/// The backdrop covers any viewport, however that is stretched.
const BACKDROP_REACH: f32 = 65536.0;

pub struct SteeredViewport {
    viewport: WeakNode,
    /// A child that is set to Always is there for the light, so it rests when the light does.
    rests_with_light: bool,
    needs_restoring: bool,
    frames_since_drawn: u8,
    /// Black, behind all that a 2D viewport draws. Without it the project's clear colour would be projected as light.
    backdrop: Option<(Item, Canvas)>,
}

impl SteeredViewport {
    pub fn new(viewport: &Gd<SubViewport>) -> Self {
        let viewport = WeakNode::new(Some(viewport));
        Self { viewport, rests_with_light: false, needs_restoring: false, frames_since_drawn: u8::MAX, backdrop: None }
    }

    pub fn is(&self, viewport: &Gd<SubViewport>) -> bool {
        self.viewport == WeakNode::new(Some(viewport))
    }

    pub fn set_rests_with_light(&mut self, rests_with_light: bool) {
        if rests_with_light != self.rests_with_light {
            self.rests_with_light = rests_with_light;
            self.needs_restoring = true;
        }
    }

    pub fn draw(&mut self, viewport: &Gd<SubViewport>, order: &DrawOrder) {
        server().viewport_set_update_mode(viewport.get_viewport_rid(), ViewportUpdateMode::ONCE);
        server().viewport_set_parent_viewport(viewport.get_viewport_rid(), order.source_parent());
        self.needs_restoring = true;
        if self.frames_since_drawn > 1 {
            order.sort();
        }
        self.frames_since_drawn = 0;
        if !shows_clear_color(viewport) {
            self.backdrop = None;
        } else if self.backdrop.is_none() {
            self.backdrop = Some(new_backdrop(viewport));
        }
    }

    /// Undoes the last frame's `draw`. Call it on each tick.
    pub fn rest(&mut self) {
        if self.needs_restoring {
            self.needs_restoring = false;
            self.restore(self.rests_with_light);
        }
        self.frames_since_drawn = self.frames_since_drawn.saturating_add(1);
    }

    /// Gives the renderer the viewport's own mode and parent again. With `only_if_shown`, a viewport
    /// set to Always draws only if something else shows it.
    fn restore(&self, only_if_shown: bool) {
        let Some(viewport) = self.viewport.get::<SubViewport>() else { return };
        let rid = viewport.get_viewport_rid();
        match viewport.get_update_mode() {
            // Our draw has left it disabled. Saying so again would cancel a draw that the game has asked for since.
            UpdateMode::ONCE | UpdateMode::DISABLED => {}
            UpdateMode::ALWAYS if only_if_shown => {
                server().viewport_set_update_mode(rid, ViewportUpdateMode::WHEN_VISIBLE);
            }
            mode => server().viewport_set_update_mode(rid, ViewportUpdateMode::from_ord(mode.ord())),
        }
        let parent = viewport.get_parent().and_then(|parent| parent.get_viewport());
        server().viewport_set_parent_viewport(rid, parent.map_or(Rid::Invalid, |parent| parent.get_viewport_rid()));
    }
}

fn shows_clear_color(viewport: &Gd<SubViewport>) -> bool {
    let draws_3d = has_3d() && !viewport.is_3d_disabled() && viewport.get_camera_3d().is_some();
    !draws_3d && !viewport.has_transparent_background() && viewport.get_clear_mode() == ClearMode::ALWAYS
}

fn new_backdrop(viewport: &Gd<SubViewport>) -> (Item, Canvas) {
    let mut canvas = Canvas::new(viewport.get_viewport_rid());
    canvas.stack(i32::MIN + 1, 0);
    let item = Item::new(canvas.rid(), 0);
    server().canvas_item_add_rect(item.rid(), Rect2::default().grow(BACKDROP_REACH), Color::BLACK);
    (item, canvas)
}

impl Drop for SteeredViewport {
    fn drop(&mut self) {
        // A needless restoring could cancel the draw that another light has just asked for.
        if self.needs_restoring || self.rests_with_light {
            self.restore(false);
        }
    }
}
