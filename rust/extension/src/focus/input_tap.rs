//! Sees a viewport's input before any other node does, which only its last child can.

use godot::classes::node::ProcessMode;
use godot::classes::{InputEvent, InputEventMouse, InputEventScreenDrag, InputEventScreenTouch};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct LimelightInputTap {
    /// Of the mouse or the first finger, in the viewport's 2D units.
    pub pointer: Option<Vector2>,
    pub blocks: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for LimelightInputTap {
    fn enter_tree(&mut self) {
        self.base_mut().set_process_mode(ProcessMode::ALWAYS);
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        self.pointer = pointer_position(&event).filter(|position| position.is_finite()).or(self.pointer);
        // Releases pass, so that nothing stays held down.
        let is_release = event.is_released() && event.is_action_type() || is_lifted_finger(&event);
        if let Some(mut viewport) = self.base().get_viewport().filter(|_| self.blocks && !is_release) {
            viewport.set_input_as_handled();
        }
    }
}

fn is_lifted_finger(event: &Gd<InputEvent>) -> bool {
    event.is_class("InputEventScreenTouch") && event.is_released()
}

fn pointer_position(event: &Gd<InputEvent>) -> Option<Vector2> {
    match_class! { event.clone(),
        mouse @ InputEventMouse => Some(mouse.get_position()),
        touch @ InputEventScreenTouch => (touch.get_index() == 0).then(|| touch.get_position()),
        drag @ InputEventScreenDrag => (drag.get_index() == 0).then(|| drag.get_position()),
        _ => None,
    }
}
