//! The settings that suit each of the light's own pictures.

use godot::classes::DirectionalLight3D;
use godot::prelude::*;

use super::options::Pattern;
use super::sun::SunSettings;
use crate::property::Choice;

/// The picture ends where shadows do, and clouds are seen from far away.
const CLOUD_DISTANCE: f32 = 300.0;
const SPLITS: [&str; 3] = ["directional_shadow_split_1", "directional_shadow_split_2", "directional_shadow_split_3"];
const FOUR_SPLITS: i32 = 2;

/// The properties that the preset for a pattern sets, with their values.
pub fn preset_values(pattern: Pattern, light: &Gd<DirectionalLight3D>) -> Vec<(&'static str, Variant)> {
    let (side, repeats, scroll) = match pattern {
        Pattern::None => (10.0, false, Vector2::ZERO),
        Pattern::Clouds => (200.0, true, Vector2::new(4.0, 1.0)),
        Pattern::Caustics => (8.0, true, Vector2::new(0.1, 0.04)),
        Pattern::Window => (4.0, false, Vector2::ZERO),
    };
    let mut values = vec![
        ("source_pattern", Choice::from(pattern).to_variant()),
        ("frame_size", Vector2::splat(side).to_variant()),
        ("frame_repeat", repeats.to_variant()),
        ("frame_scroll", scroll.to_variant()),
    ];
    if pattern == Pattern::Window {
        values.push(("shadow_enabled", true.to_variant()));
    }
    let cascades = SunSettings::of(light).cascades();
    if pattern == Pattern::Clouds && cascades.distance > 0.0 && cascades.distance < CLOUD_DISTANCE {
        for (name, split) in SPLITS.into_iter().zip(cascades.stretched_to(CLOUD_DISTANCE)) {
            values.push((name, split.to_variant()));
        }
        values.push(("directional_shadow_mode", FOUR_SPLITS.to_variant()));
        values.push(("directional_shadow_max_distance", CLOUD_DISTANCE.to_variant()));
        values.push(("directional_shadow_fade_start", 0.5.to_variant()));
    }
    values
}
