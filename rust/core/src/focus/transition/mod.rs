//! Fades and scene changes, as one state machine: events in, actions out.
//!
//! Whatever the order of events, the screen ends open unless the user closed it, and each fade and
//! each change reports exactly once. Actions are taken one at a time, since each may run users'
//! code, which may send more events.

mod change;
mod fade;
mod hitch_filter;
mod machine;

pub use fade::{Easing, Pace};
pub use hitch_filter::HitchFilter;
pub use machine::Machine;

/// Tells a late answer about an old change from one about the running change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChangeId(u64);

#[derive(Clone, Copy, Debug)]
pub struct Plan<E> {
    /// Of the opening.
    pub pace: Pace<E>,
    pub closing_seconds: f32,
    /// Otherwise the load is already running, and `Action::Load` never comes.
    pub loads_under_cover: bool,
    /// How long a wait under cover must be to get a loading screen.
    pub loading_screen_delay: Option<f32>,
}

/// Errors are the host's own codes.
#[derive(Clone, Copy, Debug)]
pub enum Event<E> {
    /// A frame begins. `has_scene` is whether the tree has a current scene.
    Tick {
        seconds: f64,
        has_scene: bool,
    },
    /// Ends what is running. Send it, and take the actions, before `Fade`, `Change` or a `Refuse`
    /// that reopens: the old waiters must go first, as they wait on the same signal as the new.
    Interrupt,
    /// The user set the intensity.
    Set(f32),
    Fade {
        goal: f32,
        pace: Pace<E>,
    },
    /// The goal of the running fade, or of the last, stands for something that moves.
    MoveGoal(f32),
    /// Ignored while `Machine::is_busy`. Outside the tree it only opens the wipe.
    Change(Plan<E>),
    /// A change can't begin. With `reopen`, the wipe opens; without, nothing but the report happens.
    Refuse {
        error: i32,
        reopen: Option<Pace<E>>,
    },
    Hold,
    Release,
    Progress(ChangeId, f32),
    Loaded(ChangeId, Result<(), i32>),
    Swapped(ChangeId, Result<(), i32>),
    /// The new scene's root has entered the tree.
    SceneEntered,
    EnteredTree,
    LeftTree,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Report(Report),
    /// Load the scene now, and answer with `Loaded`.
    Load(ChangeId),
    /// Replace the scene, and answer with `Swapped`.
    Swap(ChangeId),
    /// Find the target in the new scene.
    Aim,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    FadeCompleted,
    FadeFinished,
    LoadProgress(f32),
    Covered,
    ChangeFinished(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Changed,
    Skipped,
    Failed(i32),
}
