//! The `finished` signal of a run that ends where it can't be emitted at once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;

use crate::focus::relay::{relay_for, run_after_frames};

const SIGNAL: &str = "finished";

pub struct LateEnd {
    tour: InstanceId,
    /// Whether the run was completed. `None` once that has been emitted.
    pub completed: Cell<Option<bool>>,
    /// Once the tour has been freed.
    relay: RefCell<Option<Gd<RefCounted>>>,
}

impl LateEnd {
    /// It is emitted at the start of a frame, after at least this many.
    pub fn after_frames(frames: u64, tour: InstanceId, completed: bool) -> Rc<Self> {
        let end = Rc::new(Self { tour, completed: Cell::new(Some(completed)), relay: RefCell::default() });
        let own = end.clone();
        run_after_frames(frames, move || own.emit());
        end
    }

    pub fn is_owed(&self) -> bool {
        self.completed.get().is_some()
    }

    /// Call as the tour is freed.
    pub fn outlive(ends: &[Rc<Self>], tour: &Gd<Object>) {
        if ends.iter().any(|end| end.is_owed()) {
            let relay = relay_for(tour, [SIGNAL]);
            for end in ends {
                end.relay.replace(Some(relay.clone()));
            }
        }
    }

    /// Runs users' code.
    pub fn emit(&self) {
        let relay = self.relay.take().map(Gd::upcast::<Object>);
        let sender = relay.or_else(|| Gd::try_from_instance_id(self.tour).ok());
        if let (Some(completed), Some(mut sender)) = (self.completed.take(), sender) {
            sender.emit_signal(SIGNAL, vslice![completed]);
        }
    }
}
