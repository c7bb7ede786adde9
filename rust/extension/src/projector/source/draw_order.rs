//! Makes the lens view, the source, the framed picture and the atlas draw in that order, before any camera that sees the light.
//!
//! The renderer draws the most deeply nested viewports first. A chain of empty ones gives the
//! projector's viewports their depth, wherever the user's are in the scene.

use std::rc::Rc;

use godot::prelude::*;

use crate::render::{OffscreenViewport, server};
use crate::runtime::shared_while_used;

/// Cameras in viewports nested this deep, or deeper, may see the picture a frame late.
const DEPTH: usize = 4;

/// Each viewport of the chain is the parent of the next.
pub struct DrawOrder([OffscreenViewport; DEPTH + 4]);

impl DrawOrder {
    /// The one chain for all projectors. The renderer's sort is quadratic in its viewports, so they don't each have one.
    pub fn shared() -> Rc<Self> {
        shared_while_used(|| Rc::new(Self::new()))
    }

    fn new() -> Self {
        let mut parent = Rid::Invalid;
        Self(std::array::from_fn(|_| {
            let viewport = OffscreenViewport::new(parent);
            parent = viewport.rid();
            viewport
        }))
    }

    /// Lens views come first, because Compatibility leaves out of one whatever an earlier view has lit with shadows.
    pub fn lens_parent(&self) -> Rid {
        self.0[DEPTH + 3].rid()
    }

    pub fn source_parent(&self) -> Rid {
        self.0[DEPTH + 2].rid()
    }

    pub fn treated_parent(&self) -> Rid {
        self.0[DEPTH + 1].rid()
    }

    pub fn framed_parent(&self) -> Rid {
        self.0[DEPTH].rid()
    }

    /// The parent for what reads the framed picture.
    pub fn last_parent(&self) -> Rid {
        self.0[DEPTH - 1].rid()
    }

    /// Has the renderer sort its viewports, which it does only when one is switched on or off.
    pub fn sort(&self) {
        server().viewport_set_active(self.source_parent(), false);
        server().viewport_set_active(self.source_parent(), true);
    }
}
