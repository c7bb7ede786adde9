//! Deals with the player while a tour runs: it gives the card its input, and keeps the focus in the light.
//!
//! The gate calls it between frames, and all that it does may run users' code. So it lives outside the tour's borrow.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::builtin::Side;
use godot::classes::{BaseButton, Control, Input, InputEvent, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::tour::Access;

use super::acting::{Pointers, end_dimmed_hover};
use super::card::{Card, CardSlot};
use super::focus::FocusKeeper;
use super::keys::{self, Meaning};
use super::mouse::is_captured;
use super::presses::{PointerReach, Presses};
use super::rules::Rules;
use super::settings::is_action;
use super::waking::Waking;
use crate::focus::input::{
    Filter, InputSource, Move, PressEdge, can_take_focus, dialogs, focus_owner, is_exactly, outermost, outward,
    position_of, push_past, transform_between, window_area, with_hand,
};
use crate::focus::overlay::DIALOG_LAYER;
use crate::runtime::WeakNode;

/// How far the text scrolls, in pages: for one press of an arrow key, and in one second of a stick.
const ARROW_PAGES: f64 = 0.3;
const STICK_PAGES: f64 = 1.5;

/// How many seconds a player who is in the middle of a move takes to notice a card.
const NOTICING: f32 = 0.7;

const ENTRY_HINT: &str = "Press {key} to use these buttons";

pub struct Guide {
    tour: WeakNode,
    /// `None` from the end of one step until the next is drawn.
    rules: RefCell<Option<Rc<Rules>>>,
    pub slot: CardSlot,
    /// Whether the player has taken the keys from the game to the card.
    is_in_card: Cell<bool>,
    /// Whether that has happened since the card was last filled. It may have gained a Next button since.
    is_entering: Cell<bool>,
    /// False until a card that interrupts play can have been noticed, since the player may still be pressing jump.
    is_ready: Cell<bool>,
    /// The seconds left for that. `None` while the keys are the game's.
    noticing: Cell<Option<f32>>,
    has_seen_action: Cell<bool>,
    /// Whether cancel has been the game's key in this run. The player may then press it to close a menu, so it skips
    /// only when it is pressed twice.
    has_played: Cell<bool>,
    has_cancelled_once: Cell<bool>,
    presses: Presses,
    pointers: Pointers,
    focus: FocusKeeper,
    waking: Waking,
}

impl Guide {
    pub fn new(tour: &Gd<Node>) -> Self {
        Self {
            tour: WeakNode::new(Some(tour)),
            rules: RefCell::default(),
            slot: CardSlot::default(),
            is_in_card: Cell::default(),
            is_entering: Cell::default(),
            is_ready: Cell::default(),
            noticing: Cell::default(),
            has_seen_action: Cell::default(),
            has_played: Cell::default(),
            has_cancelled_once: Cell::default(),
            presses: Presses::default(),
            pointers: Pointers::default(),
            focus: FocusKeeper::default(),
            waking: Waking::default(),
        }
    }

    pub fn rules(&self) -> Option<Rc<Rules>> {
        self.rules.borrow().clone()
    }

    pub fn set_rules(&self, rules: Rules) {
        if rules.view.access == Access::Nothing || !rules.view.shows_card {
            self.is_in_card.set(false);
        }
        if rules.view.access != Access::Nothing && rules.view.shows_card {
            self.has_played.set(true);
        }
        self.rules.replace(Some(Rc::new(rules)));
    }

    pub fn end_step(&self) {
        self.rules.take();
        self.is_in_card.set(false);
        self.has_seen_action.set(false);
        self.has_cancelled_once.set(false);
        self.presses.end_step();
        self.focus.end_step();
        if let Some(card) = self.card() {
            card.end_step();
        }
    }

    pub fn is_in_card(&self) -> bool {
        self.is_in_card.get()
    }

    pub fn is_in_menu(&self) -> bool {
        self.focus.is_in_menu()
    }

    pub fn is_card_held(&self) -> bool {
        self.presses.has_pointer()
    }

    pub fn is_on_card(&self, control: &Gd<Control>) -> bool {
        self.card().is_some_and(|card| card.holds(control))
    }

    pub fn has_pointer_on_card(&self) -> bool {
        self.pointers.is_on_card()
    }

    /// Whether one of the step's actions has been pressed since the last call.
    pub fn take_action(&self) -> bool {
        self.has_seen_action.take()
    }

    /// The text, with `{key}` in it, that says how to get to the card, back to the game or out of the tour; and that key.
    pub fn hint(&self) -> Option<(&'static str, Gd<InputEvent>)> {
        let rules = self.rules()?;
        let (uses_pad, pad) = with_hand(|hand| (hand.uses_pad(), hand.last_pad()));
        if self.has_cancelled_once.get() {
            Some(("Press {key} again to skip", keys::cancel_binding(uses_pad)))
        } else if rules.view.access == Access::Nothing {
            None
        } else if self.is_in_card.get() {
            Some(("Press {key} to play on", keys::cancel_binding(uses_pad)))
        } else if uses_pad {
            Some((ENTRY_HINT, keys::entry_button(pad.unwrap_or_default())))
        } else {
            Some((ENTRY_HINT, keys::entry_key(!self.is_tab_in_use(&rules))))
        }
    }

    /// Call once a frame, after the card has been filled. Runs users' code.
    pub fn update(&self, seconds: f32) {
        let (Some(rules), Some(card)) = (self.rules(), self.card()) else { return };
        let has_keys = self.has_keys(&rules);
        self.get_ready(has_keys, &card, seconds);
        card.let_buttons_take_focus(has_keys);
        if self.is_entering.take() {
            card.forget_selection();
        }
        if has_keys {
            if let Some(viewport) = rules.viewport() {
                self.focus.keep_on(card.selected(), &viewport, |control| card.holds(control));
            }
            let tilt = with_hand(|hand| hand.stick().y);
            if tilt.abs() > 0.3 {
                card.scroll_pages(f64::from(tilt * seconds) * STICK_PAGES);
            }
        } else if rules.view.access == Access::Target {
            self.focus.keep_in_light(&rules);
            end_dimmed_hover(&rules);
        } else {
            self.focus.leave_to_game(&rules);
        }
        card.show_selection(has_keys);
        let is_paused = rules.viewport().is_some_and(|viewport| viewport.get_tree().is_paused());
        let wakes = is_paused && rules.view.access != Access::Nothing && !rules.view.is_away;
        self.waking.keep_awake(if wakes { &rules.targets } else { &[] });
    }

    /// Takes the card away, and gives the game back what is its own. Runs users' code.
    pub fn close(&self, viewport: WeakNode) {
        self.slot.clear();
        self.waking.keep_awake(&[]);
        if let Some(viewport) = viewport.get::<Viewport>() {
            self.focus.give_back(&viewport);
        }
    }

    fn card(&self) -> Option<Rc<Card>> {
        self.slot.card()
    }

    fn get_ready(&self, has_keys: bool, card: &Card, seconds: f32) {
        if !has_keys {
            self.noticing.set(None);
            self.is_ready.set(false);
            return;
        }
        let left = match self.noticing.get() {
            Some(left) if card.is_opaque() => left - seconds,
            Some(left) => left,
            None if !self.is_in_card.get() && with_hand(|hand| hand.is_pressing()) => NOTICING,
            None => 0.0,
        };
        self.noticing.set(Some(left));
        if left <= 0.0 && card.is_opaque() {
            self.is_ready.set(true);
        }
    }

    fn has_keys(&self, rules: &Rules) -> bool {
        rules.view.access == Access::Nothing || self.is_in_card.get()
    }

    /// Whether Tab leads on from the focus to another Control that the player may use.
    fn is_tab_in_use(&self, rules: &Rules) -> bool {
        let Some(owner) = rules.key_viewport().and_then(|viewport| focus_owner(&viewport)) else { return false };
        let may_be_used = |control: &Gd<Control>| rules.view.access == Access::All || rules.is_lit(control);
        let leads_on = |next: Gd<Control>| may_be_used(&next) && next.is_greater_than(&owner);
        may_be_used(&owner) && (owner.is_class("TextEdit") || owner.find_next_valid_focus().is_some_and(leads_on))
    }

    fn watch_pointer(&self, event: &Gd<InputEvent>, edge: PressEdge, position: Vector2, rules: &Rules, card: &Card) {
        let Some(viewport) = rules.viewport() else { return };
        // A touch's copy as a click would press a button twice.
        if event.get_device() == InputEvent::DEVICE_ID_EMULATION || (is_captured() && event.is_class("InputEventMouse"))
        {
            return;
        }
        let window = outermost(viewport.clone());
        let (open, in_window) = (dialogs(&window), transform_between(&viewport, &window) * position);
        let lies_over_card = |dialog: &Gd<Window>| {
            let holds_tour = dialog.instance_id() == viewport.instance_id() || dialog.is_ancestor_of(&viewport);
            let is_above = rules.card_layer < DIALOG_LAYER || viewport != window;
            !holds_tour && is_above && window_area(dialog).contains_point(in_window)
        };
        let is_on_card = card.has_point(position) && !open.iter().any(lies_over_card);
        if edge == PressEdge::Press && !is_on_card {
            self.is_in_card.set(false);
        }
        self.presses.watch(event, edge, position, card, PointerReach { is_on_card, has_gui: open.is_empty() });
    }

    /// Deals with a key or a button while the keys are the game's.
    fn watch_play(&self, event: &Gd<InputEvent>, edge: PressEdge, source: &InputSource, rules: &Rules, card: &Card) {
        let is_entry = |entry: Gd<InputEvent>| event.is_match(&entry);
        let enters = match source {
            _ if edge != PressEdge::Press || !rules.view.shows_card || !card.has_use_for_keys() => false,
            InputSource::PadButton { pad, .. } => is_entry(keys::entry_button(*pad)),
            InputSource::Key(_) => {
                is_entry(keys::entry_key(false)) || is_entry(keys::entry_key(!self.is_tab_in_use(rules)))
            }
            _ => false,
        };
        if enters {
            self.is_in_card.set(true);
            self.is_entering.set(true);
            return;
        }
        // With Godot's default map, a pad couldn't press the lit button.
        let is_unbound_accept = keys::meaning_of(event) == Some(Meaning::Accept) && !is_exactly(event, "ui_accept");
        if is_unbound_accept && rules.view.access == Access::Target {
            self.focus.leave_dark(rules);
            let owner = rules.key_viewport().and_then(|viewport| focus_owner(&viewport));
            if let Some(viewport) = owner.and_then(|owner| owner.get_viewport()) {
                keys::send_accept(viewport, edge == PressEdge::Press);
            }
        }
    }

    /// Deals with a key or a button while the keys are the card's. Accept and cancel act on their release, so that the
    /// game never finds them held.
    fn watch_card(&self, event: &Gd<InputEvent>, edge: PressEdge, source: InputSource, rules: &Rules, card: &Card) {
        let Some(viewport) = rules.viewport() else { return };
        let (meaning, selected) = (keys::meaning_of(event), card.selected());
        let button = selected.clone().and_then(|control| control.try_cast::<BaseButton>().ok());
        match (meaning, edge) {
            (Some(Meaning::Cancel), PressEdge::Press) => self.presses.begin(source, None, None),
            (Some(Meaning::Cancel), PressEdge::Release) => {
                let was_pressed_here = self.presses.end(&source, |_| false);
                if was_pressed_here {
                    self.cancel(rules);
                }
            }
            (Some(Meaning::Accept), PressEdge::Press) if button.is_some() => {
                self.presses.begin(source, button, None);
                send_to(selected, || keys::send_accept(viewport, true));
            }
            (Some(Meaning::Accept), PressEdge::Release) if button.is_some() => {
                let was_pressed_here = self.presses.end(&source, |pressed| Some(pressed) == button.as_ref());
                if was_pressed_here {
                    send_to(selected, || keys::send_accept(viewport, false));
                }
            }
            (Some(Meaning::Page(pages)), PressEdge::Press | PressEdge::Hold) => {
                card.scroll_pages(pages);
            }
            (Some(Meaning::Move(asked)), _) if !selected.as_ref().is_some_and(|it| asked.is_used_by(it)) => {
                let repeats = edge == PressEdge::Hold && matches!(source, InputSource::Key(_));
                if edge == PressEdge::Press || repeats {
                    move_on_card(card, asked, &source);
                }
            }
            // A text field or a slider of the user's own card.
            _ if button.is_none() => send_to(selected, || push_past(event, &[viewport], |_| false, true)),
            _ => {}
        }
    }

    fn cancel(&self, rules: &Rules) {
        if self.is_in_card.replace(false) || !rules.is_skippable {
            return;
        }
        if self.has_played.get() && !self.has_cancelled_once.replace(true) {
            return;
        }
        if let Some(mut tour) = self.tour.get::<Node>() {
            tour.call("skip", &[]);
        }
    }
}

/// Makes sure that it is this Control that gets what `send` sends.
fn send_to(control: Option<Gd<Control>>, send: impl FnOnce()) {
    let Some(mut control) = control.filter(can_take_focus) else { return };
    if !control.has_focus() {
        control.grab_focus();
    }
    if control.is_instance_valid() && control.has_focus() {
        send();
    }
}

/// Up and down scroll a long text, and move between the buttons once it is at its end. A stick scrolls on each frame.
fn move_on_card(card: &Card, asked: Move, source: &InputSource) {
    let is_upright = matches!(asked.side, Some(Side::TOP | Side::BOTTOM));
    if is_upright && card.scroll_bar().is_some() {
        let pages = if asked.is_forwards { ARROW_PAGES } else { -ARROW_PAGES };
        if matches!(source, InputSource::Axis { .. }) || card.scroll_pages(pages) {
            return;
        }
    }
    card.move_selection(asked);
}

impl Filter for Guide {
    fn watch(&self, event: &Gd<InputEvent>, edge: PressEdge) {
        let (Some(rules), Some(card)) = (self.rules(), self.card()) else { return };
        if rules.view.is_away {
            return;
        }
        let position = position_of(event);
        let is_on_card = position.is_some_and(|position| card.has_point(position));
        if !self.has_keys(&rules) && !is_on_card && rules.actions.iter().any(|action| is_press_of(event, action)) {
            self.has_seen_action.set(true);
        }
        if let Some(position) = position {
            return self.watch_pointer(event, edge, position, &rules, &card);
        }
        let Some(source) = InputSource::of(event) else { return };
        if edge == PressEdge::Press {
            self.focus.note_key(keys::meaning_of(event));
        }
        // A player who has taken the keys to the card may give them back while it is still fading in.
        let is_leaving = self.is_in_card.get() && keys::meaning_of(event) == Some(Meaning::Cancel);
        if !self.has_keys(&rules) {
            self.watch_play(event, edge, &source, &rules, &card);
        } else if self.is_ready.get() || is_leaving {
            self.watch_card(event, edge, source, &rules, &card);
        }
    }

    fn takes(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) -> bool {
        let rules = self.rules();
        if let Some(position) = position_of(event) {
            let is_own = rules.as_ref().is_some_and(|rules| rules.viewport.0 == Some(viewport.instance_id()));
            let is_on_card = is_own && self.card().is_some_and(|card| card.has_point(position));
            return self.pointers.take(event, position, viewport, rules.as_deref(), is_on_card);
        }
        if let Some(rules) = rules.filter(|rules| rules.view.access == Access::Target && event.is_pressed()) {
            self.focus.leave_dark(&rules);
        }
        false
    }

    fn take_over(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) {
        let (Some(rules), Some(card), Some(position)) = (self.rules(), self.card(), position_of(event)) else { return };
        let Some(own) = rules.viewport().filter(|own| outermost(own.clone()) == *viewport) else { return };
        let is_cards = if event.is_class("InputEventMouse") {
            // The engine has settled the hover by now. A press that leaves the card is still the card's.
            self.presses.has_pointer() || own.gui_get_hovered_control().is_some_and(|control| card.holds(&control))
        } else {
            own == *viewport && card.has_point(position)
        };
        if is_cards {
            push_past(event, &outward(own), |_| false, true);
        }
    }

    fn has_controls_at(&self, point: Vector2, viewport: &Gd<Viewport>) -> bool {
        let own = self.rules().and_then(|rules| rules.viewport()).filter(|own| outermost(own.clone()) == *viewport);
        own.zip(self.card()).is_some_and(|(own, card)| card.has_point(transform_between(viewport, &own) * point))
    }
}

/// The guide's filter for the dialog that the target is in, which gets its input before the tour's viewport does.
pub struct DialogFilter(pub Rc<Guide>);

impl Filter for DialogFilter {
    fn takes(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) -> bool {
        self.0.takes(event, viewport)
    }

    fn shields(&self, point: Vector2, viewport: &Gd<Viewport>) -> bool {
        self.0.rules().is_some_and(|rules| rules.shields(point, viewport))
    }
}

/// A stick sends a stream of events, of which only the first is a press.
fn is_press_of(event: &Gd<InputEvent>, action: &StringName) -> bool {
    if !is_action(action) || !event.is_action_pressed(action) {
        return false;
    }
    !event.is_class("InputEventJoypadMotion") || Input::singleton().is_action_just_pressed(action)
}
