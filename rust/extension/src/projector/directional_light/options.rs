//! A directional projector's own properties, checked, as plain values. Their help is in the class's table.

use glam::Vec2;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use limelight_core::projector::Dither;

use crate::property::class_enum;
use crate::render::{renderer, vec2};

pub const FILTER_SETTING: &str = "rendering/lights_and_shadows/directional_shadow/soft_shadow_filter_quality";
const SIZE_SETTING: &str = "rendering/lights_and_shadows/directional_shadow/size";

class_enum! {
    pub enum Pattern {
        /// No picture of the light's own.
        None = PATTERN_NONE "None",
        /// The shadows of clouds, which slowly change their shapes. It tiles.
        Clouds = PATTERN_CLOUDS "Clouds",
        /// The net of light under rippling water. It tiles.
        Caustics = PATTERN_CAUSTICS "Caustics",
        /// A rose window of stained glass.
        Window = PATTERN_WINDOW "Window",
    }
}

class_enum! {
    pub enum ColorMode {
        /// Colour for a still picture that has any, and otherwise grey.
        Auto = COLOR_AUTO "Auto",
        /// Only the picture's brightness counts.
        Grey = COLOR_GREY "Grey",
        /// A red, a green and a blue sun share the shadow map. Shadows are drawn three times, at half their resolution.
        Full = COLOR_FULL "Color",
    }
}

/// Where the picture lies across the light.
#[derive(Clone, Copy, PartialEq)]
pub struct SunFrame {
    /// In metres.
    pub size: Vector2,
    pub repeats: bool,
    /// How far the picture has scrolled, in its own UV.
    pub offset: Vector2,
}

impl SunFrame {
    /// The picture's UV at a point in the light's space. `None` outside a frame that doesn't repeat.
    pub fn uv_at(&self, point: Vector3) -> Option<Vec2> {
        let from_middle = Vec2::new(point.x, -point.y) / vec2(self.size);
        let is_inside = self.repeats || from_middle.abs().max_element() <= 0.5;
        is_inside.then(|| (from_middle + 0.5 - vec2(self.offset)).rem_euclid(Vec2::ONE))
    }

    /// The frame's edge, a roof on its top side and a ray from each corner, as pairs of points in the light's space.
    pub fn outline(&self) -> Vec<Vector3> {
        let half = self.size / 2.0;
        let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        let corners = corners.map(|(x, y)| Vector3::new(x * half.x, y * half.y, 0.0));
        let length = half.x.min(half.y);
        let mut lines = Vec::new();
        for (index, &corner) in corners.iter().enumerate() {
            lines.extend([corner, corners[(index + 1) % 4]]);
            lines.extend([corner, corner + Vector3::FORWARD * length]);
        }
        for side in [-0.3, 0.3] {
            lines.extend([Vector3::new(side * length, half.y, 0.0), Vector3::new(0.0, half.y + 0.3 * length, 0.0)]);
        }
        lines
    }
}

/// The dither for the project's shadow filter. The server can't be asked which filter it uses.
pub fn project_dither() -> Dither {
    Dither::for_filter(renderer(), whole_setting(FILTER_SETTING))
}

/// The side of the texture that holds all directional shadows.
pub fn shadow_atlas_size() -> f32 {
    whole_setting(SIZE_SETTING).max(1) as f32
}

fn whole_setting(name: &str) -> i32 {
    ProjectSettings::singleton().get_setting_with_override(name).try_to_relaxed().unwrap_or(0)
}
