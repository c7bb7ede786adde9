//! A shade over all but the targets.

use glam::{Vec2, Vec3};
use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::focus::{MAX_TARGETS, TrackedTarget};

use super::effect::{OverlayEffect, OverlayFrame};
use crate::focus::overlay::drawing::{Drawing, EffectShaders};
use crate::focus::overlay::textures::Textures;
use crate::render::{Uniform, can_read_screen, is_linear, pixel_size};

/// A box whose edge is too far inside out for any softness to reach a pixel.
const NO_HOLE: Vec3 = Vec3::new(-1e6, -1e6, 0.0);

/// Which of the targets get a light.
#[derive(Clone, Copy)]
pub enum LitTargets {
    All,
    /// Those that the player can see.
    InView,
    None,
}

#[derive(Clone)]
pub struct Spotlight {
    pub color: Color,
    pub desaturation: f32,
    pub radius: f32,
    pub padding: f32,
    pub corner_radius: f32,
    pub softness: f32,
    pub outline: f32,
    pub outline_color: Color,
    pub lit_targets: LitTargets,
}

impl OverlayEffect for Spotlight {
    fn shaders(&self, viewport: &Gd<Viewport>, _: &Textures) -> EffectShaders {
        let drains_color = self.desaturation > 0.0 && can_read_screen(pixel_size(viewport));
        let file = if drains_color { "focus_desaturate.gdshader" } else { "focus_spotlight.gdshader" };
        EffectShaders::new(file, is_linear(viewport))
    }

    fn light(&self, target: &TrackedTarget, frame: &OverlayFrame) -> Option<Vec3> {
        let is_lit = match self.lit_targets {
            LitTargets::All => true,
            LitTargets::InView => target.is_present && target.on_screen,
            LitTargets::None => false,
        };
        if !is_lit || target.shown <= 0.01 {
            return None;
        }
        let padded: Vec2 = target.size * frame.size() / 2.0 + frame.pixels(self.padding);
        let corner = frame.pixels(self.corner_radius).min(padded.min_element());
        let circle = Vec3::splat(frame.pixels(self.radius));
        Some(circle.lerp(padded.extend(corner), target.boxiness) * target.shown)
    }

    fn draw(&self, frame: &OverlayFrame) -> Drawing {
        let mut boxes: Vec<_> =
            frame.subject.targets.iter().map(|target| self.light(target, frame).unwrap_or(NO_HOLE)).collect();
        boxes.resize(MAX_TARGETS, Vec3::ZERO);
        // A line thinner than a pixel would shimmer as it moves.
        let outline = if self.outline > 0.0 { frame.pixels(self.outline).max(1.0) } else { 0.0 };
        let mut uniforms = frame.subject.uniforms();
        uniforms.extend([
            ("boxes", Uniform::Vec3s(boxes)),
            ("color", Uniform::Color(self.color)),
            ("desaturation", Uniform::Float(self.desaturation)),
            ("softness", Uniform::Float(frame.pixels(self.softness))),
            ("outline", Uniform::Float(outline)),
            ("outline_color", Uniform::Color(self.outline_color)),
        ]);
        let alpha_copy = if self.reads_screen() { frame.alpha_copy(false) } else { None };
        Drawing { alpha_copy, ..Drawing::of_one_pass(uniforms, frame.whole_screen()) }
    }

    fn reads_screen(&self) -> bool {
        self.desaturation > 0.0
    }
}
