//! The chosen effect's properties, checked and in pixels.

use godot::classes::Texture2D;
use godot::prelude::*;

use super::node::ScreenFocusController;

/// The properties' lengths are for a screen whose shorter side is this long.
const REFERENCE_SIDE: f32 = 1080.0;

#[derive(Clone, PartialEq)]
pub enum Look {
    Crosshair { color: Color, thickness: f32, glow: f32, gap: f32 },
    Blur { sigma: f32, radius: f32, falloff: f32 },
    Wipe(Wipe),
    Spotlight(Spotlight),
}

#[derive(Clone, PartialEq)]
pub struct Wipe {
    pub shape: i32,
    pub mask: Option<Gd<Texture2D>>,
    pub color: Color,
    pub softness: f32,
    pub border: f32,
    pub border_color: Color,
}

#[derive(Clone, PartialEq)]
pub struct Spotlight {
    pub color: Color,
    pub desaturation: f32,
    pub radius: f32,
    pub padding: f32,
    pub corner_radius: f32,
    pub softness: f32,
}

impl ScreenFocusController {
    /// `None` for `EFFECT_NONE`.
    pub(super) fn look(&self, screen_size: Vector2) -> Option<Look> {
        let checks = &self.checks;
        let scale = screen_size.x.min(screen_size.y) / REFERENCE_SIDE;
        let length = |name, value| checks.number(name, value, 0.0..=4000.0) * scale;
        Some(match checks.choice("effect", self.effect, &[0, 1, 2, 3, 4]) {
            Self::EFFECT_CROSSHAIR => Look::Crosshair {
                color: checks.color("crosshair_color", self.crosshair_color),
                // A line thinner than a pixel would shimmer as it moves.
                thickness: length("crosshair_thickness", self.crosshair_thickness).max(1.0),
                glow: length("crosshair_glow", self.crosshair_glow),
                gap: length("crosshair_gap", self.crosshair_gap),
            },
            Self::EFFECT_BLUR => Look::Blur {
                sigma: checks.number("blur_strength", self.blur_strength, 0.0..=100.0) * scale,
                radius: length("blur_radius", self.blur_radius),
                falloff: length("blur_falloff", self.blur_falloff),
            },
            Self::EFFECT_WIPE => Look::Wipe(Wipe {
                shape: checks.choice("wipe_shape", self.wipe_shape, &[0, 1, 2, 3]),
                mask: self.wipe_mask.clone().filter(|_| self.wipe_shape == Self::WIPE_MASK),
                color: checks.color("wipe_color", self.wipe_color),
                softness: length("wipe_softness", self.wipe_softness),
                border: length("wipe_border", self.wipe_border),
                border_color: checks.color("wipe_border_color", self.wipe_border_color),
            }),
            Self::EFFECT_SPOTLIGHT => Look::Spotlight(Spotlight {
                color: checks.color("spotlight_color", self.spotlight_color),
                desaturation: checks.number("spotlight_desaturation", self.spotlight_desaturation, 0.0..=1.0),
                radius: length("spotlight_radius", self.spotlight_radius),
                padding: length("spotlight_padding", self.spotlight_padding),
                corner_radius: length("spotlight_corner_radius", self.spotlight_corner_radius),
                softness: length("spotlight_softness", self.spotlight_softness),
            }),
            _ => return None,
        })
    }
}
