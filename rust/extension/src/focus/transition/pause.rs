//! Pauses the game on behalf of any number of controllers, and puts back the state that the first one found.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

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
