//! What the gate and its helper nodes share. The helpers read it as each event arrives.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Input, SubViewportContainer, Viewport, Window};
use godot::prelude::*;

use super::opening::Opening;

#[derive(Default)]
pub struct Rule {
    /// Nothing passes.
    pub is_shut: Cell<bool>,
    /// Only what is lit gets presses and focus.
    pub opening: RefCell<Option<Rc<Opening>>>,
    /// Of the mouse or the first finger, in the viewport's 2D units.
    pub pointer: Cell<Option<Vector2>>,
    pub saw_mouse_down: Cell<bool>,
    pub presses_outside: RefCell<Vec<Vector2>>,
}

impl Rule {
    pub fn opening(&self) -> Option<Rc<Opening>> {
        self.opening.borrow().clone()
    }

    /// The tap may be newer than the press, and `Input` knows nothing of pushed events.
    pub fn is_mouse_down(&self) -> bool {
        self.saw_mouse_down.get() || Input::singleton().get_mouse_button_mask().ord() != 0
    }

    pub fn stops_pointer_at(&self, point: Vector2) -> bool {
        self.is_shut.get() || self.opening().is_some_and(|opening| !opening.contains(point))
    }
}

/// False inside a hidden SubViewportContainer or Window, at any depth.
pub fn is_shown(viewport: Gd<Viewport>) -> bool {
    let outer = |viewport: &Gd<Viewport>| viewport.get_parent()?.get_viewport();
    std::iter::successors(Some(viewport), outer).all(|viewport| match viewport.try_cast::<Window>() {
        Ok(window) => window.is_visible(),
        Err(viewport) => {
            let container = viewport.get_parent().and_then(|parent| parent.try_cast::<SubViewportContainer>().ok());
            container.is_none_or(|container| container.is_visible_in_tree())
        }
    })
}
