//! A Gaussian blur of all but a circle around each target.

use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::blur::BlurPlan;
use limelight_core::focus::{HoleShape, cover};

use super::effect::{OverlayEffect, OverlayFrame};
use crate::focus::overlay::drawing::{Drawing, EffectShaders, PassPlan};
use crate::focus::overlay::textures::Textures;
use crate::render::{Uniform, blur_uniforms, can_read_screen, is_linear, pixel_size, renderer, vec2};

pub struct Blur {
    pub strength: f32,
    pub radius: f32,
    pub falloff: f32,
}

impl OverlayEffect for Blur {
    fn shaders(&self, viewport: &Gd<Viewport>, _: &Textures) -> EffectShaders {
        let is_linear = is_linear(viewport);
        let backing = if is_linear { "screen_to_srgb.gdshader" } else { "screen_even_blur.gdshader" };
        EffectShaders::new("focus_blur.gdshader", is_linear).backed_by(backing)
    }

    fn draw(&self, frame: &OverlayFrame) -> Drawing {
        let subject = &frame.subject;
        let target_size = pixel_size(&frame.screen.viewport);
        let sigma = frame.pixels(self.strength) * subject.intensity * frame.screen.zoom();
        let radius = frame.pixels(self.radius);
        let falloff = frame.pixels(self.falloff);
        let plan = BlurPlan::new(renderer(), sigma, vec2(target_size));
        let mut uniforms = subject.uniforms();
        uniforms.extend([
            ("sigma", Uniform::Float(sigma)),
            ("sharp_radius", Uniform::Float(radius)),
            ("falloff", Uniform::Float(falloff)),
        ]);
        uniforms.extend(blur_uniforms(&plan));
        if sigma <= 0.0 || !can_read_screen(target_size) {
            return Drawing::of_one_pass(uniforms, Vec::new());
        }
        let alpha_copy = frame.alpha_copy(true);
        if is_linear(&frame.screen.viewport) {
            // The screen is turned to sRGB first, so the blur has to turn all of it back.
            let main = PassPlan { uniforms, patches: frame.whole_screen(), copies_screen: true };
            return Drawing { main, backing: Some(PassPlan::new(Vec::new(), frame.whole_screen())), alpha_copy };
        }
        let centers = subject.centers();
        let sharp = HoleShape::Circle.clear_corners(radius * subject.targets[0].weight.floor());
        let blurred = cover::around(centers[0], &sharp, frame.size());
        let &[arm] = plan.arms.as_slice() else {
            return Drawing { alpha_copy, ..Drawing::of_one_pass(uniforms, blurred) };
        };
        // Far from the targets the blur is even, and a simpler shader will do.
        let (near, far) = cover::split(&blurred, &centers, radius + falloff.max(1.0), frame.size());
        let (level, spread) = plan.level_and_spread(sigma);
        let even = vec![("even_level", Uniform::Float(level)), ("even_arm", Uniform::Vec2(arm * spread))];
        Drawing { main: PassPlan::new(uniforms, near), backing: Some(PassPlan::new(even, far)), alpha_copy }
    }

    fn reads_screen(&self) -> bool {
        true
    }
}
