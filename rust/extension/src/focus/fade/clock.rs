//! The time that fades run on. It is the runtime's unscaled time, with sudden long frames cut down.

use godot::classes::Time;
use godot::obj::Singleton;
use limelight_core::focus::transition::HitchFilter;

use crate::runtime::clock;

const LONGEST_WAIT: f64 = 1.0 / 60.0;

#[derive(Default)]
pub struct FadeClock {
    filter: HitchFilter,
    frame_end_usec: u64,
}

impl FadeClock {
    /// The seconds that count since the last tick.
    pub fn tick(&mut self) -> f64 {
        self.filter.count(clock().unscaled_delta)
    }

    /// When real time will have caught up with the game's, which at a fixed frame rate runs ahead.
    pub fn catch_up_usec(&mut self, seconds: f64) -> u64 {
        let due = self.frame_end_usec + (seconds.min(LONGEST_WAIT) * 1e6) as u64;
        self.frame_end_usec = due.max(Time::singleton().get_ticks_usec());
        due
    }
}
