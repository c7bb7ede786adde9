//! Decides how much of a frame's time counts towards a fade.

/// Any frame may count for this long.
const SHORTEST_LIMIT: f64 = 1.0 / 30.0;
const SAME_LENGTH: f64 = 1e-6;

/// Cuts down a sudden long frame, such as a level's first, so that it can't swallow a fade.
/// A slow but steady frame rate counts in full.
#[derive(Debug, Default)]
pub struct HitchFilter {
    last_frame: f64,
    last_counted: f64,
}

impl HitchFilter {
    pub fn count(&mut self, frame: f64) -> f64 {
        // Frames of exactly one length come from Movie Maker, `--fixed-fps` or V-Sync. So the last
        // one was no stall either, and what was cut from it is made up.
        let is_steady = (frame - self.last_frame).abs() < SAME_LENGTH;
        let owed = if is_steady { self.last_frame - self.last_counted } else { 0.0 };
        let limit = if is_steady { frame } else { SHORTEST_LIMIT.max(self.last_counted * 2.0) };
        self.last_frame = frame;
        self.last_counted = frame.min(limit);
        self.last_counted + owed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(frames: &[f64]) -> Vec<f64> {
        let mut filter = HitchFilter::default();
        frames.iter().map(|&frame| filter.count(frame)).collect()
    }

    #[test]
    fn stalls_count_as_short_frames() {
        assert!(counted(&[0.017, 0.9, 0.5, 0.016]).iter().sum::<f64>() < 0.14);
    }

    #[test]
    fn a_slow_frame_rate_counts_in_full() {
        assert!((counted(&[0.2; 4]).iter().sum::<f64>() - 0.8).abs() < 1e-9);
        assert_eq!(counted(&[0.12, 0.11, 0.12, 0.11])[2..], [0.12, 0.11]);
    }
}
