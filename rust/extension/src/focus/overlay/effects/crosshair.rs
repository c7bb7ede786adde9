//! Two lines that cross on each target.

use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::focus::cover;

use super::effect::{OverlayEffect, OverlayFrame};
use crate::focus::overlay::drawing::{Drawing, EffectShaders};
use crate::focus::overlay::textures::Textures;
use crate::render::{Uniform, is_linear};

pub struct Crosshair {
    pub color: Color,
    pub thickness: f32,
    pub glow: f32,
    pub gap: f32,
}

impl OverlayEffect for Crosshair {
    fn shaders(&self, viewport: &Gd<Viewport>, _: &Textures) -> EffectShaders {
        EffectShaders::new("focus_crosshair.gdshader", is_linear(viewport))
    }

    fn draw(&self, frame: &OverlayFrame) -> Drawing {
        // A line thinner than a pixel would shimmer as it moves.
        let thickness = frame.pixels(self.thickness).max(1.0);
        let glow = frame.pixels(self.glow);
        let mut uniforms = frame.subject.uniforms();
        uniforms.extend([
            ("color", Uniform::Color(self.color)),
            ("thickness", Uniform::Float(thickness)),
            ("glow", Uniform::Float(glow)),
            ("gap", Uniform::Float(frame.pixels(self.gap))),
        ]);
        let patches = cover::crosses(&frame.subject.centers(), thickness / 2.0 + glow + 0.5, frame.size());
        Drawing::of_one_pass(uniforms, patches)
    }
}
