//! Lets lit Controls work in a game that was paused for the tour.

use std::cell::RefCell;

use godot::classes::Control;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

/// The Controls that are set to always run, with their own modes.
#[derive(Default)]
pub struct Waking(RefCell<Vec<(InstanceId, ProcessMode)>>);

impl Waking {
    /// Wakes those of these nodes that are Controls stopped by the pause, and puts all others back. Runs users' code.
    pub fn keep_awake(&self, nodes: &[InstanceId]) {
        let ended: Vec<_> = self.0.borrow_mut().extract_if(.., |(id, _)| !nodes.contains(id)).collect();
        for (id, own_mode) in ended {
            if let Ok(mut control) = Gd::<Control>::try_from_instance_id(id)
                && control.get_process_mode() == ProcessMode::ALWAYS
            {
                control.set_process_mode(own_mode);
            }
        }
        for &id in nodes {
            if let Ok(mut control) = Gd::<Control>::try_from_instance_id(id)
                && control.is_inside_tree()
                && !control.can_process()
                && control.get_process_mode() != ProcessMode::DISABLED
            {
                self.0.borrow_mut().push((id, control.get_process_mode()));
                control.set_process_mode(ProcessMode::ALWAYS);
            }
        }
    }
}
