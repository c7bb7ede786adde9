//! Tours take turns, in the order in which they were started.

use std::cell::RefCell;

use godot::prelude::*;

use crate::runtime::shared;

#[derive(Default)]
struct TourQueue(RefCell<Vec<InstanceId>>);

/// A tour's place in the queue, for as long as this is kept.
pub struct Turn(InstanceId);

impl Turn {
    pub fn join(tour: InstanceId) -> Self {
        shared::<TourQueue>().0.borrow_mut().push(tour);
        Self(tour)
    }

    pub fn has_come(&self) -> bool {
        shared::<TourQueue>().0.borrow().first() == Some(&self.0)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        shared::<TourQueue>().0.borrow_mut().retain(|&tour| tour != self.0);
    }
}
