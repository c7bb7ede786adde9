//! Our nodes that may read the screen from a canvas of their own, where no search of the tree would see it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

/// A viewport, a node in it, and how to ask that node whether it reads the screen now.
type Entry = (InstanceId, InstanceId, fn(InstanceId) -> bool);

fn entries() -> MutexGuard<'static, Vec<Entry>> {
    static ENTRIES: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a node on the list.
pub struct ScreenReader(InstanceId);

impl ScreenReader {
    pub fn new(viewport: InstanceId, node: InstanceId, reads_now: fn(InstanceId) -> bool) -> Self {
        entries().push((viewport, node, reads_now));
        Self(node)
    }

    /// It borrows each of them for a moment.
    pub fn any_reads(viewport: InstanceId) -> bool {
        entries().iter().any(|&(own, node, reads_now)| own == viewport && reads_now(node))
    }
}

impl Drop for ScreenReader {
    fn drop(&mut self) {
        entries().retain(|&(_, node, _)| node != self.0);
    }
}
