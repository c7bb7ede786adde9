//! A target's place on the screen, in UV.

use glam::{Vec2, Vec4};

const CENTER: Vec2 = Vec2::splat(0.5);
/// A place is at most this many screens away. That is off any screen, and near enough for a shader's floats.
const FARTHEST: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Where the target is drawn, or would be on a larger screen.
    pub uv: Vec2,
    /// The same, held to the screen's edges.
    pub clamped: Vec2,
    pub on_screen: bool,
    /// The way from the screen's centre, however far away it is. Behind a camera, it is the way to turn.
    pub bearing: Vec2,
}

impl Placement {
    /// `None` where a broken transform gives no place at all.
    pub fn flat(uv: Vec2) -> Option<Self> {
        if !uv.is_finite() {
            return None;
        }
        let clamped = uv.clamp(Vec2::ZERO, Vec2::ONE);
        let reach = (uv - CENTER).abs().max_element();
        Some(Self {
            // Both axes shrink alike, so that it stays in the same direction.
            uv: if reach > FARTHEST { CENTER + (uv - CENTER) * (FARTHEST / reach) } else { uv },
            clamped,
            on_screen: clamped == uv,
            bearing: (uv - CENTER) / reach.max(1.0),
        })
    }

    /// Places a point from a camera's clip space. Off screen it is held to the edge that the
    /// player would turn towards, so that nothing jumps as it passes behind the camera.
    pub fn projected(clip: Vec4, in_front: bool) -> Option<Self> {
        let side = Vec2::new(clip.x, -clip.y);
        let extent = side.abs().max_element();
        let direction = if extent > 1e-6 { side / extent } else { Vec2::Y };
        let edge = CENTER + direction * 0.5;
        if !in_front || clip.w <= 1e-6 {
            if !clip.is_finite() {
                return None;
            }
            return Some(Self { uv: edge, clamped: edge, on_screen: false, bearing: edge - CENTER });
        }
        let placement = Self::flat(CENTER + side / clip.w * 0.5)?;
        Some(if placement.on_screen { placement } else { Self { clamped: edge, ..placement } })
    }

    /// The same place on another screen that shows this one.
    pub fn mapped(self, map: impl Fn(Vec2) -> Vec2) -> Option<Self> {
        let outer = Self::flat(map(self.uv))?;
        Some(Self {
            clamped: Self::flat(map(self.clamped))?.clamped,
            on_screen: self.on_screen && outer.on_screen,
            ..outer
        })
    }
}

/// Where a ray from the middle of the screen comes within `inset` of its edge. `direction` is a unit vector.
pub fn edge_point(direction: Vec2, screen: Vec2, inset: f32) -> Vec2 {
    let room = (screen / 2.0 - inset).max(Vec2::ZERO);
    screen / 2.0 + direction * (room / direction.abs().max(Vec2::splat(1e-9))).min_element()
}

/// A parallax layer draws `times + 1` copies, `period` apart. Gives the step to the copy that is
/// nearest to a point `gap` away from the original.
pub fn nearest_repeat(gap: f32, period: f32, times: i32) -> f32 {
    if period == 0.0 {
        return 0.0;
    }
    let first = -(times.max(0) / 2) as f32;
    (gap / period).round().clamp(first, first + times.max(0) as f32) * period
}

#[cfg(test)]
mod tests {
    use glam::{Mat4, Vec3};

    use super::*;

    #[test]
    fn a_point_circling_the_camera_never_jumps_or_leaves_a_ghost() {
        let projection = Mat4::perspective_rh_gl(1.2, 1.6, 0.05, 100.0);
        let mut last: Option<Vec2> = None;
        for step in 0..=3600 {
            let angle = (step as f32 * 0.1).to_radians();
            let point = Vec3::new(angle.sin(), 0.2, -angle.cos());
            let placement = Placement::projected(projection * point.extend(1.0), point.z < 0.0).unwrap();
            assert!(point.z < 0.0 || !placement.on_screen);
            assert!((placement.clamped.x - 0.5) * point.x >= 0.0);
            assert!(last.is_none_or(|last| last.distance(placement.clamped) < 0.02));
            last = Some(placement.clamped);
        }
    }

    #[test]
    fn the_bearing_holds_however_far_away_or_side_on_the_target_is() {
        let way = Vec2::new(3.0, -1.0).normalize();
        for reach in [2.0, 90.0, 150.0, 1e6] {
            let projected = Placement::projected(Vec4::new(way.x, -way.y, 0.0, 1.0 / reach), true);
            for placement in [Placement::flat(CENTER + way * reach), projected] {
                assert!(placement.unwrap().mapped(|uv| uv).unwrap().bearing.angle_to(way).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn degenerate_points_are_finite_or_absent() {
        assert_eq!(Placement::projected(Vec4::ZERO, false).unwrap().uv, Vec2::new(0.5, 1.0));
        assert_eq!(Placement::projected(Vec4::NAN, true), None);
        assert_eq!(Placement::flat(Vec2::INFINITY), None);
    }

    #[test]
    fn only_drawn_copies_are_chosen() {
        assert_eq!([-900.0, 140.0, 900.0].map(|gap| nearest_repeat(gap, 100.0, 3)), [-100.0, 100.0, 200.0]);
    }
}
