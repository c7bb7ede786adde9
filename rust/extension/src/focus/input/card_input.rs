//! Gives a tour's card its input. The card has a viewport of its own, so it can be given events that no node of the
//! game sees.

use std::cell::{Cell, RefCell};

use godot::classes::{
    Input, InputEvent, InputEventGesture, InputEventMouse, InputEventMouseButton, InputEventMouseMotion,
    InputEventScreenDrag, InputEventScreenTouch, InputMap, Viewport, Window,
};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;
use limelight_core::focus::tour::{Access, Command};

use super::focus_trap::focus_owner;
use super::rule::Rule;
use super::tap::is_release;
use crate::node::WeakNode;

const MOVES: [&str; 6] = ["ui_focus_next", "ui_focus_prev", "ui_left", "ui_right", "ui_up", "ui_down"];

/// The running step, as it was last shown.
#[derive(Clone)]
pub struct CardRules {
    /// The card's own viewport, and the one that it is drawn in.
    pub card_viewport: WeakNode,
    pub screen: WeakNode,
    pub area: Rect2,
    pub access: Access,
    pub has_next: bool,
    pub advance_action: StringName,
}

pub struct CardInput {
    rules: RefCell<CardRules>,
    /// Runs users' code.
    command: Box<dyn Fn(Command)>,
    has_seen_action: Cell<bool>,
    /// Whether the last press of a mouse button or a finger was the card's.
    holds_pointer: Cell<bool>,
    /// Presses that the game never saw, and so needs no release of.
    taken_presses: RefCell<Vec<Gd<InputEvent>>>,
}

impl CardInput {
    pub fn new(rules: CardRules, command: impl Fn(Command) + 'static) -> Self {
        let (has_seen_action, holds_pointer, taken_presses) = Default::default();
        Self { rules: rules.into(), command: Box::new(command), has_seen_action, holds_pointer, taken_presses }
    }

    pub fn set_rules(&self, rules: CardRules) {
        self.rules.replace(rules);
    }

    /// Until the next step is shown, nothing of the last one's holds.
    pub fn end_step(&self) {
        let mut rules = self.rules.borrow_mut();
        (rules.access, rules.has_next, rules.advance_action) = (Access::Nothing, false, StringName::default());
        self.has_seen_action.set(false);
    }

    /// Whether the step's action has been pressed.
    pub fn has_seen_action(&self) -> bool {
        self.has_seen_action.get()
    }

    pub(super) fn area(&self) -> Rect2 {
        self.rules.borrow().area
    }

    /// Returns whether the event is spent. `from` is the viewport that it came to. Runs users' code.
    pub(super) fn take(&self, event: &Gd<InputEvent>, from: &Gd<Viewport>, rule: &Rule) -> bool {
        let rules = self.rules.borrow().clone();
        let Some((card, screen)) = rules.card_viewport.get::<Viewport>().zip(rules.screen.get::<Viewport>()) else {
            return false;
        };
        if !rules.advance_action.is_empty() && is_press_of(event, &rules.advance_action) {
            self.has_seen_action.set(true);
            rule.set_opening(None);
            return false;
        }
        let dialog = from.clone().try_cast::<Window>().ok().filter(|_| *from != screen);
        let shift = dialog.map_or(Vector2::ZERO, |dialog| dialog.get_position().to_vector2());
        let Some(event) = event.xformed_by(Transform2D::IDENTITY.translated(shift)) else { return false };
        let is_cards = match position_of(&event) {
            Some(position) => self.take_pointer(&event, rules.area.contains_point(position), card),
            None => self.take_key(&event, &rules, card, from),
        };
        let is_spent = is_cards || rules.access == Access::Nothing;
        let is_same = |press: &Gd<InputEvent>| {
            press.is_match_ex(&event).exact_match(false).done()
                || (press.is_class("InputEventScreenTouch") && event.is_class("InputEventScreenTouch"))
        };
        let was_taken = (event.is_pressed() || is_release(&event))
            && self.taken_presses.borrow_mut().extract_if(.., |press| is_same(press)).count() > 0;
        if is_release(&event) {
            return was_taken;
        }
        // A key that was down before the tour only repeats, and its release has to reach the game.
        if is_spent && event.is_pressed() && (was_taken || !event.is_echo()) {
            release_actions(&event);
            self.taken_presses.borrow_mut().push(event);
        }
        is_spent
    }

    fn take_pointer(&self, event: &Gd<InputEvent>, is_inside: bool, card: Gd<Viewport>) -> bool {
        let is_cards = is_inside || self.holds_pointer.get();
        if event.is_pressed() || is_release(event) {
            self.holds_pointer.set(event.is_pressed() && is_inside);
        }
        // The engine may copy a touch as a click, or not. Buttons need one click for each touch.
        if event.get_device() != InputEvent::DEVICE_ID_EMULATION && (is_cards || !event.is_pressed()) {
            as_mouse(event).iter().for_each(|mouse| push(&card, mouse));
        }
        is_cards
    }

    fn take_key(&self, event: &Gd<InputEvent>, rules: &CardRules, card: Gd<Viewport>, from: &Gd<Viewport>) -> bool {
        if is_press_of(event, &"ui_cancel".into()) {
            (self.command)(Command::Skip);
            return true;
        }
        let Some(mut before) = card.gui_get_focus_owner() else {
            let is_free = rules.access == Access::Nothing || focus_owner(from).is_none();
            let goes_on = rules.has_next && is_free && is_press_of(event, &"ui_accept".into());
            return goes_on.then(|| (self.command)(Command::Next)).is_some();
        };
        let is_action = |action: &str| {
            InputMap::singleton().has_action(action) && event.is_action_ex(action).exact_match(true).done()
        };
        let asked_move = MOVES.into_iter().find(|action| is_action(action));
        if rules.access != Access::Nothing && asked_move.is_none() && !is_action("ui_accept") {
            return false;
        }
        push(&card, event);
        // Past the card's first or last button, the focus goes back to the target.
        let after =
            (card.is_instance_valid() && before.is_instance_valid()).then(|| card.gui_get_focus_owner()).flatten();
        let leaves =
            after.as_ref().filter(|_| rules.access == Access::Target && event.is_pressed()).is_some_and(|after| {
                match asked_move {
                    Some("ui_focus_next") => !after.is_greater_than(&before),
                    Some("ui_focus_prev") => !before.is_greater_than(after),
                    other => other.is_some() && *after == before && !event.is_class("InputEventJoypadMotion"),
                }
            });
        if leaves {
            before = after.unwrap_or(before);
            before.release_focus();
        }
        !leaves
    }
}

fn push(card: &Gd<Viewport>, event: &Gd<InputEvent>) {
    if card.is_instance_valid() && card.is_inside_tree() {
        card.clone().push_input_ex(event).in_local_coords(true).done();
    }
}

fn is_press_of(event: &Gd<InputEvent>, action: &StringName) -> bool {
    InputMap::singleton().has_action(action) && event.is_action_pressed(action)
}

/// So that a game that polls `Input` doesn't see the key as held.
fn release_actions(event: &Gd<InputEvent>) {
    if !event.is_class("InputEventJoypadMotion") {
        let actions = InputMap::singleton().get_actions();
        actions
            .iter_shared()
            .filter(|action| event.is_action(action))
            .for_each(|action| Input::singleton().action_release(&action));
    }
}

fn position_of(event: &Gd<InputEvent>) -> Option<Vector2> {
    match_class! { event.clone(),
        mouse @ InputEventMouse => Some(mouse.get_position()),
        touch @ InputEventScreenTouch => Some(touch.get_position()),
        drag @ InputEventScreenDrag => Some(drag.get_position()),
        gesture @ InputEventGesture => Some(gesture.get_position()),
        _ => None,
    }
}

/// A touch as a move there and a click, and a drag as a move.
fn as_mouse(event: &Gd<InputEvent>) -> Vec<Gd<InputEvent>> {
    let motion = |position: Vector2, relative: Vector2, mask: MouseButtonMask| {
        let mut motion = InputEventMouseMotion::new_gd();
        motion.set_position(position);
        motion.set_relative(relative);
        motion.set_button_mask(mask);
        motion.upcast()
    };
    match_class! { event.clone(),
        touch @ InputEventScreenTouch => {
            let mut click = InputEventMouseButton::new_gd();
            click.set_position(touch.get_position());
            click.set_button_index(MouseButton::LEFT);
            click.set_pressed(touch.is_pressed());
            let arrival = touch.is_pressed().then(|| motion(touch.get_position(), Vector2::ZERO, MouseButtonMask::default()));
            arrival.into_iter().chain([click.upcast()]).collect()
        },
        drag @ InputEventScreenDrag => vec![motion(drag.get_position(), drag.get_relative(), MouseButtonMask::LEFT)],
        other => vec![other],
    }
}
