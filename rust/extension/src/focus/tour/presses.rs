//! Makes sure that a press and a release on a card's button press it.
//!
//! The engine's own handling comes first. It misses a second finger, a click beside a dialog, and one during which the
//! game takes the focus. In those cases the button is pressed from here.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{BaseButton, InputEvent, InputEventScreenDrag};
use godot::global::MouseButton;
use godot::prelude::*;

use super::card::Card;
use crate::focus::input::{InputSource, PressEdge};
use crate::runtime::{ChangeWatch, WeakNode, run_deferred};

/// The share of the text's height that one notch of the wheel scrolls.
const WHEEL_PAGES: f64 = 0.125;

struct Press {
    source: InputSource,
    button: WeakNode,
    /// Raised if the engine presses the button itself.
    pressed: ChangeWatch,
    /// For a finger on the text, the height at which it came down, and where the text was scrolled to.
    swipe: Option<(f32, f64)>,
}

#[derive(Default)]
pub struct Presses {
    held: RefCell<Vec<Press>>,
    /// Counts the steps, so that a press from one does nothing in the next.
    step: Rc<Cell<u64>>,
}

impl Presses {
    pub fn end_step(&self) {
        self.held.take();
        self.step.set(self.step.get() + 1);
    }

    /// Whether the mouse or a finger is down on the card.
    pub fn has_pointer(&self) -> bool {
        self.held
            .borrow()
            .iter()
            .any(|press| matches!(press.source, InputSource::MouseButton(_) | InputSource::Finger(_)))
    }

    pub fn begin(&self, source: InputSource, button: Option<Gd<BaseButton>>, swipe: Option<(f32, f64)>) {
        let pressed = ChangeWatch::default();
        if let Some(button) = &button {
            pressed.listen(button.clone().upcast(), "pressed");
        }
        let mut held = self.held.borrow_mut();
        held.retain(|press| press.source != source);
        held.push(Press { source, button: WeakNode::new(button.as_ref()), pressed, swipe });
    }

    /// `is_on` says whether the release is on the button that was pressed. Returns whether there was a press.
    pub fn end(&self, source: &InputSource, is_on: impl Fn(&Gd<BaseButton>) -> bool) -> bool {
        let Some(press) = self.held.borrow_mut().extract_if(.., |press| press.source == *source).next() else {
            return false;
        };
        if press.button.get().is_some_and(|button| is_on(&button)) {
            let (step, then) = (self.step.clone(), self.step.get());
            // Later, since the engine has yet to get the release.
            run_deferred(move || {
                if step.get() == then && !press.pressed.is_raised() {
                    press_button(press.button);
                }
            });
        }
        true
    }

    /// Deals with an event of the mouse or a finger at `position`. Runs users' code.
    pub fn watch(&self, event: &Gd<InputEvent>, edge: PressEdge, position: Vector2, card: &Card, reach: PointerReach) {
        let Some(source) = InputSource::of(event) else { return self.swipe(event, card) };
        let is_finger = matches!(source, InputSource::Finger(_));
        let is_click = is_finger || source == InputSource::MouseButton(MouseButton::LEFT.ord());
        if edge == PressEdge::Release {
            self.end(&source, |button| !event.is_canceled() && card.button_at(position).as_ref() == Some(button));
        } else if reach.is_on_card && is_click {
            let (button, scroll) = (card.button_at(position), card.scroll_bar());
            let is_swipe = is_finger && button.is_none();
            let scroll = scroll.filter(|bar| is_swipe && !bar.get_global_rect().contains_point(position));
            self.begin(source, button, scroll.map(|bar| (position.y, bar.get_value())));
        } else if reach.is_on_card && !reach.has_gui && source.is_wheel() {
            let is_up = source == InputSource::MouseButton(MouseButton::WHEEL_UP.ord());
            card.scroll_pages(if is_up { -WHEEL_PAGES } else { WHEEL_PAGES });
        }
    }

    fn swipe(&self, event: &Gd<InputEvent>, card: &Card) {
        let Ok(drag) = event.clone().try_cast::<InputEventScreenDrag>() else { return };
        let finger = InputSource::Finger(drag.get_index());
        let swipe = self.held.borrow().iter().find(|press| press.source == finger).and_then(|press| press.swipe);
        if let (Some((start, scrolled)), Some(mut bar)) = (swipe, card.scroll_bar()) {
            bar.set_value(scrolled + f64::from(start - drag.get_position().y));
        }
    }
}

#[derive(Clone, Copy)]
pub struct PointerReach {
    /// False where a dialog lies over the card.
    pub is_on_card: bool,
    /// Whether the engine gives the card's Controls the event.
    pub has_gui: bool,
}

/// Runs users' code.
fn press_button(button: WeakNode) {
    let usable = || button.get::<BaseButton>().filter(|button| button.is_visible_in_tree() && !button.is_disabled());
    if let Some(mut button) = usable().filter(|button| button.is_toggle_mode()) {
        let is_pressed = button.is_pressed();
        button.set_pressed(!is_pressed);
    }
    if let Some(mut button) = usable() {
        button.emit_signal("pressed", &[]);
    }
}
