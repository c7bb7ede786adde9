//! The time that fades run on. Neither pausing nor `Engine.time_scale` slows it, and it follows Movie Maker.

use godot::classes::{SceneTreeTimer, Time};
use godot::prelude::*;
use limelight_core::focus::transition::HitchFilter;

const FULL_TIMER: f64 = 1e6;
const LONGEST_WAIT: f64 = 1.0 / 60.0;

/// At time scale 0, only a timer can tell the length of the engine's frame.
pub struct FadeClock {
    timer: Gd<SceneTreeTimer>,
    filter: HitchFilter,
    frame_end_usec: u64,
}

impl FadeClock {
    pub fn start(tree: &mut Gd<SceneTree>) -> Option<Self> {
        Some(Self {
            timer: tree.create_timer_ex(FULL_TIMER).process_always(true).ignore_time_scale(true).done()?,
            filter: HitchFilter::default(),
            frame_end_usec: 0,
        })
    }

    /// The seconds that count since the last tick.
    pub fn tick(&mut self) -> f64 {
        let frame = FULL_TIMER - self.timer.get_time_left();
        self.timer.set_time_left(FULL_TIMER);
        self.filter.count(frame)
    }

    /// When real time will have caught up with the game's, which at a fixed frame rate runs ahead.
    pub fn catch_up_usec(&mut self, seconds: f64) -> u64 {
        let due = self.frame_end_usec + (seconds.min(LONGEST_WAIT) * 1e6) as u64;
        self.frame_end_usec = due.max(Time::singleton().get_ticks_usec());
        due
    }
}

impl Drop for FadeClock {
    fn drop(&mut self) {
        self.timer.set_time_left(0.0);
    }
}
