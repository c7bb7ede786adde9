//! What a key or a pad's button means to a tour.

use godot::classes::{InputEvent, InputEventAction, InputEventJoypadButton, InputEventKey, InputMap, Viewport};
use godot::global::{JoyButton, Key};
use godot::prelude::*;

use crate::focus::input::{InputSource, MOVES, Move, is_exactly, push_past};

const ENTRY_KEYS: [Key; 4] = [Key::TAB, Key::F6, Key::F1, Key::F2];
const ENTRY_BUTTONS: [JoyButton; 5] = [
    JoyButton::BACK,
    JoyButton::LEFT_STICK,
    JoyButton::RIGHT_STICK,
    JoyButton::LEFT_SHOULDER,
    JoyButton::RIGHT_SHOULDER,
];

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Accept,
    Cancel,
    Move(Move),
    /// Scrolls by this many heights of the text.
    Page(f64),
}

/// Godot's default map has no pad button for accept or cancel, so A and B count unless the game has said otherwise.
pub fn meaning_of(event: &Gd<InputEvent>) -> Option<Meaning> {
    let named = [
        ("ui_accept", Meaning::Accept),
        ("ui_cancel", Meaning::Cancel),
        ("ui_page_up", Meaning::Page(-0.9)),
        ("ui_page_down", Meaning::Page(0.9)),
    ];
    let mut all = named.into_iter().chain(MOVES.map(|one| (one.action, Meaning::Move(one))));
    if let Some((_, meaning)) = all.find(|(action, _)| is_exactly(event, action)) {
        return Some(meaning);
    }
    match InputSource::of(event) {
        Some(InputSource::PadButton { button, .. }) if button == JoyButton::A.ord() => Some(Meaning::Accept),
        Some(InputSource::PadButton { button, .. }) if button == JoyButton::B.ord() => Some(Meaning::Cancel),
        _ => None,
    }
}

/// The key that takes the keyboard to the card while the game has it: the first that none of the game's actions uses.
/// `may_be_tab` is false while Tab has a lit Control to go to.
pub fn entry_key(may_be_tab: bool) -> Gd<InputEvent> {
    let keys = ENTRY_KEYS.into_iter().filter(|&code| may_be_tab || code != Key::TAB).map(key_press);
    first_unused(keys).unwrap_or_else(|| key_press(Key::F6))
}

/// As `entry_key`, for this pad.
pub fn entry_button(pad: i32) -> Gd<InputEvent> {
    let buttons = ENTRY_BUTTONS.into_iter().map(|button| button_press(pad, button));
    first_unused(buttons).unwrap_or_else(|| button_press(pad, JoyButton::BACK))
}

/// The key or the button that cancels.
pub fn cancel_binding(uses_pad: bool) -> Gd<InputEvent> {
    let mut map = InputMap::singleton();
    let bindings = if map.has_action("ui_cancel") { map.action_get_events("ui_cancel") } else { Array::new() };
    let is_own = |binding: &Gd<InputEvent>| InputSource::of(binding).is_some_and(|it| it.is_on_pad() == uses_pad);
    let usual = || if uses_pad { button_press(0, JoyButton::B) } else { key_press(Key::ESCAPE) };
    bindings.iter_shared().find(is_own).unwrap_or_else(usual)
}

/// Gives the Control that has the focus an accept, whatever the game has bound that to. Runs users' code.
pub fn send_accept(viewport: Gd<Viewport>, is_pressed: bool) {
    let mut accept = InputEventAction::new_gd();
    accept.set_action("ui_accept");
    accept.set_pressed(is_pressed);
    push_past(&accept.upcast(), &[viewport], |_| false, true);
}

fn first_unused(mut presses: impl Iterator<Item = Gd<InputEvent>>) -> Option<Gd<InputEvent>> {
    let actions = InputMap::singleton().get_actions();
    let games: Vec<StringName> = actions.iter_shared().filter(|action| !action.begins_with("ui_")).collect();
    presses.find(|press| !games.iter().any(|action| press.is_action(action)))
}

fn key_press(code: Key) -> Gd<InputEvent> {
    let mut key = InputEventKey::new_gd();
    key.set_keycode(code);
    key.set_physical_keycode(code);
    key.upcast()
}

fn button_press(pad: i32, index: JoyButton) -> Gd<InputEvent> {
    let mut button = InputEventJoypadButton::new_gd();
    button.set_device(pad);
    button.set_button_index(index);
    button.upcast()
}
