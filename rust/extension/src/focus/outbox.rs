//! Signals wait here until the node is no longer borrowed, since a handler may free it.

use std::collections::VecDeque;

use godot::prelude::*;

use super::node::ScreenFocusController;

#[derive(Default)]
pub struct Outbox(VecDeque<(&'static str, Vec<Variant>)>);

impl Outbox {
    pub fn post(&mut self, signal: &'static str, arguments: &[Variant]) {
        self.0.push_back((signal, arguments.to_vec()));
    }
}

impl ScreenFocusController {
    /// Emits what is waiting, and gives the node back unless a handler freed it.
    pub(super) fn deliver(mut this: Gd<Self>) -> Option<Gd<Self>> {
        while this.is_instance_valid() {
            let Some((signal, arguments)) = this.bind_mut().outbox.0.pop_front() else { return Some(this) };
            this.clone().upcast::<Object>().emit_signal(signal, &arguments);
        }
        None
    }

    /// For setters and notifications, which can't let go of the node.
    pub(super) fn deliver_borrowed(&mut self) {
        let this = self.to_gd();
        let _reentrant = self.base_mut();
        Self::deliver(this);
    }
}
