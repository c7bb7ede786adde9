//! Keeps input from embedded windows, which get it before any node of the viewport does.
//!
//! The blocker is a clear window above them. It takes their clicks and their focus, and since it
//! can't hold focus itself, releases still reach the game.

use godot::classes::window::Flags;
use godot::classes::{Viewport, Window};
use godot::prelude::*;

use crate::node::{Helper, UserCalls, WeakNode};

/// Lives for as long as input is shut.
pub struct DialogBlocker {
    /// Those that have been open since the wipe began. A later one that shows above it is meant to be used.
    old_dialogs: Vec<InstanceId>,
    window: Option<Helper<Window>>,
    had_focus: WeakNode,
}

impl DialogBlocker {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        let old_dialogs = dialogs(viewport).iter().map(Gd::instance_id).collect();
        Self { old_dialogs, window: None, had_focus: WeakNode::default() }
    }

    /// Call once a frame.
    pub fn update(&mut self, viewport: &Gd<Viewport>, wipe_covers_dialogs: bool, calls: &mut UserCalls) {
        let dialogs = dialogs(viewport);
        self.old_dialogs.retain(|&id| dialogs.iter().any(|dialog| dialog.instance_id() == id));
        let focused = dialogs.iter().find(|dialog| dialog.has_focus());
        if dialogs.is_empty() || (!wipe_covers_dialogs && dialogs.len() > self.old_dialogs.len()) {
            self.window = None;
            return;
        }
        let existing = self.window.as_ref().and_then(Helper::get);
        let mut window = existing.clone().unwrap_or_else(clear_window);
        let size = viewport.get_visible_rect().size.ceil().to_vector2i();
        if window.get_size() != size {
            window.call_deferred("set_size", vslice![size]);
        }
        if focused.is_some() {
            self.had_focus = WeakNode::new(focused);
            window.call_deferred("grab_focus", &[]);
        }
        if existing.is_none() {
            calls.attach(&window.clone().upcast(), &viewport.clone().upcast());
            self.window = Some(Helper::new(window));
        }
    }
}

impl Drop for DialogBlocker {
    fn drop(&mut self) {
        if let Some(mut dialog) = self.had_focus.get::<Window>().filter(|_| self.window.is_some()) {
            dialog.call_deferred("grab_focus", &[]);
        }
    }
}

/// Tooltips and blockers let the mouse through.
fn dialogs(viewport: &Gd<Viewport>) -> Vec<Gd<Window>> {
    viewport
        .get_embedded_subwindows()
        .iter_shared()
        .filter(|window| !window.get_flag(Flags::MOUSE_PASSTHROUGH))
        .collect()
}

fn clear_window() -> Gd<Window> {
    let mut window = Window::new_alloc();
    for flag in [Flags::BORDERLESS, Flags::TRANSPARENT, Flags::ALWAYS_ON_TOP, Flags::NO_FOCUS, Flags::MOUSE_PASSTHROUGH]
    {
        window.set_flag(flag, true);
    }
    window.set_transparent_background(true);
    window.set_disable_3d(true);
    window
}
