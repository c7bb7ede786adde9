//! One eased move of the intensity.

/// A curve from (0, 0) to (1, 1), which may overshoot: a function of the progress, and which of its curves to use.
#[derive(Clone, Copy, Debug)]
pub struct Easing(pub fn(f32, [i32; 2]) -> f32, pub [i32; 2]);

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub seconds: f32,
    pub easing: Easing,
    /// Whether an opening from full cover waits for `FadeEvent::Settled`.
    pub settles: bool,
}

/// So that 60 steps of 1/60 make a second.
const ROUNDING: f64 = 1e-6;

#[derive(Debug)]
pub struct Fade {
    pub goal: f32,
    start: f32,
    pace: Pace,
    /// `None` before the first tick, whose time passed before the fade began.
    elapsed: Option<f64>,
    pub is_settling: bool,
}

impl Fade {
    pub fn new(start: f32, goal: f32, pace: Pace) -> Self {
        let start = if start > 0.0 { start.min(1.0) } else { 0.0 };
        Self { goal, start, pace, elapsed: None, is_settling: pace.settles && start == 1.0 && goal == 0.0 }
    }

    pub fn advance(&mut self, seconds: f64) {
        if !self.is_settling {
            self.elapsed = Some(self.elapsed.map_or(0.0, |elapsed| elapsed + seconds));
        }
    }

    pub fn is_over(&self) -> bool {
        !self.is_settling && self.elapsed.unwrap_or(0.0) + ROUNDING >= self.pace.seconds.into()
    }

    pub fn intensity(&self) -> f32 {
        match self.elapsed {
            _ if self.is_over() => self.goal,
            None => self.start,
            Some(elapsed) => {
                let Easing(curve, kind) = self.pace.easing;
                let eased = curve(elapsed as f32 / self.pace.seconds, kind);
                (self.start + (self.goal - self.start) * eased).clamp(0.0, 1.0)
            }
        }
    }
}
