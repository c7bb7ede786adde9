//! The rules for property rows that only the focus classes have.

use godot::classes::tween::{EaseType, TransitionType};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo};

use crate::property::Checks;
use crate::property::rules::{Hint, Range, Rule, hint, node_of, range};

/// The classes of node that can be followed.
const TARGET_CLASSES: &str = "Node2D,Control,Node3D";

pub fn target_node() -> Hint {
    node_of(TARGET_CLASSES)
}

pub fn path_to_target() -> Hint {
    hint(PropertyHint::NODE_PATH_VALID_TYPES, TARGET_CLASSES)
}

/// The side of a pixel-art game's pixel.
pub fn block_size() -> Range {
    range(0.0, 32.0, 0.01).up_to(1000.0).suffix("px")
}

/// A time of up to `longest` seconds, which is seldom more than 2.
pub fn short_time(step: f64, longest: f64) -> Range {
    range(0.0, 2.0, step).up_to(longest).suffix("s")
}

/// A length on a screen whose shorter side is 1080. The slider ends at `max`.
pub fn length(max: f64, step: f64) -> Range {
    range(0.0, max, step).up_to(4000.0).suffix("px")
}

/// A place among CanvasLayers.
pub fn canvas_layer() -> Range {
    range(-128.0, 128.0, 1.0).or_beyond()
}

/// In degrees.
pub struct Angle;

impl Rule<f32> for Angle {
    fn hint(&self) -> Option<PropertyHintInfo> {
        hint_info(PropertyHint::RANGE, "-180,180,0.1,or_greater,or_less,degrees")
    }

    fn check(&self, name: &'static str, degrees: &f32, checks: &Checks) -> f32 {
        checks.number(name, *degrees, -1e5..=1e5)
    }
}

/// The length of a fade, in seconds.
pub struct FadeLength;

impl Rule<f32> for FadeLength {
    fn hint(&self) -> Option<PropertyHintInfo> {
        hint_info(PropertyHint::RANGE, "0,5,0.01,or_greater,suffix:s")
    }

    fn check(&self, name: &'static str, &seconds: &f32, checks: &Checks) -> f32 {
        checks.duration(name, seconds)
    }
}

/// One of Tween's `TRANS_` constants.
pub struct TweenCurve;

impl Rule<i32> for TweenCurve {
    fn hint(&self) -> Option<PropertyHintInfo> {
        hint_info(PropertyHint::ENUM, "Linear,Sine,Quint,Quart,Quad,Expo,Elastic,Cubic,Circ,Bounce,Back,Spring")
    }

    fn check(&self, name: &'static str, value: &i32, checks: &Checks) -> i32 {
        checks.choice(name, *value, TransitionType::values()).ord()
    }
}

/// One of Tween's `EASE_` constants.
pub struct TweenEnds;

impl Rule<i32> for TweenEnds {
    fn hint(&self) -> Option<PropertyHintInfo> {
        hint_info(PropertyHint::ENUM, "In,Out,In Out,Out In")
    }

    fn check(&self, name: &'static str, value: &i32, checks: &Checks) -> i32 {
        checks.choice(name, *value, EaseType::values()).ord()
    }
}

fn hint_info(hint: PropertyHint, text: &str) -> Option<PropertyHintInfo> {
    Some(PropertyHintInfo { hint, hint_string: text.into() })
}
