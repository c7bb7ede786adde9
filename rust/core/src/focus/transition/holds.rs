//! The holds that keep a scene change under cover.

/// A hold that lasts longer than this many seconds has probably been forgotten.
pub const LONG_HOLD: f64 = 30.0;

#[derive(Debug, Default)]
pub struct Holds {
    active: u32,
    /// The holds whose change or scene has ended. They may be released, but stop nothing.
    lapsed: u32,
    /// How long the active ones have kept a change waiting.
    waited: f64,
}

impl Holds {
    pub fn take(&mut self) {
        self.active = self.active.saturating_add(1);
    }

    pub fn release(&mut self) {
        let count = if self.active > 0 { &mut self.active } else { &mut self.lapsed };
        *count = count.saturating_sub(1);
    }

    pub fn lapse(&mut self) {
        self.lapsed = self.lapsed.saturating_add(std::mem::take(&mut self.active));
    }

    pub fn are_active(&self) -> bool {
        self.active > 0
    }

    pub fn can_be_released(&self) -> bool {
        self.active > 0 || self.lapsed > 0
    }

    /// Call on each tick under cover. Returns whether the wait has just become too long.
    pub fn wait(&mut self, seconds: f64) -> bool {
        let before = self.waited;
        self.waited = if self.are_active() { before + seconds } else { 0.0 };
        before < LONG_HOLD && self.waited >= LONG_HOLD
    }
}
