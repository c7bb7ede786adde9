//! Things that the projector puts into the 3D world.

use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::prelude::*;

use super::view_environment::ViewEnvironment;
use crate::projector::instance::Instance;
use crate::projector::state::ProjectorState;
use crate::render::{LastValue, Material, Program, server, shared, vector3};

/// Where a shader finds the view through the lens.
#[derive(Clone, Copy)]
pub struct LensMap {
    pub texture: Rid,
    /// From the lens plane to the view's pixels: a scale, then an offset.
    pub to_pixel: Vector4,
}

/// A mesh that its vertex shader shapes.
pub struct Volume {
    pub instance: Instance,
    pub material: Material,
    bounds: LastValue<Aabb>,
    _mesh: Gd<ArrayMesh>,
}

impl Volume {
    pub fn new(mesh: Gd<ArrayMesh>, program: Program, priority: i32) -> Self {
        let (instance, mut material) = (Instance::new(mesh.get_rid()), Material::new(program));
        material.set_priority(priority);
        server().instance_geometry_set_material_override(instance.rid(), material.rid());
        server().instance_geometry_set_cast_shadows_setting(instance.rid(), ShadowCastingSetting::OFF);
        Self { instance, material, bounds: LastValue::default(), _mesh: mesh }
    }

    pub fn set_bounds(&mut self, bounds: Aabb) {
        if self.bounds.changes_to(&bounds) {
            server().instance_set_custom_aabb(self.instance.rid(), bounds);
        }
    }

    /// Fills the frame's pyramid, and sets the uniforms of `projector_light.gdshaderinc`.
    pub fn show(&mut self, state: &ProjectorState, picture: Rid, view: &ViewEnvironment, lens: Option<LensMap>) {
        let (extent, range) = (state.framing.frame.extent, state.pose.range);
        self.instance.place(&state.pose, state.pose.layers);
        self.instance.show(true);
        self.set_bounds(Aabb::new(vector3(-extent.extend(1.0) * range), vector3((extent * 2.0).extend(1.0) * range)));

        let color = state.color.srgb_to_linear();
        let material = &mut self.material;
        material.set("picture", picture);
        material.set("light_color", Vector3::new(color.r, color.g, color.b) * state.energy * view.light_gain);
        material.set("light_range", range);
        material.set("light_attenuation", state.attenuation);
        material.set("extent", extent);
        material.set("occlusion", lens.is_some());
        material.set("lens_view", lens.map_or(Rid::Invalid, |lens| lens.texture));
        material.set("lens_to_pixel", lens.map_or(Vector4::ONE, |lens| lens.to_pixel));
    }
}

fn mesh(key: &'static str, triangles: impl FnOnce() -> PackedVector3Array) -> Gd<ArrayMesh> {
    shared(key, || {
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
