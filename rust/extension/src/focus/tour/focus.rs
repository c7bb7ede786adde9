//! Puts the focus where a step needs it, and gives it back to the game.
//!
//! It is set when something changes, and never fought over: a game may guard its own focus.

use std::cell::Cell;

use godot::classes::{Control, Time, Viewport};
use godot::prelude::*;

use super::keys::Meaning;
use super::rules::Rules;
use crate::focus::input::{Move, can_take_focus, focus_owner, nearest_towards};
use crate::runtime::{TreeSearch, WeakNode};

/// How often the focus is taken back from the game between two of the player's presses.
const MOST_RETAKES: u32 = 3;
/// A Control that gets the focus this soon after a key is in a menu that the key has opened.
const MENU_OPENING_MSEC: u64 = 500;
/// How many nodes of a target are looked through for one that takes the focus.
const MOST_NODES: usize = 4096;

#[derive(Default)]
pub struct FocusKeeper {
    /// The Control that the game last gave the focus to.
    games: Cell<WeakNode>,
    /// The one that the tour last gave it to, or that the player has moved it to within the light.
    given: Cell<WeakNode>,
    retakes: Cell<u32>,
    /// When the player last pressed a key in this step, and the move of the focus that it asked for.
    last_key: Cell<Option<(u64, Option<Move>)>>,
    /// Whether the focus has been put into this step's light.
    has_entered_light: Cell<bool>,
    is_in_menu: Cell<bool>,
}

impl FocusKeeper {
    pub fn end_step(&self) {
        self.retakes.set(0);
        self.last_key.set(None);
        self.has_entered_light.set(false);
        self.is_in_menu.set(false);
    }

    /// Whether the player has opened a menu of the game's, outside the light.
    pub fn is_in_menu(&self) -> bool {
        self.is_in_menu.get()
    }

    pub fn note_key(&self, meaning: Option<Meaning>) {
        self.retakes.set(0);
        let asked = if let Some(Meaning::Move(asked)) = meaning { Some(asked) } else { None };
        self.last_key.set(Some((Time::singleton().get_ticks_msec(), asked)));
    }

    /// Call once a frame while the card has the keys. Runs users' code.
    pub fn keep_on(
        &self,
        control: Option<Gd<Control>>,
        viewport: &Gd<Viewport>,
        is_cards: impl Fn(&Gd<Control>) -> bool,
    ) {
        self.has_entered_light.set(false);
        let owner = focus_owner(viewport);
        if let Some(owner) = owner.as_ref().filter(|owner| !is_cards(owner)) {
            self.note_games(owner);
        }
        if let Some(control) = control.filter(|control| Some(control) != owner.as_ref()) {
            self.retake(control);
        }
    }

    /// Call once a frame while only the light may be used. Runs users' code.
    pub fn keep_in_light(&self, rules: &Rules) {
        let Some(viewport) = rules.key_viewport() else { return };
        let owner = focus_owner(&viewport);
        if !self.has_entered_light.replace(true) {
            return self.enter_light(rules, owner);
        }
        let Some(owner) = owner else { return };
        if rules.is_lit(&owner) {
            if self.given.get().0.is_some() {
                self.given.set(WeakNode::new(Some(&owner)));
            }
            return;
        }
        let is_new = self.games.get().0 != Some(owner.instance_id());
        let recent_key =
            self.last_key.get().filter(|(at, _)| Time::singleton().get_ticks_msec() < at + MENU_OPENING_MSEC);
        match recent_key {
            Some((_, None)) if is_new => return self.is_in_menu.set(true),
            Some((_, Some(asked))) => {
                if let Some(next) = self.next_target(asked, rules) {
                    return self.retake(next);
                }
            }
            _ => self.note_games(&owner),
        }
        if let Some(control) = self.given.get().get().filter(|control| rules.is_lit(control)) {
            self.retake(control);
        }
    }

    /// Call before the engine gets a key, so that it reaches no dimmed Control. Runs users' code.
    pub fn leave_dark(&self, rules: &Rules) {
        let owner = rules.key_viewport().and_then(|viewport| focus_owner(&viewport));
        let Some(mut owner) = owner.filter(|owner| !rules.is_lit(owner)) else { return };
        match self.given.get().get::<Control>().filter(|control| rules.is_lit(control) && can_take_focus(control)) {
            Some(mut control) => control.grab_focus(),
            None => owner.release_focus(),
        }
    }

    /// Call once a frame while all input is the game's. Runs users' code.
    pub fn leave_to_game(&self, rules: &Rules) {
        let Some(viewport) = rules.key_viewport() else { return };
        if self.is_in_menu.get() {
            let is_open = |owner: Gd<Control>| {
                owner.is_visible_in_tree() && !rules.is_lit(&owner) && self.games.get().0 != Some(owner.instance_id())
            };
            self.is_in_menu.set(focus_owner(&viewport).is_some_and(is_open));
        } else if !rules.frees_drag() {
            self.give_back(&viewport);
        }
    }

    /// Unless the game has moved the focus since, it goes back to where the game had it. Runs users' code.
    pub fn give_back(&self, viewport: &Gd<Viewport>) {
        self.has_entered_light.set(false);
        let (games, given) = (self.games.take(), self.given.take());
        let owner = focus_owner(viewport);
        if owner.is_some() && WeakNode::new(owner.as_ref()) != given {
            return;
        }
        match (games.get().filter(can_take_focus), owner) {
            (Some(mut control), _) => control.grab_focus(),
            (None, Some(mut owner)) => owner.release_focus(),
            (None, None) => {}
        }
    }

    /// A step that waits for an action gives nothing the focus, since a Control would take the arrow keys.
    fn enter_light(&self, rules: &Rules, owner: Option<Gd<Control>>) {
        if let Some(owner) = &owner {
            self.note_games(owner);
        }
        if owner.as_ref().is_some_and(|owner| rules.is_lit(owner)) {
            return self.given.set(WeakNode::new(owner.as_ref()));
        }
        let first = if rules.actions.is_empty() { rules.targets.iter().find_map(first_to_take_focus) } else { None };
        self.given.set(WeakNode::new(first.as_ref()));
        match (first, owner) {
            (Some(mut control), _) => control.grab_focus(),
            (None, Some(mut owner)) => owner.release_focus(),
            (None, None) => {}
        }
    }

    /// The lit target that a move leads to, past the dimmed Controls between.
    fn next_target(&self, asked: Move, rules: &Rules) -> Option<Gd<Control>> {
        let from = self.given.get().get::<Control>()?;
        let mut choices: Vec<_> = rules.targets.iter().filter_map(first_to_take_focus).collect();
        if let Some(side) = asked.side {
            return nearest_towards(&from, side, choices);
        }
        if !asked.is_forwards {
            choices.reverse();
        }
        choices.into_iter().skip_while(|choice| *choice != from).nth(1)
    }

    fn note_games(&self, owner: &Gd<Control>) {
        if self.given.get().0 != Some(owner.instance_id()) {
            self.games.set(WeakNode::new(Some(owner)));
        }
    }

    fn retake(&self, mut control: Gd<Control>) {
        let is_same = self.given.replace(WeakNode::new(Some(&control))).0 == Some(control.instance_id());
        self.retakes.set(if is_same { self.retakes.get().saturating_add(1) } else { 0 });
        if self.retakes.get() <= MOST_RETAKES && can_take_focus(&control) {
            control.grab_focus();
        }
    }
}

fn first_to_take_focus(target: &InstanceId) -> Option<Gd<Control>> {
    let target = Gd::<Node>::try_from_instance_id(*target).ok()?;
    let mut found = target.clone().try_cast().ok().filter(can_take_focus);
    let mut search = TreeSearch::under(&target);
    for _ in 0..MOST_NODES {
        if found.is_some() || search.is_done() {
            break;
        }
        search.advance(1, |node| {
            found = node.clone().try_cast().ok().filter(can_take_focus);
            !node.is_class("Node3D")
        });
    }
    found
}
