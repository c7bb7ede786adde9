//! Finds the cameras that may see a projector's light.
//!
//! A visibility notifier would answer a frame late, and would count the lens views as cameras.

use std::collections::BTreeMap;

use godot::classes::viewport::PositionalShadowAtlasQuadrantSubdiv as Subdivision;
use godot::classes::{EditorInterface, Viewport};
use godot::prelude::*;
use limelight_core::projector::Frame;

use super::source::clock::PerRound;
use super::state::{Pose, Viewers};
use crate::node::in_editor;
use crate::render::{drawn_projection, pixel_size, vector3};

/// Wakes the light just before a moving camera reaches it.
const MARGIN: f32 = 0.25;

struct Camera {
    viewport: InstanceId,
    cull_mask: u32,
    projection: Projection,
    eye: Transform3D,
    height: f32,
    has_shadow_atlas: bool,
}

/// `own` is the light's viewport. A `source` that films its own projector is no reason to stay on.
pub fn viewers(own: Gd<Viewport>, pose: &Pose, frame: &Frame, source: Option<InstanceId>) -> Option<Viewers> {
    static BY_SCENARIO: PerRound<BTreeMap<Rid, Vec<Camera>>> = PerRound::new();
    // The editor's camera preview draws from a camera that no viewport reports.
    if in_editor() {
        let view = EditorInterface::singleton().get_editor_viewport_3d();
        let all_have_shadow_atlas = view.is_none_or(|view| has_shadow_atlas(&view.upcast()));
        return Some(Viewers { viewport: own, frame_size: f32::INFINITY, all_have_shadow_atlas });
    }
    let pyramid = frame.pyramid(pose.range).map(|point| pose.transform * vector3(point));
    let far_side = 2.0 * frame.extent.element_product().sqrt() * pose.range;
    let own_id = own.instance_id();
    BY_SCENARIO.read(
        || survey(&own),
        |cameras| {
            let watching: Vec<_> = (cameras.get(&pose.scenario)?.iter())
                .filter(|camera| camera.viewport == own_id || Some(camera.viewport) != source)
                .filter(|camera| camera.cull_mask & pose.layers != 0 && camera.sees(&pyramid))
                .collect();
            let chief = watching.iter().find(|camera| camera.viewport == own_id).or(watching.first())?;
            Some(Viewers {
                viewport: Gd::try_from_instance_id(chief.viewport).unwrap_or_else(|_| own.clone()),
                frame_size: far_side * watching.iter().map(|camera| camera.magnification(&pyramid)).fold(0.0, f32::max),
                all_have_shadow_atlas: watching.iter().all(|camera| camera.has_shadow_atlas),
            })
        },
    )
}

pub fn has_shadow_atlas(viewport: &Gd<Viewport>) -> bool {
    viewport.get_positional_shadow_atlas_size() > 0
        && (0..4)
            .any(|quadrant| viewport.get_positional_shadow_atlas_quadrant_subdiv(quadrant) != Subdivision::DISABLED)
}

/// Every viewport in the tree that `one` is in. The engine keeps them in a group.
pub fn all_viewports(one: &Gd<Viewport>) -> Vec<Gd<Viewport>> {
    one.get_tree().get_nodes_in_group("_viewports").iter_shared().filter_map(|node| node.try_cast().ok()).collect()
}

fn survey(one: &Gd<Viewport>) -> BTreeMap<Rid, Vec<Camera>> {
    let mut cameras = BTreeMap::<_, Vec<_>>::new();
    for (scenario, camera) in all_viewports(one).iter().filter_map(Camera::of) {
        cameras.entry(scenario).or_default().push(camera);
    }
    cameras
}

impl Camera {
    fn of(viewport: &Gd<Viewport>) -> Option<(Rid, Self)> {
        let camera = viewport.get_camera_3d().filter(|_| !viewport.is_3d_disabled())?;
        let scenario = viewport.find_world_3d()?.get_scenario();
        let (size, eye) = (pixel_size(viewport), camera.get_camera_transform());
        let camera = Self {
            viewport: viewport.instance_id(),
            cull_mask: camera.get_cull_mask(),
            projection: drawn_projection(&camera, size),
            eye,
            height: size.y,
            has_shadow_atlas: has_shadow_atlas(viewport),
        };
        Some((scenario, camera))
    }

    fn sees(&self, pyramid: &[Vector3; 5]) -> bool {
        let row = |axis: usize| Vector4::from_array(self.projection.cols.map(|column| column.to_array()[axis]));
        let points = pyramid.map(|point| self.eye.basis.transposed() * (point - self.eye.origin));
        let is_outside = |side: Vector4| {
            let normal = Vector3::new(side.x, side.y, side.z);
            points.iter().all(|&point| normal.dot(point) + side.w < -MARGIN * normal.length())
        };
        !(0..3).any(|axis| is_outside(row(3) + row(axis)) || is_outside(row(3) - row(axis)))
    }

    /// Pixels a metre at the pyramid's nearest far corner. No slice of a pyramid that is wholly in front
    /// of the camera looks larger than its base does there.
    fn magnification(&self, pyramid: &[Vector3; 5]) -> f32 {
        let Self { projection, eye, .. } = self;
        let view_z = |point: Vector3| eye.basis.col_c().dot(point - eye.origin);
        let depths = pyramid.map(|point| projection.cols[2].w * view_z(point) + projection.cols[3].w);
        if depths.iter().any(|&depth| depth < 0.0) {
            return f32::INFINITY;
        }
        projection.cols[1].y * self.height / 2.0 / depths[1..].iter().copied().fold(f32::MAX, f32::min)
    }
}
