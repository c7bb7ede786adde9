//! Sees a viewport's input before any other node does, which only its last child can.

use std::rc::Rc;

use godot::classes::control::MouseFilter;
use godot::classes::node::ProcessMode;
use godot::classes::{
    Control, InputEvent, InputEventGesture, InputEventMouse, InputEventMouseButton, InputEventScreenDrag,
    InputEventScreenTouch, Viewport,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::focus_trap;
use super::opening::{Hit, Opening};
use super::rule::{Rule, is_shown};

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct LimelightInputTap {
    rule: Rc<Rule>,
    /// Those that came down in the dark. Their drags stop too.
    stopped_fingers: Vec<i32>,
}

#[godot_api]
impl INode for LimelightInputTap {
    #[func(gd_self)]
    fn input(mut this: Gd<Self>, event: Gd<InputEvent>) {
        let rule = this.bind().rule.clone();
        let Some(mut viewport) = this.get_viewport() else { return };
        let pointer = pointer_position(&event).filter(|position| position.is_finite());
        rule.pointer.set(pointer.map(|position| viewport.get_final_transform() * position).or(rule.pointer.get()));
        if let Ok(mouse) = event.clone().try_cast::<InputEventMouse>() {
            rule.saw_mouse_down.set(mouse.is_pressed() || mouse.get_button_mask().ord() != 0);
        }
        let card = rule.card.borrow().clone().filter(|_| is_shown(viewport.clone()));
        if card.is_some_and(|card| card.take(&event, &viewport, &rule)) {
            if viewport.is_instance_valid() && viewport.is_inside_tree() {
                viewport.set_input_as_handled();
            }
            return;
        }
        let opening = rule.opening();
        if is_release(&event) || (!rule.is_shut.get() && opening.is_none()) || !is_shown(viewport.clone()) {
            return;
        }
        let stops = match opening.filter(|_| !rule.is_shut.get()) {
            None => true,
            Some(opening) if send_past_dimmed_control(&event, &rule, &opening, &mut viewport) => true,
            Some(opening) => {
                let verdict = this.bind_mut().stops_pointer(&event, &opening, &viewport);
                verdict.unwrap_or_else(|| focus_trap::steer(&viewport, &rule, &opening, &event))
            }
        };
        if stops && viewport.is_instance_valid() && viewport.is_inside_tree() {
            viewport.set_input_as_handled();
        }
    }
}

impl LimelightInputTap {
    pub fn new(rule: Rc<Rule>) -> Gd<Self> {
        let mut tap = Gd::from_object(Self { rule, stopped_fingers: Vec::new() });
        tap.set_process_mode(ProcessMode::ALWAYS);
        tap
    }

    /// `None` for an event that has no place on the screen.
    fn stops_pointer(&mut self, event: &Gd<InputEvent>, opening: &Opening, viewport: &Gd<Viewport>) -> Option<bool> {
        let press = |position: Vector2, is_reported: bool| {
            let hit = opening.hit(position, viewport);
            // The engine copies a touch as a click, and may copy a click as a touch.
            if hit == Hit::Dark && is_reported && event.get_device() != InputEvent::DEVICE_ID_EMULATION {
                self.rule.presses_outside.borrow_mut().push(position);
            }
            matches!(hit, Hit::Dark | Hit::Nothing)
        };
        match_class! { event.clone(),
            button @ InputEventMouseButton => Some(press(button.get_position(), !is_wheel(&button))),
            _ @ InputEventMouse => Some(false),
            touch @ InputEventScreenTouch => {
                let stops = press(touch.get_position(), true);
                self.stopped_fingers.retain(|&finger| finger != touch.get_index());
                self.stopped_fingers.extend(stops.then(|| touch.get_index()));
                Some(stops)
            },
            drag @ InputEventScreenDrag => Some(self.stopped_fingers.contains(&drag.get_index())),
            gesture @ InputEventGesture => Some(press(gesture.get_position(), false)),
            _ => None,
        }
    }
}

/// If the engine has picked a dimmed Control for the mouse on a panel, sends the event again without that Control.
/// Returns whether it did. Runs users' code.
fn send_past_dimmed_control(
    event: &Gd<InputEvent>,
    rule: &Rule,
    opening: &Opening,
    viewport: &mut Gd<Viewport>,
) -> bool {
    let Ok(mouse) = event.clone().try_cast::<InputEventMouse>() else { return false };
    if opening.hit(mouse.get_position(), viewport) != Hit::Panel {
        rule.put_back();
        return false;
    }
    let is_in_the_way =
        |control: &Gd<Control>| !opening.owns(control) && control.get_mouse_filter() != MouseFilter::IGNORE;
    let Some(control) = viewport.gui_get_hovered_control().filter(is_in_the_way) else { return false };
    rule.set_aside(control);
    if viewport.is_instance_valid() && viewport.is_inside_tree() {
        viewport.push_input_ex(event).in_local_coords(true).done();
    }
    true
}

/// Releases pass, so that nothing stays held down.
pub fn is_release(event: &Gd<InputEvent>) -> bool {
    event.is_released() && (event.is_action_type() || event.is_class("InputEventScreenTouch"))
}

/// gdext's getter panics on a button that it has no name for.
fn is_wheel(button: &Gd<InputEventMouseButton>) -> bool {
    let wheel = MouseButton::WHEEL_UP.ord()..=MouseButton::WHEEL_RIGHT.ord();
    button.get("button_index").try_to().is_ok_and(|index: i32| wheel.contains(&index))
}

fn pointer_position(event: &Gd<InputEvent>) -> Option<Vector2> {
    match_class! { event.clone(),
        mouse @ InputEventMouse => Some(mouse.get_position()),
        touch @ InputEventScreenTouch => (touch.get_index() == 0).then(|| touch.get_position()),
        drag @ InputEventScreenDrag => (drag.get_index() == 0).then(|| drag.get_position()),
        _ => None,
    }
}
