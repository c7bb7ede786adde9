//! Finds out whether any camera may see a projector's light.
//!
//! A visibility notifier would answer a frame late, and would count the lens views as cameras.

use godot::classes::{SpotLight3D, Viewport, World3D};
use godot::prelude::*;
use limelight_core::projector::Frame;

use super::shot::{Pose, Source};
use crate::node::in_editor;
use crate::render::vector3;

/// The engine keeps every viewport in this group.
const VIEWPORTS: &str = "_viewports";
/// Wakes the light just before a moving camera reaches it.
const MARGIN: f32 = 0.25;

pub fn find(
    light: &Gd<SpotLight3D>,
    world: &Gd<World3D>,
    pose: &Pose,
    frame: &Frame,
    source: &Source,
) -> Option<Gd<Viewport>> {
    let own = light.get_viewport()?;
    // The editor's camera preview draws from a camera that no viewport reports.
    if in_editor() {
        return Some(own);
    }
    let pyramid = frame.pyramid(pose.range).map(|point| pose.transform * vector3(point));
    let sees = |viewport: &Gd<Viewport>| {
        viewport.get_camera_3d().is_some_and(|camera| {
            let outside = |plane: Plane| pyramid.iter().all(|&point| plane.distance_to(point) > MARGIN);
            camera.get_cull_mask() & pose.layers != 0
                && !viewport.is_3d_disabled()
                && viewport.find_world_3d().as_ref() == Some(world)
                && !camera.get_frustum().iter_shared().any(outside)
        })
    };
    if sees(&own) {
        return Some(own);
    }
    // A source that films its own projector is no reason to stay on.
    let is_source = |viewport: &Gd<Viewport>| source.id() == Some(viewport.instance_id());
    light
        .get_tree()
        .get_nodes_in_group(VIEWPORTS)
        .iter_shared()
        .filter_map(|node| node.try_cast::<Viewport>().ok())
        .find(|viewport| *viewport != own && !is_source(viewport) && sees(viewport))
}
