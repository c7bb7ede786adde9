//! Decides how much of a frame's time counts towards a fade.

/// Any frame may count for this long.
const SHORTEST_LIMIT: f64 = 1.0 / 30.0;
const SAME_LENGTH: f64 = 1e-6;

/// Cuts down a sudden long frame, such as a level's first, so that it can't swallow a fade.
/// A slow but steady frame rate counts in full.
#[derive(Debug)]
pub struct HitchFilter {
    last_frame: f64,
    last_counted: f64,
}

impl HitchFilter {
    pub fn new(last_frame: f64) -> Self {
        Self { last_frame, last_counted: 0.0 }
    }

    pub fn count(&mut self, frame: f64) -> f64 {
        let limit = if self.is_steady(frame) { frame } else { SHORTEST_LIMIT.max(self.last_counted * 2.0) };
        (self.last_frame, self.last_counted) = (frame, frame.min(limit));
        self.last_counted
    }

    /// Frames of exactly one length come from Movie Maker, `--fixed-fps` or V-Sync, and never from a stall.
    fn is_steady(&self, frame: f64) -> bool {
        (frame - self.last_frame).abs() < SAME_LENGTH
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(frames: &[f64]) -> Vec<f64> {
        let mut filter = HitchFilter::new(frames[0]);
        frames[1..].iter().map(|&frame| filter.count(frame)).collect()
    }

    #[test]
    fn stalls_count_as_short_frames() {
        assert!(counted(&[0.016, 0.017, 0.9, 0.5, 0.016]).iter().sum::<f64>() < 0.14);
    }

    #[test]
    fn a_slow_frame_rate_counts_in_full() {
        assert_eq!(counted(&[0.2; 4]), [0.2; 3]);
        assert_eq!(counted(&[0.11, 0.12, 0.11, 0.12, 0.11])[2..], [0.12, 0.11]);
    }
}
