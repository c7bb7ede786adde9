//! What the editor shows about a controller: its warnings, and the fields that apply.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use limelight_core::focus::MAX_TARGETS;

use super::effects::{Effect, WipeShape};
use super::settings::TOO_MANY_TARGETS;
use crate::node::{Checks, ClassEnum};

pub struct Setup<'a> {
    pub effect: Effect,
    pub wipe_shape: WipeShape,
    pub has_gradient: bool,
    pub follow_mouse: bool,
    pub targets: Vec<InstanceId>,
    pub has_callout: bool,
    pub has_loading_scene: bool,
    pub is_modal: bool,
    pub has_dead_path: bool,
    pub materials: Vec<InstanceId>,
    pub shader_override: &'a Option<Gd<Shader>>,
}

impl Setup<'_> {
    pub fn warnings(&self) -> impl Iterator<Item = &'static str> {
        let mut materials = self.materials.iter().filter_map(|&id| Gd::<ShaderMaterial>::try_from_instance_id(id).ok());
        let checks = [
            (self.has_dead_path, "Target Path leads to no node. Give a path from this node."),
            (self.targets.len() + usize::from(self.follow_mouse) > MAX_TARGETS, TOO_MANY_TARGETS),
            (materials.any(|material| material.get_shader().is_none()), "One of Materials has no shader. Assign one."),
            (
                Checks::is_unusable_override(self.shader_override),
                "Shader Override is ignored. Start it with `shader_type canvas_item;`.",
            ),
        ];
        checks.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text)
    }

    /// The starts of their names.
    pub fn hidden_properties(&self) -> Vec<&'static str> {
        let has_3d_target = self.targets.iter().any(|&id| Gd::<Node3D>::try_from_instance_id(id).is_ok());
        let draws = self.effect != Effect::None;
        let fields = [
            ("wipe_mask", self.wipe_shape == WipeShape::Mask),
            ("wipe_angle", self.wipe_shape == WipeShape::Line),
            ("wipe_gradient", self.wipe_shape == WipeShape::Gradient),
            ("wipe_invert", self.wipe_shape == WipeShape::Gradient),
            ("wipe_pattern", self.wipe_shape == WipeShape::Gradient && !self.has_gradient),
            ("wipe_softness", self.wipe_shape != WipeShape::Fade),
            ("wipe_border", self.wipe_shape != WipeShape::Fade),
            ("block_input", self.effect == Effect::Wipe),
            ("pause_while_covered", self.effect == Effect::Wipe),
            ("spotlight_exceptions", self.is_modal),
            ("loading_delay", self.has_loading_scene),
            ("callout_", self.has_callout),
            ("layer", draws),
            ("cover_dialogs", draws),
            ("shader_override", draws),
            ("target", !self.follow_mouse),
            ("fixed_point", !self.follow_mouse && self.targets.is_empty()),
            ("offset_3d", has_3d_target),
        ];
        let others = Effect::VARIANTS.iter().filter(|&&other| other != self.effect).map(|other| other.prefix());
        fields.into_iter().filter(|(_, applies)| !applies).map(|(prefix, _)| prefix).chain(others).collect()
    }
}
