//! What the editor shows about a controller: its warnings, and the fields that apply.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use limelight_core::focus::MAX_TARGETS;

use super::locate::Miss;
use super::node::ScreenFocusController;
use super::overlay::Overlay;
use super::wipe_mask;
use crate::node::{Checks, in_editor};
use crate::render::Screen;

pub const TOO_MANY_TARGETS: &str = "Only the first 8 targets are followed. Remove some from Extra Targets.";

impl ScreenFocusController {
    pub(super) fn warnings(&self) -> Vec<&'static str> {
        let screen = self.screen();
        let mut warnings: Vec<_> =
            screen.iter().flat_map(|screen| self.misses(screen)).filter_map(|miss| miss.advice()).collect();
        warnings.dedup();
        let wants_mask = self.effect == Self::EFFECT_WIPE && self.wipe_shape == Self::WIPE_MASK;
        let reads_screen = self.effect == Self::EFFECT_BLUR
            || (self.effect == Self::EFFECT_SPOTLIGHT && self.spotlight_desaturation > 0.0);
        let mut materials =
            self.materials.ids().into_iter().filter_map(|id| Gd::<ShaderMaterial>::try_from_instance_id(id).ok());
        let checks = [
            (self.target_ids().len() + usize::from(self.follow_mouse) > MAX_TARGETS, TOO_MANY_TARGETS),
            (wants_mask && self.wipe_mask.is_none(), "Wipe Shape is Mask, but there is none. Assign Wipe Mask."),
            (wants_mask && self.overlay.as_ref().is_some_and(Overlay::has_unusable_mask), wipe_mask::FAULT),
            (
                reads_screen && screen.is_some_and(|screen| screen.is_transparent()),
                "This effect makes a transparent viewport opaque. Move the controller out of that viewport.",
            ),
            (materials.any(|material| material.get_shader().is_none()), "One of Materials has no shader. Assign one."),
            (
                Checks::is_unusable_override(&self.shader_override),
                "Shader Override is ignored. Start it with `shader_type canvas_item;`.",
            ),
        ];
        warnings.extend(checks.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text));
        warnings
    }

    fn misses(&self, screen: &Screen) -> Vec<Miss> {
        let nodes = self.target_ids().into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok());
        // In the editor no camera of the scene is current.
        let counts = |miss: &Miss| !(in_editor() && matches!(miss, Miss::NoCamera));
        nodes.filter_map(|node| self.locator(screen).node(&node).err()).filter(counts).collect()
    }

    pub(super) fn hidden_properties(&self) -> Vec<&'static str> {
        let has_3d_target = self.target_ids().into_iter().any(|id| Gd::<Node3D>::try_from_instance_id(id).is_ok());
        let fields = [
            ("crosshair_", self.effect == Self::EFFECT_CROSSHAIR),
            ("blur_", self.effect == Self::EFFECT_BLUR),
            ("wipe_", self.effect == Self::EFFECT_WIPE),
            ("wipe_mask", self.wipe_shape == Self::WIPE_MASK),
            ("block_input", self.effect == Self::EFFECT_WIPE),
            ("spotlight_", self.effect == Self::EFFECT_SPOTLIGHT),
            ("layer", self.effect != Self::EFFECT_NONE),
            ("shader_override", self.effect != Self::EFFECT_NONE),
            ("target", !self.follow_mouse),
            ("fixed_point", !self.follow_mouse && self.target_ids().is_empty()),
            ("offset_3d", has_3d_target),
        ];
        fields.into_iter().filter(|(_, applies)| !applies).map(|(prefix, _)| prefix).collect()
    }
}
