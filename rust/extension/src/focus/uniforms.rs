//! The uniforms of `focus.gdshaderinc`, for the overlay and for the user's materials.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use limelight_core::focus::MAX_TARGETS;

use super::tracker::Mark;
use crate::node::in_editor;
use crate::render::{LastValue, server, vector2};

#[derive(Clone, PartialEq)]
pub struct Uniforms {
    /// The strongest has a weight of 1; its fade is in `intensity`.
    pub marks: Vec<Mark>,
    pub intensity: f32,
    pub screen_size: Vector2,
}

impl Uniforms {
    pub fn new(mut marks: Vec<Mark>, intensity: f32, screen_size: Vector2) -> Self {
        let strongest = marks.iter().map(|mark| mark.weight).fold(0.0, f32::max);
        marks.iter_mut().for_each(|mark| mark.weight /= strongest.max(f32::MIN_POSITIVE));
        Self { marks, intensity: intensity * strongest, screen_size }
    }

    pub fn values(&self) -> [(&'static str, Variant); 7] {
        let last = self.marks[self.marks.len() - 1];
        let padded =
            || self.marks.iter().copied().chain(std::iter::repeat(Mark { weight: 0.0, ..last })).take(MAX_TARGETS);
        [
            ("target", vector2(self.marks[0].center).to_variant()),
            ("intensity", self.intensity.to_variant()),
            ("targets", padded().map(|mark| vector2(mark.center)).collect::<PackedVector2Array>().to_variant()),
            ("target_sizes", padded().map(|mark| vector2(mark.size)).collect::<PackedVector2Array>().to_variant()),
            ("target_weights", padded().map(|mark| mark.weight).collect::<PackedFloat32Array>().to_variant()),
            ("target_count", (self.marks.len() as i32).to_variant()),
            ("screen_size", self.screen_size.to_variant()),
        ]
    }
}

/// Passes changes on to the user's materials.
#[derive(Default)]
pub struct MaterialFeed(LastValue<(Vec<InstanceId>, Uniforms)>);

impl MaterialFeed {
    pub fn update(&mut self, materials: Vec<InstanceId>, uniforms: &Uniforms) {
        let state = (materials, uniforms.clone());
        if !self.0.changes_to(&state) || state.0.is_empty() {
            return;
        }
        let values = uniforms.values().map(|(name, value)| (StringName::from(name), value));
        for mut material in state.0.into_iter().filter_map(|id| Gd::<ShaderMaterial>::try_from_instance_id(id).ok()) {
            for (name, value) in &values {
                if !in_editor() {
                    material.set_shader_parameter(name, value);
                } else if material.get_shader().is_some() {
                    // Past the resource, which the editor would save with these values in it.
                    server().material_set_param(material.get_rid(), name, value);
                }
            }
        }
    }
}
