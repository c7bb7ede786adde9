//! Finds the cameras that may see a projector's light.
//!
//! A visibility notifier would answer a frame late, and would count the lens views as cameras.

use godot::classes::viewport::PositionalShadowAtlasQuadrantSubdiv as Subdivision;
use godot::classes::{EditorInterface, Viewport};
use godot::prelude::*;
use limelight_core::projector::Frame;

use super::eyes::{Eye, World};
use super::state::{Pose, Viewers};
use crate::node::in_editor;

/// Wakes the light just before a moving camera reaches it.
const MARGIN: f32 = 0.25;

/// `own` is the light's viewport, and `spill` how far beyond its frame it shines. A `source` that films its own projector is no reason to stay on.
pub fn viewers(
    own: Gd<Viewport>,
    pose: &Pose,
    frame: &Frame,
    spill: f32,
    source: Option<InstanceId>,
) -> Option<Viewers> {
    // The editor's camera preview draws from a camera that no viewport reports.
    if in_editor() {
        let view = EditorInterface::singleton().get_editor_viewport_3d();
        let all_have_shadow_atlas = view.is_none_or(|view| has_shadow_atlas(&view.upcast()));
        return Some(Viewers { viewport: own, frame_size: f32::INFINITY, all_have_shadow_atlas, depth_fault: None });
    }
    let (world, own_id) = (World::of(pose.scenario, &own), own.instance_id());
    let watching: Vec<(&Eye, _)> = (world.all.iter())
        .filter(|eye| (eye.viewport == own_id || Some(eye.viewport) != source) && eye.cull_mask & pose.layers != 0)
        .map(|eye| (eye, eye.pyramid(pose, frame)))
        .filter(|(eye, pyramid)| eye.view.may_see(pyramid, MARGIN + spill))
        .collect();
    let (chief, _) = watching.iter().find(|(eye, _)| eye.viewport == own_id).or(watching.first())?;
    let far_side = 2.0 * frame.extent.element_product().sqrt() * pose.range;
    Some(Viewers {
        viewport: Gd::try_from_instance_id(chief.viewport).unwrap_or(own),
        frame_size: far_side
            * watching.iter().map(|(eye, pyramid)| eye.view.magnification(pyramid)).fold(0.0, f32::max),
        all_have_shadow_atlas: watching.iter().all(|(eye, _)| eye.shadow_atlas.is_some()),
        depth_fault: watching.iter().find_map(|(eye, _)| eye.depth_fault),
    })
}

pub fn has_shadow_atlas(viewport: &Gd<Viewport>) -> bool {
    viewport.get_positional_shadow_atlas_size() > 0
        && (0..4)
            .any(|quadrant| viewport.get_positional_shadow_atlas_quadrant_subdiv(quadrant) != Subdivision::DISABLED)
}
