//! Shows `{action:jump}` as the key or the pad button that the player uses for it.

use godot::classes::{
    DisplayServer, Input, InputEvent, InputEventJoypadMotion, InputEventKey, InputMap, ProjectSettings,
    TranslationServer,
};
use godot::prelude::*;

use super::settings::is_action;
use crate::focus::input::{InputSource, number_of, with_hand};
use crate::property::Checks;
use crate::runtime::in_editor;

const OPENING: &str = "{action:";
/// Godot's first eleven pad buttons, as each family of pads prints them.
const XBOX: [&str; 11] = ["A", "B", "X", "Y", "View", "Guide", "Menu", "LS", "RS", "LB", "RB"];
const PLAYSTATION: [&str; 11] =
    ["Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3", "R3", "L1", "R1"];
const NINTENDO: [&str; 11] = ["B", "A", "Y", "X", "Minus", "Home", "Plus", "LS", "RS", "L", "R"];
const D_PAD: [&str; 4] = ["D-pad Up", "D-pad Down", "D-pad Left", "D-pad Right"];
/// Each axis, towards its negative and its positive end.
const STICKS: [[&str; 2]; 4] = [
    ["Left Stick Left", "Left Stick Right"],
    ["Left Stick Up", "Left Stick Down"],
    ["Right Stick Left", "Right Stick Right"],
    ["Right Stick Up", "Right Stick Down"],
];
/// The display servers that know the keyboard's layout. The others log an error when they are asked.
const KNOW_LAYOUT: [&str; 4] = ["Windows", "macOS", "X11", "Wayland"];

/// `is_bbcode` keeps a name's brackets from being read as a tag.
pub fn fill_in(text: &GString, is_bbcode: bool, checks: &Checks) -> GString {
    if !text.contains(OPENING) {
        return text.clone();
    }
    let (text, mut filled) = (text.to_string(), String::new());
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once(OPENING)
        && let Some((action, after)) = after.split_once('}')
    {
        let name = name_of_action(action.trim(), checks);
        filled.push_str(before);
        filled.push_str(&if is_bbcode { name.replace('[', "[lb]") } else { name });
        rest = after;
    }
    GString::from(&(filled + rest))
}

/// Translated.
pub fn name_of(event: &Gd<InputEvent>) -> String {
    let name = match InputSource::of(event) {
        Some(InputSource::Key(_)) => key_name(event),
        Some(InputSource::PadButton { button, .. }) => {
            let name = pad_family().0.into_iter().chain(D_PAD).nth(button as usize);
            name.map_or_else(|| format!("Button {button}"), |name| name.to_string())
        }
        Some(InputSource::Axis { axis, .. }) => axis_name(event, axis),
        _ => event.as_text().to_string(),
    };
    TranslationServer::singleton().translate(&name).to_string()
}

fn name_of_action(action: &str, checks: &Checks) -> String {
    if !is_action(&action.into()) {
        checks.warn_once("{action:}", || {
            format!("a step shows {{action:{action}}}, which is not in the Input Map. Add it in Project Settings.")
        });
        return action.into();
    }
    let bindings = bindings_of(action);
    let uses_pad = !in_editor() && with_hand(|hand| hand.uses_pad());
    let is_on_pad = |binding: &Gd<InputEvent>| InputSource::of(binding).is_some_and(|source| source.is_on_pad());
    let own: Vec<_> = bindings.iter().filter(|binding| is_on_pad(binding) == uses_pad).collect();
    let last_used = with_hand(|hand| {
        hand.recent_presses().find_map(|press| own.iter().copied().find(|binding| binding.is_match(press)))
    });
    match last_used.or(own.first().copied()).or(bindings.first()) {
        Some(binding) => name_of(binding),
        None => action.into(),
    }
}

fn bindings_of(action: &str) -> Vec<Gd<InputEvent>> {
    if !in_editor() {
        return InputMap::singleton().action_get_events(action).iter_shared().collect();
    }
    let setting = ProjectSettings::singleton().get_setting(&format!("input/{action}"));
    let events = setting.try_to::<VarDictionary>().unwrap_or_default().get_or_nil("events");
    let events = events.try_to::<godot::builtin::AnyArray>();
    events.iter().flat_map(|events| events.iter_shared()).filter_map(|event| event.try_to().ok()).collect()
}

/// The key's name, with its modifiers. A key that is bound by its place has the name that the player's layout gives it.
fn key_name(event: &Gd<InputEvent>) -> String {
    let Ok(mut key) = event.duplicate_resource().try_cast::<InputEventKey>() else { return String::new() };
    let place = number_of(event, "physical_keycode");
    if number_of(event, "keycode") == 0 {
        let mut server = DisplayServer::singleton();
        let code = if place == 0 {
            key.get("key_label")
        } else if KNOW_LAYOUT.contains(&server.get_name().to_string().as_str()) {
            server.call("keyboard_get_keycode_from_physical", vslice![place])
        } else {
            place.to_variant()
        };
        key.set("keycode", &code);
    }
    key.as_text_keycode().to_string()
}

fn axis_name(event: &Gd<InputEvent>, axis: i32) -> String {
    let is_positive = event.clone().try_cast::<InputEventJoypadMotion>().is_ok_and(|it| it.get_axis_value() > 0.0);
    let sticks = STICKS.map(|ends| if is_positive { ends[1] } else { ends[0] });
    match sticks.iter().chain(&pad_family().1).nth(axis as usize) {
        Some(name) => name.to_string(),
        None => format!("Axis {axis}"),
    }
}

/// The names of the buttons and the triggers of the pad that was last used.
fn pad_family() -> ([&'static str; 11], [&'static str; 2]) {
    let pad = with_hand(|hand| hand.last_pad());
    let model = pad.map(|pad| Input::singleton().get_joy_name(pad).to_string().to_lowercase()).unwrap_or_default();
    let is_any_of = |words: &[&str]| words.iter().any(|word| model.contains(word));
    if is_any_of(&["playstation", "ps3", "ps4", "ps5", "dualshock", "dualsense"]) {
        (PLAYSTATION, ["L2", "R2"])
    } else if is_any_of(&["nintendo", "switch", "joy-con"]) {
        (NINTENDO, ["ZL", "ZR"])
    } else {
        (XBOX, ["LT", "RT"])
    }
}
