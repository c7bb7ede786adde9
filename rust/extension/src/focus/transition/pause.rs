//! Pauses the game on behalf of any number of controllers, and puts back the state that the first one found.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use godot::classes::Engine;
use godot::obj::Singleton;

use super::errand::{run_until_done, scene_tree};

static CLAIMS: AtomicU32 = AtomicU32::new(0);
static PAUSED_BY_US: AtomicBool = AtomicBool::new(false);

/// Give it back with `release` or `release_soon`.
pub struct PauseClaim(());

impl PauseClaim {
    /// Follow it with `apply`.
    pub fn new() -> Self {
        CLAIMS.fetch_add(1, Relaxed);
        Self(())
    }

    /// Runs users' code.
    pub fn release(self) {
        CLAIMS.fetch_sub(1, Relaxed);
        apply();
    }

    pub fn release_soon(self) {
        let mut claim = Some(self);
        run_until_done(move || claim.take().map(Self::release).is_some());
    }
}

/// A break in the pause for a new scene. Until it has run, its cameras and animations are not in their places.
pub struct HeadStart {
    last_physics_frame: u64,
    last_process_frame: Option<u64>,
}

impl HeadStart {
    /// `None` in a game that runs anyway.
    pub fn begin() -> Option<Self> {
        // Physics interpolation draws between the last two ticks.
        let last_physics_frame = Engine::singleton().get_physics_frames() + 2;
        scene_tree()?.is_paused().then_some(Self { last_physics_frame, last_process_frame: None })
    }

    /// Whether both ticks, and the whole frame that follows them, have passed.
    pub fn is_over(&mut self) -> bool {
        let engine = Engine::singleton();
        let frame = engine.get_process_frames();
        engine.get_physics_frames() >= self.last_physics_frame && frame > *self.last_process_frame.get_or_insert(frame)
    }
}

/// Runs users' code. A game that was paused already is left alone, so it may unpause itself under cover.
pub fn apply() {
    let Some(mut tree) = scene_tree() else { return };
    if CLAIMS.load(Relaxed) == 0 {
        if PAUSED_BY_US.swap(false, Relaxed) {
            tree.set_pause(false);
        }
    } else if !tree.is_paused() {
        PAUSED_BY_US.store(true, Relaxed);
        tree.set_pause(true);
    }
}
