//! The time that smoothing and glides run on, which neither pausing nor `Engine.time_scale` slows.

use godot::classes::{Engine, Time};
use godot::prelude::*;

#[derive(Default)]
pub struct UnscaledClock {
    last_tick_usec: Option<u64>,
}

impl UnscaledClock {
    /// The seconds since the last tick. The engine's delta comes first, since Movie Maker fixes it.
    pub fn tick(&mut self, scaled_delta: f64) -> f32 {
        let now = Time::singleton().get_ticks_usec();
        let measured = (now - self.last_tick_usec.replace(now).unwrap_or(now)) as f64 / 1e6;
        let unscaled = scaled_delta / Engine::singleton().get_time_scale();
        // The delta is off on the frame on which the time scale changes.
        (if unscaled > 0.0 && unscaled < measured.max(0.1) * 2.0 { unscaled } else { measured }) as f32
    }
}
