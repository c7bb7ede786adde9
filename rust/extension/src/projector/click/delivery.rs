//! Hands events to the viewport of a picture, and keeps track of what it believes is held and hovered.
//!
//! Each delivery runs users' code, which may call back. So no cell stays borrowed across one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use godot::classes::{
    InputEvent, InputEventGesture, InputEventMouse, InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag,
    InputEventScreenTouch, SubViewport,
};
use godot::global::MouseButton;
use godot::prelude::*;

use crate::runtime::{WeakNode, is_in_tree};

/// A pixel at which no Control lies.
const NOWHERE: Vector2 = Vector2::splat(-1e5);

/// Where a pointer is in the picture.
#[derive(Clone, Copy)]
pub struct Spot {
    pub uv: Vector2,
    /// False beside the picture and in its shadows, where only a drag goes on.
    pub is_shown: bool,
}

/// What can be held down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grip {
    Button(i32),
    Finger(i32),
}

#[derive(Clone, Copy)]
pub enum PointerEvent {
    Down(Grip),
    Up(Grip),
    /// It names the finger, unless it is the mouse that moves.
    Move(Option<i32>),
    Gesture,
}

impl PointerEvent {
    /// `None` for an event that has no place.
    pub fn of(event: &Gd<InputEvent>) -> Option<Self> {
        let change = |grip| if event.is_pressed() { Self::Down(grip) } else { Self::Up(grip) };
        if let Ok(button) = event.clone().try_cast::<InputEventMouseButton>() {
            Some(change(Grip::Button(button.get_button_index().ord())))
        } else if let Ok(touch) = event.clone().try_cast::<InputEventScreenTouch>() {
            Some(change(Grip::Finger(touch.get_index())))
        } else if let Ok(drag) = event.clone().try_cast::<InputEventScreenDrag>() {
            Some(Self::Move(Some(drag.get_index())))
        } else if event.clone().try_cast::<InputEventMouseMotion>().is_ok() {
            Some(Self::Move(None))
        } else {
            event.clone().try_cast::<InputEventGesture>().is_ok().then_some(Self::Gesture)
        }
    }

    pub fn finger(self) -> Option<i32> {
        match self {
            Self::Down(Grip::Finger(finger)) | Self::Up(Grip::Finger(finger)) => Some(finger),
            Self::Move(finger) => finger,
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Delivery {
    viewport: Cell<WeakNode>,
    /// The pixel of the mouse, whose key is `None`, and of each finger that is down.
    pixels: RefCell<BTreeMap<Option<i32>, Vector2>>,
    /// What is down, and whether the picture took its press.
    grips: RefCell<BTreeMap<Grip, bool>>,
    has_delivered: Cell<bool>,
}

impl Delivery {
    /// Ends all that goes on in the last viewport, if this is another.
    pub fn address(&self, viewport: Option<&Gd<SubViewport>>) {
        let viewport = WeakNode::new(viewport);
        if viewport != self.viewport.get() {
            self.cancel();
            self.viewport.set(viewport);
        }
    }

    pub fn viewport(&self) -> Option<Gd<SubViewport>> {
        self.viewport.get().get().filter(is_in_tree)
    }

    /// Whether an event has been delivered since this was last asked.
    pub fn take_delivered(&self) -> bool {
        self.has_delivered.take()
    }

    pub fn is_idle(&self) -> bool {
        self.pixels.borrow().is_empty()
    }

    /// Whether the event goes on with, or ends, a press that the picture was given.
    pub fn is_held(&self, kind: PointerEvent) -> bool {
        let grips = self.grips.borrow();
        match kind {
            PointerEvent::Up(grip) => grips.contains_key(&grip),
            PointerEvent::Move(Some(finger)) => grips.contains_key(&Grip::Finger(finger)),
            PointerEvent::Move(None) => grips.keys().any(|grip| matches!(grip, Grip::Button(_))),
            PointerEvent::Down(_) | PointerEvent::Gesture => false,
        }
    }

    /// Returns whether the picture took the event. A release counts as taken if its press was, and a move if it drags.
    pub fn send(&self, event: &Gd<InputEvent>, kind: PointerEvent, spot: Option<Spot>) -> bool {
        let Some(viewport) = self.viewport() else { return false };
        let is_held = self.is_held(kind);
        let last = self.pixels.borrow().get(&kind.finger()).copied();
        let pixel = spot.filter(|spot| spot.is_shown || is_held).map(|spot| spot.uv * viewport.get_size().to_vector2());
        let Some(pixel) = pixel.or(last.filter(|_| is_held)) else {
            if kind.finger().is_none() && !self.is_held(PointerEvent::Move(None)) {
                self.leave();
            }
            return false;
        };
        match kind {
            PointerEvent::Down(grip) => self.press(event, grip, pixel),
            PointerEvent::Up(grip) => self.release(event, grip, pixel),
            PointerEvent::Move(Some(_)) if !is_held => false,
            PointerEvent::Move(finger) => {
                self.move_to(event, finger, pixel);
                let is_own = |grip: Grip| PointerEvent::Down(grip).finger() == finger;
                self.grips.borrow().iter().any(|(&grip, &was_taken)| was_taken && is_own(grip))
            }
            PointerEvent::Gesture => self.push(&placed(event, pixel)),
        }
    }

    /// Follows a picture that moves under a mouse that doesn't.
    pub fn follow(&self, spot: Option<Spot>) {
        let Some(viewport) = self.viewport() else { return };
        let last = self.pixels.borrow().get(&None).copied();
        let is_still = spot.zip(last).is_some_and(|(spot, last)| {
            spot.is_shown && (spot.uv * viewport.get_size().to_vector2()).distance_to(last) < 0.25
        });
        if !is_still {
            self.send(&InputEventMouseMotion::new_gd().upcast(), PointerEvent::Move(None), spot);
        }
    }

    /// Lets go of all that is held without pressing any button, and takes the mouse out of the picture.
    pub fn cancel(&self) {
        let pixels = self.pixels.borrow().clone();
        let hovered = self.viewport().and_then(|viewport| viewport.gui_get_hovered_control());
        // A button that is let go from afar is not pressed, but a slider would follow the mouse there.
        let is_on_button = hovered.is_some_and(|control| control.is_class("BaseButton"));
        if is_on_button && self.is_held(PointerEvent::Move(None)) {
            self.move_to(&InputEventMouseMotion::new_gd().upcast(), None, NOWHERE);
        }
        for grip in self.grips.take().into_keys() {
            let pixel = pixels.get(&PointerEvent::Up(grip).finger()).copied().filter(|_| !is_on_button);
            self.push(&self.with_buttons(placed(&cancelling(grip), pixel.unwrap_or(NOWHERE))));
        }
        self.leave();
        self.pixels.take();
    }

    /// Returns whether the picture took the event.
    pub fn push(&self, event: &Gd<InputEvent>) -> bool {
        let Some(mut viewport) = self.viewport() else { return false };
        self.has_delivered.set(true);
        viewport.push_input(event);
        is_in_tree(&viewport) && !viewport.is_input_disabled() && viewport.is_input_handled()
    }

    fn press(&self, event: &Gd<InputEvent>, grip: Grip, pixel: Vector2) -> bool {
        let finger = PointerEvent::Down(grip).finger();
        let last = self.pixels.borrow().get(&finger).copied();
        if finger.is_some() {
            self.pixels.borrow_mut().insert(finger, pixel);
        } else if last != Some(pixel) {
            self.move_to(&InputEventMouseMotion::new_gd().upcast(), None, pixel);
        }
        self.grips.borrow_mut().insert(grip, false);
        let was_taken = self.push(&self.with_buttons(placed(event, pixel)));
        self.grips.borrow_mut().entry(grip).and_modify(|taken| *taken = was_taken);
        // A script that turns the wheel seldom lets go of it, and the viewport would wait for that.
        if is_wheel(grip) && self.grips.borrow_mut().remove(&grip).is_some() {
            let mut release = placed(event, pixel);
            release.set("pressed", &false.to_variant());
            self.push(&self.with_buttons(release));
        }
        was_taken
    }

    fn release(&self, event: &Gd<InputEvent>, grip: Grip, pixel: Vector2) -> bool {
        let last = self.pixels.borrow().get(&None).copied();
        if let Grip::Finger(finger) = grip {
            self.pixels.borrow_mut().remove(&Some(finger));
        } else if last != Some(pixel) {
            self.move_to(&InputEventMouseMotion::new_gd().upcast(), None, pixel);
        }
        let Some(was_taken) = self.grips.borrow_mut().remove(&grip) else { return false };
        self.push(&self.with_buttons(placed(event, pixel)));
        was_taken
    }

    fn move_to(&self, event: &Gd<InputEvent>, finger: Option<i32>, pixel: Vector2) {
        let last = self.pixels.borrow_mut().insert(finger, pixel);
        if last.is_none()
            && finger.is_none()
            && let Some(mut viewport) = self.viewport()
        {
            viewport.notify(godot::classes::notify::NodeNotification::VP_MOUSE_ENTER);
        }
        let mut event = placed(event, pixel);
        let way = pixel - last.unwrap_or(pixel);
        // The velocity keeps its ratio to the way that was moved.
        let rate = event.get("velocity").to::<Vector2>().length() / event.get("relative").to::<Vector2>().length();
        event.set("relative", &way.to_variant());
        event.set("velocity", &(way * if rate.is_finite() { rate } else { 0.0 }).to_variant());
        self.push(&self.with_buttons(event));
    }

    fn leave(&self) {
        if self.pixels.borrow().contains_key(&None) {
            self.move_to(&InputEventMouseMotion::new_gd().upcast(), None, NOWHERE);
            self.pixels.borrow_mut().remove(&None);
        }
    }

    /// Tells a mouse's event which buttons the picture believes are down.
    fn with_buttons(&self, mut event: Gd<InputEvent>) -> Gd<InputEvent> {
        let bit = |grip: &Grip| match *grip {
            Grip::Button(button @ 1..=31) => 1_i64 << (button - 1),
            _ => 0,
        };
        if event.clone().try_cast::<InputEventMouse>().is_ok() {
            let mask: i64 = self.grips.borrow().keys().map(bit).sum();
            event.set("button_mask", &mask.to_variant());
        }
        event
    }
}

fn is_wheel(grip: Grip) -> bool {
    matches!(grip, Grip::Button(button) if (MouseButton::WHEEL_UP.ord()..=MouseButton::WHEEL_RIGHT.ord()).contains(&button))
}

/// A copy of a pointer's event, at this pixel.
fn placed(event: &Gd<InputEvent>, pixel: Vector2) -> Gd<InputEvent> {
    let mut copy = event.xformed_by(Transform2D::IDENTITY).unwrap_or_else(|| event.clone());
    copy.set("position", &pixel.to_variant());
    if let Ok(mut mouse) = copy.clone().try_cast::<InputEventMouse>() {
        mouse.set_global_position(pixel);
    }
    copy
}

fn cancelling(grip: Grip) -> Gd<InputEvent> {
    match grip {
        Grip::Button(button) => {
            let mut event = InputEventMouseButton::new_gd();
            event.set("button_index", &button.to_variant());
            event.set_canceled(true);
            event.upcast()
        }
        Grip::Finger(finger) => {
            let mut event = InputEventScreenTouch::new_gd();
            event.set_index(finger);
            event.set_canceled(true);
            event.upcast()
        }
    }
}
