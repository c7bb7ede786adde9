//! Which of the card's Controls the keyboard and the gamepad are on. The card keeps this itself, since a game may take
//! the engine's focus.

use godot::classes::control::FocusMode;
use godot::classes::{BaseButton, Control};
use godot::prelude::*;

use super::nodes::Card;
use crate::focus::input::{Move, can_take_focus, nearest_towards};
use crate::runtime::WeakNode;

impl Card {
    /// The selected Control. It follows a click, and starts on Next if there is one. It never starts on Skip if there is
    /// another, since one stray press would then end the tour.
    pub fn selected(&self) -> Option<Gd<Control>> {
        let choices = self.choices();
        let known = self.selected.get().get::<Control>().filter(|known| choices.contains(known));
        let clicked = choices.iter().find(|choice| known.is_some() && choice.has_focus()).cloned();
        let first = || {
            let named = ["Next", "Back"].into_iter().filter_map(|name| self.part::<Control>(name));
            named.chain(choices.iter().cloned()).find(|control| choices.contains(control))
        };
        let selected = clicked.or(known).or_else(first);
        self.selected.set(WeakNode::new(selected.as_ref()));
        selected
    }

    pub fn forget_selection(&self) {
        self.selected.take();
    }

    /// Runs users' code.
    pub fn move_selection(&self, asked: Move) {
        let Some(from) = self.selected() else { return };
        let mut choices = self.choices();
        if !asked.is_forwards {
            choices.reverse();
        }
        let next = match asked.side {
            Some(side) => nearest_towards(&from, side, choices),
            None => choices.iter().skip_while(|choice| **choice != from).nth(1).or(choices.first()).cloned(),
        };
        if let Some(mut next) = next {
            self.selected.set(WeakNode::new(Some(&next)));
            next.grab_focus();
        }
    }

    /// Whether it has a button to press or a text to scroll.
    pub fn has_use_for_keys(&self) -> bool {
        !self.shown::<BaseButton>("BaseButton").is_empty() || self.scroll_bar().is_some()
    }

    /// While the keys are the game's, a button with the focus would take Space and the arrows. Runs users' code.
    pub fn let_buttons_take_focus(&self, may_take_it: bool) {
        if may_take_it {
            for id in self.unfocusable.take() {
                if let Ok(mut button) = Gd::<Control>::try_from_instance_id(id) {
                    button.set_focus_mode(FocusMode::ALL);
                }
            }
            return;
        }
        for mut button in self.shown::<Control>("BaseButton") {
            if button.is_instance_valid() && can_take_focus(&button) {
                self.unfocusable.borrow_mut().push(button.instance_id());
                button.set_focus_mode(FocusMode::NONE);
            }
        }
    }

    /// Draws the selected Control's focus ring, if the engine doesn't.
    pub fn show_selection(&self, has_keys: bool) {
        if !self.is_whole() {
            return;
        }
        let mut ring = self.ring.clone();
        let selected = if has_keys { self.selected().filter(|selected| !selected.has_focus()) } else { None };
        ring.set_visible(selected.is_some());
        let Some(selected) = selected else { return };
        ring.set_position(selected.get_global_position());
        ring.set_size(selected.get_size());
        if let Some(style) = selected.get_theme_stylebox("focus")
            && ring.get_theme_stylebox("panel").as_ref() != Some(&style)
        {
            ring.add_theme_stylebox_override("panel", &style);
        }
    }

    fn choices(&self) -> Vec<Gd<Control>> {
        let is_disabled =
            |control: &Gd<Control>| control.clone().try_cast::<BaseButton>().is_ok_and(|it| it.is_disabled());
        let mut choices = self.shown::<Control>("Control");
        choices.retain(|control| can_take_focus(control) && !is_disabled(control));
        choices
    }
}
