//! Lets one push of a stick end one step, though it sends many events, wobbles, and may tilt along both axes.

use glam::Vec2;

#[derive(Debug, Default)]
pub struct StickLatch {
    /// The furthest tilt of the push that has ended a step.
    spent: Option<Vec2>,
}

impl StickLatch {
    /// Call as a step ends, with the stick's tilt.
    pub fn spend(&mut self, tilt: Vec2) {
        self.spent = if tilt == Vec2::ZERO { None } else { Some(tilt) };
    }

    /// Call on each frame. A push lasts until the stick has come half way back, or points the other way.
    pub fn is_spent(&mut self, tilt: Vec2) -> bool {
        let Some(furthest) = self.spent else { return false };
        if tilt.length() < furthest.length() / 2.0 || tilt.dot(furthest) < 0.0 {
            self.spent = None;
        } else if tilt.length() > furthest.length() {
            self.spent = Some(tilt);
        }
        self.spent.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_push_lasts_through_wobbles_and_ends_when_the_stick_comes_back() {
        for end in [Vec2::new(0.2, 0.1), Vec2::NEG_X] {
            let mut latch = StickLatch::default();
            latch.spend(Vec2::new(0.21, 0.0));
            for tilt in [(0.19, 0.0), (0.6, 0.3), (0.7, 0.7), (0.55, 0.6)] {
                assert!(latch.is_spent(tilt.into()), "{tilt:?}");
            }
            assert!(!latch.is_spent(end));
            assert!(!latch.is_spent(Vec2::X));
        }
    }
}
