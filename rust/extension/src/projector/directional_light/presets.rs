//! The settings that suit each of the light's own pictures.

use godot::classes::DirectionalLight3D;
use godot::classes::light_3d::Param;
use godot::prelude::*;
use limelight_core::projector::Cascades;

use super::options::Pattern;
use crate::property::Choice;

/// The picture ends where shadows do, and clouds are seen from far away.
const CLOUD_DISTANCE: f32 = 300.0;
/// Clouds leave some of the sun, or a level would turn to night under a blue sky. Half is a grey with little grain.
const CLOUD_OPACITY: f64 = 0.5;
/// Shadows that end within this many metres are fine enough for a picture, whatever their splits.
const FINE_DISTANCE: f32 = 20.0;
const SPLITS: [&str; 3] = ["directional_shadow_split_1", "directional_shadow_split_2", "directional_shadow_split_3"];
const FOUR_SPLITS: i32 = 2;

/// The properties that the preset for a pattern sets, with their values.
pub fn preset_values(pattern: Pattern, light: &Gd<DirectionalLight3D>) -> Vec<(&'static str, Variant)> {
    let (side, repeats, scroll) = match pattern {
        Pattern::None => (10.0, false, Vector2::ZERO),
        Pattern::Clouds => (140.0, true, Vector2::new(3.0, 1.0)),
        Pattern::Caustics => (8.0, true, Vector2::new(0.1, 0.04)),
        Pattern::Window => (4.0, false, Vector2::ZERO),
    };
    let opacity = if pattern == Pattern::Clouds { CLOUD_OPACITY } else { 1.0 };
    let mut values = vec![
        ("source_pattern", Choice::from(pattern).to_variant()),
        ("frame_size", Vector2::splat(side).to_variant()),
        ("frame_repeat", repeats.to_variant()),
        ("frame_scroll", scroll.to_variant()),
        ("frame_opacity", opacity.to_variant()),
    ];
    if pattern == Pattern::Window {
        values.push(("shadow_enabled", true.to_variant()));
    }
    let mut distance = light.get_param(Param::SHADOW_MAX_DISTANCE);
    if pattern == Pattern::Clouds && distance > 0.0 && distance < CLOUD_DISTANCE {
        distance = CLOUD_DISTANCE;
        values.push(("directional_shadow_max_distance", distance.to_variant()));
        values.push(("directional_shadow_fade_start", 0.5.to_variant()));
    }
    if pattern != Pattern::None && distance > FINE_DISTANCE {
        values.push(("directional_shadow_mode", FOUR_SPLITS.to_variant()));
        for (name, split) in SPLITS.into_iter().zip(Cascades::fine_splits(distance)) {
            values.push((name, split.to_variant()));
        }
    }
    values
}
