//! The stocks that ship with the addon.

use super::Stock;

pub const BUILT_IN_NAMES: [&str; 7] = ["8mm", "super_8", "16mm", "35mm", "silent_era", "sepia", "worn_print"];

impl Stock {
    pub fn built_in(name: &str) -> Option<Self> {
        let subtle = Self::default();
        Some(match name {
            "8mm" => subtle,
            "super_8" => Self {
                grain_strength: 0.036,
                grain_size: 2.3,
                grain_color: 0.45,
                flicker_strength: 0.025,
                flicker_rate: 18.0,
                scratch_strength: 0.2,
                scratch_chance: 0.2,
                dust_dark_strength: 0.7,
                dust_density: 1.0,
                hair_strength: 0.6,
                hair_frequency: 0.2,
                drift_strength: 0.06,
                weave_strength: 0.35,
                vignette_strength: 0.45,
                gate_strength: 1.0,
                gate_radius: 90.0,
                halation_strength: 0.55,
                leak_strength: 0.75,
                leak_chance: 0.55,
                tone_fade: 0.22,
                tone_warmth: 0.6,
                tone_contrast: 0.45,
                ..subtle
            },
            "16mm" => Self {
                frame_rate: 24.0,
                grain_strength: 0.032,
                grain_size: 1.8,
                grain_color: 0.3,
                flicker_strength: 0.015,
                flicker_rate: 24.0,
                scratch_strength: 0.15,
                scratch_chance: 0.15,
                blotch_chance: 0.01,
                blotch_rate: 24.0,
                dust_dark_strength: 0.3,
                dust_light_strength: 0.6,
                dust_density: 0.5,
                drift_strength: 0.02,
                weave_strength: 0.12,
                vignette_strength: 0.28,
                halation_strength: 0.4,
                tone_fade: 0.14,
                tone_monochrome: 0.12,
                tone_warmth: -0.15,
                tone_tint: -0.4,
                tone_contrast: 0.35,
                ..subtle
            },
            "35mm" => Self {
                frame_rate: 24.0,
                grain_strength: 0.012,
                grain_size: 1.2,
                grain_color: 0.35,
                flicker_strength: 0.005,
                flicker_rate: 24.0,
                scratch_strength: 0.0,
                blotch_strength: 0.0,
                dust_dark_strength: 0.0,
                dust_light_strength: 0.3,
                dust_density: 0.05,
                dust_size: 7.0,
                weave_strength: 0.03,
                vignette_strength: 0.12,
                halation_strength: 0.35,
                tone_warmth: 0.08,
                tone_contrast: 0.5,
                ..subtle
            },
            "silent_era" => Self {
                frame_rate: 16.0,
                grain_strength: 0.048,
                grain_size: 2.4,
                grain_color: 0.0,
                flicker_strength: 0.14,
                flicker_rate: 16.0,
                flicker_chance: 0.9,
                scratch_strength: 0.65,
                scratch_rate: 2.0,
                scratch_chance: 0.7,
                blotch_strength: 0.65,
                blotch_rate: 16.0,
                blotch_chance: 0.3,
                blotch_size: 170.0,
                dust_dark_strength: 0.85,
                dust_light_strength: 0.65,
                dust_density: 3.5,
                dust_size: 15.0,
                hair_strength: 0.8,
                hair_frequency: 0.9,
                drift_strength: 0.16,
                weave_strength: 0.55,
                vignette_strength: 0.85,
                gate_strength: 1.0,
                gate_radius: 130.0,
                halation_strength: 0.4,
                tone_fade: 0.12,
                tone_monochrome: 1.0,
                tone_contrast: 0.7,
                ..subtle
            },
            "sepia" => Self {
                frame_rate: 16.0,
                grain_strength: 0.03,
                grain_size: 2.1,
                grain_color: 0.0,
                flicker_strength: 0.05,
                flicker_rate: 16.0,
                scratch_strength: 0.35,
                scratch_rate: 1.0,
                blotch_strength: 0.35,
                blotch_chance: 0.15,
                dust_dark_strength: 0.6,
                dust_light_strength: 0.3,
                dust_density: 1.5,
                hair_strength: 0.5,
                drift_strength: 0.08,
                weave_strength: 0.25,
                vignette_strength: 0.65,
                halation_strength: 0.3,
                tone_fade: 0.3,
                tone_sepia: 1.0,
                tone_contrast: 0.3,
                ..subtle
            },
            "worn_print" => Self {
                frame_rate: 24.0,
                grain_strength: 0.036,
                grain_size: 2.0,
                grain_color: 0.3,
                flicker_strength: 0.06,
                flicker_rate: 24.0,
                scratch_strength: 0.8,
                scratch_rate: 3.0,
                scratch_chance: 0.7,
                scratch_duration: 4.0,
                blotch_strength: 0.75,
                blotch_rate: 24.0,
                blotch_chance: 0.35,
                blotch_size: 200.0,
                dust_dark_strength: 0.9,
                dust_light_strength: 0.75,
                dust_density: 6.0,
                dust_size: 16.0,
                hair_strength: 0.85,
                hair_frequency: 1.6,
                drift_strength: 0.1,
                weave_strength: 0.3,
                vignette_strength: 0.35,
                halation_strength: 0.3,
                leak_strength: 0.3,
                leak_chance: 0.2,
                tone_fade: 0.6,
                tone_warmth: 0.35,
                tone_tint: 0.65,
                tone_contrast: 0.3,
                ..subtle
            },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_stock_exists_and_is_in_range() {
        for name in BUILT_IN_NAMES {
            assert_eq!(Stock::built_in(name).unwrap().repair(), []);
        }
    }
}
