//! Lets lit Controls work in a game that was paused for the tour.

use std::cell::RefCell;

use godot::classes::Control;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

use crate::focus::lent_mode::note_lent_mode;

/// The Controls that are set to always run, with their own modes.
#[derive(Default)]
pub struct Waking(RefCell<Vec<(InstanceId, ProcessMode)>>);

impl Waking {
    /// Wakes those of these nodes that are Controls stopped by the pause, and puts all others back. Runs users' code.
    pub fn keep_awake(&self, nodes: &[InstanceId]) {
        let ended: Vec<_> = self.0.borrow_mut().extract_if(.., |(id, _)| !nodes.contains(id)).collect();
        for (id, own_mode) in ended {
            let Ok(mut control) = Gd::<Node>::try_from_instance_id(id) else { continue };
            note_lent_mode(&mut control, own_mode, false);
            if control.get_process_mode() == ProcessMode::ALWAYS {
                control.set_process_mode(own_mode);
            }
        }
        for &id in nodes {
            if let Ok(mut control) = Gd::<Control>::try_from_instance_id(id)
                && control.is_inside_tree()
                && !control.can_process()
                && control.get_process_mode() != ProcessMode::DISABLED
            {
                let own_mode = control.get_process_mode();
                self.0.borrow_mut().push((id, own_mode));
                note_lent_mode(&mut control.clone().upcast(), own_mode, true);
                control.set_process_mode(ProcessMode::ALWAYS);
            }
        }
    }
}
