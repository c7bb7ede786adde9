//! Notices when what a step waits for has come: a signal, or one of its actions.

use godot::classes::Input;
use godot::prelude::*;
use limelight_core::focus::tour::StickLatch;

use super::settings::StepSettings;
use crate::focus::input::with_hand;
use crate::runtime::ChangeWatch;

#[derive(Default)]
pub struct Advance {
    /// The node whose signal is listened to.
    signal: Option<(InstanceId, ChangeWatch)>,
    has_action_come: bool,
    held_seconds: f32,
    /// The actions that were held on the last frame. `None` on the step's first.
    last_held: Option<Vec<StringName>>,
    /// Whether an action that ended the step before is still held.
    is_still_held: bool,
    stick: StickLatch,
}

impl Advance {
    /// Call when the step changes.
    pub fn begin_step(&mut self) {
        let mut stick = std::mem::take(&mut self.stick);
        if self.has_action_come {
            stick.spend(with_hand(|hand| hand.stick()));
        }
        *self = Self { is_still_held: self.has_action_come, stick, ..Self::default() };
    }

    /// Call on each frame, since the source may come late or be replaced.
    pub fn listen(&mut self, step: &StepSettings) {
        let Some(source) = step.source.node() else { return };
        let is_known = self.signal.as_ref().is_some_and(|(id, _)| *id == source.instance_id());
        if is_known || self.has_come() || step.advance_signal.is_empty() || !source.has_signal(&step.advance_signal) {
            return;
        }
        let watch = ChangeWatch::default();
        watch.listen_to_any(source.clone().upcast(), &step.advance_signal.to_string());
        self.signal = Some((source.instance_id(), watch));
    }

    /// Call in place of `count_actions` while the player presses the card, since a click may be one of the actions.
    pub fn ignore_actions(&mut self) {
        self.last_held = None;
    }

    /// Call on each frame on which the game has the keys. `saw_press` is whether an event of an action has come.
    pub fn count_actions(&mut self, step: &StepSettings, saw_press: bool, seconds: f32) {
        let mut held = step.actions();
        held.retain(|action| Input::singleton().is_action_pressed(action));
        let is_held = !held.is_empty();
        // A virtual stick may call `action_press`, which sends no event.
        let has_gone_down = |last: &Vec<StringName>| held.iter().any(|action| !last.contains(action));
        let is_pressed = saw_press || self.last_held.as_ref().is_some_and(has_gone_down);
        self.last_held = Some(held);
        self.is_still_held &= is_held && !is_pressed;
        if self.stick.is_spent(with_hand(|hand| hand.stick())) || self.is_still_held {
            return;
        }
        if is_held {
            self.held_seconds += seconds;
        }
        self.has_action_come |=
            if step.advance_hold > 0.0 { self.held_seconds >= step.advance_hold } else { is_pressed };
    }

    pub fn has_come(&self) -> bool {
        self.has_action_come || self.signal.as_ref().is_some_and(|(_, watch)| watch.is_raised())
    }

    /// How much of `advance_hold` is done, from 0 to 1. `None` for a step that has none.
    pub fn held_share(&self, step: &StepSettings) -> Option<f32> {
        if step.advance_hold > 0.0 && !step.actions().is_empty() {
            Some((self.held_seconds / step.advance_hold).min(1.0))
        } else {
            None
        }
    }
}
