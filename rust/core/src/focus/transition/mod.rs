//! Fades and scene changes, as one state machine: events in, actions out.
//!
//! Whatever the order of events, the screen ends open unless the user closed it, the game runs again once it
//! is open, and each fade and each change reports exactly once. Actions are taken one at a time, since each
//! may run users' code, which may send more events.

mod change;
mod fade;
mod hitch_filter;
mod holds;
mod machine;
mod settling;

pub use change::LoadingScreen;
pub use fade::{Easing, Pace};
pub use hitch_filter::HitchFilter;
pub use holds::LONG_HOLD;
pub use machine::Machine;
pub use settling::Settling;

/// Tells a late answer about an old change from one about the running change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChangeId(u64);

/// Tells which call a fade's report answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FadeId(u64);

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The pace of each half.
    pub pace: Pace,
    /// Whether a wipe that is shut already goes straight on.
    pub skips_needless_closing: bool,
    /// Otherwise the load is already running, and `Action::Load` never comes.
    pub loads_under_cover: bool,
    /// How long a wait under cover must be to get a loading screen.
    pub loading_screen_delay: Option<f32>,
}

/// Where a fade ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Intensity(f32),
    /// A hole of this radius, whose intensity comes by `FadeEvent::MoveGoal` as its target moves.
    Radius(f32),
    /// An intensity of 1, which is reported as `Report::Covered`.
    Cover,
}

/// What of the game a wipe holds still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stillness {
    Nothing,
    /// Only the physics stands still. That is while a new scene is made ready, so that none of its doors finds the
    /// player in an old place.
    Physics,
    SceneAndPhysics,
}

/// Errors are the host's own codes.
#[derive(Clone, Copy, Debug)]
pub enum FadeEvent {
    /// A frame begins, after this many seconds.
    Tick(f64),
    /// The world is fit to be seen. Send it while `Machine::is_settling`.
    Settled,
    /// The id of the scene in play, if there is one. Send it before `Tick`, `Hold` and `Change`.
    Scene(Option<u64>),
    /// Ends what is running. Send it, and take the actions, before `Fade`, `Change` or a `Refuse`
    /// that reopens: whoever awaits the node's signal for the old fade must go first.
    Interrupt,
    /// The user set the intensity.
    Set(f32),
    Fade {
        goal: Goal,
        pace: Pace,
    },
    /// Gives the running fade, or the last, another goal.
    MoveGoal(f32),
    /// Ignored while `Machine::is_busy`. Outside the tree it only opens the wipe.
    Change(Plan),
    /// A change can't begin. With `reopen`, the wipe opens.
    Refuse {
        error: i32,
        reopen: Option<Pace>,
    },
    Hold,
    Release,
    Progress(ChangeId, f32),
    Loaded(ChangeId, Result<(), i32>),
    /// `Ok(true)` if the node was part of the old scene.
    Swapped(ChangeId, Result<bool, i32>),
    /// The new scene's root has entered the tree.
    SceneEntered,
    /// The handlers of the last `Action::Report` have returned.
    Reported,
    EnteredTree,
    /// Ignored during a swap, which moves a node out of the old scene.
    LeftTree,
    Freed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Answer with `Reported`.
    Report(Report),
    /// Load the scene now, and answer with `Loaded`.
    Load(ChangeId),
    /// Replace the scene, and answer with `Swapped`.
    Swap(ChangeId),
    /// Find the target in the new scene.
    Aim,
    /// The node has outlived its scene, and its work is done.
    FreeNode,
    WarnOfLongHold,
    /// Stands in for a report that handlers nest too deeply for.
    WarnOfRecursion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    FadeCompleted,
    FadeFinished(FadeId),
    LoadProgress(f32),
    Covered,
    ChangeFinished(ChangeId, Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Changed,
    Skipped,
    Failed(i32),
}
