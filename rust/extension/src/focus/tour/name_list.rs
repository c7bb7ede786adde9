//! A property that is an array of names. Like the engine's own, it also takes an untyped array.

use godot::builtin::AnyArray;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use crate::property::Checks;
use crate::property::table::Stored;

#[derive(Default)]
pub struct NameList(Array<StringName>);

impl GodotConvert for NameList {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<StringName>::godot_shape()
    }
}

impl Var for NameList {
    type PubType = AnyArray;

    fn var_get(field: &Self) -> AnyArray {
        field.0.clone().upcast_any_array()
    }

    fn var_set(field: &mut Self, value: AnyArray) {
        field.0 = value.try_cast_array().unwrap_or_else(|untyped| {
            untyped.iter_shared().map(|name| name.try_to_relaxed::<StringName>().unwrap_or_default()).collect()
        });
    }

    fn var_pub_get(field: &Self) -> AnyArray {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: AnyArray) {
        Self::var_set(field, value);
    }
}

impl Export for NameList {}

impl Stored for NameList {
    type Initial = [StringName; 0];
    type Checked = Vec<StringName>;

    fn initial(_: Self::Initial) -> Self {
        Self::default()
    }

    fn checked(&self, _: &'static str, _: &Checks) -> Vec<StringName> {
        self.0.iter_shared().collect()
    }
}
