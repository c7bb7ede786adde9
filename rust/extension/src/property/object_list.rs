//! A typed array property that, like the engine's own, also takes an untyped array.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::builtin::AnyArray;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use crate::runtime::release_later;

pub struct ObjectList<T: GodotClass> {
    slots: Array<Gd<T>>,
    /// For each slot that was emptied because its object was freed, the id that the object had.
    freed: RefCell<BTreeMap<usize, InstanceId>>,
}

impl<T: GodotClass> ObjectList<T> {
    /// The ids of its objects, those that have been freed included. Empty slots are left out.
    pub fn ids(&self) -> Vec<InstanceId> {
        let freed = self.freed.borrow();
        let slots = AnyArray::iter_shared(&self.slots).enumerate();
        slots.filter_map(|(index, item)| item.object_id_unchecked().or(freed.get(&index).copied())).collect()
    }

    /// Takes out these objects, and any that were freed. The user's array is left as it is.
    pub fn remove(&mut self, is_removed: impl Fn(InstanceId) -> bool) {
        let mut ids = self.ids();
        let count = ids.len();
        ids.retain(|&id| !is_removed(id));
        if ids.len() < count {
            self.slots = ids.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok()).collect();
            self.freed.get_mut().clear();
        }
    }

    /// Takes out the freed objects that `keeps` doesn't ask for, so that a list that is only added to stays short.
    /// `keeps` is given an object's place among those that stay.
    pub fn drop_freed(&mut self, mut keeps: impl FnMut(usize, InstanceId) -> bool) {
        let ids = self.ids();
        let mut kept = Vec::new();
        for &id in &ids {
            if id.lookup_validity() || keeps(kept.len(), id) {
                kept.push(id);
            }
        }
        if kept.len() == ids.len() {
            return;
        }
        let objects: VarArray = kept.iter().map(|&id| Gd::<T>::try_from_instance_id(id).ok().to_variant()).collect();
        self.slots.to_variant().call("assign", &[objects.to_variant()]);
        *self.freed.get_mut() = kept.into_iter().enumerate().filter(|(_, id)| !id.lookup_validity()).collect();
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Puts null in place of each freed object, because `Node.duplicate()` crashes on an array that holds one.
    fn empty_freed_slots(&self) {
        for (index, item) in AnyArray::iter_shared(&self.slots).enumerate() {
            if let Some(id) = item.object_id_unchecked().filter(|id| !id.lookup_validity()) {
                self.freed.borrow_mut().insert(index, id);
                self.slots.to_variant().call("set", &[(index as i64).to_variant(), Variant::nil()]);
            }
        }
    }
}

impl<T: GodotClass> Default for ObjectList<T> {
    fn default() -> Self {
        Self { slots: Array::new(), freed: RefCell::default() }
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
        field.empty_freed_slots();
        field.slots.clone().upcast_any_array()
    }

    fn var_set(field: &mut Self, value: AnyArray) {
        field.freed.get_mut().clear();
        release_later(field.slots.to_variant());
        field.slots = value.try_cast_array().unwrap_or_else(|untyped| {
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
