//! Keeps the keyboard's and the gamepad's focus on what a modal spotlight lets the player reach.

use godot::builtin::Side;
use godot::classes::control::FocusMode;
use godot::classes::{Control, InputEvent, InputMap, Viewport};
use godot::prelude::*;

use super::opening::Opening;
use crate::node::WeakNode;

/// Each with whether it goes forwards.
const MOVES: [(&str, Option<Side>, bool); 6] = [
    ("ui_focus_prev", None, false),
    ("ui_focus_next", None, true),
    ("ui_left", Some(Side::LEFT), false),
    ("ui_up", Some(Side::TOP), false),
    ("ui_right", Some(Side::RIGHT), true),
    ("ui_down", Some(Side::BOTTOM), true),
];

pub enum FocusMove {
    To(Gd<Control>),
    AwayFrom(Gd<Control>),
}

impl FocusMove {
    /// Runs users' code.
    pub fn carry_out(self) {
        match self {
            Self::To(mut control) if control.is_instance_valid() && can_take_focus(&control) => control.grab_focus(),
            Self::AwayFrom(mut control) if control.is_instance_valid() && control.has_focus() => {
                control.release_focus()
            }
            _ => {}
        }
    }
}

pub struct FocusTrap {
    had_focus: WeakNode,
}

impl FocusTrap {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        Self { had_focus: WeakNode::new(viewport.gui_get_focus_owner().as_ref()) }
    }

    /// A gamepad can do nothing in a menu where nothing has the focus.
    pub fn give_back(self, viewport: &Gd<Viewport>) -> Option<FocusMove> {
        self.had_focus.get().filter(|_| viewport.gui_get_focus_owner().is_none()).map(FocusMove::To)
    }
}

/// Brings back a focus that is in the dark. To look in SubViewports too, it must walk the whole tree.
pub fn recall(viewport: &Gd<Viewport>, opening: &Opening, in_sub_viewports: bool) -> Option<FocusMove> {
    let in_sub_viewport = || {
        let inner =
            in_sub_viewports.then(|| viewport.find_children_ex("*").type_("SubViewport").owned(false).done())?;
        inner.iter_shared().find_map(|inner| inner.try_cast::<Viewport>().ok()?.gui_get_focus_owner())
    };
    let stray =
        viewport.gui_get_focus_owner().or_else(in_sub_viewport).filter(|owner| !opening.admits(owner, viewport))?;
    Some(reachable(viewport, opening).into_iter().next().map_or(FocusMove::AwayFrom(stray), FocusMove::To))
}

/// Makes the move that the event asks for, if the engine's would end in the dark. Returns whether
/// the event is spent. Runs users' code.
pub fn steer(viewport: &Gd<Viewport>, opening: &Opening, event: &Gd<InputEvent>) -> bool {
    let Some(&(_, side, forwards)) = MOVES.iter().find(|(action, ..)| asks_for(event, action)) else {
        recall(viewport, opening, asks_for(event, "ui_accept")).into_iter().for_each(FocusMove::carry_out);
        return false;
    };
    let mut reachable = reachable(viewport, opening);
    if !forwards {
        reachable.reverse();
    }
    let place = reachable.iter().position(|control| control.has_focus());
    if let Some(owner) = place.map(|place| &reachable[place]) {
        let engines_choice = match side {
            Some(side) => owner.find_valid_focus_neighbor(side),
            None if forwards => owner.find_next_valid_focus(),
            None => owner.find_prev_valid_focus(),
        };
        if uses_key_itself(owner, side)
            || engines_choice.is_some_and(|next| next != *owner && reachable.contains(&next))
        {
            return false;
        }
    }
    let next = reachable.get(place.map_or(0, |place| (place + 1) % reachable.len()));
    match next.cloned() {
        Some(next) => FocusMove::To(next).carry_out(),
        // With nothing to focus, the arrow keys are the game's.
        None => recall(viewport, opening, true).into_iter().for_each(FocusMove::carry_out),
    }
    next.is_some()
}

/// A stick sends a stream of events, of which the engine also takes only the first.
fn asks_for(event: &Gd<InputEvent>, action: &str) -> bool {
    let is_held_stick = || {
        event.is_class("InputEventJoypadMotion") && !godot::classes::Input::singleton().is_action_just_pressed(action)
    };
    InputMap::singleton().has_action(action)
        && event.is_action_pressed_ex(action).allow_echo(true).exact_match(true).done()
        && !is_held_stick()
}

/// If such a Control lets the key go after all, `recall` undoes the engine's move.
fn uses_key_itself(control: &Gd<Control>, side: Option<Side>) -> bool {
    let classes: &[&str] = match side {
        None => &["TextEdit"],
        Some(Side::LEFT | Side::RIGHT) => &["TextEdit", "ItemList", "Tree", "LineEdit", "HSlider", "TabBar"],
        Some(_) => &["TextEdit", "ItemList", "Tree", "VSlider"],
    };
    classes.iter().any(|&class| control.is_class(class))
}

/// In the order of the targets, then the callout, then whatever else is in the light.
fn reachable(viewport: &Gd<Viewport>, opening: &Opening) -> Vec<Gd<Control>> {
    let mut found = Vec::new();
    for root in opening.owners().chain([viewport.clone().upcast()]) {
        let descendants = root.find_children_ex("*").type_("Control").owned(false).done();
        for control in [root].into_iter().chain(descendants.iter_shared()).filter_map(|node| node.try_cast().ok()) {
            if can_take_focus(&control) && !found.contains(&control) && opening.admits(&control, viewport) {
                found.push(control);
            }
        }
    }
    found
}

fn can_take_focus(control: &Gd<Control>) -> bool {
    // Since Godot 4.5 a parent can switch it off, and there is a mode on which the typed getter would panic.
    let getter = ["get_focus_mode_with_override", "get_focus_mode"].into_iter().find(|name| control.has_method(*name));
    control.is_inside_tree()
        && control.is_visible_in_tree()
        && getter.is_some_and(|getter| control.clone().call(getter, &[]) == FocusMode::ALL.to_variant())
}
