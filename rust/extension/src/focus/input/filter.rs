//! Keeps the helper nodes that the rule calls for, and no others.

use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;

use super::card_input::CardInput;
use super::dialog_blocker::DialogBlocker;
use super::focus_trap::FocusTrap;
use super::hover_blocker::{HoverBlocker, call_off_pending};
use super::opening::Opening;
use super::rule::Rule;
use super::tap::LimelightInputTap;
use crate::node::{Helper, UserCalls, in_editor};

/// It does nothing until an `update` says that it is wanted.
#[derive(Default)]
pub struct InputFilter(Option<Helpers>);

struct Helpers {
    viewport: Gd<Viewport>,
    rule: Rc<Rule>,
    tap: Option<Helper<LimelightInputTap>>,
    hover_blocker: Option<HoverBlocker>,
    dialog_blocker: Option<DialogBlocker>,
    trap: Option<FocusTrap>,
}

impl InputFilter {
    pub fn needs_tick(&self, is_wanted: bool) -> bool {
        is_wanted || self.0.is_some()
    }

    /// Starts or stops filtering this viewport. Drop the filter before its node leaves that.
    pub fn set_wanted(&mut self, is_wanted: bool, viewport: Option<Gd<Viewport>>) {
        // One that is no longer wanted stays until it has given the focus back.
        self.0.take_if(|helpers| !is_wanted && !helpers.rule.is_shut.get() && helpers.trap.is_none());
        if let Some(viewport) = viewport.filter(|_| is_wanted && self.0.is_none() && !in_editor()) {
            let rule = Rc::default();
            self.0 = Some(Helpers { viewport, rule, tap: None, hover_blocker: None, dialog_blocker: None, trap: None });
        }
    }

    /// Of the mouse or the first finger, in the viewport's 2D units, once one has moved.
    pub fn pointer(&self) -> Option<Vector2> {
        let Helpers { viewport, rule, .. } = self.0.as_ref()?;
        let to_window = Some(viewport.get_final_transform()).filter(|transform| transform.determinant().is_normal())?;
        Some(to_window.affine_inverse() * rule.pointer.get()?)
    }

    /// Stops all input but releases.
    pub fn set_shut(&mut self, is_shut: bool) {
        let Some(helpers) = self.0.as_mut().filter(|helpers| helpers.rule.is_shut.replace(is_shut) != is_shut) else {
            return;
        };
        helpers.dialog_blocker = is_shut.then(|| DialogBlocker::new(&helpers.viewport));
        if is_shut {
            call_off_pending(helpers.viewport.clone(), helpers.rule.is_mouse_down());
        }
    }

    /// Lets presses and focus reach only this.
    pub fn set_opening(&mut self, opening: Option<Opening>) {
        self.0.iter().zip(Some(opening)).for_each(|(helpers, opening)| helpers.rule.set_opening(opening));
    }

    pub fn set_card(&mut self, card: Option<Rc<CardInput>>) {
        self.0.iter().for_each(|helpers| _ = helpers.rule.card.replace(card.clone()));
    }

    /// Where the player has pressed in the dark since the last call.
    pub fn take_presses_outside(&mut self) -> Vec<Vector2> {
        self.0.as_ref().map(|helpers| helpers.rule.presses_outside.take()).unwrap_or_default()
    }

    /// Call once a frame.
    pub fn update(&mut self, wipe_covers_dialogs: bool, calls: &mut UserCalls) {
        let Some(Helpers { viewport, rule, tap, hover_blocker, dialog_blocker, trap }) = &mut self.0 else { return };
        let parent = viewport.clone().upcast();
        if tap.as_ref().is_none_or(|tap| tap.get().is_none()) {
            let node = LimelightInputTap::new(rule.clone());
            calls.attach(&node.clone().upcast(), &parent);
            *tap = Some(Helper::new(node));
        }
        let blocks_hover = rule.is_shut.get() || rule.opening().is_some();
        hover_blocker.take_if(|blocker| !blocks_hover || !blocker.exists());
        if blocks_hover && hover_blocker.is_none() {
            let (blocker, node) = HoverBlocker::new(rule.clone());
            calls.attach(&node, &parent);
            *hover_blocker = Some(blocker);
        }
        // A card has to get its clicks while a dialog is open, too.
        let blocks_dialogs = rule.is_shut.get() || rule.card.borrow().is_some();
        *dialog_blocker = blocks_dialogs.then(|| dialog_blocker.take().unwrap_or_else(|| DialogBlocker::new(viewport)));
        dialog_blocker.iter_mut().for_each(|blocker| blocker.update(viewport, rule, wipe_covers_dialogs, calls));
        match rule.opening() {
            Some(_) => trap.get_or_insert_with(|| FocusTrap::new(viewport)).update(viewport, rule, calls),
            None => trap.take().into_iter().for_each(|trap| trap.give_back(viewport, calls)),
        }
    }
}

impl Drop for Helpers {
    /// The helpers last until the end of the frame.
    fn drop(&mut self) {
        self.rule.is_shut.set(false);
        self.rule.set_opening(None);
        self.rule.card.take();
    }
}
