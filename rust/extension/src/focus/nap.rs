//! Lets a node that has nothing to do skip frames without being borrowed, since ending a borrow takes a system call.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use godot::prelude::*;

use crate::runtime::shared;

/// For a node that is told of all that concerns it, except which shaders its viewport needs.
pub const LONG_NAP: u32 = 32;
/// A node that was woken stays up for this many idle ticks, so that it asks for the shaders that its settings need.
const TICKS_BEFORE_A_NAP: u32 = 9;

#[derive(Default)]
pub struct Nap(Rc<NapState>);

#[derive(Default)]
struct NapState {
    ticks_left: AtomicU32,
    idle_ticks: AtomicU32,
    /// It is called on each tick of the nap, and says whether to end it.
    alarm: RefCell<Option<Box<dyn Fn() -> bool>>>,
}

/// The nodes that have napped, sorted by their ids.
type Nappers = RefCell<Vec<(InstanceId, Weak<NapState>)>>;

impl Nap {
    /// Call it first on each tick. Returns whether the node skips this frame.
    pub fn goes_on(node: InstanceId) -> bool {
        let Some(state) = state_of(node).filter(|state| state.ticks_left.load(Relaxed) > 0) else { return false };
        let rings = state.alarm.borrow().as_ref().is_some_and(|alarm| alarm());
        let ticks_left = if rings { 0 } else { state.ticks_left.load(Relaxed).saturating_sub(1) };
        state.ticks_left.store(ticks_left, Relaxed);
        ticks_left > 0
    }

    pub fn holds(node: InstanceId) -> bool {
        state_of(node).is_some_and(|state| state.ticks_left.load(Relaxed) > 0)
    }

    pub fn is_on(&self) -> bool {
        self.0.ticks_left.load(Relaxed) > 0
    }

    /// Call it on each frame on which the node had nothing to do. Returns whether a nap of so many ticks has begun.
    pub fn try_to_begin(&self, node: InstanceId, ticks: u32) -> bool {
        let idle_ticks = self.0.idle_ticks.load(Relaxed);
        if idle_ticks < TICKS_BEFORE_A_NAP {
            self.0.idle_ticks.store(idle_ticks + 1, Relaxed);
            return false;
        }
        if state_of(node).is_none() {
            let nappers = shared::<Nappers>();
            let mut nappers = nappers.borrow_mut();
            nappers.retain(|(_, state)| state.strong_count() > 0);
            let place = nappers.partition_point(|(id, _)| *id < node);
            nappers.insert(place, (node, Rc::downgrade(&self.0)));
        }
        self.0.ticks_left.store(ticks, Relaxed);
        true
    }

    /// For what can change without a call to the node. It must run none of users' code.
    pub fn set_alarm(&self, alarm: impl Fn() -> bool + 'static) {
        self.0.alarm.replace(Some(Box::new(alarm)));
    }

    /// Call it, on any thread, whenever the node may have something to do.
    pub fn end(&self) {
        self.0.ticks_left.store(0, Relaxed);
        self.0.idle_ticks.store(0, Relaxed);
    }
}

fn state_of(node: InstanceId) -> Option<Rc<NapState>> {
    let nappers = shared::<Nappers>();
    let nappers = nappers.borrow();
    let place = nappers.binary_search_by_key(&node, |(id, _)| *id).ok()?;
    nappers[place].1.upgrade()
}
