//! Fades, and the clock that they run on, which neither pausing nor `Engine.time_scale` slows.

use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Engine, Time, Tween};
use godot::prelude::*;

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
    pub goal: f32,
    start: f32,
    seconds: f32,
    easing: (TransitionType, EaseType),
    /// `None` before the first tick, whose delta passed before the fade began.
    elapsed: Option<f32>,
}

impl Fade {
    pub fn new(start: f32, goal: f32, seconds: f32, easing: (TransitionType, EaseType)) -> Self {
        Self { goal, start, seconds, easing, elapsed: None }
    }

    /// The new intensity, and whether it is the last.
    pub fn advance(&mut self, seconds: f32) -> (f32, bool) {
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
