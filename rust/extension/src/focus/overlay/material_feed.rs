//! Passes the targets on to the user's materials, when they change.

use godot::classes::ShaderMaterial;
use godot::prelude::*;

use super::drawing::Subject;
use crate::render::{LastValue, server};
use crate::runtime::in_editor;

#[derive(Default)]
pub struct MaterialFeed(LastValue<(Vec<InstanceId>, Subject)>);

impl MaterialFeed {
    pub fn update(&mut self, materials: &[InstanceId], subject: &Subject) {
        if materials.is_empty() {
            self.0 = LastValue::default();
            return;
        }
        if !self.0.changes_to(&(materials.to_vec(), subject.clone())) {
            return;
        }
        let values: Vec<_> =
            subject.uniforms().iter().map(|(name, value)| (StringName::from(*name), value.to_variant())).collect();
        for &id in materials {
            let Ok(mut material) = Gd::<ShaderMaterial>::try_from_instance_id(id) else { continue };
            for (name, value) in &values {
                if !in_editor() {
                    material.set_shader_parameter(name, value);
                } else if material.get_shader().is_some() {
                    // This bypasses the resource, which the editor would save with these values in it.
                    server().material_set_param(material.get_rid(), name, value);
                }
            }
        }
    }
}
