//! Where markers and their labels go, and how they fade. Lengths are in pixels, and times in seconds.

mod arrange;
mod edge;
mod labels;
mod room;
mod spread;
mod stance;

pub use arrange::{EdgeMarker, EdgeState, arrange};
pub use edge::{Edge, EdgePlace};
pub use labels::{Importance, Label, LabelState, Spot, lay_out_labels};
pub use room::Room;
pub use spread::{MOST_SPREAD, SpreadIcon, spread};
pub use stance::{Aim, Marking, Pose, Stage, Stance, Thing};

/// A marker's alpha, from 0 outside the range to 1 well inside it. A limit of 0 is none, and `margin` is the share of
/// each that fades.
pub fn range_fade(distance: f32, nearest: f32, farthest: f32, margin: f32) -> f32 {
    let ramp =
        |inside: f32, limit: f32| if limit > 0.0 { (inside / (limit * margin).max(1e-6)).clamp(0.0, 1.0) } else { 1.0 };
    ramp(distance - nearest, nearest) * ramp(farthest - distance, farthest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fades_at_both_ends_of_its_range() {
        assert_eq!(
            [5.0, 11.0, 50.0, 90.0, 101.0].map(|at| range_fade(at, 10.0, 100.0, 0.2)),
            [0.0, 0.5, 1.0, 0.5, 0.0]
        );
        assert_eq!(range_fade(1e9, 0.0, 0.0, 0.2), 1.0);
    }
}
