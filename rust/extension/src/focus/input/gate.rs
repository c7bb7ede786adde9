//! Keeps the helper nodes that the rule calls for, and no others.

use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;

use super::focus_trap::{self, FocusMove, FocusTrap};
use super::opening::Opening;
use super::rule::Rule;
use super::shield::{Shield, call_off_pending};
use super::tap::LimelightInputTap;
use super::veil::Veil;
use crate::node::Helper;

/// Exists while the controller has any business with input. Nothing here runs users' code.
pub struct InputGate {
    viewport: Gd<Viewport>,
    rule: Rc<Rule>,
    tap: Option<Helper<LimelightInputTap>>,
    shield: Option<Shield>,
    veil: Option<Veil>,
    trap: Option<FocusTrap>,
}

impl InputGate {
    /// Drop it before the node leaves this viewport.
    pub fn new(viewport: Gd<Viewport>) -> Self {
        Self { viewport, rule: Rc::default(), tap: None, shield: None, veil: None, trap: None }
    }

    /// Of the mouse or the first finger, in the viewport's 2D units, once one has moved.
    pub fn pointer(&self) -> Option<Vector2> {
        self.rule.pointer.get()
    }

    /// Stops all input but releases.
    pub fn set_shut(&mut self, is_shut: bool) {
        if self.rule.is_shut.replace(is_shut) != is_shut {
            self.veil = is_shut.then(|| Veil::new(&self.viewport));
            if is_shut {
                call_off_pending(self.viewport.clone(), self.rule.is_mouse_down());
            }
        }
    }

    /// Lets presses and focus reach only this.
    pub fn set_opening(&mut self, opening: Option<Opening>) {
        self.rule.opening.replace(opening.map(Rc::new));
    }

    /// Whether dropping it would leave nothing undone.
    pub fn is_open(&self) -> bool {
        !self.rule.is_shut.get() && self.trap.is_none()
    }

    /// Call once a frame, before `tend`.
    pub fn tend_focus(&mut self) -> Option<FocusMove> {
        let Some(opening) = self.rule.opening() else { return self.trap.take()?.give_back(&self.viewport) };
        let is_new = self.trap.is_none();
        self.trap.get_or_insert_with(|| FocusTrap::new(&self.viewport));
        focus_trap::recall(&self.viewport, &opening, is_new)
    }

    /// Where the player has pressed in the dark since the last call.
    pub fn take_presses_outside(&mut self) -> Vec<Vector2> {
        self.rule.presses_outside.take()
    }

    /// Call once a frame. Gives the new helpers with their parents: attaching them runs users' code.
    pub fn tend(&mut self, wipe_covers_dialogs: bool) -> Vec<(Gd<Node>, Gd<Node>)> {
        let mut new = Vec::new();
        if self.tap.as_ref().is_none_or(|tap| tap.get().is_none()) {
            let tap = LimelightInputTap::new(self.rule.clone());
            new.push(tap.clone().upcast());
            self.tap = Some(Helper::new(tap));
        }
        let needs_shield = self.rule.is_shut.get() || self.trap.is_some();
        self.shield.take_if(|shield| !needs_shield || !shield.exists());
        if needs_shield && self.shield.is_none() {
            let (shield, node) = Shield::new(self.rule.clone());
            new.push(node);
            self.shield = Some(shield);
        }
        new.extend(self.veil.as_mut().and_then(|veil| veil.tend(&self.viewport, wipe_covers_dialogs)));
        new.into_iter().map(|helper| (helper, self.viewport.clone().upcast())).collect()
    }
}

impl Drop for InputGate {
    /// The helpers last until the end of the frame.
    fn drop(&mut self) {
        self.rule.is_shut.set(false);
        self.rule.opening.take();
    }
}
