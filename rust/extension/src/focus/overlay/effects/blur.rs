//! A Gaussian blur of all but a circle around each target.

use limelight_core::blur::BlurPlan;
use limelight_core::focus::{HoleShape, cover};

use super::effect::{Effect, Frame, opacity_warning};
use crate::focus::overlay::drawing::{Drawing, Pass};
use crate::render::{Uniform, blur_uniforms, pixel_size, renderer, vec2};

pub struct Blur {
    pub strength: f32,
    pub radius: f32,
    pub falloff: f32,
}

impl Effect for Blur {
    fn shaders(&self) -> Vec<&'static str> {
        vec!["focus_blur.gdshader", "screen_even_blur.gdshader"]
    }

    fn draw(&self, frame: &Frame) -> Drawing {
        let subject = &frame.subject;
        let strength = frame.checks.number("blur_strength", self.strength, 0.0..=100.0);
        let sigma = strength * frame.scale() * subject.intensity * frame.screen.zoom();
        let radius = frame.length("blur_radius", self.radius);
        let plan = BlurPlan::new(renderer(), sigma, vec2(pixel_size(&frame.screen.viewport)));
        let falloff = frame.length("blur_falloff", self.falloff);
        let mut uniforms = subject.uniforms();
        uniforms.extend([
            ("sigma", Uniform::Float(sigma)),
            ("sharp_radius", Uniform::Float(radius)),
            ("falloff", Uniform::Float(falloff)),
        ]);
        uniforms.extend(blur_uniforms(&plan));
        let mut main = Pass::new("focus_blur.gdshader", uniforms, Vec::new());
        if sigma <= 0.0 || !frame.can_read_screen() {
            return Drawing { main, backing: None, mixes: true };
        }
        if frame.linear {
            // The screen is turned to sRGB first, so the blur has to turn all of it back.
            (main.patches, main.copies_screen) = (frame.whole_screen(), true);
            let to_srgb = Pass::new("screen_to_srgb.gdshader", Vec::new(), frame.whole_screen());
            return Drawing { main, backing: Some(to_srgb), mixes: true };
        }
        let centers = subject.centers();
        let sharp = HoleShape::Circle.clear_corners(radius * subject.targets[0].weight.floor());
        main.patches = cover::around(centers[0], &sharp, frame.size());
        let &[arm] = plan.arms.as_slice() else { return Drawing { main, backing: None, mixes: true } };
        let (near, far) = cover::split(&main.patches, &centers, radius + falloff.max(1.0), frame.size());
        let (level, spread) = plan.level_and_spread(sigma);
        let even = vec![("even_level", Uniform::Float(level)), ("even_arm", Uniform::Vec2(arm * spread))];
        main.patches = near;
        Drawing { main, backing: Some(Pass::new("screen_even_blur.gdshader", even, far)), mixes: true }
    }

    fn reads_screen(&self) -> bool {
        true
    }

    fn warning(&self, frame: &Frame) -> Option<&'static str> {
        opacity_warning(frame.screen)
    }
}
