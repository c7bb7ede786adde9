//! Shows a captured or hidden mouse while a card needs it, and then puts back the mode that the game last set.

use godot::classes::input::MouseMode;
use godot::classes::{Input, Os};
use godot::prelude::*;

use crate::runtime::scene_tree;

#[derive(Default)]
pub struct MouseLoan(Option<Loan>);

struct Loan {
    games_mode: MouseMode,
    given_mode: MouseMode,
    scene: Option<InstanceId>,
}

impl MouseLoan {
    /// Call on each frame on which the card needs the mouse. The game may have hidden it again.
    pub fn show(&mut self) {
        let mut input = Input::singleton();
        let games_mode = input.get_mouse_mode();
        if matches!(games_mode, MouseMode::VISIBLE | MouseMode::CONFINED) {
            self.0.take_if(|loan| loan.given_mode != games_mode);
            return;
        }
        // A mouse that the window held stays in it. It then shows, too, if the game frees the mouse itself.
        let confines = games_mode != MouseMode::HIDDEN && Os::singleton().has_feature("pc");
        let given_mode = if confines { MouseMode::CONFINED } else { MouseMode::VISIBLE };
        input.set_mouse_mode(given_mode);
        self.0 = Some(Loan { games_mode, given_mode, scene: current_scene() });
    }

    pub fn give_back(&mut self) {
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
