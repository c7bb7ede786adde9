//! Each film lists the pixels of the back buffer that it overwrites, so that one beside it can still hold its frames.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::prelude::*;

use crate::runtime::shared;

type Listed = RefCell<HashMap<InstanceId, Rect2>>;

/// One film's entry in the list, which goes when this does.
pub struct Footprint(InstanceId);

impl Footprint {
    pub fn new(film: InstanceId) -> Self {
        Self(film)
    }

    pub fn set(&self, pixels: Rect2) {
        shared::<Listed>().borrow_mut().insert(self.0, pixels);
    }

    /// `None` for a film that has yet to be drawn.
    pub fn of(film: InstanceId) -> Option<Rect2> {
        shared::<Listed>().borrow().get(&film).copied()
    }
}

impl Drop for Footprint {
    fn drop(&mut self) {
        shared::<Listed>().borrow_mut().remove(&self.0);
    }
}
