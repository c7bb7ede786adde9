//! Game time, shared by all projectors, which keeps those with the same refresh rate in step.

use std::sync::{Mutex, PoisonError};

use godot::classes::Engine;
use godot::obj::Singleton;

/// The last frame that was counted, and the seconds until then.
static CLOCK: Mutex<(u64, f64)> = Mutex::new((u64::MAX, 0.0));

/// Only the first call of each frame counts.
pub fn advance(delta: f64) {
    let frame = Engine::singleton().get_process_frames();
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    if clock.0 != frame {
        *clock = (frame, clock.1 + delta);
    }
}

pub fn now() -> f64 {
    CLOCK.lock().unwrap_or_else(PoisonError::into_inner).1
}
