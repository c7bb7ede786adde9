//! Draws all lens views, and then all lit views, before any other.
//!
//! The lens views come first since Compatibility leaves out of a view without a shadow atlas whatever
//! an earlier view has lit with shadows. That renderer also keeps its ambient light from one view to
//! the next, so there a tiny, empty view is drawn on each side of them. Without the first, a reflection
//! probe's ambient light would tint them. Without the last, a camera with no Environment would inherit
//! their white ambient light.

use godot::prelude::*;
use limelight_core::blur::Renderer;

use crate::render::{Offscreen3D, Owned, renderer, server};

/// A chain of empty views, each of which is drawn before its parent.
pub struct ViewOrder {
    before_lenses: Offscreen3D,
    _beside_lenses: Offscreen3D,
    after_lenses: Offscreen3D,
    _beside_lit_views: Offscreen3D,
    lit_parent: Rid,
    empty_scenario: Owned,
}

impl ViewOrder {
    pub fn new(parent: Rid) -> Self {
        let beside_lit_views = Offscreen3D::new(parent);
        let after_lenses = Offscreen3D::new(beside_lit_views.viewport.rid());
        let beside_lenses = Offscreen3D::new(after_lenses.viewport.rid());
        Self {
            before_lenses: Offscreen3D::new(beside_lenses.viewport.rid()),
            _beside_lenses: beside_lenses,
            after_lenses,
            _beside_lit_views: beside_lit_views,
            lit_parent: parent,
            empty_scenario: Owned(server().scenario_create()),
        }
    }

    pub fn lens_parent(&self) -> Rid {
        self.after_lenses.viewport.rid()
    }

    pub fn lit_parent(&self) -> Rid {
        self.lit_parent
    }

    /// Call it in each frame in which a lens view is drawn.
    pub fn draw_around_lenses(&mut self) {
        if renderer() == Renderer::Compatibility {
            self.before_lenses.draw_tiny(self.empty_scenario.0);
            self.after_lenses.draw_tiny(self.empty_scenario.0);
        }
    }
}
