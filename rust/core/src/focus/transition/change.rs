//! The phases of one scene change.

use super::fade::Pace;
use super::{ChangeId, Outcome, Plan};

/// A loading screen that went at once would be a flash.
const SHORTEST_LOADING_SCREEN: f64 = 0.4;
const LOADING_SCREEN_FADE: f64 = 0.15;
/// A scene may free itself, or pass on to another that arrives a frame later.
const FRAMES_TO_WAIT_FOR_A_SCENE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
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
pub enum ChangeMove {
    Stay,
    AnnounceCover,
    Load,
    Arrive,
    Open(Outcome),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoadingScreen {
    pub progress: f32,
    pub opacity: f32,
}

#[derive(Debug)]
pub struct Change {
    pub id: ChangeId,
    pub pace: Pace,
    pub phase: Phase,
    pub load: Load,
    progress: Option<f32>,
    /// Seconds until the loading screen, and below zero since it appeared.
    loading_screen_in: Option<f64>,
    loading_screen_opacity: f64,
}

impl Change {
    pub fn new(id: ChangeId, plan: Plan) -> Self {
        Self {
            id,
            pace: plan.pace,
            phase: Phase::Closing,
            load: if plan.loads_under_cover { Load::WaitingForCover } else { Load::Running },
            progress: None,
            loading_screen_in: plan.loading_screen_delay.map(f64::from),
            loading_screen_opacity: 0.0,
        }
    }

    /// Call on each tick on which no fade is running, so that a shut wipe has been drawn.
    pub fn tick(&mut self, seconds: f64, has_scene: bool, is_held: bool) -> ChangeMove {
        match (self.phase, self.load) {
            (Phase::Opening(_), _) => ChangeMove::End,
            (_, Load::Done(Err(error))) if self.fade_out_loading_screen(seconds) => {
                ChangeMove::Open(Outcome::Failed(error))
            }
            (_, Load::Done(Err(_))) | (Phase::SwapDue | Phase::Swapping, _) => ChangeMove::Stay,
            (Phase::Closing, _) => {
                self.phase = Phase::Covered;
                ChangeMove::AnnounceCover
            }
            (Phase::Covered, Load::WaitingForCover) => {
                self.load = Load::Running;
                ChangeMove::Load
            }
            (Phase::Covered, load) => {
                if load == Load::Running || is_held || self.is_loading_screen_new() {
                    self.wait(seconds);
                } else {
                    self.phase = Phase::SwapDue;
                }
                ChangeMove::Stay
            }
            (Phase::Arriving { frames, .. }, _) => {
                self.phase = Phase::Arriving { frames: frames.saturating_add(1), has_entered: true };
                if is_held || self.is_loading_screen_new() {
                    self.wait(seconds);
                } else if self.fade_out_loading_screen(seconds) && (has_scene || frames >= FRAMES_TO_WAIT_FOR_A_SCENE) {
                    return ChangeMove::Arrive;
                }
                ChangeMove::Stay
            }
        }
    }

    /// The ratio to report, if it is news. It never falls.
    pub fn progress_to(&mut self, ratio: f32) -> Option<f32> {
        let ratio = if ratio > 0.0 { ratio.min(1.0) } else { 0.0 };
        if self.progress.is_some_and(|last| ratio <= last) {
            return None;
        }
        self.progress = Some(ratio);
        self.progress
    }

    pub fn is_before_arrival(&self) -> bool {
        !matches!(self.phase, Phase::Arriving { has_entered: true, .. } | Phase::Opening(_))
    }

    pub fn is_opening(&self) -> bool {
        matches!(self.phase, Phase::Opening(_))
    }

    pub fn loading_screen(&self) -> Option<LoadingScreen> {
        let screen =
            LoadingScreen { progress: self.progress.unwrap_or(0.0), opacity: self.loading_screen_opacity as f32 };
        if self.loading_screen_in? < 0.0 && !self.is_opening() { Some(screen) } else { None }
    }

    /// The outcome that it would have if it ended now.
    pub fn outcome(&self) -> Outcome {
        match self.phase {
            Phase::Closing | Phase::Covered | Phase::SwapDue => Outcome::Skipped,
            Phase::Swapping | Phase::Arriving { .. } => Outcome::Changed,
            Phase::Opening(outcome) => outcome,
        }
    }

    fn is_loading_screen_new(&self) -> bool {
        self.loading_screen_in.is_some_and(|seconds| (-SHORTEST_LOADING_SCREEN..0.0).contains(&seconds))
    }

    fn wait(&mut self, seconds: f64) {
        self.loading_screen_in = self.loading_screen_in.map(|left| left - seconds);
        if self.loading_screen().is_some() {
            self.loading_screen_opacity = (self.loading_screen_opacity + seconds / LOADING_SCREEN_FADE).min(1.0);
        }
    }

    /// Returns whether nothing of it is left.
    fn fade_out_loading_screen(&mut self, seconds: f64) -> bool {
        self.loading_screen_opacity = (self.loading_screen_opacity - seconds / LOADING_SCREEN_FADE).max(0.0);
        self.loading_screen_opacity == 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::super::Easing;
    use super::*;

    #[test]
    fn it_opens_as_soon_as_there_is_a_scene_and_soon_after_if_none_comes() {
        let ticks_to_arrive = |has_scene| {
            let pace = Pace { seconds: 0.0, easing: Easing(|progress, _| progress, [0; 2]), settles: false };
            let plan =
                Plan { pace, skips_needless_closing: true, loads_under_cover: false, loading_screen_delay: None };
            let mut change = Change::new(ChangeId(0), plan);
            change.phase = Phase::Arriving { frames: 0, has_entered: true };
            (0..20).find(|_| matches!(change.tick(0.1, has_scene, false), ChangeMove::Arrive))
        };
        assert_eq!([true, false].map(ticks_to_arrive), [Some(0), Some(FRAMES_TO_WAIT_FOR_A_SCENE)]);
    }
}
