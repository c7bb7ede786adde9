//! The transition's work on each frame, and as it enters and leaves the tree.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::ScreenFocusTransition;
use crate::focus::fade::Driver;
use crate::focus::input::Claim;
use crate::focus::nap::{LONG_NAP, Nap};
use crate::focus::relay::NOTIFICATION_PREDELETE_CLEANUP;
use crate::focus::tracking::Following;
use crate::property::hide_exactly;
use crate::runtime::{FrameNode, Held, Lifecycle, UserCalls, follow_tree, in_editor, step};

#[godot_api]
impl INode for ScreenFocusTransition {
    fn on_notification(&mut self, what: NodeNotification) {
        match follow_tree(self, what.into()) {
            Some(Lifecycle::Start) => {
                self.overlay.enter_tree(&self.to_gd().upcast(), reads_screen);
                self.fader.enter_tree();
                self.wake();
                Claim::prepare();
            }
            Some(Lifecycle::Stop) => {
                self.overlay.exit_tree();
                self.fader.exit_tree();
            }
            None if what == NodeNotification::PREDELETE => {
                self.overlay.release_resources();
                self.release_resources();
            }
            None if i32::from(what) == NOTIFICATION_PREDELETE_CLEANUP => {
                let node = self.base().clone().upcast();
                self.fader.end(&node);
            }
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_exactly(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

fn reads_screen(id: InstanceId) -> bool {
    let Ok(this) = Gd::<ScreenFocusTransition>::try_from_instance_id(id) else { return false };
    let node = this.bind();
    node.overlay.reads_screen(&node.overlay_settings())
}

impl FrameNode for ScreenFocusTransition {
    fn tick(mut this: Gd<Self>) {
        if Nap::goes_on(this.instance_id_unchecked()) || !this.bind_mut().begin_tick() {
            return;
        }
        Driver(this.clone()).tick();
        let draws_now = step(&mut this, Self::advance);
        if draws_now == Some(true) {
            Self::show(&mut this, false);
        }
    }

    fn pre_draw(mut this: Gd<Self>) {
        if !Nap::holds(this.instance_id_unchecked()) {
            Self::show(&mut this, true);
        }
    }
}

impl ScreenFocusTransition {
    /// Returns whether there is more to do before the pre-draw.
    fn begin_tick(&mut self) -> bool {
        if self.warm_up_timer.is_due() {
            self.overlay.warm_up(&self.wipe(), &Held::NONE);
        }
        let is_busy = self.fader.needs_tick(true) || in_editor();
        if !is_busy {
            self.nap.try_to_begin(self.base().instance_id(), LONG_NAP);
        }
        is_busy
    }

    pub(super) fn wake(&mut self) {
        if self.nap.is_on() {
            self.forget_freed_target();
        }
        self.nap.end();
    }

    /// Once the wipe is open, it forgets where a freed target was.
    fn forget_freed_target(&mut self) {
        self.properties.target.node.0.take_if(|id| !id.lookup_validity());
    }

    /// Returns whether to draw now.
    fn advance(&mut self, calls: &mut UserCalls) -> bool {
        if in_editor() {
            self.advance_in_editor();
        }
        let target = if self.fader.machine().covers() { self.target().0 } else { None };
        self.overlay.tick(&Following::of(target), calls)
    }

    fn advance_in_editor(&mut self) {
        if self.is_previewing && self.get_coverage() >= 1.0 {
            self.is_previewing = false;
            self.base_mut().call_deferred("reveal", &[]);
        }
        let warnings = if self.inspector.warnings_are_due() { Some(self.get_setup_warnings()) } else { None };
        self.inspector.update(self.to_gd().upcast(), self.hidden_properties(), warnings);
    }

    fn show(this: &mut Gd<Self>, is_pre_draw: bool) {
        let is_drawn = step(this, |node, calls| node.prepare_to_draw(is_pre_draw, calls));
        if is_drawn == Some(true) {
            step(this, |node, _| node.draw());
        }
    }

    /// Returns whether there is anything to draw.
    fn prepare_to_draw(&mut self, is_pre_draw: bool, calls: &mut UserCalls) -> bool {
        if is_pre_draw {
            self.overlay.note_pre_draw();
        }
        if self.get_coverage() > 0.0 {
            self.overlay.read(&self.overlay_settings(), true, calls);
            return true;
        }
        self.overlay.hide();
        self.forget_freed_target();
        false
    }

    fn draw(&mut self) {
        let settings = self.overlay_settings();
        if let Some(screen) = self.overlay.track(&settings, true, &self.checks) {
            self.overlay.draw(&settings, &screen, &self.checks);
        }
    }
}
