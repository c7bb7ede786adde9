//! Draws all lens views, and then all lit views, before any other.
//!
//! The lens views come first since Compatibility leaves out of a view without a shadow atlas whatever
//! an earlier view has lit with shadows. That renderer also keeps its ambient light from one view to
//! the next, so there a tiny, empty view is drawn on each side of them. Without the first, a reflection
//! probe's ambient light would tint them. Without the last, a camera with no Environment would inherit
//! their white ambient light.

use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::offscreen_view::OffscreenView;
use crate::render::{Owned, renderer, server};

pub struct ViewOrder {
    before_lenses: OffscreenView,
    _beside_lenses: OffscreenView,
    after_lenses: OffscreenView,
    _beside_lit_views: OffscreenView,
    lit_parent: Rid,
    empty_scenario: Owned,
}

impl ViewOrder {
    pub fn new(parent: Rid) -> Self {
        let beside_lit_views = OffscreenView::new(parent);
        let after_lenses = OffscreenView::new(beside_lit_views.viewport());
        let beside_lenses = OffscreenView::new(after_lenses.viewport());
        Self {
            before_lenses: OffscreenView::new(beside_lenses.viewport()),
            _beside_lenses: beside_lenses,
            after_lenses,
            _beside_lit_views: beside_lit_views,
            lit_parent: parent,
            empty_scenario: Owned(server().scenario_create()),
        }
    }

    pub fn lens_parent(&self) -> Rid {
        self.after_lenses.viewport()
    }

    pub fn lit_parent(&self) -> Rid {
        self.lit_parent
    }

    /// Call in each frame in which a lens view is drawn.
    pub fn draw_round_lenses(&mut self) {
        if renderer() == Renderer::Compatibility {
            self.before_lenses.draw_tiny(self.empty_scenario.0);
            self.after_lenses.draw_tiny(self.empty_scenario.0);
        }
    }
}
