//! Plain meshes that vertex shaders shape.

use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::prelude::*;

use crate::projector::instance::Instance;
use crate::render::{kept, server};

/// Draws `mesh` with one of our materials.
pub fn shadowless(mesh: Rid, material: Rid) -> Instance {
    let instance = Instance::new(mesh);
    server().instance_geometry_set_material_override(instance.rid(), material);
    server().instance_geometry_set_cast_shadows_setting(instance.rid(), ShadowCastingSetting::OFF);
    instance
}

fn mesh(key: &'static str, triangles: impl FnOnce() -> PackedVector3Array) -> Gd<ArrayMesh> {
    kept(key, || {
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        arrays.set(ArrayType::VERTEX.ord() as usize, &triangles().to_variant());
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    })
}

fn square(z: f32) -> [Vector3; 4] {
    [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, y)| Vector3::new(x, y, z))
}

pub fn pyramid_mesh() -> Gd<ArrayMesh> {
    mesh("pyramid", || {
        let far = square(-1.0);
        let sides = (0..4).flat_map(|index| [Vector3::ZERO, far[index], far[(index + 1) % 4]]);
        sides.chain([0, 2, 1, 0, 3, 2].map(|index| far[index])).collect()
    })
}

/// Squares from -1 to 1, numbered from 0 to 1 in z.
pub fn quads_mesh(key: &'static str, count: u16) -> Gd<ArrayMesh> {
    mesh(key, || {
        (0..count)
            .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|index| square(f32::from(quad) / f32::from(count))[index]))
            .collect()
    })
}
