//! A Gaussian blur of all but a circle around each target.

use limelight_core::blur::BlurPlan;
use limelight_core::focus::{HoleShape, cover};

use super::frame::{Frame, Look, opacity_warning};
use crate::focus::state::{Drawing, Mixing, Uniform};
use crate::render::{Program, Screen, pixel_size, renderer, vec2};

pub struct Blur {
    pub strength: f32,
    pub radius: f32,
    pub falloff: f32,
}

impl Look for Blur {
    fn draw(&self, frame: &Frame) -> Drawing {
        let subject = &frame.subject;
        let strength = frame.checks.number("blur_strength", self.strength, 0.0..=100.0);
        let sigma = strength * frame.scale() * subject.intensity * frame.screen.zoom();
        let radius = frame.length("blur_radius", self.radius);
        let plan = BlurPlan::new(renderer(), sigma, vec2(pixel_size(&frame.screen.viewport)));
        let mut uniforms = subject.uniforms();
        uniforms.extend([
            ("sigma", Uniform::Float(sigma)),
            ("sharp_radius", Uniform::Float(radius)),
            ("falloff", Uniform::Float(frame.length("blur_falloff", self.falloff))),
            ("level_variance", Uniform::Float(plan.level_variance)),
            ("max_level", Uniform::Float(plan.max_level)),
            ("mipmap_share", Uniform::Float(plan.mipmap_share)),
            ("blur_arm_count", Uniform::Int(plan.arms.len() as i32)),
            ("blur_arms", Uniform::Vec2s(plan.arms)),
        ]);
        let patches = if sigma <= 0.0 || !frame.can_read_screen() {
            Vec::new()
        } else if frame.linear {
            frame.whole_screen()
        } else {
            let sharp = HoleShape::Circle.clear_corners(radius * subject.targets[0].weight.floor());
            cover::around(subject.centers()[0], &sharp, frame.size())
        };
        Drawing { program: Program("focus_blur.gdshader"), uniforms, patches, fill: None, mixing: Mixing::Averaging }
    }

    fn warning(&self, screen: &Screen) -> Option<&'static str> {
        opacity_warning(screen)
    }
}
