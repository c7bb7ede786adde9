//! A node that sees a viewport's input before any other does, which only its last child can.

use std::rc::Rc;

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{InputEvent, Viewport};
use godot::prelude::*;

use super::listeners;

/// What a tap reports to.
pub trait TapHandler {
    /// Returns whether the event stops here. May run users' code.
    fn takes(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) -> bool;
    fn lose_focus(&self);
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct LimelightInputTap {
    handler: Option<Rc<dyn TapHandler>>,
}

#[godot_api]
impl INode for LimelightInputTap {
    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        let handler = this.bind().handler.clone();
        let (Some(handler), Some(mut viewport)) = (handler, this.get_viewport()) else { return };
        if listeners::is_pushed_past(viewport.instance_id()) {
            return;
        }
        if handler.takes(&event, &viewport) && viewport.is_instance_valid() && viewport.is_inside_tree() {
            viewport.set_input_as_handled();
        }
    }

    #[func(gd_self)]
    fn shortcut_input(this: Gd<Self>, _event: Gd<InputEvent>) {
        stop_pushed_event(&this);
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, _event: Gd<InputEvent>) {
        stop_pushed_event(&this);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        // A browser only sends the window's notification. On the desktop that also comes when a dialog opens.
        let focus_out = if cfg!(target_family = "wasm") {
            NodeNotification::WM_WINDOW_FOCUS_OUT
        } else {
            NodeNotification::APPLICATION_FOCUS_OUT
        };
        if what == focus_out
            && let Some(handler) = &self.handler
        {
            handler.lose_focus();
        }
    }
}

impl LimelightInputTap {
    pub fn new(handler: Rc<dyn TapHandler>) -> Gd<Self> {
        let mut tap = Gd::from_object(Self { handler: Some(handler) });
        tap.set_process_mode(ProcessMode::ALWAYS);
        tap
    }
}

fn stop_pushed_event(tap: &Gd<LimelightInputTap>) {
    if listeners::stops_after_controls()
        && let Some(mut viewport) = tap.get_viewport()
    {
        viewport.set_input_as_handled();
    }
}
