//! Decides when a world that has begun to run under cover is fit to be seen.

/// Interpolation draws between the last two ticks, and an area reports a body one tick late.
const TICKS_A_SAMPLE: u64 = 3;
/// A view that moves fewer pixels a second than this counts as at rest.
const RESTING_SPEED: f32 = 60.0;
/// A camera whose speed changes by less than this share is travelling, and will not arrive.
const STEADY: f32 = 0.03;
const LONGEST_SECONDS: f32 = 1.0;

#[derive(Debug)]
pub struct Settling {
    seconds: f32,
    /// The physics tick at which the running sample began.
    sample_start: u64,
    sample_seconds: f32,
    sample_distance: f32,
    last_speed: Option<f32>,
    steady_samples: u32,
}

impl Settling {
    pub fn new(physics_tick: u64) -> Self {
        Self {
            seconds: 0.0,
            sample_start: physics_tick,
            sample_seconds: 0.0,
            sample_distance: 0.0,
            last_speed: None,
            steady_samples: 0,
        }
    }

    /// Call on each frame, with the pixels by which the cameras have moved the picture. Returns whether it is over.
    pub fn has_settled(&mut self, seconds: f32, physics_tick: u64, distance: f32) -> bool {
        self.seconds += seconds;
        self.sample_seconds += seconds;
        self.sample_distance += distance;
        if physics_tick < self.sample_start + TICKS_A_SAMPLE {
            return false;
        }
        let speed = std::mem::take(&mut self.sample_distance) / std::mem::take(&mut self.sample_seconds).max(1e-4);
        self.sample_start = physics_tick;
        let is_steady = self.last_speed.replace(speed).is_some_and(|last| (speed / last - 1.0).abs() < STEADY);
        self.steady_samples = if is_steady { self.steady_samples + 1 } else { 0 };
        speed < RESTING_SPEED || self.steady_samples >= 2 || self.seconds >= LONGEST_SECONDS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time at which it ends, for a camera that is at `place(time)`.
    fn wait_for(place: impl Fn(f32) -> f32, frame_rate: f32) -> f32 {
        let mut settling = Settling::new(0);
        let times = (1..1000).map(|frame| frame as f32 / frame_rate);
        let mut ends = times.filter(|&time| {
            let distance = (place(time) - place(time - 1.0 / frame_rate)).abs();
            settling.has_settled(1.0 / frame_rate, (time * 60.0) as u64, distance)
        });
        ends.next().unwrap()
    }

    #[test]
    fn it_waits_for_a_camera_that_is_arriving_and_for_no_other() {
        for frame_rate in [30.0, 60.0, 144.0] {
            let smoothed = |time: f32| 2000.0 * (-8.0 * time).exp();
            assert!(smoothed(wait_for(smoothed, frame_rate)) < 8.0);
            assert!(wait_for(|_| 0.0, frame_rate) < 0.08);
            assert!(wait_for(|time| 300.0 * time, frame_rate) < 0.25);
            assert!(wait_for(|time| 5000.0 * time * time, frame_rate) < 1.1);
            assert!(wait_for(|_| f32::NAN, frame_rate) < 1.1);
        }
    }
}
