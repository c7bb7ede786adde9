//! What all projectors share of a frame: game time, which keeps those with one refresh rate in step,
//! and answers that are worked out once for all of them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::Engine;
use godot::obj::Singleton;
use limelight_core::projector::sane_delta;

struct Rounds {
    seconds: f64,
    /// The frame of the last hook, and whether that was its pre-draw.
    hook: (u64, bool),
    round: u64,
}

fn rounds() -> MutexGuard<'static, Rounds> {
    static ROUNDS: Mutex<Rounds> = Mutex::new(Rounds { seconds: 0.0, hook: (u64::MAX, false), round: 0 });
    ROUNDS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn now() -> f64 {
    rounds().seconds
}

/// Counts the times that all projectors have ticked, or been asked to draw.
pub fn round() -> u64 {
    rounds().round
}

/// Each projector has one, and calls it from its two hooks.
#[derive(Default)]
pub struct RoundCounter {
    last_round: u64,
}

impl RoundCounter {
    pub fn tick(&mut self, delta: f64) {
        if self.count(false) {
            rounds().seconds += sane_delta(delta);
        }
    }

    pub fn pre_draw(&mut self) {
        self.count(true);
    }

    /// Returns whether this is the frame's first call of the hook.
    fn count(&mut self, drawing: bool) -> bool {
        let mut rounds = rounds();
        let hook = (Engine::singleton().get_process_frames(), drawing);
        let is_first = std::mem::replace(&mut rounds.hook, hook) != hook;
        // `force_draw` draws a frame more than once.
        if is_first || self.last_round == rounds.round {
            rounds.round += 1;
        }
        self.last_round = rounds.round;
        is_first
    }
}

/// A value that the round's first projector works out.
pub struct PerRound<T>(Mutex<Option<(u64, T)>>);

impl<T> PerRound<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub fn read<R>(&self, work_out: impl FnOnce() -> T, read: impl FnOnce(&T) -> R) -> R {
        let (mut slot, round) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), round());
        slot.take_if(|(of_round, _)| *of_round != round);
        read(&slot.get_or_insert_with(|| (round, work_out())).1)
    }
}
