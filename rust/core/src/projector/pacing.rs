//! Decides on which frames a projector redraws its picture.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refresh {
    EveryFrame,
    /// This many refreshes a second.
    FixedRate(f64),
    Manual,
}

/// A frame's seconds, such that no time scale can stop a clock that adds them up for good.
pub fn sane_delta(seconds: f64) -> f64 {
    if seconds.is_nan() { 0.0 } else { seconds.abs().min(1000.0) }
}

#[derive(Default)]
pub struct Pacer {
    /// The period of the last redraw; `None` while one is owed.
    drawn: Option<i64>,
    frames_overdue: u32,
}

impl Pacer {
    pub fn request(&mut self) {
        self.drawn = None;
    }

    /// Periods count from the clock's zero, so projectors with one rate redraw on the same frames
    /// and share the engine's atlas rebuild.
    fn period(refresh: Refresh, clock: f64) -> i64 {
        match refresh {
            Refresh::FixedRate(rate) => (clock * rate + 1e-6).floor() as i64,
            _ => 0,
        }
    }

    pub fn is_due(&self, refresh: Refresh, clock: f64) -> bool {
        refresh == Refresh::EveryFrame || self.drawn != Some(Self::period(refresh, clock))
    }

    /// Whether to redraw now. Call it once a frame. A redraw that falls due while nobody sees the light stays owed.
    pub fn redraws(&mut self, refresh: Refresh, clock: f64, seen: bool) -> bool {
        let due = self.is_due(refresh, clock);
        if due && seen {
            self.drawn = Some(Self::period(refresh, clock));
            self.frames_overdue = 0;
        } else if due {
            self.frames_overdue = self.frames_overdue.saturating_add(1);
        }
        due && seen
    }

    /// Whether the last picture is too old to show. A light that blinks for a frame keeps its picture.
    pub fn is_stale(&self) -> bool {
        self.frames_overdue > 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redraws(pacer: &mut Pacer, refresh: Refresh, frames: std::ops::Range<u32>, seen: bool) -> Vec<u32> {
        frames.filter(|&frame| pacer.redraws(refresh, f64::from(frame) / 60.0, seen)).collect()
    }

    #[test]
    fn projectors_with_one_rate_fall_into_step() {
        let rate = Refresh::FixedRate(10.0);
        assert_eq!(redraws(&mut Pacer::default(), rate, 0..20, true), [0, 6, 12, 18]);
        assert_eq!(redraws(&mut Pacer::default(), rate, 4..20, true), [4, 6, 12, 18]);
    }

    #[test]
    fn a_clock_still_runs_after_any_frame() {
        for seconds in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 1e300] {
            assert!(sane_delta(seconds) + 1e-4 > sane_delta(seconds));
        }
    }

    #[test]
    fn a_request_waits_until_the_light_is_seen() {
        let mut pacer = Pacer::default();
        assert_eq!(redraws(&mut pacer, Refresh::Manual, 0..5, true), [0]);
        assert!(redraws(&mut pacer, Refresh::Manual, 5..10, false).is_empty() && !pacer.is_stale());
        pacer.request();
        assert!(redraws(&mut pacer, Refresh::Manual, 10..15, false).is_empty() && pacer.is_stale());
        assert_eq!(redraws(&mut pacer, Refresh::Manual, 15..20, true), [15]);
    }
}
