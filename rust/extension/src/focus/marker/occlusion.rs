//! Finds out which markers are behind 3D collision shapes, a few on each physics tick.

use godot::classes::{ClassDb, PhysicsRayQueryParameters3D};
use godot::prelude::*;

use super::state::{Marked, MarkerState, WeakMarker};
use crate::render::{Camera, vector3};

const MARKERS_A_TICK: usize = 32;
/// The ray ends this many metres short, so that the ground under a marker doesn't hide it.
const CLEARANCE: f32 = 0.25;
/// How many of the marked thing's and the viewer's own bodies a ray passes.
const MOST_OWN_BODIES: usize = 4;

/// Casts the rays of a few markers, beginning after the one at the index `next`.
pub fn cast_some(markers: &[WeakMarker], next: &mut usize) {
    if markers.is_empty() || !ClassDb::singleton().class_exists("PhysicsRayQueryParameters3D") {
        return;
    }
    for _ in 0..MARKERS_A_TICK.min(markers.len()) {
        *next = (*next + 1) % markers.len();
        if let Some(marker) = markers[*next].upgrade() {
            cast_for(&mut marker.borrow_mut());
        }
    }
}

/// Casts a ray for each view in which the marker is drawn.
fn cast_for(marker: &mut MarkerState) {
    let Marked::Spatial(node) = &marker.marked else { return };
    let local = if marker.floats() { vector3(marker.figure.anchor.into()) } else { marker.settings.offset_3d };
    let point = node.get_global_transform() * local;
    for in_view in marker.in_views.iter_mut() {
        let camera = Gd::try_from_instance_id(in_view.viewport()).ok().and_then(|viewport| Camera::of(&viewport));
        let is_hidden = camera.and_then(|camera| is_hidden(node, point, &camera, marker.settings.occlusion_mask));
        in_view.is_occluded = is_hidden == Some(true);
    }
}

/// `None` if the ray meets nothing, or can't be cast.
fn is_hidden(marked: &Gd<Node3D>, point: Vector3, camera: &Camera, mask: u32) -> Option<bool> {
    let mut space = marked.get_world_3d()?.get_direct_space_state()?;
    let start = if camera.projection.is_orthogonal() {
        point - camera.transform.basis.col_c() * camera.seen(point).z
    } else {
        camera.transform.origin
    };
    let end = point.move_toward(start, CLEARANCE);
    let length = start.distance_to(end);
    if length.is_nan() || length <= 1e-3 {
        return None;
    }
    let is_own = |body: Gd<Node>| {
        body.instance_id() == marked.instance_id()
            || body.is_ancestor_of(marked)
            || marked.is_ancestor_of(&body)
            || body.is_ancestor_of(&camera.node)
    };
    let mut ray = PhysicsRayQueryParameters3D::create_ex(start, end).collision_mask(mask).done()?;
    let mut passed = Array::<Rid>::new();
    for _ in 0..MOST_OWN_BODIES {
        let hit = space.intersect_ray(&ray);
        if !hit.get("collider")?.try_to().is_ok_and(is_own) {
            return Some(true);
        }
        passed.push(hit.get("rid")?.try_to::<Rid>().ok()?);
        ray.set_exclude(&passed);
    }
    Some(false)
}
