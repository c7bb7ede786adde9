//! The steps of one scene change.

use super::fade::Pace;
use super::{ChangeId, Outcome, Plan};

/// A loading screen that went at once would be a flash.
const SHORTEST_LOADING_SCREEN: f64 = 0.4;
/// A scene may free itself, or pass on to another that arrives a frame later.
const FRAMES_TO_WAIT_FOR_A_SCENE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Closing,
    /// Waiting for the load and for holds.
    Covered,
    /// The swap is the next action, unless a handler holds it first.
    SwapDue,
    Swapping,
    Arriving {
        frames: u8,
        has_entered: bool,
    },
    Opening(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    WaitingForCover,
    Running,
    Done(Result<(), i32>),
}

/// What a tick asks of the machine.
pub enum Move {
    Stay,
    AnnounceCover,
    Load,
    Arrive,
    Open(Outcome),
    End,
}

#[derive(Debug)]
pub struct Change<E> {
    pub id: ChangeId,
    pub pace: Pace<E>,
    pub step: Step,
    pub load: Load,
    progress: Option<f32>,
    /// Seconds until the loading screen, and below zero since it appeared.
    loading_screen_in: Option<f64>,
}

impl<E: Copy> Change<E> {
    pub fn new(id: ChangeId, plan: Plan<E>) -> Self {
        Self {
            id,
            pace: plan.pace,
            step: Step::Closing,
            load: if plan.loads_under_cover { Load::WaitingForCover } else { Load::Running },
            progress: None,
            loading_screen_in: plan.loading_screen_delay.map(f64::from),
        }
    }

    /// Call on each tick on which no fade is running, so that a shut wipe has been drawn.
    pub fn tick(&mut self, seconds: f64, has_scene: bool, is_held: bool) -> Move {
        match (self.step, self.load) {
            (Step::Opening(_), _) => Move::End,
            (_, Load::Done(Err(error))) => Move::Open(Outcome::Failed(error)),
            (Step::Closing, _) => {
                self.step = Step::Covered;
                Move::AnnounceCover
            }
            (Step::Covered, Load::WaitingForCover) => {
                self.load = Load::Running;
                Move::Load
            }
            (Step::Covered, load) => {
                if load == Load::Running || is_held || self.is_loading_screen_new() {
                    self.wait(seconds);
                } else {
                    self.step = Step::SwapDue;
                }
                Move::Stay
            }
            (Step::SwapDue | Step::Swapping, _) => Move::Stay,
            (Step::Arriving { frames, .. }, _) => {
                self.step = Step::Arriving { frames: frames.saturating_add(1), has_entered: true };
                if is_held || self.is_loading_screen_new() {
                    self.wait(seconds);
                } else if has_scene || frames >= FRAMES_TO_WAIT_FOR_A_SCENE {
                    return Move::Arrive;
                }
                Move::Stay
            }
        }
    }

    /// The ratio to report, if it is news. It never falls.
    pub fn progress_to(&mut self, ratio: f32) -> Option<f32> {
        let ratio = if ratio > 0.0 { ratio.min(1.0) } else { 0.0 };
        self.progress.is_none_or(|last| ratio > last).then(|| *self.progress.insert(ratio))
    }

    pub fn progress(&self) -> f32 {
        self.progress.unwrap_or(0.0)
    }

    pub fn is_before_arrival(&self) -> bool {
        !matches!(self.step, Step::Arriving { has_entered: true, .. } | Step::Opening(_))
    }

    pub fn shows_loading_screen(&self) -> bool {
        self.loading_screen_in.is_some_and(|seconds| seconds < 0.0) && !matches!(self.step, Step::Opening(_))
    }

    /// If it ended now.
    pub fn outcome(&self) -> Outcome {
        match self.step {
            Step::Closing | Step::Covered | Step::SwapDue => Outcome::Skipped,
            Step::Swapping | Step::Arriving { .. } => Outcome::Changed,
            Step::Opening(outcome) => outcome,
        }
    }

    fn is_loading_screen_new(&self) -> bool {
        self.loading_screen_in.is_some_and(|seconds| (-SHORTEST_LOADING_SCREEN..0.0).contains(&seconds))
    }

    fn wait(&mut self, seconds: f64) {
        self.loading_screen_in = self.loading_screen_in.map(|left| left - seconds);
    }
}
