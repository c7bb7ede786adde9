//! The one clock. It advances at the start of each tick, so every node reads the same time throughout a frame.

use std::cell::{Cell, RefCell};

use godot::classes::{Engine, SceneTreeTimer};
use godot::prelude::*;
use limelight_core::projector::sane_delta;

use super::shared::shared;

/// The timer is wound up to this many seconds on each tick, so it never runs out.
const FULL_TIMER: f64 = 1e6;

#[derive(Clone, Copy, Default)]
pub struct Clock {
    /// The number of ticks so far.
    pub ticks: u64,
    /// The number of phases so far. It tells one tick or pre-draw from the next, also when `force_draw()` adds one.
    pub phase: u64,
    /// The frame's length in game time, as `_process` gets it. It is always finite and never negative.
    pub delta: f64,
    /// The frame's length in seconds, whatever `Engine.time_scale` is. Under Movie Maker it is the film's frame.
    pub unscaled_delta: f64,
    /// The sum of every `delta`. It runs on while the game is paused.
    pub game_time: f64,
}

pub fn clock() -> Clock {
    shared::<Cell<Clock>>().get()
}

/// Measures the engine's frames without the time scale.
#[derive(Default)]
struct Stopwatch {
    timer: Option<Gd<SceneTreeTimer>>,
    last_time_scale: Option<f64>,
}

impl Stopwatch {
    fn unscaled_delta(&mut self, tree: &mut Gd<SceneTree>, delta: f64) -> f64 {
        let timed = self.time_last_frame(tree);
        let time_scale = Engine::singleton().get_time_scale();
        let has_changed = self.last_time_scale.replace(time_scale).is_some_and(|last| last != time_scale);
        // Dividing is exact, while the timer is a frame behind. But it is wrong on a frame that changes the scale.
        if has_changed || !time_scale.is_normal() { timed } else { sane_delta(delta / time_scale) }
    }

    fn time_last_frame(&mut self, tree: &mut Gd<SceneTree>) -> f64 {
        let Some(timer) = &mut self.timer else {
            self.timer = tree.create_timer_ex(FULL_TIMER).process_always(true).ignore_time_scale(true).done();
            return 0.0;
        };
        let seconds = FULL_TIMER - timer.get_time_left();
        timer.set_time_left(FULL_TIMER);
        seconds
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        if let Some(timer) = &mut self.timer {
            timer.set_time_left(0.0);
        }
    }
}

pub fn advance(tree: &mut Gd<SceneTree>) {
    let delta = tree.get_root().map_or(0.0, |root| root.get_process_delta_time());
    let unscaled_delta = shared::<RefCell<Stopwatch>>().borrow_mut().unscaled_delta(tree, delta);
    let delta = sane_delta(delta);
    shared::<Cell<Clock>>().update(|last| Clock {
        ticks: last.ticks + 1,
        phase: last.phase,
        delta,
        unscaled_delta,
        game_time: last.game_time + delta,
    });
}

pub fn begin_phase() {
    shared::<Cell<Clock>>().update(|last| Clock { phase: last.phase + 1, ..last });
}
