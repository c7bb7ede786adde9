//! What the filter and its helper nodes share. The helpers read it as each event arrives.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::control::MouseFilter;
use godot::classes::{Control, Input, SubViewportContainer, Viewport, Window};
use godot::prelude::*;

use super::card_input::CardInput;
use super::opening::{Hit, Opening};

#[derive(Default)]
pub struct Rule {
    /// Nothing passes.
    pub is_shut: Cell<bool>,
    /// Only what is lit gets presses and focus.
    opening: RefCell<Option<Rc<Opening>>>,
    /// Of the mouse or the first finger, before the viewport's stretch, which a resize changes.
    pub pointer: Cell<Option<Vector2>>,
    pub saw_mouse_down: Cell<bool>,
    pub presses_outside: RefCell<Vec<Vector2>>,
    /// A tour's card, which is offered each event first.
    pub card: RefCell<Option<Rc<CardInput>>>,
    /// Controls that can take the focus and lie within a target's shape, without being under it.
    pub in_light: RefCell<Vec<InstanceId>>,
    /// Dimmed Controls that ignore the mouse for the moment, with their own filters.
    set_aside: RefCell<Vec<(InstanceId, MouseFilter)>>,
}

impl Rule {
    pub fn opening(&self) -> Option<Rc<Opening>> {
        self.opening.borrow().clone()
    }

    pub fn set_opening(&self, opening: Option<Opening>) {
        if opening.is_none() {
            self.put_back();
        }
        self.opening.replace(opening.map(Rc::new));
    }

    /// A callout is drawn over everything, but the engine still picks by the scene's order. So a Control that it
    /// picks in the callout's place ignores the mouse until that has left the callout. Runs users' code.
    pub fn set_aside(&self, mut control: Gd<Control>) {
        self.set_aside.borrow_mut().push((control.instance_id(), control.get_mouse_filter()));
        control.set_mouse_filter(MouseFilter::IGNORE);
    }

    pub fn put_back(&self) {
        for (id, filter) in self.set_aside.take() {
            let control = Gd::<Control>::try_from_instance_id(id).ok();
            if let Some(mut control) = control.filter(|control| control.get_mouse_filter() == MouseFilter::IGNORE) {
                control.call_deferred("set_mouse_filter", vslice![filter]);
            }
        }
    }

    /// The tap may be newer than the press, and `Input` knows nothing of pushed events.
    pub fn is_mouse_down(&self) -> bool {
        self.saw_mouse_down.get() || Input::singleton().get_mouse_button_mask().ord() != 0
    }

    pub fn stops_pointer_at(&self, point: Vector2, viewport: &Gd<Viewport>) -> bool {
        self.is_shut.get()
            || self.opening().is_some_and(|opening| matches!(opening.hit(point, viewport), Hit::Dark | Hit::Nothing))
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
