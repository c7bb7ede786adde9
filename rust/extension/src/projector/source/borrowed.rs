//! A user's viewport. It is steered in the renderer, for a frame at a time, so its properties stay
//! as they are and several lights can share it.

use godot::classes::SubViewport;
use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::prelude::*;

use super::draw_order::DrawOrder;
use crate::node::WeakNode;
use crate::render::server;

pub struct Borrowed {
    viewport: WeakNode,
    /// A child that is set to Always is there for the light, so it rests when the light does.
    is_idled: bool,
    needs_restoring: bool,
    frames_since_drawn: u8,
}

impl Borrowed {
    pub fn new(viewport: &Gd<SubViewport>) -> Self {
        let viewport = WeakNode::new(Some(viewport));
        Self { viewport, is_idled: false, needs_restoring: false, frames_since_drawn: u8::MAX }
    }

    pub fn is(&self, viewport: &Gd<SubViewport>) -> bool {
        self.viewport == WeakNode::new(Some(viewport))
    }

    pub fn set_idled(&mut self, is_idled: bool) {
        self.needs_restoring |= std::mem::replace(&mut self.is_idled, is_idled) != is_idled;
    }

    pub fn draw(&mut self, viewport: &Gd<SubViewport>, order: &DrawOrder) {
        server().viewport_set_update_mode(viewport.get_viewport_rid(), ViewportUpdateMode::ONCE);
        server().viewport_set_parent_viewport(viewport.get_viewport_rid(), order.source_parent());
        self.needs_restoring = true;
        if std::mem::take(&mut self.frames_since_drawn) > 1 {
            order.sort();
        }
    }

    pub fn rest(&mut self) {
        if std::mem::take(&mut self.needs_restoring) {
            self.restore(self.is_idled);
        }
        self.frames_since_drawn = self.frames_since_drawn.saturating_add(1);
    }

    /// With `only_if_shown`, a viewport set to Always draws only if something else shows it.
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

impl Drop for Borrowed {
    fn drop(&mut self) {
        // Otherwise this could cancel the draw that another light has just asked for.
        if self.needs_restoring || self.is_idled {
            self.restore(false);
        }
    }
}
