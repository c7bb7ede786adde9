//! Decides which events a modal spotlight lets through.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::control::MouseFilter;
use godot::classes::{Control, InputEvent, InputEventMouse, InputEventScreenDrag, Viewport};
use godot::prelude::*;

use super::focus_trap::FocusTrap;
use super::opening::{Hit, Opening};
use crate::focus::input::{Filter, InputSource, position_of};
use crate::runtime::UserCalls;

#[derive(Default)]
pub struct Modal {
    opening: RefCell<Option<Rc<Opening>>>,
    trap: RefCell<Option<Rc<FocusTrap>>>,
    /// The position of the mouse or the first finger, before the viewport's stretch, which a resize changes.
    pointer: Cell<Option<Vector2>>,
    presses_outside: RefCell<Vec<Vector2>>,
    /// The fingers that came down in the dark. Their drags stop too.
    stopped_fingers: RefCell<Vec<i32>>,
    /// Dimmed Controls that ignore the mouse for the moment, with their own filters.
    set_aside: RefCell<Vec<(InstanceId, MouseFilter)>>,
}

impl Filter for Modal {
    fn note(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) {
        let is_first_pointer = event.is_class("InputEventMouse") || finger_of(event) == Some(0);
        if let Some(position) = position_of(event).filter(|position| is_first_pointer && position.is_finite()) {
            self.pointer.set(Some(viewport.get_final_transform() * position));
        }
    }

    fn takes(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) -> bool {
        let Some(opening) = self.opening() else { return false };
        // Releases pass, so that nothing stays held down.
        if InputSource::of(event).is_some() && !event.is_pressed() {
            return false;
        }
        if self.send_past_dimmed_control(event, &opening, viewport.clone()) {
            return true;
        }
        match position_of(event) {
            Some(position) => self.stops_pointer(event, position, opening.hit(position, viewport)),
            None => {
                let trap = self.trap.borrow().clone();
                trap.is_some_and(|trap| trap.steer(viewport, &opening, event))
            }
        }
    }

    fn shields(&self, point: Vector2, viewport: &Gd<Viewport>) -> bool {
        self.opening().is_some_and(|opening| matches!(opening.hit(point, viewport), Hit::Dark | Hit::Nothing))
    }
}

impl Modal {
    pub fn pointer(&self) -> Option<Vector2> {
        self.pointer.get()
    }

    pub fn take_presses_outside(&self) -> Vec<Vector2> {
        self.presses_outside.take()
    }

    pub fn set_opening(&self, opening: Option<Opening>) {
        if opening.is_none() {
            self.put_back();
        }
        self.opening.replace(opening.map(Rc::new));
    }

    /// Call once a frame.
    pub fn keep_focus(&self, viewport: &Gd<Viewport>, calls: &mut UserCalls) {
        let mut trap = self.trap.borrow_mut();
        if let Some(opening) = self.opening() {
            let trap = trap.get_or_insert_with(|| Rc::new(FocusTrap::new(viewport))).clone();
            trap.search(viewport, &opening);
            calls.on(viewport, move |viewport| trap.recall(&viewport, &opening));
        } else if let Some(trap) = trap.take() {
            calls.on(viewport, move |viewport| trap.give_back(&viewport));
        }
    }

    fn opening(&self) -> Option<Rc<Opening>> {
        self.opening.borrow().clone()
    }

    fn stops_pointer(&self, event: &Gd<InputEvent>, position: Vector2, hit: Hit) -> bool {
        let is_out_of_reach = matches!(hit, Hit::Dark | Hit::Nothing);
        let mut stopped_fingers = self.stopped_fingers.borrow_mut();
        let Some(source) = InputSource::of(event) else {
            return match finger_of(event) {
                Some(finger) => stopped_fingers.contains(&finger),
                None => is_out_of_reach && event.is_class("InputEventGesture"),
            };
        };
        // The engine copies a touch as a click, and may copy a click as a touch.
        if hit == Hit::Dark && !source.is_wheel() && event.get_device() != InputEvent::DEVICE_ID_EMULATION {
            self.presses_outside.borrow_mut().push(position);
        }
        if let InputSource::Finger(finger) = source {
            stopped_fingers.retain(|&other| other != finger);
            if is_out_of_reach {
                stopped_fingers.push(finger);
            }
        }
        is_out_of_reach
    }

    /// A callout is drawn over everything, but the engine still picks by the scene's order. If it has picked a dimmed
    /// Control on a panel, that ignores the mouse until it has left the panel, and the event is sent again.
    /// Returns whether it was. Runs users' code.
    fn send_past_dimmed_control(&self, event: &Gd<InputEvent>, opening: &Opening, mut viewport: Gd<Viewport>) -> bool {
        let Ok(mouse) = event.clone().try_cast::<InputEventMouse>() else { return false };
        if opening.hit(mouse.get_position(), &viewport) != Hit::Panel {
            self.put_back();
            return false;
        }
        let Some(mut control) = viewport.gui_get_hovered_control() else { return false };
        if opening.owns(&control) || control.get_mouse_filter() == MouseFilter::IGNORE {
            return false;
        }
        self.set_aside.borrow_mut().push((control.instance_id(), control.get_mouse_filter()));
        control.set_mouse_filter(MouseFilter::IGNORE);
        if viewport.is_instance_valid() && viewport.is_inside_tree() {
            viewport.push_input_ex(event).in_local_coords(true).done();
        }
        true
    }

    fn put_back(&self) {
        for (id, filter) in self.set_aside.take() {
            if let Ok(mut control) = Gd::<Control>::try_from_instance_id(id)
                && control.get_mouse_filter() == MouseFilter::IGNORE
            {
                control.call_deferred("set_mouse_filter", vslice![filter]);
            }
        }
    }
}

/// The finger of a touch or a drag.
fn finger_of(event: &Gd<InputEvent>) -> Option<i32> {
    match InputSource::of(event) {
        Some(InputSource::Finger(finger)) => Some(finger),
        _ => event.clone().try_cast::<InputEventScreenDrag>().ok().map(|drag| drag.get_index()),
    }
}
