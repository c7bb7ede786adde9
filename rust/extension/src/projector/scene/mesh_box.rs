//! The box round one of the game's meshes, as it is drawn on this frame.

use glam::Vec3;
use godot::classes::GeometryInstance3D;
use godot::prelude::*;

use super::special_meshes::bounds_of;
use crate::render::vec3;

#[derive(Clone, Copy)]
pub struct MeshBox {
    transform: Transform3D,
    /// In the mesh's own space.
    bounds: Aabb,
    pub layers: u32,
}

impl MeshBox {
    /// `None` for a mesh that is gone, hidden or in another world.
    pub fn of(mesh: InstanceId, scenario: Rid) -> Option<Self> {
        let mut mesh = Gd::<GeometryInstance3D>::try_from_instance_id(mesh).ok()?;
        if !mesh.is_inside_tree() || !mesh.is_visible_in_tree() || mesh.get_world_3d()?.get_scenario() != scenario {
            return None;
        }
        let transform = mesh.get_global_transform_interpolated();
        let bounds = bounds_of(&mesh).grow(mesh.get_extra_cull_margin());
        (transform.is_finite() && bounds.is_finite()).then(|| Self { transform, bounds, layers: mesh.get_layer_mask() })
    }

    /// A box that holds the mesh however it is turned.
    pub fn turned_any_way(self) -> Self {
        let radius = self.bounds.position.abs().coord_max(self.bounds.end().abs()).length();
        Self { bounds: Aabb::default().grow(radius), ..self }
    }

    /// Its corners, with `from_world` applied. Each bit of an index stands for one axis.
    pub fn corners(&self, from_world: Transform3D) -> [Vec3; 8] {
        let transform = from_world * self.transform;
        std::array::from_fn(|index| {
            let share = Vector3::from_array([1, 2, 4].map(|bit| f32::from(index & bit != 0)));
            vec3(transform * (self.bounds.position + self.bounds.size * share))
        })
    }
}
