//! Keeps input from embedded windows, which get it before any node of the viewport does.
//!
//! The blocker is a clear window above them. It takes their clicks and their focus, and since it
//! can't hold focus itself, releases still reach the game. For a tour it does hold focus, and passes events to the card:
//! over the whole screen while a step only explains, and otherwise over the card.

use godot::classes::window::Flags;
use godot::classes::{Viewport, Window};
use godot::prelude::*;

use super::rule::Rule;
use super::tap::LimelightInputTap;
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
    pub fn update(&mut self, viewport: &Gd<Viewport>, rule: &Rule, wipe_covers_dialogs: bool, calls: &mut UserCalls) {
        let dialogs = dialogs(viewport);
        self.old_dialogs.retain(|&id| dialogs.iter().any(|dialog| dialog.instance_id() == id));
        let focused = dialogs.iter().find(|dialog| dialog.has_focus());
        if dialogs.is_empty() || (!wipe_covers_dialogs && dialogs.len() > self.old_dialogs.len()) {
            self.window = None;
            return;
        }
        let existing = self.window.as_ref().and_then(Helper::get);
        let card = rule.card.borrow().clone();
        let mut window = existing.clone().unwrap_or_else(|| {
            let mut window = clear_window();
            if card.is_some() {
                let own_rule = Rule::default();
                own_rule.card.replace(card.clone());
                window.set_flag(Flags::NO_FOCUS, false);
                window.add_child(&LimelightInputTap::new(own_rule.into()));
            }
            window
        });
        let area = card.filter(|_| !rule.is_shut.get()).map_or(viewport.get_visible_rect(), |card| card.area());
        let (position, size) =
            (area.position.floor().to_vector2i(), area.size.ceil().to_vector2i().coord_max(Vector2i::splat(2)));
        if (window.get_position(), window.get_size()) != (position, size) {
            window.call_deferred("set_position", vslice![position]);
            window.call_deferred("set_size", vslice![size]);
        }
        if focused.is_some() && rule.is_shut.get() {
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
