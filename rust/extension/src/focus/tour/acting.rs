//! Keeps the pointer from what is dimmed, in a step that lets the player act.

use std::cell::RefCell;

use godot::classes::control::FocusMode;
use godot::classes::{Control, InputEvent, InputEventScreenDrag, Viewport};
use godot::prelude::*;

use super::rules::Rules;
use crate::focus::input::{InputSource, is_mouse_down, outermost, push_past};

/// Where a press came down. Its drags and its release go the same way.
#[derive(Clone, Copy, PartialEq)]
enum Landing {
    Card,
    Dark,
}

#[derive(Default)]
pub struct Pointers(RefCell<Vec<(InputSource, Landing)>>);

impl Pointers {
    /// Sends an event that has a place past those who must not get it. Returns whether it did. Runs users' code.
    pub fn take(
        &self,
        event: &Gd<InputEvent>,
        position: Vector2,
        viewport: &Gd<Viewport>,
        rules: Option<&Rules>,
        is_on_card: bool,
    ) -> bool {
        let source = InputSource::of(event);
        let is_press = event.is_pressed() || event.is_class("InputEventGesture");
        if is_press && !is_on_card && rules.is_some_and(|rules| is_on_dimmed_control(position, viewport, rules)) {
            return true;
        }
        let landing = if !is_press {
            self.landing_of(event, source.as_ref())
        } else if is_on_card {
            Some(Landing::Card)
        } else if rules.is_some_and(|rules| rules.shields(position, viewport)) {
            Some(Landing::Dark)
        } else {
            None
        };
        if let Some(source) = source {
            let mut held = self.0.borrow_mut();
            held.retain(|(other, _)| *other != source);
            if let Some(landing) = landing
                && is_press
            {
                held.push((source, landing));
            }
        }
        let Some(landing) = landing else { return false };
        // In the dark, only what is drawn above the shade may listen. Among the Controls, the shade's shield sees to that.
        let keeps_listening =
            |node: &Gd<Node>| landing == Landing::Dark && rules.is_some_and(|rules| rules.is_above_shade(node));
        push_past(event, std::slice::from_ref(viewport), keeps_listening, true);
        true
    }

    /// Whether a mouse button or a finger is down on the card.
    pub fn is_on_card(&self) -> bool {
        self.0.borrow().iter().any(|(_, landing)| *landing == Landing::Card)
    }

    fn landing_of(&self, event: &Gd<InputEvent>, source: Option<&InputSource>) -> Option<Landing> {
        let dragged =
            event.clone().try_cast::<InputEventScreenDrag>().ok().map(|drag| InputSource::Finger(drag.get_index()));
        let source = source.or(dragged.as_ref())?;
        self.0.borrow().iter().find(|(other, _)| other == source).map(|(_, landing)| *landing)
    }
}

/// The engine looks for the hovered Control only when the mouse moves. This has it look again if the shade has come over
/// the one that the mouse rests on.
pub fn end_dimmed_hover(rules: &Rules) {
    let Some(viewport) = rules.viewport() else { return };
    let Some(hovered) = viewport.gui_get_hovered_control() else { return };
    let is_dimmed = rules.shields(viewport.get_mouse_position(), &viewport) && !rules.is_lit(&hovered);
    if is_dimmed && !hovered.is_class("LimelightShield") && !is_mouse_down() {
        outermost(viewport).call_deferred("update_mouse_cursor_state", &[]);
    }
}

/// In a step that waits for an action, the pointer is the game's. Only dimmed buttons and the like don't work.
fn is_on_dimmed_control(position: Vector2, viewport: &Gd<Viewport>, rules: &Rules) -> bool {
    if rules.actions.is_empty() || !rules.is_dark(position, viewport) {
        return false;
    }
    viewport.gui_get_hovered_control().is_some_and(|mut control: Gd<Control>| {
        let area = control.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, control.get_size());
        let is_usable =
            control.is_class("BaseButton") || control.call("get_focus_mode", &[]) == FocusMode::ALL.to_variant();
        is_usable && area.contains_point(position) && !rules.is_lit(&control)
    })
}
