//! Finds the meshes that a light reaches, so that its lit view can leave out the rest of its pyramid.
//!
//! The engine lists only what belongs to a node, which leaves out a GridMap's cells and most terrains. So the list counts
//! only if it accounts for all that the lens view drew.

use godot::classes::MeshInstance3D;
use godot::prelude::*;
use limelight_core::projector::pyramid_planes;

use super::lens_view::LensView;
use super::mesh_box::MeshBox;
use super::special_meshes::rigid_surfaces;
use crate::projector::state::ProjectorState;
use crate::render::{server, vec3, vector3};

/// More things than this would cover most of the pyramid anyway.
const MOST_INSTANCES: usize = 48;
/// After a miss there is no search for this many frames. Each change of the view's size makes new buffers.
const FRAMES_AFTER_A_MISS: u32 = 60;

#[derive(Default)]
pub struct LitMeshes {
    frames_to_wait: u32,
    /// The surfaces of the last frame's list, if there was one.
    surfaces: Option<i32>,
}

impl LitMeshes {
    /// `None` if they can't be told. Call it on each frame in which the lens view is drawn.
    pub fn find(&mut self, state: &ProjectorState, lens: &LensView, seen_layers: u32) -> Option<Vec<MeshBox>> {
        let expected = self.surfaces.take();
        // On another thread, each question would wait for the renderer.
        if self.frames_to_wait > 0 || !server().is_on_render_thread() {
            self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
            return None;
        }
        let is_whole = expected.is_none_or(|surfaces| lens.surfaces_drawn() <= surfaces);
        let found = if is_whole { list(state, seen_layers) } else { None };
        let Some((boxes, surfaces)) = found else {
            self.frames_to_wait = FRAMES_AFTER_A_MISS;
            return None;
        };
        self.surfaces = Some(surfaces);
        // A first list has yet to be checked.
        expected.and(Some(boxes))
    }
}

/// The meshes' boxes, and the number of their surfaces.
fn list(state: &ProjectorState, seen_layers: u32) -> Option<(Vec<MeshBox>, i32)> {
    let pose = &state.pose;
    let lit_layers = pose.cull_mask & seen_layers;
    // The lens view can't vouch for what casts no shadow.
    if lit_layers & !state.options.caster_mask != 0 {
        return None;
    }
    let pyramid = state.framing.frame.pyramid(pose.range).map(|point| vec3(pose.transform * vector3(point)));
    let planes = pyramid_planes(&pyramid).map(|plane| Plane { normal: -vector3(plane.truncate()), d: plane.w });
    let ids = server().instances_cull_convex_ex(&Array::from(&planes)).scenario(pose.scenario).done();
    if ids.len() > MOST_INSTANCES {
        return None;
    }
    let (mut boxes, mut surfaces) = (Vec::new(), 0);
    for id in ids.as_slice().iter().filter_map(|&id| InstanceId::try_from_i64(id)) {
        let Some(found) = MeshBox::of(id, pose.scenario).filter(|found| found.layers & lit_layers != 0) else {
            continue;
        };
        surfaces += rigid_surfaces(&Gd::<MeshInstance3D>::try_from_instance_id(id).ok()?)?;
        boxes.push(found);
    }
    Some((boxes, surfaces))
}
