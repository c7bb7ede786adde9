//! The rules that a row of a property table can have. Each gives the inspector's hint and the check together, so the two
//! can't drift apart.

use godot::classes::Shader;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo};

use super::checks::Checks;
use super::stored::Stored;
use crate::runtime::Held;

pub trait Rule<T: Stored> {
    /// `None` leaves the hint to the type.
    fn hint(&self) -> Option<PropertyHintInfo> {
        None
    }

    /// The value to work with. A fault is reported once, under the property's `name`.
    fn check(&self, name: &'static str, value: &T, checks: &Checks) -> T::Checked {
        value.checked(name, checks)
    }
}

/// The rule of a row that names none.
pub struct Any;

impl<T: Stored> Rule<T> for Any {}

/// A hint with no check of its own.
pub struct Hint(PropertyHint, &'static str);

pub fn hint(hint: PropertyHint, text: &'static str) -> Hint {
    Hint(hint, text)
}

/// A node of one of these classes, which are separated by commas.
pub fn node_of(classes: &'static str) -> Hint {
    Hint(PropertyHint::NODE_TYPE, classes)
}

impl<T: Stored> Rule<T> for Hint {
    fn hint(&self) -> Option<PropertyHintInfo> {
        Some(PropertyHintInfo { hint: self.0, hint_string: self.1.into() })
    }
}

/// A number, or each part of a vector, between two limits. A value beyond them counts as the nearer one.
#[derive(Clone, Copy)]
pub struct Range {
    /// The ends of the inspector's slider, and its step. `None` shows no slider.
    slider: Option<(f64, f64, f64)>,
    lowest: f64,
    highest: f64,
    /// The last part of the hint, such as `suffix:px`, in two pieces.
    unit: [&'static str; 2],
}

/// A slider whose ends are the limits.
pub fn range(min: f64, max: f64, step: f64) -> Range {
    Range { slider: Some((min, max, step)), lowest: min, highest: max, unit: [""; 2] }
}

/// From `-limit` to `limit`, with no slider.
pub fn within(limit: f64) -> Range {
    Range { slider: None, lowest: -limit, highest: limit, unit: [""; 2] }
}

impl Range {
    /// Allows values beyond the slider's end, up to `highest`.
    pub fn up_to(self, highest: f64) -> Self {
        Self { highest, ..self }
    }

    /// Allows a script to set values before the slider's start, down to `lowest`.
    pub fn down_to(self, lowest: f64) -> Self {
        Self { lowest, ..self }
    }

    /// Allows any value beyond either end.
    pub fn or_beyond(self) -> Self {
        self.down_to(f64::NEG_INFINITY).up_to(f64::INFINITY)
    }

    pub fn suffix(self, suffix: &'static str) -> Self {
        Self { unit: ["suffix:", suffix], ..self }
    }

    fn hint_info(&self) -> PropertyHintInfo {
        let mut parts = Vec::new();
        if let Some((min, max, step)) = self.slider {
            parts.push(format!("{min},{max},{step}"));
            if self.highest > max {
                parts.push("or_greater".into());
            }
            if self.lowest == f64::NEG_INFINITY {
                parts.push("or_less".into());
            }
        }
        if self.unit != [""; 2] {
            parts.push(self.unit.concat());
        }
        let hint = if self.slider.is_some() { PropertyHint::RANGE } else { PropertyHint::NONE };
        PropertyHintInfo { hint, hint_string: GString::from(&parts.join(",")) }
    }

    fn number(&self, name: &'static str, value: f32, checks: &Checks) -> f32 {
        checks.number(name, value, self.lowest as f32..=self.highest as f32)
    }

    fn whole_number(&self, name: &'static str, value: i64, checks: &Checks) -> i64 {
        if (self.lowest..=self.highest).contains(&(value as f64)) {
            return value;
        }
        self.number(name, value as f32, checks) as i64
    }
}

/// Makes `Range` a rule for each of these types.
macro_rules! range_rules {
    ($($type:ty: |$range:ident, $name:ident, $value:ident, $checks:ident| $check:expr;)+) => {
        $(impl Rule<$type> for Range {
            fn hint(&self) -> Option<PropertyHintInfo> {
                Some(self.hint_info())
            }

            fn check(&self, $name: &'static str, &$value: &$type, $checks: &Checks) -> $type {
                let $range = self;
                $check
            }
        })+
    };
}

range_rules! {
    f32: |range, name, value, checks| range.number(name, value, checks);
    f64: |range, name, value, checks| range.number(name, value as f32, checks).into();
    i32: |range, name, value, checks| range.whole_number(name, value.into(), checks) as i32;
    i64: |range, name, value, checks| range.whole_number(name, value, checks);
    Vector2: |range, name, value, checks| Vector2::from_array(value.to_array().map(|part| range.number(name, part, checks)));
    Vector3: |range, name, value, checks| Vector3::from_array(value.to_array().map(|part| range.number(name, part, checks)));
}

/// A share from 0 to 1. A value beyond that is clamped with no warning, since an easing may overshoot.
pub struct Intensity;

pub fn intensity() -> Intensity {
    Intensity
}

impl Rule<f32> for Intensity {
    fn hint(&self) -> Option<PropertyHintInfo> {
        Some(range(0.0, 1.0, 0.001).hint_info())
    }

    fn check(&self, _: &'static str, value: &f32, checks: &Checks) -> f32 {
        checks.intensity(*value)
    }
}

/// A shader of the `canvas_item` type. Any other counts as none.
pub struct CanvasShader;

impl Rule<Held<Shader>> for CanvasShader {
    fn check(&self, _: &'static str, shader: &Held<Shader>, checks: &Checks) -> Held<Shader> {
        match checks.shader_override(&shader.get().cloned()) {
            Some(_) => shader.clone(),
            None => Held::NONE,
        }
    }
}
