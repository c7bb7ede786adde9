//! Things of our own in a 3D world.

use godot::classes::ArrayMesh;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::prelude::*;

use super::material::Material;
use super::server::{LastValue, Owned, server};
use crate::runtime::engine_is_at_least;

/// The place of a mesh or a light in a world.
pub struct Instance {
    instance: Owned,
    scenario: LastValue<Rid>,
    transform: LastValue<Transform3D>,
    layers: LastValue<u32>,
    bounds: LastValue<Aabb>,
    visible: LastValue<bool>,
}

impl Instance {
    /// `base` is the mesh or the light.
    pub fn new(base: Rid) -> Self {
        let instance = Owned(server().instance_create());
        server().instance_set_base(instance.0, base);
        // It is placed where it should be drawn. Godot 4.4 would interpolate that once more.
        if !engine_is_at_least(4, 5) {
            server().instance_set_interpolated(instance.0, false);
        }
        Self {
            instance,
            scenario: LastValue::default(),
            transform: LastValue::default(),
            layers: LastValue::default(),
            bounds: LastValue::default(),
            visible: LastValue::default(),
        }
    }

    /// A mesh that is drawn with one of our materials, and casts no shadow.
    pub fn shadowless(mesh: Rid, material: &Material) -> Self {
        let instance = Self::new(mesh);
        server().instance_geometry_set_material_override(instance.rid(), material.rid());
        server().instance_geometry_set_cast_shadows_setting(instance.rid(), ShadowCastingSetting::OFF);
        instance
    }

    pub fn rid(&self) -> Rid {
        self.instance.0
    }

    pub fn place(&mut self, scenario: Rid, transform: Transform3D, layers: u32) {
        if self.scenario.changes_to(&scenario) {
            server().instance_set_scenario(self.rid(), scenario);
        }
        if self.transform.changes_to(&transform) {
            server().instance_set_transform(self.rid(), transform);
        }
        if self.layers.changes_to(&layers) {
            server().instance_set_layer_mask(self.rid(), layers);
        }
    }

    /// Replaces a mesh's own bounds, by which cameras cull it.
    pub fn set_bounds(&mut self, bounds: Aabb) {
        if self.bounds.changes_to(&bounds) {
            server().instance_set_custom_aabb(self.rid(), bounds);
        }
    }

    pub fn show(&mut self, visible: bool) {
        if self.visible.changes_to(&visible) {
            server().instance_set_visible(self.rid(), visible);
        }
    }
}

/// A mesh that is drawn with a material of its own.
pub struct MeshPass {
    pub instance: Instance,
    pub material: Material,
    _mesh: Gd<ArrayMesh>,
}

impl MeshPass {
    pub fn new(mesh: Gd<ArrayMesh>, material: Material) -> Self {
        Self { instance: Instance::shadowless(mesh.get_rid(), &material), material, _mesh: mesh }
    }
}
