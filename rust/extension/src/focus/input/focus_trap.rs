//! Keeps the keyboard's and the gamepad's focus on what a modal spotlight lets the player reach.

use std::collections::HashSet;
use std::rc::Rc;

use godot::builtin::Side;
use godot::classes::control::FocusMode;
use godot::classes::{Control, InputEvent, InputMap, Viewport};
use godot::prelude::*;

use super::opening::{Opening, controls_under};
use super::rule::Rule;
use crate::node::{TreeSearch, UserCalls, WeakNode};
use crate::render::all_viewports;

/// Each with whether it goes forwards.
const MOVES: [(&str, Option<Side>, bool); 6] = [
    ("ui_focus_prev", None, false),
    ("ui_focus_next", None, true),
    ("ui_left", Some(Side::LEFT), false),
    ("ui_up", Some(Side::TOP), false),
    ("ui_right", Some(Side::RIGHT), true),
    ("ui_down", Some(Side::BOTTOM), true),
];

const NODES_A_FRAME: usize = 128;

pub struct FocusTrap {
    had_focus: WeakNode,
    search: TreeSearch,
}

impl FocusTrap {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        Self { had_focus: WeakNode::new(viewport.gui_get_focus_owner().as_ref()), search: TreeSearch::default() }
    }

    /// Call once a frame.
    pub fn update(&mut self, viewport: &Gd<Viewport>, rule: &Rc<Rule>, calls: &mut UserCalls) {
        let Some(opening) = rule.opening() else { return };
        if self.search.is_done() {
            self.search = TreeSearch::under(&viewport.clone().upcast());
        }
        let counts = |control: Gd<Control>| {
            can_take_focus(&control) && opening.surrounds(&control, viewport) && !opening.owns(&control)
        };
        let mut in_light = rule.in_light.borrow_mut();
        in_light.retain(|&id| Gd::try_from_instance_id(id).is_ok_and(counts));
        self.search.advance(NODES_A_FRAME, |node| {
            if node.clone().try_cast().is_ok_and(counts) && !in_light.contains(&node.instance_id()) {
                in_light.push(node.instance_id());
            }
            true
        });
        let rule = rule.clone();
        calls.on(viewport, move |viewport| recall(&viewport, &rule, &opening));
    }

    /// A gamepad can do nothing in a menu where nothing has the focus.
    pub fn give_back(self, viewport: &Gd<Viewport>, calls: &mut UserCalls) {
        if let Some(control) = self.had_focus.get().filter(|_| viewport.gui_get_focus_owner().is_none()) {
            calls.on(&control, |mut control: Gd<Control>| {
                if can_take_focus(&control) {
                    control.grab_focus();
                }
            });
        }
    }
}

/// In the viewport, or in a SubViewport of it.
pub fn focus_owner(viewport: &Gd<Viewport>) -> Option<Gd<Control>> {
    let is_inner = |inner: &Gd<Viewport>| inner.is_class("SubViewport") && viewport.is_ancestor_of(inner);
    let in_sub_viewport =
        || all_viewports(viewport).into_iter().filter(is_inner).find_map(|inner| inner.gui_get_focus_owner());
    viewport.is_inside_tree().then(|| viewport.gui_get_focus_owner().or_else(in_sub_viewport))?
}

/// Brings back a focus that is in the dark. Runs users' code.
fn recall(viewport: &Gd<Viewport>, rule: &Rule, opening: &Opening) {
    if let Some(mut stray) = focus_owner(viewport).filter(|owner| !opening.admits(owner, viewport)) {
        match reachable(rule, opening).first_mut() {
            Some(first) => first.grab_focus(),
            None => stray.release_focus(),
        }
    }
}

/// Makes the move that the event asks for, if the engine's would end in the dark. Returns whether
/// the event is spent. Runs users' code.
pub fn steer(viewport: &Gd<Viewport>, rule: &Rule, opening: &Opening, event: &Gd<InputEvent>) -> bool {
    let Some(&(_, side, forwards)) = MOVES.iter().find(|(action, ..)| asks_for(event, action)) else {
        recall(viewport, rule, opening);
        return false;
    };
    let owner = focus_owner(viewport).filter(|owner| opening.admits(owner, viewport));
    if let Some(owner) = &owner {
        let engines_choice = || match side {
            Some(side) => owner.find_valid_focus_neighbor(side),
            None if forwards => owner.find_next_valid_focus(),
            None => owner.find_prev_valid_focus(),
        };
        if uses_key_itself(owner, side)
            || engines_choice().is_some_and(|next| next != *owner && opening.admits(&next, viewport))
        {
            return false;
        }
    }
    let mut reachable = reachable(rule, opening);
    if reachable.is_empty() {
        // With nothing to focus, the arrow keys are the game's.
        recall(viewport, rule, opening);
        return false;
    }
    if !forwards {
        reachable.reverse();
    }
    let place = reachable.iter().position(|control| Some(control) == owner.as_ref());
    let next = place.map_or(0, |place| (place + 1) % reachable.len());
    reachable[next].grab_focus();
    true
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
fn reachable(rule: &Rule, opening: &Opening) -> Vec<Gd<Control>> {
    let (in_light, mut seen) = (rule.in_light.borrow(), HashSet::new());
    let owned = opening.owners().flat_map(|owner| controls_under(&owner));
    let all = owned.chain(in_light.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()));
    all.filter(|control| can_take_focus(control) && seen.insert(control.instance_id())).collect()
}

pub fn can_take_focus(control: &Gd<Control>) -> bool {
    // Since Godot 4.5 a parent can switch it off, and there is a mode on which the typed getter would panic.
    let getter = ["get_focus_mode_with_override", "get_focus_mode"].into_iter().find(|name| control.has_method(*name));
    control.is_inside_tree()
        && control.is_visible_in_tree()
        && getter.is_some_and(|getter| control.clone().call(getter, &[]) == FocusMode::ALL.to_variant())
}
