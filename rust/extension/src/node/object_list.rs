//! A typed array property that, like the engine's own, also takes an untyped array.

use godot::builtin::AnyArray;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

pub struct ObjectList<T: GodotClass>(Array<Gd<T>>);

impl<T: GodotClass> ObjectList<T> {
    /// Empty slots are left out. An object may have been freed.
    pub fn ids(&self) -> Vec<InstanceId> {
        AnyArray::iter_shared(&self.0).filter_map(|item| item.object_id_unchecked()).collect()
    }
}

impl<T: GodotClass> Default for ObjectList<T> {
    fn default() -> Self {
        Self(Array::new())
    }
}

impl<T: GodotClass> GodotConvert for ObjectList<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<Gd<T>>::godot_shape()
    }
}

impl<T: GodotClass> Var for ObjectList<T> {
    type PubType = AnyArray;

    fn var_get(field: &Self) -> AnyArray {
        field.0.clone().upcast_any_array()
    }

    fn var_set(field: &mut Self, value: AnyArray) {
        field.0 = value.try_cast_array().unwrap_or_else(|untyped| {
            let typed = Array::new();
            typed.to_variant().call("assign", &[untyped.to_variant()]);
            typed
        });
    }

    fn var_pub_get(field: &Self) -> AnyArray {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: AnyArray) {
        Self::var_set(field, value);
    }
}

impl<T: GodotClass> Export for ObjectList<T> {}
