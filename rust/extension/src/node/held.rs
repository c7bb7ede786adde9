//! A resource's script runs when its last reference goes, and may call the node that let go of it.
//! A setter has that node borrowed, so it leaves the letting go to the message queue.

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use crate::runtime::release_later;

/// A property that holds a resource of the user's.
pub struct Held<T: GodotClass>(pub Option<Gd<T>>);

impl<T: GodotClass> Default for Held<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: GodotClass> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: GodotClass> From<Held<T>> for Option<Gd<T>> {
    fn from(held: Held<T>) -> Self {
        held.0
    }
}

impl<T: GodotClass> GodotConvert for Held<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Option::<Gd<T>>::godot_shape()
    }
}

impl<T: GodotClass> Var for Held<T> {
    type PubType = Option<Gd<T>>;

    fn var_get(field: &Self) -> Option<Gd<T>> {
        field.0.clone()
    }

    fn var_set(field: &mut Self, value: Option<Gd<T>>) {
        if let Some(old) = std::mem::replace(&mut field.0, value) {
            release_later(old.to_variant());
        }
    }

    fn var_pub_get(field: &Self) -> Option<Gd<T>> {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: Option<Gd<T>>) {
        Self::var_set(field, value);
    }
}

impl<T: Inherits<Resource>> Export for Held<T> {}
