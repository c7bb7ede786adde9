//! Two lines that cross on each target.

use godot::prelude::*;
use limelight_core::focus::cover;

use super::effect::{Effect, Frame};
use crate::focus::overlay::drawing::{Drawing, Pass};
use crate::render::Uniform;

pub struct Crosshair {
    pub color: Color,
    pub thickness: f32,
    pub glow: f32,
    pub gap: f32,
}

impl Effect for Crosshair {
    fn shaders(&self) -> Vec<&'static str> {
        vec!["focus_crosshair.gdshader"]
    }

    fn draw(&self, frame: &Frame) -> Drawing {
        // A line thinner than a pixel would shimmer as it moves.
        let thickness = frame.length("crosshair_thickness", self.thickness).max(1.0);
        let glow = frame.length("crosshair_glow", self.glow);
        let mut uniforms = frame.subject.uniforms();
        uniforms.extend([
            ("color", Uniform::Color(frame.checks.color("crosshair_color", self.color))),
            ("thickness", Uniform::Float(thickness)),
            ("glow", Uniform::Float(glow)),
            ("gap", Uniform::Float(frame.length("crosshair_gap", self.gap))),
        ]);
        let patches = cover::crosses(&frame.subject.centers(), thickness / 2.0 + glow + 0.5, frame.size());
        Drawing { main: Pass::new("focus_crosshair.gdshader", uniforms, patches), backing: None, mixes: true }
    }
}
