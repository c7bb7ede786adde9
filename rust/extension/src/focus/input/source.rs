//! Which key, button, finger or axis an event comes from.

use godot::classes::{
    InputEvent, InputEventAction, InputEventGesture, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputEventMouse, InputEventMouseButton, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::global::MouseButton;
use godot::prelude::*;

/// Something that can be held down.
#[derive(Clone, Debug, PartialEq)]
pub enum InputSource {
    Key(i32),
    MouseButton(i32),
    Finger(i32),
    PadButton {
        pad: i32,
        button: i32,
    },
    Axis {
        pad: i32,
        axis: i32,
    },
    /// An action that a script sends, as an on-screen key does.
    Action(StringName),
}

/// What an event does to its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PressEdge {
    Press,
    /// A key repeats, or a stick moves without passing half way.
    Hold,
    Release,
}

impl InputSource {
    /// `None` for an event that only moves a pointer, or that has no source.
    pub fn of(event: &Gd<InputEvent>) -> Option<Self> {
        let pad = event.get_device();
        match_class! { event.clone(),
            _ @ InputEventKey => {
                let codes = ["physical_keycode", "keycode", "key_label"].map(|name| number_of(event, name));
                Some(Self::Key(codes.into_iter().find(|&code| code != 0).unwrap_or_default()))
            },
            _ @ InputEventMouseButton => Some(Self::MouseButton(number_of(event, "button_index"))),
            touch @ InputEventScreenTouch => Some(Self::Finger(touch.get_index())),
            _ @ InputEventJoypadButton => Some(Self::PadButton { pad, button: number_of(event, "button_index") }),
            _ @ InputEventJoypadMotion => Some(Self::Axis { pad, axis: number_of(event, "axis") }),
            action @ InputEventAction => {
                let name = action.get_action();
                if name.is_empty() { None } else { Some(Self::Action(name)) }
            },
            _ => None,
        }
    }

    pub fn is_on_pad(&self) -> bool {
        matches!(self, Self::PadButton { .. } | Self::Axis { .. })
    }

    pub fn is_wheel(&self) -> bool {
        let wheel = MouseButton::WHEEL_UP.ord()..=MouseButton::WHEEL_RIGHT.ord();
        matches!(self, Self::MouseButton(button) if wheel.contains(button))
    }
}

impl PressEdge {
    /// Judged by the event alone, so each move of a stick past half way counts as a press.
    pub fn of(event: &Gd<InputEvent>) -> Self {
        if !event.is_pressed() {
            Self::Release
        } else if event.is_echo() {
            Self::Hold
        } else {
            Self::Press
        }
    }
}

/// An enum property as a number. gdext's typed getters panic on a key or a button that they have no name for.
pub fn number_of(event: &Gd<InputEvent>, property: &str) -> i32 {
    event.get(property).try_to().unwrap_or_default()
}

/// `None` for an event that has no place on the screen.
pub fn position_of(event: &Gd<InputEvent>) -> Option<Vector2> {
    match_class! { event.clone(),
        mouse @ InputEventMouse => Some(mouse.get_position()),
        touch @ InputEventScreenTouch => Some(touch.get_position()),
        drag @ InputEventScreenDrag => Some(drag.get_position()),
        gesture @ InputEventGesture => Some(gesture.get_position()),
        _ => None,
    }
}

/// A copy of the event that lets go of its source.
pub fn released(event: &Gd<InputEvent>) -> Gd<InputEvent> {
    let mut release = event.duplicate_resource();
    match release.clone().try_cast::<InputEventJoypadMotion>() {
        Ok(mut motion) => motion.set_axis_value(0.0),
        Err(_) => release.set("pressed", &false.to_variant()),
    }
    if let Ok(mut button) = release.clone().try_cast::<InputEventMouseButton>() {
        button.set_button_mask(Default::default());
        button.set_double_click(false);
    }
    release
}
