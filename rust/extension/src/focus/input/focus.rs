//! The keyboard's and the gamepad's focus.

use godot::builtin::Side;
use godot::classes::control::FocusMode;
use godot::classes::{Control, InputEvent, InputMap, Viewport};
use godot::prelude::*;

use crate::render::all_viewports;

/// An action that moves the focus.
#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub action: &'static str,
    /// `None` for Tab, which follows the tree's order.
    pub side: Option<Side>,
    pub is_forwards: bool,
}

pub const MOVES: [Move; 6] = [
    Move { action: "ui_focus_prev", side: None, is_forwards: false },
    Move { action: "ui_focus_next", side: None, is_forwards: true },
    Move { action: "ui_left", side: Some(Side::LEFT), is_forwards: false },
    Move { action: "ui_up", side: Some(Side::TOP), is_forwards: false },
    Move { action: "ui_right", side: Some(Side::RIGHT), is_forwards: true },
    Move { action: "ui_down", side: Some(Side::BOTTOM), is_forwards: true },
];

impl Move {
    /// Where the engine would move the focus.
    pub fn from(self, control: &Gd<Control>) -> Option<Gd<Control>> {
        match self.side {
            Some(side) => control.find_valid_focus_neighbor(side),
            None if self.is_forwards => control.find_next_valid_focus(),
            None => control.find_prev_valid_focus(),
        }
    }

    /// Whether such a Control has a use of its own for the key.
    pub fn is_used_by(self, control: &Gd<Control>) -> bool {
        let classes: &[&str] = match self.side {
            None => &["TextEdit"],
            Some(Side::LEFT | Side::RIGHT) => &["TextEdit", "ItemList", "Tree", "LineEdit", "HSlider", "TabBar"],
            Some(_) => &["TextEdit", "ItemList", "Tree", "VSlider"],
        };
        classes.iter().any(|&class| control.is_class(class))
    }
}

/// Whether the event is one of the action's, with the same modifiers and direction. A game may erase any action.
pub fn is_exactly(event: &Gd<InputEvent>, action: &str) -> bool {
    InputMap::singleton().has_action(action) && event.is_action_ex(action).exact_match(true).done()
}

/// The Control that has the focus in the viewport, or in a SubViewport of it.
pub fn focus_owner(viewport: &Gd<Viewport>) -> Option<Gd<Control>> {
    if !viewport.is_inside_tree() {
        return None;
    }
    let is_inner = |inner: &Gd<Viewport>| inner.is_class("SubViewport") && viewport.is_ancestor_of(inner);
    let in_sub_viewport =
        || all_viewports(viewport).into_iter().filter(is_inner).find_map(|inner| inner.gui_get_focus_owner());
    viewport.gui_get_focus_owner().or_else(in_sub_viewport)
}

pub fn can_take_focus(control: &Gd<Control>) -> bool {
    // Since Godot 4.5 a parent can switch it off, and there is a mode on which the typed getter would panic.
    let has_override = control.has_method("get_focus_mode_with_override");
    let getter = if has_override { "get_focus_mode_with_override" } else { "get_focus_mode" };
    control.is_inside_tree()
        && control.is_visible_in_tree()
        && control.clone().call(getter, &[]) == FocusMode::ALL.to_variant()
}

/// The one of `choices` that an arrow key leads to.
pub fn nearest_towards(from: &Gd<Control>, side: Side, choices: Vec<Gd<Control>>) -> Option<Gd<Control>> {
    let way = match side {
        Side::LEFT => Vector2::LEFT,
        Side::RIGHT => Vector2::RIGHT,
        Side::TOP => Vector2::UP,
        Side::BOTTOM => Vector2::DOWN,
    };
    let offset = |choice: &Gd<Control>| choice.get_global_rect().center() - from.get_global_rect().center();
    // One in the same row or column comes before one that is merely nearer.
    let cost = |choice: &Gd<Control>| offset(choice).dot(way) + 4.0 * offset(choice).cross(way).abs();
    choices.into_iter().filter(|choice| offset(choice).dot(way) > 1.0).min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
