//! Makes the lens view, the source, the framed picture and the atlas draw in that order, before any camera that sees the light.
//!
//! The renderer draws the most deeply nested viewports first. A chain of empty ones gives the
//! projector's viewports their depth, wherever the user's are in the scene.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use godot::classes::rendering_server::ViewportUpdateMode;
use godot::prelude::*;

use crate::render::{Owned, server};

/// Cameras in viewports nested this deep, or deeper, may see the picture a frame late.
const DEPTH: usize = 4;

pub struct DrawOrder([Owned; DEPTH + 4]);

impl DrawOrder {
    /// One chain for all projectors, since the renderer's sort is quadratic in its viewports.
    pub fn shared() -> Arc<Self> {
        static LIVE: Mutex<Weak<DrawOrder>> = Mutex::new(Weak::new());
        let mut live = LIVE.lock().unwrap_or_else(PoisonError::into_inner);
        let order = live.upgrade().unwrap_or_else(|| Arc::new(Self::new()));
        *live = Arc::downgrade(&order);
        order
    }

    fn new() -> Self {
        let mut parent = Rid::Invalid;
        Self(std::array::from_fn(|_| {
            let viewport = server().viewport_create();
            server().viewport_set_update_mode(viewport, ViewportUpdateMode::DISABLED);
            server().viewport_set_parent_viewport(viewport, std::mem::replace(&mut parent, viewport));
            server().viewport_set_active(viewport, true);
            Owned(viewport)
        }))
    }

    /// First of all: Compatibility leaves out of the lens view whatever an earlier view has lit with shadows.
    pub fn lens_parent(&self) -> Rid {
        self.0[DEPTH + 3].0
    }

    pub fn source_parent(&self) -> Rid {
        self.0[DEPTH + 2].0
    }

    pub fn treated_parent(&self) -> Rid {
        self.0[DEPTH + 1].0
    }

    pub fn framed_parent(&self) -> Rid {
        self.0[DEPTH].0
    }

    /// For what reads the framed picture.
    pub fn last_parent(&self) -> Rid {
        self.0[DEPTH - 1].0
    }

    /// The renderer sorts its viewports only when one is switched on or off.
    pub fn sort(&self) {
        server().viewport_set_active(self.source_parent(), false);
        server().viewport_set_active(self.source_parent(), true);
    }
}
