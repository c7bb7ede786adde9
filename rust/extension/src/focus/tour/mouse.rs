//! Shows a captured or hidden mouse while a card needs it, and then puts back the mode that the game last set.
//!
//! A change of the mode may tell every node that the mouse has entered, so both methods run users' code.

use std::cell::Cell;

use godot::classes::input::MouseMode;
use godot::classes::{Input, Os};
use godot::prelude::*;

use crate::runtime::scene_tree;

#[derive(Default)]
pub struct MouseLoan(Cell<Option<Loan>>);

#[derive(Clone, Copy)]
struct Loan {
    games_mode: MouseMode,
    given_mode: MouseMode,
    scene: Option<InstanceId>,
}

impl MouseLoan {
    /// Call on each frame on which the card needs the mouse. The game may have hidden it again.
    pub fn show(&self) {
        let mut input = Input::singleton();
        let games_mode = input.get_mouse_mode();
        if matches!(games_mode, MouseMode::VISIBLE | MouseMode::CONFINED) {
            self.0.set(self.0.get().filter(|loan| loan.given_mode == games_mode));
            return;
        }
        // A mouse that the window held stays in it. It then shows, too, if the game frees the mouse itself.
        let confines = games_mode != MouseMode::HIDDEN && Os::singleton().has_feature("pc");
        let given_mode = if confines { MouseMode::CONFINED } else { MouseMode::VISIBLE };
        self.0.set(Some(Loan { games_mode, given_mode, scene: current_scene() }));
        input.set_mouse_mode(given_mode);
    }

    pub fn give_back(&self) {
        let Some(loan) = self.0.take() else { return };
        let mut input = Input::singleton();
        // That the game has shown a mouse that already showed can't be seen. One that has left the scene probably has.
        let may_have_shown_it = loan.given_mode == MouseMode::VISIBLE && loan.scene != current_scene();
        if input.get_mouse_mode() == loan.given_mode && !may_have_shown_it {
            input.set_mouse_mode(loan.games_mode);
        }
    }
}

pub fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
}

fn current_scene() -> Option<InstanceId> {
    Some(scene_tree()?.get_current_scene()?.instance_id())
}
