//! A shade over all but the targets.

use glam::{Vec2, Vec3};
use godot::prelude::*;
use limelight_core::focus::{MAX_TARGETS, TrackedTarget};

use super::effect::{Effect, Frame, opacity_warning};
use crate::focus::overlay::drawing::{Drawing, Pass};
use crate::render::Uniform;

/// A box whose edge is too far inside out for any softness to reach a pixel.
const NO_HOLE: Vec3 = Vec3::new(-1e6, -1e6, 0.0);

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
}

/// A tour's spotlight. It lights only those of its targets that the player can see.
pub struct TourSpotlight {
    pub spotlight: Spotlight,
    pub lights_any: bool,
}

impl Effect for Spotlight {
    fn shaders(&self) -> Vec<&'static str> {
        vec![if self.desaturation > 0.0 { "focus_desaturate.gdshader" } else { "focus_spotlight.gdshader" }]
    }

    fn light(&self, target: &TrackedTarget, frame: &Frame) -> Option<Vec3> {
        let padded: Vec2 = target.size * frame.size() / 2.0 + frame.length("spotlight_padding", self.padding);
        let corner = frame.length("spotlight_corner_radius", self.corner_radius).min(padded.min_element());
        let circle = Vec3::splat(frame.length("spotlight_radius", self.radius));
        (target.shown > 0.01).then(|| circle.lerp(padded.extend(corner), target.boxiness) * target.shown)
    }

    fn draw(&self, frame: &Frame) -> Drawing {
        self.draw_lights_of(self, frame)
    }

    fn reads_screen(&self) -> bool {
        self.desaturation > 0.0
    }

    fn lights_targets(&self) -> bool {
        true
    }

    fn warning(&self, frame: &Frame) -> Option<&'static str> {
        opacity_warning(frame.screen).filter(|_| self.desaturation > 0.0)
    }
}

impl Effect for TourSpotlight {
    fn shaders(&self) -> Vec<&'static str> {
        self.spotlight.shaders()
    }

    fn light(&self, target: &TrackedTarget, frame: &Frame) -> Option<Vec3> {
        if self.lights_any && target.is_present && target.on_screen {
            self.spotlight.light(target, frame)
        } else {
            None
        }
    }

    fn draw(&self, frame: &Frame) -> Drawing {
        self.spotlight.draw_lights_of(self, frame)
    }
}

impl Spotlight {
    fn draw_lights_of(&self, effect: &dyn Effect, frame: &Frame) -> Drawing {
        let mut boxes: Vec<_> =
            frame.subject.targets.iter().map(|target| effect.light(target, frame).unwrap_or(NO_HOLE)).collect();
        boxes.resize(MAX_TARGETS, Vec3::ZERO);
        let desaturation = frame.checks.number("spotlight_desaturation", self.desaturation, 0.0..=1.0);
        let mut uniforms = frame.subject.uniforms();
        uniforms.extend([
            ("boxes", Uniform::Vec3s(boxes)),
            ("color", Uniform::Color(frame.checks.color("spotlight_color", self.color))),
            ("desaturation", Uniform::Float(desaturation)),
            ("softness", Uniform::Float(frame.length("spotlight_softness", self.softness))),
            // A line thinner than a pixel would shimmer as it moves.
            (
                "outline",
                Uniform::Float(frame.length("spotlight_outline", self.outline).max(f32::from(self.outline > 0.0))),
            ),
            ("outline_color", Uniform::Color(frame.checks.color("spotlight_outline_color", self.outline_color))),
        ]);
        let drains = desaturation > 0.0 && frame.can_read_screen();
        let shader = if drains { "focus_desaturate.gdshader" } else { "focus_spotlight.gdshader" };
        Drawing { main: Pass::new(shader, uniforms, frame.whole_screen()), backing: None, mixes: true }
    }
}
