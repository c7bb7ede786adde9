//! Plain meshes that vertex shaders shape.

use godot::classes::ArrayMesh;
use godot::classes::mesh::ArrayType;
use godot::prelude::*;

use crate::render::{kept, triangle_mesh};

/// A pyramid with its tip at the origin, and its base from -1 to 1 where z is -1.
pub fn pyramid_mesh() -> Gd<ArrayMesh> {
    kept("pyramid", || {
        let base = square(-1.0);
        let mut vertices = Vec::new();
        for index in 0..4 {
            vertices.extend([Vector3::ZERO, base[index], base[(index + 1) % 4]]);
        }
        vertices.extend([0, 2, 1, 0, 3, 2].map(|index| base[index]));
        mesh_of(vertices)
    })
}

/// Squares from -1 to 1. Their z numbers them, from 0 up to 1.
pub fn quads_mesh(count: u16) -> Gd<ArrayMesh> {
    kept(&format!("{count} quads"), || {
        let mut vertices = Vec::new();
        for quad in 0..count {
            let corners = square(f32::from(quad) / f32::from(count));
            vertices.extend([0, 1, 2, 0, 2, 3].map(|index| corners[index]));
        }
        mesh_of(vertices)
    })
}

fn square(z: f32) -> [Vector3; 4] {
    [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, y)| Vector3::new(x, y, z))
}

fn mesh_of(vertices: Vec<Vector3>) -> Gd<ArrayMesh> {
    triangle_mesh(&[(ArrayType::VERTEX, PackedVector3Array::from(vertices).to_variant())])
}
