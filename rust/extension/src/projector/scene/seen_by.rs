//! Finds the cameras that may see a projector's light.
//!
//! A visibility notifier would answer a frame late, and would count the lens views as cameras.

use godot::classes::{EditorInterface, Viewport};
use godot::prelude::*;
use limelight_core::projector::Frame;

use super::camera::has_shadow_atlas;
use super::cameras::WorldCameras;
use crate::projector::state::{Pose, SeenBy};
use crate::runtime::in_editor;

/// A light counts as seen from this many metres outside a view, which wakes it before a moving camera reaches it.
const MARGIN: f32 = 0.25;

/// `own` is the light's viewport, and `spill` is how far beyond its frame it shines. `source` is what it projects.
pub fn seen_by(
    own: Gd<Viewport>,
    pose: &Pose,
    frame: &Frame,
    spill: f32,
    source: Option<InstanceId>,
) -> Option<SeenBy> {
    // The editor's camera preview draws from a camera that no viewport reports, so there every light is seen.
    if in_editor() {
        let view = EditorInterface::singleton().get_editor_viewport_3d();
        let all_have_shadow_atlas = view.is_none_or(|view| has_shadow_atlas(&view.upcast()));
        return Some(SeenBy { viewport: own, frame_size: f32::INFINITY, all_have_shadow_atlas, depth_fault: None });
    }
    let own_id = own.instance_id();
    let world = WorldCameras::of(pose.scenario, &own);
    let mut cameras = Vec::new();
    let mut magnification: f32 = 0.0;
    for camera in &world.all {
        // A source that films its own projector is no reason for that to stay on.
        let is_only_source = Some(camera.viewport) == source && camera.viewport != own_id;
        if is_only_source || camera.cull_mask & pose.layers == 0 {
            continue;
        }
        let pyramid = camera.pyramid(pose, frame);
        if camera.view.may_see(&pyramid, MARGIN + spill) {
            magnification = magnification.max(camera.view.magnification(&pyramid));
            cameras.push(camera);
        }
    }
    let chief = cameras.iter().find(|camera| camera.viewport == own_id).or(cameras.first())?;
    let far_side = 2.0 * frame.extent.element_product().sqrt() * pose.range;
    Some(SeenBy {
        viewport: Gd::try_from_instance_id(chief.viewport).unwrap_or(own),
        frame_size: far_side * magnification,
        all_have_shadow_atlas: cameras.iter().all(|camera| camera.shadow_atlas.is_some()),
        depth_fault: cameras.iter().find_map(|camera| camera.depth_fault),
    })
}
