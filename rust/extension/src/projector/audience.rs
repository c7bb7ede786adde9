//! Finds the cameras that may see a projector's light.
//!
//! A visibility notifier would answer a frame late, and would count the lens views as cameras.

use godot::classes::{Camera3D, SpotLight3D, Viewport, World3D};
use godot::prelude::*;
use limelight_core::projector::Frame;

use super::shot::{Pose, Source};
use crate::node::in_editor;
use crate::render::{pixel_size, vector3};

/// The engine keeps every viewport in this group.
const VIEWPORTS: &str = "_viewports";
/// Wakes the light just before a moving camera reaches it.
const MARGIN: f32 = 0.25;

pub struct Audience {
    /// The light's own viewport, if its camera is among them.
    pub viewport: Gd<Viewport>,
    /// The most pixels across that any of them could see the frame at, taken as a square.
    pub frame_size: f32,
}

impl Audience {
    pub fn find(
        light: &Gd<SpotLight3D>,
        world: &Gd<World3D>,
        pose: &Pose,
        frame: &Frame,
        source: &Source,
    ) -> Option<Self> {
        let own = light.get_viewport()?;
        // The editor's camera preview draws from a camera that no viewport reports.
        if in_editor() {
            return Some(Self { viewport: own, frame_size: f32::INFINITY });
        }
        let pyramid = frame.pyramid(pose.range).map(|point| pose.transform * vector3(point));
        let far_side = 2.0 * frame.extent.element_product().sqrt() * pose.range;
        let watching = |viewport: Gd<Viewport>| {
            let camera = viewport.get_camera_3d()?;
            let outside = |plane: Plane| pyramid.iter().all(|&point| plane.distance_to(point) > MARGIN);
            let sees = camera.get_cull_mask() & pose.layers != 0
                && !viewport.is_3d_disabled()
                && viewport.find_world_3d().as_ref() == Some(world)
                && !camera.get_frustum().iter_shared().any(outside);
            sees.then(|| Self { frame_size: far_side * magnification(&camera, &viewport, &pyramid), viewport })
        };
        let viewports = light.get_tree().get_nodes_in_group(VIEWPORTS);
        // A source that films its own projector is no reason to stay on.
        let others = viewports
            .iter_shared()
            .filter_map(|node| node.try_cast::<Viewport>().ok())
            .filter(|viewport| *viewport != own && source.id() != Some(viewport.instance_id()));
        std::iter::once(own.clone())
            .chain(others)
            .filter_map(watching)
            .reduce(|first, other| Self { frame_size: first.frame_size.max(other.frame_size), ..first })
    }
}

/// Pixels a metre at the pyramid's nearest far corner. No slice of a pyramid that is wholly in front
/// of the camera looks larger than its base does there.
fn magnification(camera: &Gd<Camera3D>, viewport: &Gd<Viewport>, pyramid: &[Vector3; 5]) -> f32 {
    let (projection, eye) = (camera.get_camera_projection(), camera.get_camera_transform());
    let view_z = |point: Vector3| eye.basis.col_c().dot(point - eye.origin);
    let depths = pyramid.map(|point| projection.cols[2].w * view_z(point) + projection.cols[3].w);
    if depths.iter().any(|&depth| depth < 0.0) {
        return f32::INFINITY;
    }
    projection.cols[1].y * pixel_size(viewport).y / 2.0 / depths[1..].iter().copied().fold(f32::MAX, f32::min)
}
