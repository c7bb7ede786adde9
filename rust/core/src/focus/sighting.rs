//! Where a target was found on one frame, in UV.

use glam::{Vec2, Vec4};

use super::area::Area;
use super::placement::Placement;

const LARGEST: f32 = 1e4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// The place of its centre.
    pub placement: Placement,
    pub size: Vec2,
    /// Whether it has a size of its own, even if none of that shows.
    pub is_box: bool,
    /// False for a Control that is hidden, or clipped away by something other than the screen's edge.
    pub shows: bool,
    /// Whether this is an old sighting of a target that can't be found now.
    pub is_held: bool,
}

impl Sighting {
    pub fn point(placement: Placement) -> Self {
        Self { placement, size: Vec2::ZERO, is_box: false, shows: true, is_held: false }
    }

    /// `None` where a broken transform gives no size at all.
    pub fn sized(placement: Placement, size: Vec2) -> Option<Self> {
        let is_box = size != Vec2::ZERO;
        if !size.is_finite() {
            return None;
        }
        Some(Self { size: size.min(Vec2::splat(LARGEST)), is_box, ..Self::point(placement) })
    }

    /// The rectangle around boxes of eight corners each, given in a camera's clip space. `None` if all are behind it.
    pub fn of_boxes(corners: &[Vec4]) -> Option<Self> {
        let points = corners.chunks_exact(8).flat_map(cut_at_near_plane);
        let area = Area::around(points.map(|point| Vec2::new(point.x, -point.y) / point.w * 0.5 + 0.5))?;
        let limits = Area::centered(Vec2::splat(0.5), Vec2::splat(100.0));
        if area.reaches_into(Area::SCREEN) {
            return Self::sized(Placement::flat(area.held_to(limits).center())?, area.held_to(limits).size());
        }
        // Cutting a box at the near plane would swing its rectangle round as the camera passes it.
        let middle = corners.iter().sum::<Vec4>() / corners.len() as f32;
        let is_whole = corners.iter().all(|&corner| past_near_plane(corner) > 0.0);
        let placement = Placement::projected(middle, middle.w > 0.0)?;
        let mut size = if is_whole { area.size() } else { Vec2::ZERO };
        // Perspective stretches a box beside the camera outwards, so that size around its middle could reach the screen.
        if Area::centered(placement.uv, size).reaches_into(Area::SCREEN) {
            let beyond = (placement.uv - 0.5).abs() - 0.5;
            let axis = beyond.max_position();
            // Just under twice the distance, so that it stops short of the screen's edge.
            size[axis] = size[axis].min(beyond[axis].max(0.0) * 1.99);
        }
        Self::sized(placement, size)
    }

    /// The same on another screen that shows this one.
    pub fn mapped(self, map: impl Fn(Vec2) -> Vec2) -> Option<Self> {
        let size = if self.is_box { self.area().mapped(&map).size() } else { Vec2::ZERO };
        if !size.is_finite() {
            return None;
        }
        Some(Self { placement: self.placement.mapped(map)?, size, ..self })
    }

    /// What is left of it in a window. `None` hides it where it is.
    pub fn seen_through(self, window: Option<Area>) -> Self {
        let Some(window) = window else { return Self { shows: false, ..self } };
        let (whole, part) = (self.area(), self.area().held_to(window));
        match Placement::flat(part.center()) {
            Some(placement) if part != whole => {
                Self { placement, size: part.size(), shows: self.shows && whole.reaches_into(window), ..self }
            }
            _ => self,
        }
    }

    pub fn area(self) -> Area {
        Area::centered(self.placement.uv, self.size)
    }

    pub fn is_on_screen(self) -> bool {
        let is_inside = if self.is_box { self.area().reaches_into(Area::SCREEN) } else { self.placement.on_screen };
        self.shows && is_inside
    }
}

/// Above 0 for a point in clip space that is beyond the near plane.
fn past_near_plane(point: Vec4) -> f32 {
    point.z + point.w
}

/// A box's corners beyond the near plane, and the points at which its edges cross that.
fn cut_at_near_plane(corners: &[Vec4]) -> Vec<Vec4> {
    let mut points = Vec::new();
    for (index, &from) in corners.iter().enumerate() {
        if past_near_plane(from) > 0.0 {
            points.push(from);
            // The indices of a corner's three neighbours differ from its own in one bit.
            for to in [1, 2, 4].map(|bit| corners[index ^ bit]) {
                if past_near_plane(to) < 0.0 {
                    points.push(from.lerp(to, past_near_plane(from) / past_near_plane(from - to)));
                }
            }
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use glam::{Mat4, Vec3};
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_box_that_is_wholly_beyond_one_side_of_the_view_is_not_on_screen() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(7);
        let projection = Mat4::perspective_rh_gl(1.3, 1.8, 0.01, 4000.0);
        let mut tried = 0;
        for _ in 0..20_000 {
            let mut point = || Vec3::new(random.random(), random.random(), random.random());
            let (near, size) = ((point() - 0.5) * Vec3::new(30.0, 30.0, 6.0), point() * 3.0);
            let corners: [Vec4; 8] = std::array::from_fn(|index| {
                let bits = Vec3::from_array([0, 1, 2].map(|axis| (index >> axis & 1) as f32));
                projection * (near + size * bits).extend(1.0)
            });
            let sides = [Vec4::X, Vec4::NEG_X, Vec4::Y, Vec4::NEG_Y];
            if sides.iter().any(|side| corners.iter().all(|corner| corner.dot(*side) > corner.w)) {
                tried += 1;
                assert!(!Sighting::of_boxes(&corners).is_some_and(Sighting::is_on_screen), "{near} {size}");
            }
        }
        assert!(tried > 10_000);
    }
}
