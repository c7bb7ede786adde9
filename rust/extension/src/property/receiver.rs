//! Lets a property's setter run with the node unborrowed, so that it may run users' code.
//!
//! gdext checks that a setter can be called on `&mut Self`, but registers a `gd_self` function like
//! any other. So this passes the check, and is only ever given the `Gd`:
//!
//! ```ignore
//! #[func(gd_self)]
//! fn set_size(this: impl Receiver<Self>, size: f32) { let this = this.into_gd(); ... }
//! ```

use godot::obj::WithBaseField;
use godot::prelude::*;

pub trait Receiver<T: GodotClass> {
    fn into_gd(self) -> Gd<T>;
}

impl<T: GodotClass> Receiver<T> for Gd<T> {
    fn into_gd(self) -> Self {
        self
    }
}

impl<T: WithBaseField> Receiver<T> for &mut T {
    fn into_gd(self) -> Gd<T> {
        self.to_gd()
    }
}
