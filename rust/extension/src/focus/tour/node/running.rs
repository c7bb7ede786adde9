//! A tour's run: its start, its turn among other tours, its signals and its end.

use godot::prelude::*;
use limelight_core::focus::tour::{Command, TourReport};

use super::ScreenFocusTour;
use crate::focus::fade::is_covered;
use crate::focus::relay::FRAMES_OF_TEARDOWN;
use crate::focus::tour::ending::LateEnd;
use crate::focus::tour::memory;
use crate::focus::tour::stage::Stage;
use crate::focus::tour::turns::Turn;
use crate::runtime::{UserCalls, defer_off_main_thread, in_editor, run_deferred, scene_tree, step};

/// Handlers that keep turning the tour back and forth go on in the next frame.
const MOST_REPORTS_AT_ONCE: usize = 64;

impl ScreenFocusTour {
    pub(super) fn has_started(&self) -> bool {
        self.tour.index().is_some() || self.tour.is_waiting()
    }

    pub(super) fn begin(this: &mut Gd<Self>, first: usize) {
        // Whoever awaits this run must not get the end of the last one.
        Self::report(this);
        step(this, |node, calls| {
            for end in node.late_ends.drain(..) {
                calls.add(move || end.emit());
            }
        });
        let was_starting = step(this, |node, calls| {
            node.obey(if in_editor() { None } else { Some(Command::Start(first)) }, calls);
            std::mem::replace(&mut node.is_starting, true)
        });
        Self::report(this);
        step(this, |node, _| node.is_starting = was_starting == Some(true));
    }

    /// `method` is the one that gives this command.
    pub(super) fn command(mut this: Gd<Self>, method: &str, command: Command) {
        if defer_off_main_thread(&this, method, &[]) {
            return;
        }
        step(&mut this, |node, calls| node.obey(if in_editor() { None } else { Some(command) }, calls));
        Self::report(&mut this);
    }

    pub(super) fn obey(&mut self, command: Option<Command>, calls: &mut UserCalls) {
        self.wake();
        let before = self.tour.step_id();
        self.tour.set_steps(self.steps().iter().map(|step| step.instance_id().to_i64() as u64).collect());
        if let Some(command) = command {
            self.tour.command(command);
        }
        if in_editor() {
            self.follow_selection();
        } else {
            self.take_turn();
        }
        let after = self.tour.step_id();
        if before.is_some() && after.is_none() {
            self.stage.close(calls);
        } else if after != before || matches!(command, Some(Command::Start(_))) {
            let step = self.running_step();
            self.stage.begin_step(step.as_ref());
        }
    }

    fn take_turn(&mut self) {
        if self.tour.is_waiting() {
            let (id, viewport) = (self.base().instance_id(), self.base().get_viewport());
            // Asked on the first frame, and again when its turn comes: another tour of that name may have ended.
            let is_first_try = self.turn.is_none();
            if viewport.is_some() && is_first_try {
                self.turn = Some(Turn::join(id));
            }
            let has_turn = self.turn.as_ref().is_some_and(Turn::has_come);
            let may_begin = has_turn && viewport.is_some_and(|viewport| !is_covered(&viewport));
            let earlier_end = if is_first_try || may_begin { memory::recall(&self.remember_as()) } else { None };
            if let Some(completed) = earlier_end {
                self.tour.stop_waiting();
                self.late_ends.push(LateEnd::after_frames(0, id, completed));
            } else if may_begin || self.steps().is_empty() {
                self.tour.take_turn();
            }
        }
        if !self.has_started() {
            self.turn = None;
        }
    }

    /// Emits one signal at a time, in order, whatever their handlers do.
    pub(super) fn report(this: &mut Gd<Self>) {
        if step(this, |node, _| std::mem::replace(&mut node.is_reporting, true)) != Some(false) {
            return;
        }
        for _ in 0..MOST_REPORTS_AT_ONCE {
            if step(this, Self::report_next).flatten().is_none() {
                break;
            }
        }
        step(this, |node, _| node.is_reporting = false);
    }

    fn report_next(&mut self, calls: &mut UserCalls) -> Option<()> {
        if self.is_starting && matches!(self.tour.peek_report()?, TourReport::Finished(_)) {
            return None;
        }
        let node = self.base().clone();
        match self.tour.next_report()? {
            TourReport::StepChanged(index) => calls.emit(&node, "step_changed", vslice![index as i32]),
            TourReport::Finished(completed) => {
                self.remember(completed);
                calls.emit(&node, "finished", vslice![completed]);
            }
        }
        Some(())
    }

    /// A tour whose steps have yet to be added has not been seen.
    fn remember(&self, completed: bool) {
        if !self.steps().is_empty() {
            memory::store(&self.remember_as(), Some(completed), &self.checks);
        }
    }

    /// Ends the run as the tour leaves the tree. It is remembered only if the player has done the last step.
    pub(super) fn stop(&mut self) {
        let id = self.base().instance_id();
        let step = if in_editor() { None } else { self.running_step() };
        if let Some(step) = &step {
            self.stage.count_actions(step, 0.0);
        }
        let had_started = self.has_started();
        let is_last = self.tour.is_on_last_step();
        let mut tour = std::mem::take(&mut self.tour);
        let leftovers = self.stage.leave();
        self.stage.shade.exit_tree();
        self.stage.arrow.exit_tree();
        self.stage = Stage::default();
        self.turn = None;
        if in_editor() {
            return;
        }
        self.late_ends.retain(|end| end.is_owed());
        while let Some(report) = tour.next_report() {
            if let TourReport::Finished(completed) = report {
                self.remember(completed);
                self.late_ends.push(LateEnd::after_frames(FRAMES_OF_TEARDOWN, id, completed));
            }
        }
        if !had_started {
            return;
        }
        let end = LateEnd::after_frames(FRAMES_OF_TEARDOWN, id, false);
        self.late_ends.push(end.clone());
        // With nothing to wait for, leaving the scene is how the player goes on.
        let is_left_by_play = step.is_some_and(|step| step.is_interactive && !step.waits());
        let name = self.remember_as();
        let checks = self.checks.signer();
        // This waits, since the game's own handler of the awaited signal may be what has removed the tour.
        run_deferred(move || {
            let is_quitting = scene_tree().and_then(|tree| tree.get_root()).is_none();
            let has_come = !is_quitting && leftovers.finish();
            if is_last && !is_quitting && (has_come || is_left_by_play) && end.is_owed() {
                end.completed.set(Some(true));
                memory::store(&name, Some(true), &checks);
            }
        });
    }
}
