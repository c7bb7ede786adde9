//! The settings that suit each of the light's own pictures.

use godot::classes::DirectionalLight3D;
use godot::classes::light_3d::Param;
use godot::prelude::*;

use super::options::Pattern;
use crate::property::Choice;

/// The picture ends where shadows do, and clouds are seen from far away.
const CLOUD_DISTANCE: f32 = 300.0;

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
    let distance = light.get_param(Param::SHADOW_MAX_DISTANCE);
    if pattern == Pattern::Clouds && distance > 0.0 && distance < CLOUD_DISTANCE {
        // The first cascade keeps its length, and so near shadows keep their sharpness. The others share the stretch.
        let shrink = distance / CLOUD_DISTANCE;
        let splits = [
            ("directional_shadow_split_1", Param::SHADOW_SPLIT_1_OFFSET, 1.0),
            ("directional_shadow_split_2", Param::SHADOW_SPLIT_2_OFFSET, 2.0 / 3.0),
            ("directional_shadow_split_3", Param::SHADOW_SPLIT_3_OFFSET, 1.0 / 3.0),
        ];
        for (name, split, power) in splits {
            values.push((name, (light.get_param(split) * shrink.powf(power)).to_variant()));
        }
        values.push(("directional_shadow_max_distance", CLOUD_DISTANCE.to_variant()));
        values.push(("directional_shadow_fade_start", 0.5.to_variant()));
    }
    values
}
