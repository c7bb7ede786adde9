//! Fades, and the clock that they run on, which neither pausing nor `Engine.time_scale` slows.

use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Engine, Time, Tween};
use godot::prelude::*;

use super::node::ScreenFocusController;

#[derive(Default)]
pub struct Clock {
    last_tick_usec: Option<u64>,
}

impl Clock {
    /// The seconds since the last tick. The engine's delta comes first, since Movie Maker fixes it.
    pub fn tick(&mut self, scaled_delta: f64) -> f32 {
        let now = Time::singleton().get_ticks_usec();
        let measured = (now - self.last_tick_usec.replace(now).unwrap_or(now)) as f64 / 1e6;
        let unscaled = scaled_delta / Engine::singleton().get_time_scale();
        // The delta is off on the frame on which the time scale changes.
        (if unscaled > 0.0 && unscaled < measured.max(0.1) * 2.0 { unscaled } else { measured }) as f32
    }
}

pub struct Fade {
    goal: f32,
    start: f32,
    seconds: f32,
    easing: (TransitionType, EaseType),
    /// `None` before the first tick, whose delta passed before the fade began.
    elapsed: Option<f32>,
}

impl Fade {
    fn new(start: f32, goal: f32, seconds: f32, easing: (TransitionType, EaseType)) -> Self {
        Self { goal, start, seconds, easing, elapsed: None }
    }

    /// The new intensity, and whether it is the last.
    fn advance(&mut self, seconds: f32) -> (f32, bool) {
        let elapsed = *self.elapsed.insert(self.elapsed.map_or(0.0, |elapsed| elapsed + seconds));
        if elapsed >= self.seconds {
            return (self.goal, true);
        }
        let (start, change) = (self.start.to_variant(), (self.goal - self.start).to_variant());
        let eased = Tween::interpolate_value(
            &start,
            &change,
            elapsed.into(),
            self.seconds.into(),
            self.easing.0,
            self.easing.1,
        );
        (eased.try_to::<f32>().unwrap_or(self.goal).clamp(0.0, 1.0), false)
    }
}

impl ScreenFocusController {
    /// The intensity once any fade is over.
    pub(super) fn heading(&self) -> f32 {
        self.fade.as_ref().map_or(self.intensity, |fade| fade.goal)
    }

    pub(super) fn start_fade(&mut self, goal: f32, seconds: f32) {
        let seconds = if seconds < 0.0 { self.fade_duration } else { seconds };
        let seconds = self.checks.number("the length of a fade", seconds, 0.0..=3600.0);
        let goal = self.checks.intensity(goal);
        if !self.base().is_inside_tree() {
            self.intensity = goal;
            self.base_mut().call_deferred("emit_signal", &["fade_finished".to_variant()]);
            return;
        }
        if seconds == 0.0 {
            self.intensity = goal;
        }
        let transition = self.checks.choice("fade_transition", self.fade_transition, TransitionType::values());
        let ease = self.checks.choice("fade_ease", self.fade_ease, EaseType::values());
        self.fade = Some(Fade::new(self.checks.intensity(self.intensity), goal, seconds, (transition, ease)));
        self.update_blocking();
    }

    pub(super) fn advance_fade(&mut self, seconds: f32) {
        let Some((intensity, is_last)) = self.fade.as_mut().map(|fade| fade.advance(seconds)) else { return };
        self.intensity = intensity;
        if is_last {
            self.end_fade();
        }
    }

    pub(super) fn end_fade(&mut self) {
        if self.fade.take().is_some() {
            self.outbox.post("fade_finished", &[]);
        }
    }

    /// Ends whatever is running, and releases whoever awaits it.
    pub(super) fn interrupt(&mut self) {
        self.end_fade();
        self.abandon_scene_change();
    }
}
