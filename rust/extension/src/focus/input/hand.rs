//! What the player holds down, and which device they last used.

use godot::classes::{
    DisplayServer, Input, InputEvent, InputEventJoypadMotion, InputEventKey, InputEventMouse, InputEventScreenDrag,
    InputMap,
};
use godot::prelude::*;

use super::source::{InputSource, PressEdge, number_of, released};

/// How many different keys and buttons are remembered as recently used.
const MOST_RECENT: usize = 32;
/// The axes below this are the two sticks'. The triggers follow.
const STICK_AXES: i32 = 4;

struct HeldSource {
    source: InputSource,
    /// The press, or a stick's last move. Its position is in the window's pixels.
    event: Gd<InputEvent>,
    /// Where a finger or the mouse has moved to since.
    moved_to: Option<Vector2>,
    /// Whether the game has had the press.
    reached_game: bool,
}

pub struct Hand {
    held: Vec<HeldSource>,
    /// Presses of keys and buttons, the newest last.
    recent: Vec<(InputSource, Gd<InputEvent>)>,
    uses_touch: bool,
    /// The pad, and the first axis of the stick, if a stick was the last thing to move.
    stick: Option<(i32, i32)>,
}

impl Default for Hand {
    /// It starts with what `Input` says is held, as far as the InputMap names it.
    fn default() -> Self {
        let uses_touch = DisplayServer::singleton().is_touchscreen_available();
        let mut hand = Self { held: Vec::new(), recent: Vec::new(), uses_touch, stick: None };
        for action in InputMap::singleton().get_actions().iter_shared() {
            if Input::singleton().is_action_pressed(&action) {
                for binding in InputMap::singleton().action_get_events(&action).iter_shared() {
                    hand.note_binding(&binding);
                }
            }
        }
        hand
    }
}

impl Hand {
    /// Call with each event of the window. `reaches_game` is false while input is shut.
    pub(super) fn note(&mut self, event: &Gd<InputEvent>, reaches_game: bool) -> PressEdge {
        let Some(source) = InputSource::of(event) else {
            self.note_move(event);
            return PressEdge::Hold;
        };
        let place = self.held.iter().position(|held| held.source == source);
        let before = place.map(|place| self.held.remove(place));
        let edge = edge_after(before.as_ref(), event, &source);
        if edge == PressEdge::Press && event.get_device() != InputEvent::DEVICE_ID_EMULATION {
            self.note_press(&source, event);
        }
        if let InputSource::Axis { pad, axis: axis @ ..STICK_AXES } = source
            && tilt(event).abs() > 0.1
        {
            self.stick = Some((pad, axis - axis % 2));
        }
        if event.is_pressed() || tilt(event) != 0.0 {
            let reached_game = reaches_game || before.is_some_and(|held| held.reached_game);
            let mut event = event.duplicate_resource();
            if let Ok(mut key) = event.clone().try_cast::<InputEventKey>() {
                key.set_echo(false);
                event = key.upcast();
            }
            self.held.push(HeldSource { source, event, moved_to: None, reached_game });
        }
        edge
    }

    /// Whether the last press was a finger's.
    pub fn uses_touch(&self) -> bool {
        self.uses_touch
    }

    /// Whether the last press of a key or a button was on a pad.
    pub fn uses_pad(&self) -> bool {
        self.recent.last().is_some_and(|(source, _)| source.is_on_pad())
    }

    /// Whether a key, a pad's button or a stick is held.
    pub fn is_pressing(&self) -> bool {
        let is_pressed = |held: &HeldSource| {
            matches!(held.source, InputSource::Key(_) | InputSource::PadButton { .. } | InputSource::Axis { .. })
        };
        self.held.iter().any(is_pressed)
    }

    pub fn last_pad(&self) -> Option<i32> {
        self.recent.iter().rev().find(|(source, _)| source.is_on_pad()).map(|(_, event)| event.get_device())
    }

    /// The presses of keys and buttons, the newest first.
    pub fn recent_presses(&self) -> impl Iterator<Item = &Gd<InputEvent>> {
        self.recent.iter().rev().map(|(_, event)| event)
    }

    /// The tilt of the stick that moved last. It is zero once a key or a button has been pressed.
    pub fn stick(&self) -> glam::Vec2 {
        let Some((pad, first_axis)) = self.stick else { return glam::Vec2::ZERO };
        let tilt_of = |axis| {
            let held = self.held.iter().find(|held| held.source == InputSource::Axis { pad, axis });
            held.map_or(0.0, |held| tilt(&held.event))
        };
        glam::Vec2::new(tilt_of(first_axis), tilt_of(first_axis + 1))
    }

    pub(super) fn holds(&self, source: &InputSource) -> bool {
        self.held.iter().any(|held| held.source == *source)
    }

    /// Forgets what will get no release, since the window has lost the focus or the pad has gone.
    pub(super) fn forget(&mut self, is_lost: impl Fn(&InputSource) -> bool) {
        self.held.retain(|held| !is_lost(&held.source));
    }

    /// The events that let go of everything, as input shuts.
    pub(super) fn releases(&mut self) -> Vec<Gd<InputEvent>> {
        // A release may have gone to another window.
        self.held.retain(|held| is_down_in_input(&held.source, &held.event));
        let mut releases = Vec::new();
        for held in &self.held {
            let mut release = released(&held.event);
            if let Some(position) = held.moved_to {
                release.set("position", &position.to_variant());
                release.set("global_position", &position.to_variant());
            }
            releases.push(release);
        }
        releases
    }

    /// The events that press again what is still held, as input opens. The player then walks on.
    pub(super) fn presses(&self) -> Vec<Gd<InputEvent>> {
        let mut presses = Vec::new();
        for held in &self.held {
            match held.source {
                InputSource::Key(_) | InputSource::PadButton { .. } | InputSource::Axis { .. } => {
                    presses.push(held.event.duplicate_resource());
                }
                // A finger that was on a virtual stick takes hold of it again. Any other would be a stray tap.
                InputSource::Finger(index) if held.reached_game => {
                    presses.push(held.event.duplicate_resource());
                    presses.extend(held.moved_to.map(|position| drag(index, &held.event, position)));
                }
                _ => {}
            }
        }
        presses
    }

    fn note_press(&mut self, source: &InputSource, event: &Gd<InputEvent>) {
        if matches!(source, InputSource::Action(_)) {
            return;
        }
        self.uses_touch = matches!(source, InputSource::Finger(_));
        if self.uses_touch {
            return;
        }
        self.stick = None;
        self.recent.retain(|(other, _)| other != source);
        self.recent.push((source.clone(), event.duplicate_resource()));
        if self.recent.len() > MOST_RECENT {
            self.recent.remove(0);
        }
    }

    fn note_move(&mut self, event: &Gd<InputEvent>) {
        for held in &mut self.held {
            let position = match held.source {
                InputSource::MouseButton(_) => {
                    event.clone().try_cast::<InputEventMouse>().ok().map(|it| it.get_position())
                }
                InputSource::Finger(index) => match event.clone().try_cast::<InputEventScreenDrag>() {
                    Ok(drag) if drag.get_index() == index => Some(drag.get_position()),
                    _ => None,
                },
                _ => None,
            };
            held.moved_to = position.or(held.moved_to);
        }
    }

    /// Notes a press of one of the InputMap's keys or pad buttons, or a tilt of its axis, if `Input` has one.
    fn note_binding(&mut self, binding: &Gd<InputEvent>) {
        let mut press = binding.duplicate_resource();
        // Bindings are usually for all devices, which is -1.
        press.set_device(binding.get_device().max(0));
        let Some(source) = InputSource::of(&press) else { return };
        match source {
            InputSource::Key(_) | InputSource::PadButton { .. } => press.set("pressed", &true.to_variant()),
            InputSource::Axis { pad, axis } => press.set("axis_value", &ask_input("get_joy_axis", vslice![pad, axis])),
            _ => return,
        }
        if is_down_in_input(&source, &press) {
            self.note(&press, true);
        }
    }
}

fn edge_after(before: Option<&HeldSource>, event: &Gd<InputEvent>, source: &InputSource) -> PressEdge {
    let was_pressed = before.is_some_and(|held| held.event.is_pressed());
    let has_turned_round = before.is_some_and(|held| tilt(&held.event) * tilt(event) < 0.0);
    match PressEdge::of(event) {
        PressEdge::Press
            if was_pressed && !has_turned_round && matches!(source, InputSource::Key(_) | InputSource::Axis { .. }) =>
        {
            PressEdge::Hold
        }
        PressEdge::Release if !was_pressed && matches!(source, InputSource::Axis { .. }) => PressEdge::Hold,
        edge => edge,
    }
}

/// Zero for anything but an axis.
fn tilt(event: &Gd<InputEvent>) -> f32 {
    event.clone().try_cast::<InputEventJoypadMotion>().map_or(0.0, |motion| motion.get_axis_value())
}

fn is_down_in_input(source: &InputSource, event: &Gd<InputEvent>) -> bool {
    let answer = match source {
        InputSource::Key(code) if number_of(event, "physical_keycode") != 0 => {
            ask_input("is_physical_key_pressed", vslice![*code])
        }
        InputSource::Key(code) => ask_input("is_key_pressed", vslice![*code]),
        InputSource::MouseButton(button) => ask_input("is_mouse_button_pressed", vslice![*button]),
        InputSource::PadButton { pad, button } => ask_input("is_joy_button_pressed", vslice![*pad, *button]),
        InputSource::Axis { pad, axis } => ask_input("get_joy_axis", vslice![*pad, *axis]),
        InputSource::Action(action) => {
            return InputMap::singleton().has_action(action) && Input::singleton().is_action_pressed(action);
        }
        InputSource::Finger(_) => return true,
    };
    answer.booleanize()
}

/// Calls a method of `Input` by name, since gdext's enums lack some keys and buttons.
fn ask_input(method: &str, arguments: &[Variant]) -> Variant {
    Input::singleton().call(method, arguments)
}

fn drag(finger: i32, press: &Gd<InputEvent>, position: Vector2) -> Gd<InputEvent> {
    let mut drag = InputEventScreenDrag::new_gd();
    drag.set_index(finger);
    drag.set_position(position);
    drag.set_device(press.get_device());
    drag.upcast()
}
