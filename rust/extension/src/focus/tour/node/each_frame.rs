//! The tour's work on each frame, and as it enters and leaves the tree.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use limelight_core::focus::tour::Command;

use super::ScreenFocusTour;
use crate::focus::input::Claim;
use crate::focus::nap::{LONG_NAP, Nap};
use crate::focus::relay::NOTIFICATION_PREDELETE_CLEANUP;
use crate::focus::tour::ending::LateEnd;
use crate::runtime::{
    FrameNode, Lifecycle, UserCalls, discard_copied_helpers, follow_tree, in_editor, is_in_tree, run_deferred, step,
};

#[godot_api]
impl INode for ScreenFocusTour {
    fn on_notification(&mut self, what: NodeNotification) {
        match follow_tree(self, what.into()) {
            Some(Lifecycle::Start) => {
                self.stage.shade.enter_tree(&self.to_gd().upcast(), reads_screen);
                self.stage.arrow.enter_tree(&self.to_gd().upcast(), reads_screen);
                self.wake();
                Claim::prepare();
            }
            Some(Lifecycle::Stop) => self.stop(),
            None if what == NodeNotification::READY && !in_editor() => {
                // This waits, so that the scene's own `_ready` can connect to the signals first.
                let id = self.base().instance_id();
                run_deferred(move || after_ready(id));
            }
            None if what == NodeNotification::PREDELETE => self.release_resources(),
            None if i32::from(what) == NOTIFICATION_PREDELETE_CLEANUP => {
                LateEnd::outlive(&self.late_ends, &self.base().clone().upcast());
            }
            None => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

fn after_ready(id: InstanceId) {
    let Ok(this) = Gd::<ScreenFocusTour>::try_from_instance_id(id) else { return };
    discard_copied_helpers(&this.clone().upcast());
    if is_in_tree(&this) && this.bind().autostart() && !this.bind().has_started() {
        ScreenFocusTour::start(this, 0);
    }
}

fn reads_screen(id: InstanceId) -> bool {
    let Ok(this) = Gd::<ScreenFocusTour>::try_from_instance_id(id) else { return false };
    let node = this.bind();
    !node.is_idle() && node.stage.shade.reads_screen(&node.stage.shade_settings(&node.frame(&node.checks)))
}

impl FrameNode for ScreenFocusTour {
    fn tick(mut this: Gd<Self>) {
        if Nap::goes_on(this.instance_id_unchecked()) || !this.bind_mut().begin_tick() {
            return;
        }
        step(&mut this, Self::advance);
        Self::report(&mut this);
        let draws_now = step(&mut this, Self::tick_stage);
        if draws_now == Some(true) {
            Self::draw(&mut this);
        }
    }

    fn pre_draw(mut this: Gd<Self>) {
        if !Nap::holds(this.instance_id_unchecked()) && !this.bind().is_idle() {
            this.bind_mut().stage.shade.note_pre_draw();
            Self::draw(&mut this);
        }
    }
}

impl ScreenFocusTour {
    fn is_idle(&self) -> bool {
        !self.has_started() && self.stage.is_empty() && !self.tour.has_reports() && !in_editor()
    }

    /// Returns whether there is more to do.
    fn begin_tick(&mut self) -> bool {
        if self.warm_up_timer.is_due() {
            self.stage.warm_up(&self.spotlight());
        }
        if self.is_idle() {
            self.nap.try_to_begin(self.base().instance_id(), LONG_NAP);
        }
        !self.is_idle()
    }

    pub(super) fn wake(&mut self) {
        self.nap.end();
    }

    /// Goes on to the next step if what this one waits for has come.
    fn advance(&mut self, calls: &mut UserCalls) {
        let seconds = self.stage.read_clock();
        if !in_editor()
            && let Some(step) = self.running_step()
        {
            self.stage.count_actions(&step, seconds);
        }
        let command = if self.stage.has_advanced() { Some(Command::Next) } else { None };
        self.obey(command, calls);
    }

    /// Returns whether to draw now.
    fn tick_stage(&mut self, calls: &mut UserCalls) -> bool {
        if in_editor() {
            self.update_inspector();
        }
        let now = self.frame(&self.checks);
        now.node.is_inside_tree() && self.stage.tick(&mut self.tour, &now, calls)
    }

    fn draw(this: &mut Gd<Self>) {
        step(this, |node, calls| {
            let settings = node.stage.shade_settings(&node.frame(&node.checks));
            node.stage.shade.read(&settings, true, calls)
        });
        step(this, |node, calls| node.stage.draw(&node.frame(&node.checks), calls));
    }
}
