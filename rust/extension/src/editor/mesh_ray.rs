//! Casts a ray at the edited scene's meshes. The editor's scenes have no physics to ask.

use glam::{Mat3, Vec3};
use godot::classes::{EditorInterface, GeometryInstance3D, Mesh};
use godot::prelude::*;

use crate::render::vec3;

/// The first front of a face along a ray.
pub fn first_hit(origin: Vector3, direction: Vector3) -> Option<Vector3> {
    let scene = EditorInterface::singleton().get_edited_scene_root()?;
    let mut nodes = scene.find_children_ex("*").type_("GeometryInstance3D").owned(false).done();
    nodes.push(&scene);
    let shapes = nodes.iter_shared().filter_map(|node| node.try_cast::<GeometryInstance3D>().ok());
    let nearest = shapes.filter_map(|shape| distance_to(&shape, origin, direction)).min_by(f32::total_cmp)?;
    Some(origin + direction * nearest)
}

/// In lengths of `direction`.
fn distance_to(shape: &Gd<GeometryInstance3D>, origin: Vector3, direction: Vector3) -> Option<f32> {
    let place = shape.get_global_transform();
    if !shape.is_visible_in_tree() || !place.basis.determinant().is_normal() {
        return None;
    }
    let to_shape = place.affine_inverse();
    let (origin, direction) = (to_shape * origin, to_shape.basis * direction);
    let bounds = shape.get_aabb().abs().grow(1e-3);
    if shape.is_class("SpriteBase3D") {
        return Some(bounds.intersect_ray(origin, direction)?.distance_to(origin) / direction.length());
    }
    if !bounds.intersects_ray(origin, direction) {
        return None;
    }
    let faces = mesh_of(shape.clone())?.get_faces();
    let hits = faces.as_slice().chunks_exact(3).filter_map(|face| face_distance(face, vec3(origin), vec3(direction)));
    hits.min_by(f32::total_cmp)
}

/// CSG is asked by name, since an engine may be built without it.
fn mesh_of(mut shape: Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    if shape.is_class("CSGShape3D") {
        return shape.call("get_meshes", &[]).try_to::<VarArray>().ok()?.get(1)?.try_to().ok();
    }
    shape.get("mesh").try_to().ok()
}

fn face_distance(face: &[Vector3], origin: Vec3, direction: Vec3) -> Option<f32> {
    let [first, second, third] = [face[0], face[1], face[2]].map(vec3);
    let axes = Mat3::from_cols(second - first, third - first, -direction);
    // A face's front is the side from which its corners run clockwise.
    if axes.determinant() >= 0.0 {
        return None;
    }
    let found = axes.inverse() * (origin - first);
    (found.min_element() >= 0.0 && found.x + found.y <= 1.0).then_some(found.z)
}
