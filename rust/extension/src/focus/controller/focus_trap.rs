//! Keeps the keyboard's and the gamepad's focus on what a modal spotlight lets the player reach.

use std::cell::RefCell;
use std::collections::HashSet;

use godot::classes::{Control, Input, InputEvent, Viewport};
use godot::prelude::*;

use super::opening::{Opening, controls_under};
use crate::focus::input::{MOVES, can_take_focus, focus_owner, is_exactly};
use crate::runtime::{TreeSearch, WeakNode};

const NODES_A_FRAME: usize = 128;

pub struct FocusTrap {
    had_focus: WeakNode,
    search: RefCell<TreeSearch>,
    /// Controls that can take the focus and lie within a target's shape, without being under it.
    in_light: RefCell<Vec<InstanceId>>,
}

impl FocusTrap {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        let had_focus = WeakNode::new(viewport.gui_get_focus_owner().as_ref());
        Self { had_focus, search: RefCell::default(), in_light: RefCell::default() }
    }

    /// Looks at some more nodes for those in the light. Call once a frame.
    pub fn search(&self, viewport: &Gd<Viewport>, opening: &Opening) {
        let (mut search, mut in_light) = (self.search.borrow_mut(), self.in_light.borrow_mut());
        if search.is_done() {
            *search = TreeSearch::under(&viewport.clone().upcast());
        }
        let counts = |control: Gd<Control>| {
            can_take_focus(&control) && opening.surrounds(&control, viewport) && !opening.owns(&control)
        };
        in_light.retain(|&id| Gd::try_from_instance_id(id).is_ok_and(counts));
        search.advance(NODES_A_FRAME, |node| {
            if node.clone().try_cast().is_ok_and(counts) && !in_light.contains(&node.instance_id()) {
                in_light.push(node.instance_id());
            }
            true
        });
    }

    /// A gamepad can do nothing in a menu where nothing has the focus. Runs users' code.
    pub fn give_back(&self, viewport: &Gd<Viewport>) {
        if let Some(mut control) = self.had_focus.get::<Control>()
            && viewport.gui_get_focus_owner().is_none()
            && can_take_focus(&control)
        {
            control.grab_focus();
        }
    }

    /// Brings back a focus that is in the dark. Runs users' code.
    pub fn recall(&self, viewport: &Gd<Viewport>, opening: &Opening) {
        let Some(mut owner) = focus_owner(viewport) else { return };
        if opening.admits(&owner, viewport) {
            return;
        }
        match self.reachable(opening).first_mut() {
            Some(first) => first.grab_focus(),
            None => owner.release_focus(),
        }
    }

    /// Makes the move that the event asks for, if the engine's would end in the dark. Returns whether
    /// the event is spent. Runs users' code.
    pub fn steer(&self, viewport: &Gd<Viewport>, opening: &Opening, event: &Gd<InputEvent>) -> bool {
        let Some(asked) = MOVES.into_iter().find(|one| asks_for(event, one.action)) else {
            self.recall(viewport, opening);
            return false;
        };
        let owner = focus_owner(viewport).filter(|owner| opening.admits(owner, viewport));
        if let Some(owner) = &owner {
            let stays_in_light = |next: Gd<Control>| next != *owner && opening.admits(&next, viewport);
            // If the Control lets the key go after all, `recall` undoes the engine's move.
            if asked.is_used_by(owner) || asked.from(owner).is_some_and(stays_in_light) {
                return false;
            }
        }
        let mut reachable = self.reachable(opening);
        if reachable.is_empty() {
            // With nothing to focus, the arrow keys are the game's.
            self.recall(viewport, opening);
            return false;
        }
        if !asked.is_forwards {
            reachable.reverse();
        }
        let place = reachable.iter().position(|control| Some(control) == owner.as_ref());
        let next = place.map_or(0, |place| (place + 1) % reachable.len());
        reachable[next].grab_focus();
        true
    }

    /// In the order of the targets, then the callout, then whatever else is in the light.
    fn reachable(&self, opening: &Opening) -> Vec<Gd<Control>> {
        let (in_light, mut seen) = (self.in_light.borrow(), HashSet::new());
        let owned = opening.owners().flat_map(|owner| controls_under(&owner));
        let all = owned.chain(in_light.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()));
        all.filter(|control| can_take_focus(control) && seen.insert(control.instance_id())).collect()
    }
}

/// A stick sends a stream of events, of which the engine also takes only the first.
fn asks_for(event: &Gd<InputEvent>, action: &str) -> bool {
    if !is_exactly(event, action) || !event.is_action_pressed_ex(action).allow_echo(true).done() {
        return false;
    }
    !event.is_class("InputEventJoypadMotion") || Input::singleton().is_action_just_pressed(action)
}
