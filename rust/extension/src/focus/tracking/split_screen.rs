//! The views through which a screen may follow a target, where several show its world.

use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::focus::Area;

use super::interpolation::Probes;
use super::showing::Showing;
use super::viewers::World;
use crate::render::Screen;

/// A view with less than this share of the largest one's area is a minimap or a mirror.
const SMALLEST_PLAYER_VIEW: f32 = 0.4;
/// A screen's own camera doesn't count once other views cover this share of it.
const COVERED: f32 = 0.75;

pub struct SplitView {
    pub screen: Screen,
    pub showing: Showing,
    pub is_small: bool,
}

/// It is empty if there is no choice to make: if only `home` shows the world, or only `screen`.
pub fn split_views(world: World, home: &Gd<Viewport>, screen: &Screen, probes: &Probes) -> Vec<SplitView> {
    let own = &screen.viewport;
    let viewers = world.viewers(home, own);
    if viewers.iter().all(|viewer| **viewer == *home) || viewers.iter().all(|viewer| **viewer == *own) {
        return Vec::new();
    }
    // A screen that is itself one player's view keeps to that, and to what is inside it.
    let is_a_view = viewers.iter().any(|viewer| **viewer == *own);
    let mut views = Vec::new();
    for theirs in viewers.iter().filter_map(|viewer| Screen::with_area(Gd::clone(viewer))) {
        if let Ok(showing) = Showing::between(&theirs, screen, probes)
            && showing.share() > 0.0
            && (showing.is_inside || !is_a_view)
        {
            views.push(SplitView { screen: theirs, showing, is_small: false });
        }
    }

    let is_opaque = |view: &&SplitView| !view.screen.is_transparent();
    let inner = views.iter().filter(is_opaque).filter(|view| view.screen.viewport != *own);
    if inner.map(|view| view.showing.share()).sum::<f32>() >= COVERED {
        views.retain(|view| view.screen.viewport != *own);
    }
    let opaque_areas: Vec<_> = views.iter().filter(is_opaque).filter_map(|view| view.showing.area()).collect();
    let largest = views.iter().map(|view| view.showing.share()).fold(0.0, f32::max);
    views.retain_mut(|view| {
        view.is_small = view.showing.share() < largest * SMALLEST_PLAYER_VIEW;
        // A transparent view over another draws only a part of the world, such as the player's hands.
        let middle = view.showing.area().map(|area| Area::point(area.center()));
        let lies_over_another = middle.is_some_and(|middle| opaque_areas.iter().any(|area| area.encloses(middle)));
        let is_overlay = view.screen.is_transparent() && lies_over_another;
        view.screen.viewport == *home || view.screen.viewport == *own || !(view.is_small || is_overlay)
    });
    views
}
