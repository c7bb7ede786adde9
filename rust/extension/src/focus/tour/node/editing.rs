//! The tour's buttons, its preview of the selected step, and its warnings in the editor.

use godot::prelude::*;
use limelight_core::focus::tour::Command;

use super::ScreenFocusTour;
use crate::focus::tour::preview;
use crate::focus::tour::step::ScreenFocusStep;
use crate::runtime::{WeakNode, in_editor, run_next_tick};

impl ScreenFocusTour {
    pub(super) fn press_add_step(&mut self) {
        let tour = WeakNode::new(Some(&self.base()));
        // This waits, since showing the new step frees the button that is being pressed.
        run_next_tick(move || {
            if let Some(tour) = tour.get()
                && in_editor()
            {
                preview::add_step(&tour, ScreenFocusStep::new_alloc().upcast());
            }
        });
    }

    pub(super) fn press_forget(&mut self) {
        self.forget();
        if !in_editor() {
            return;
        }
        let message = if self.remember_as().is_empty() {
            "This tour has no Remember As, so it shows each time.".into()
        } else {
            format!("The tour \"{}\" will show again.", self.remember_as())
        };
        preview::tell(&message);
    }

    pub(super) fn follow_selection(&mut self) {
        let steps = self.steps().into_iter().map(Gd::upcast);
        let index = if self.editor_preview() { preview::selected_among(steps) } else { None };
        if index != self.tour.index() {
            self.tour.command(index.map_or(Command::Skip, Command::Start));
            self.tour.take_turn();
        }
        while self.tour.next_report().is_some() {}
    }

    /// The steps' warnings are polled with the tour's.
    pub(super) fn update_inspector(&mut self) {
        let mut warnings = None;
        if self.inspector.warnings_are_due() {
            let all = warnings.insert(self.get_setup_warnings());
            for step in self.steps() {
                all.extend_array(&step.bind().get_setup_warnings());
            }
        }
        if self.inspector.update(self.to_gd().upcast(), Vec::new(), warnings) {
            for mut step in self.steps() {
                step.call_deferred("update_configuration_warnings", &[]);
            }
        }
    }
}
