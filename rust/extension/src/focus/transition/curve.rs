//! Tween's easings.

use godot::classes::Tween;
use godot::classes::tween::{EaseType, TransitionType};
use godot::prelude::*;
use limelight_core::focus::transition::Easing;

#[derive(Clone, Copy)]
pub struct Curve(pub TransitionType, pub EaseType);

impl Easing for Curve {
    fn at(self, progress: f32) -> f32 {
        let eased =
            Tween::interpolate_value(&0.0.to_variant(), &1.0.to_variant(), progress.into(), 1.0, self.0, self.1);
        eased.try_to().unwrap_or(progress)
    }
}
