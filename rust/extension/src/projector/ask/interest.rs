//! Decides on which frames a light's probes are drawn.

/// The probes of a light that has gone dark run on for this many frames, so that a strobe has its answers at once.
const PATIENCE: u32 = 60;

/// A light that has been asked once stays ready, since an answer takes frames and the next question may come at any time.
#[derive(Default)]
pub struct Interest {
    is_asked: bool,
    frames_left: u32,
}

impl Interest {
    /// Call it on each question. Returns whether this is the first.
    pub fn note_question(&mut self) -> bool {
        !std::mem::replace(&mut self.is_asked, true)
    }

    /// Call it once on each pre-draw. Returns whether the probes are drawn.
    pub fn advance(&mut self, is_shining: bool) -> bool {
        self.frames_left = if self.is_asked && is_shining { PATIENCE } else { self.frames_left.saturating_sub(1) };
        self.is_awake()
    }

    pub fn is_awake(&self) -> bool {
        self.frames_left > 0
    }
}
