//! The types that a property can have, each with the check that any value of it gets.

use godot::prelude::*;
use godot::register::property::Var;

use super::checks::Checks;
use super::class_enum::{Choice, ClassEnum, register_enum};
use super::node_ref::NodeRef;
use super::object_list::ObjectList;
use crate::runtime::{Held, WeakNode};

/// A property's value as the user gave it.
pub trait Stored {
    /// What a row's default is written as.
    type Initial;
    /// What the class works with.
    type Checked;

    fn initial(default: Self::Initial) -> Self;

    /// `name` is the property's, for the warning.
    fn checked(&self, name: &'static str, checks: &Checks) -> Self::Checked;

    /// Lets go of the resources that it holds.
    fn release(&mut self) {}

    /// Adds whatever else the type needs to the class `C`.
    fn register_with<C: GodotClass>() {}
}

/// Any value of these types will do, unless the row has a rule.
macro_rules! stored_as_it_is {
    ($($type:ty),+) => {
        $(impl Stored for $type {
            type Initial = Self;
            type Checked = Self;

            fn initial(default: Self) -> Self {
                default
            }

            fn checked(&self, _: &'static str, _: &Checks) -> Self {
                Clone::clone(self)
            }
        })+
    };
}
stored_as_it_is!(bool, i32, i64, f32, f64, Vector2, Vector2i, Vector3, PackedFloat64Array, PackedVector2Array);

/// A text's default is written as a `&str`.
macro_rules! stored_as_text {
    ($($type:ty),+) => {
        $(impl Stored for $type {
            type Initial = &'static str;
            type Checked = Self;

            fn initial(default: &str) -> Self {
                default.into()
            }

            fn checked(&self, _: &'static str, _: &Checks) -> Self {
                self.clone()
            }
        })+
    };
}
stored_as_text!(GString, StringName, NodePath);

impl Stored for Color {
    type Initial = Self;
    type Checked = Self;

    fn initial(default: Self) -> Self {
        default
    }

    fn checked(&self, name: &'static str, checks: &Checks) -> Self {
        checks.color(name, *self)
    }
}

impl<E: ClassEnum> Stored for Choice<E> {
    type Initial = E;
    type Checked = E;

    fn initial(default: E) -> Self {
        default.into()
    }

    fn checked(&self, name: &'static str, checks: &Checks) -> E {
        checks.variant(name, *self)
    }

    fn register_with<C: GodotClass>() {
        register_enum::<C, E>();
    }
}

impl<T: Inherits<Resource>> Stored for Held<T> {
    type Initial = Option<Gd<T>>;
    type Checked = Self;

    fn initial(default: Option<Gd<T>>) -> Self {
        default.into()
    }

    fn checked(&self, _: &'static str, _: &Checks) -> Self {
        self.clone()
    }

    fn release(&mut self) {
        *self = Self::NONE;
    }
}

impl<T: Inherits<Node>> Stored for NodeRef<T> {
    type Initial = Option<Gd<T>>;
    type Checked = WeakNode;

    fn initial(default: Option<Gd<T>>) -> Self {
        Self::new(default.as_ref())
    }

    fn checked(&self, _: &'static str, _: &Checks) -> WeakNode {
        self.node
    }
}

impl<T: GodotClass> Stored for ObjectList<T> {
    type Initial = [Gd<T>; 0];
    type Checked = Vec<InstanceId>;

    fn initial(_: Self::Initial) -> Self {
        Self::default()
    }

    fn checked(&self, _: &'static str, _: &Checks) -> Vec<InstanceId> {
        self.ids()
    }

    fn release(&mut self) {
        Self::var_set(self, Array::<Gd<T>>::new().upcast_any_array());
    }
}

/// This is for `custom` rows. A `var` row keeps a resource in a `Held`, and a node in a `NodeRef`.
impl<T: GodotClass> Stored for Option<Gd<T>> {
    type Initial = std::convert::Infallible;
    type Checked = Self;

    fn initial(never: Self::Initial) -> Self {
        match never {}
    }

    fn checked(&self, _: &'static str, _: &Checks) -> Self {
        self.clone()
    }
}
