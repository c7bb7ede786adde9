//! The controller's claim on input: it watches the pointer, and keeps a modal spotlight's dark out of reach.

use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;

use super::modal::Modal;
use super::opening::Opening;
use crate::focus::input::{Claim, InputRequest};
use crate::runtime::{UserCalls, WeakNode, in_editor};

#[derive(Default)]
pub struct ControllerInput {
    claim: Claim,
    modal: Rc<Modal>,
    viewport: WeakNode,
}

impl ControllerInput {
    pub fn needs_tick(&self, is_wanted: bool) -> bool {
        is_wanted || self.claim.is_made()
    }

    /// Call once a frame, with the viewport if its input is to be watched.
    pub fn update(&mut self, viewport: Option<Gd<Viewport>>, calls: &mut UserCalls) {
        if let Some(viewport) = viewport.clone().or(self.viewport.get()) {
            self.modal.keep_focus(&viewport, calls);
        }
        self.viewport = if in_editor() { WeakNode::default() } else { WeakNode::new(viewport.as_ref()) };
        let request = |viewport| InputRequest { viewport, shut: None, filter: Some(self.modal.clone()) };
        self.claim.set(self.viewport.0.map(request));
    }

    /// The position of the mouse or the first finger, in the viewport's 2D units, once one has moved.
    pub fn pointer(&self) -> Option<Vector2> {
        let to_window = self.viewport.get::<Viewport>()?.get_final_transform();
        if !to_window.determinant().is_normal() {
            return None;
        }
        Some(to_window.affine_inverse() * self.modal.pointer()?)
    }

    /// Lets presses and focus reach only this.
    pub fn set_opening(&self, opening: Option<Opening>) {
        self.modal.set_opening(opening);
    }

    /// Where the player has pressed in the dark since the last call.
    pub fn take_presses_outside(&self) -> Vec<Vector2> {
        self.modal.take_presses_outside()
    }
}

impl Drop for ControllerInput {
    fn drop(&mut self) {
        self.modal.set_opening(None);
    }
}
