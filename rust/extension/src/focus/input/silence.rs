//! Keeps `Input` from noting presses, so that a game that polls it gets nothing.
//!
//! `Input` matches each event against the InputMap before any node sees it, and nothing takes back
//! `is_action_just_pressed`. So the map's events are given a device that doesn't exist, but only while `Input` works
//! through its queue. No script runs then, and no notification comes, so the game never sees the map changed.
//!
//! To learn when that is, a marker event waits at the head of the queue. When it arrives, the rest of the queue is
//! worked through from here. If a step of this fails, the map stays true and a poll sees one press.

use std::cell::{Cell, RefCell};

use godot::classes::{Input, InputEvent, InputEventAction, InputMap};
use godot::prelude::*;

const NO_DEVICE: i32 = 1 << 20;

#[derive(Default)]
pub struct Silence {
    /// The marker, while it waits in the queue.
    marker: Cell<Option<InstanceId>>,
    is_draining: Cell<bool>,
    /// The map's events, each with its own device.
    muted: RefCell<Vec<(Gd<InputEvent>, i32)>>,
    /// Whether the game has turned `use_accumulated_input` off. Without that setting there is no queue.
    must_stop_queueing: Cell<bool>,
}

impl Silence {
    /// Puts the marker at the head of the queue. What was there is dropped. Runs users' code.
    pub fn arm(&self) {
        let mut input = Input::singleton();
        if !input.is_using_accumulated_input() {
            self.must_stop_queueing.set(true);
            input.set_use_accumulated_input(true);
        }
        if self.is_draining.get() {
            return;
        }
        self.drain();
        let marker = InputEventAction::new_gd();
        self.marker.set(Some(marker.instance_id()));
        input.parse_input_event(&marker);
    }

    #[cfg(target_family = "wasm")]
    pub fn is_armed(&self) -> bool {
        self.marker.get().is_some()
    }

    /// Drops what is left in the queue, and gives the game its setting back. Runs users' code.
    pub fn end(&self) {
        self.drain();
        if self.must_stop_queueing.take() {
            Input::singleton().set_use_accumulated_input(false);
        }
    }

    /// If this is the marker, works through the events behind it. Returns whether it was. Runs users' code.
    pub fn take_marker(&self, event: &Gd<InputEvent>) -> bool {
        if self.marker.get() != Some(event.instance_id()) {
            return false;
        }
        self.marker.set(None);
        self.drain();
        true
    }

    /// Call once an event has been dealt with, and no more scripts will run for it.
    pub fn mute(&self) {
        let mut muted = self.muted.borrow_mut();
        if !self.is_draining.get() || !muted.is_empty() {
            return;
        }
        let mut map = InputMap::singleton();
        for action in map.get_actions().iter_shared() {
            for mut event in map.action_get_events(&action).iter_shared() {
                // Two actions may share an event.
                let device = event.get_device();
                if device != NO_DEVICE {
                    set_device_quietly(&mut event, NO_DEVICE);
                    muted.push((event, device));
                }
            }
        }
    }

    /// Call first thing as an event arrives.
    pub fn unmute(&self) {
        for (mut event, device) in self.muted.take() {
            set_device_quietly(&mut event, device);
        }
    }

    fn drain(&self) {
        let was_draining = self.is_draining.replace(true);
        self.mute();
        Input::singleton().flush_buffered_events();
        self.unmute();
        self.is_draining.set(was_draining);
    }
}

/// Without the event's `changed` signal.
fn set_device_quietly(event: &mut Gd<InputEvent>, device: i32) {
    let was_blocking = event.is_blocking_signals();
    event.set_block_signals(true);
    event.set_device(device);
    event.set_block_signals(was_blocking);
}
