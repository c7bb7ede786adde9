//! The one way to hold a user's resource.
//!
//! When a resource's last reference goes, its script runs, and so do those of the resources inside it. Such a script may
//! call the node that is letting go of it, which is borrowed just then. So the letting go waits for the next tick, or
//! until a node of ours is freed.

use std::sync::Arc;

use godot::classes::Engine;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use super::dispatcher::keep_until_tick;

/// Keeps the value alive until no node is borrowed. If no frame is to come, it goes at once.
pub fn release_later(value: Variant) {
    if value.is_nil() {
        return;
    }
    if godot::init::is_main_thread() {
        keep_until_tick(value);
    } else {
        // The message queue is the only way to the main thread. The call does nothing but hold its argument.
        Engine::singleton().callable("get_instance_id").unbind(1).call_deferred(&[value]);
    }
}

/// A resource of the user's, or none. It can be a property. It is cheap to clone, and safe to drop at any time.
pub struct Held<T: Inherits<Resource>>(Option<Arc<Reference<T>>>);

/// The one reference that the clones of a `Held` share.
struct Reference<T: Inherits<Resource>>(Gd<T>);

impl<T: Inherits<Resource>> Drop for Reference<T> {
    fn drop(&mut self) {
        release_later(self.0.to_variant());
    }
}

impl<T: Inherits<Resource>> Held<T> {
    pub const NONE: Self = Self(None);

    /// A clone of the `Gd` must not outlast this. Clone the `Held` to keep the resource.
    pub fn get(&self) -> Option<&Gd<T>> {
        self.0.as_ref().map(|reference| &reference.0)
    }

    /// Returns whether that is another resource than before.
    pub fn replace(&mut self, resource: Option<Gd<T>>) -> bool {
        let has_changed = self.get() != resource.as_ref();
        if has_changed {
            *self = resource.into();
        }
        has_changed
    }

    pub fn id(&self) -> Option<InstanceId> {
        self.get().map(Gd::instance_id_unchecked)
    }

    pub fn is_some(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }
}

impl<T: Inherits<Resource>> From<Option<Gd<T>>> for Held<T> {
    fn from(resource: Option<Gd<T>>) -> Self {
        Self(resource.map(|resource| Arc::new(Reference(resource))))
    }
}

impl<T: Inherits<Resource>> Default for Held<T> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<T: Inherits<Resource>> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Inherits<Resource>> PartialEq for Held<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl<T: Inherits<Resource>> GodotConvert for Held<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Option::<Gd<T>>::godot_shape()
    }
}

impl<T: Inherits<Resource>> Var for Held<T> {
    type PubType = Option<Gd<T>>;

    fn var_get(field: &Self) -> Option<Gd<T>> {
        field.get().cloned()
    }

    fn var_set(field: &mut Self, resource: Option<Gd<T>>) {
        field.replace(resource);
    }

    fn var_pub_get(field: &Self) -> Option<Gd<T>> {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, resource: Option<Gd<T>>) {
        Self::var_set(field, resource);
    }
}

impl<T: Inherits<Resource>> Export for Held<T> {}
