//! Sizes the wipe's hole so that it just clears the screen when open and just vanishes when shut.

use glam::Vec2;

use super::hole_mask::HoleMask;

#[derive(Clone, Copy)]
pub enum HoleShape<'a> {
    Circle,
    Diamond,
    Box,
    Mask(&'a HoleMask),
}

impl HoleShape<'_> {
    /// The corners of rectangles that a hole of this radius leaves untouched, the tallest first.
    pub fn clear_corners(self, radius: f32) -> Vec<Vec2> {
        let directions: &[Vec2] = match self {
            Self::Circle | Self::Diamond => &[Vec2::new(1.0, 2.0), Vec2::ONE, Vec2::new(2.0, 1.0)],
            Self::Box => &[Vec2::ONE],
            Self::Mask(_) => &[],
        };
        directions.iter().map(|&direction| direction * (radius - 1.0) / self.radius_to(direction)).collect()
    }

    /// The most that the soft edge and the border can be together, in radii.
    fn widest_edge(self) -> f32 {
        if matches!(self, Self::Mask(_)) { HoleMask::REACH * 0.9 } else { 1.0 }
    }

    /// The radius at which the hole's edge reaches `offset`.
    fn radius_to(self, offset: Vec2) -> f32 {
        match self {
            Self::Circle => offset.length(),
            Self::Diamond => offset.abs().element_sum() * std::f32::consts::FRAC_1_SQRT_2,
            Self::Box => offset.abs().max_element(),
            Self::Mask(mask) => mask.radius_to(offset),
        }
    }
}

/// A hole's lengths, in pixels. The border and the soft edge lie outside the radius.
#[derive(Debug, PartialEq)]
pub struct Hole {
    pub radius: f32,
    pub softness: f32,
    pub border: f32,
}

impl Hole {
    /// `centers` are in pixels; `cover` runs from 0, open, to 1, shut.
    pub fn new(shape: HoleShape, centers: &[Vec2], screen: Vec2, cover: f32, softness: f32, border: f32) -> Self {
        let span = HoleSpan::new(shape, centers, screen, softness + border);
        let radius = span.shut + (span.open - span.shut) * (1.0 - cover);
        // The edges shrink with a small hole, so that no dot of border is left to pop out.
        let scale = (radius * shape.widest_edge() / (softness + border).max(1e-3)).min(1.0);
        Self { radius, softness: softness * scale, border: border * scale }
    }
}

/// The radii at the two ends of a wipe, in pixels.
pub struct HoleSpan {
    open: f32,
    shut: f32,
}

impl HoleSpan {
    pub fn new(shape: HoleShape, centers: &[Vec2], screen: Vec2, edge_width: f32) -> Self {
        let radius_at =
            |point: Vec2| centers.iter().map(|&center| shape.radius_to(point - center)).fold(f32::MAX, f32::min);
        // One convex hole uncovers a corner last. Otherwise the last point can be anywhere.
        let steps = if centers.len() == 1 && !matches!(shape, HoleShape::Mask(_)) { 1 } else { 32 };
        let mut open: f32 = 0.0;
        for y in 0..=steps {
            for x in 0..=steps {
                let uv = Vec2::new(x as f32, y as f32) / steps as f32;
                open = open.max(radius_at(uv * screen));
            }
        }
        // A hole off the screen shuts where its outer edge stops touching the screen.
        let gap = centers.iter().map(|center| radius_at(center.clamp(Vec2::ZERO, screen))).fold(open, f32::min);
        Self { open, shut: (gap - edge_width).max(gap / (1.0 + shape.widest_edge())) }
    }

    /// The cover, from 0 to 1, that comes nearest to this radius.
    pub fn cover_at(&self, radius: f32) -> f32 {
        ((self.open - radius) / (self.open - self.shut).max(1e-6)).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn any_wipe_starts_at_the_last_corner_and_ends_at_nothing() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(5);
        for _ in 0..300 {
            let screen = Vec2::new(random.random_range(100.0..4000.0), random.random_range(100.0..4000.0));
            let center = Vec2::new(random.random(), random.random()) * screen;
            for shape in [HoleShape::Circle, HoleShape::Diamond, HoleShape::Box] {
                let hole = |cover| Hole::new(shape, &[center], screen, cover, 20.0, 5.0);
                let last_corner = shape.radius_to(center.max(screen - center));
                assert!((hole(0.0).radius - last_corner).abs() < 0.01);
                let cover = HoleSpan::new(shape, &[center], screen, 25.0).cover_at(30.0);
                assert!((hole(cover).radius - 30.0).abs() < 0.01);
                assert_eq!(hole(1.0), Hole { radius: 0.0, softness: 0.0, border: 0.0 });
            }
        }
    }

    #[test]
    fn two_holes_meet_in_the_middle() {
        let hole =
            Hole::new(HoleShape::Box, &[Vec2::ZERO, Vec2::new(1000.0, 0.0)], Vec2::new(1000.0, 100.0), 0.0, 0.0, 0.0);
        assert_eq!(hole.radius, 500.0);
    }

    #[test]
    fn a_hole_off_the_screen_shuts_as_its_outer_edge_leaves() {
        let hole = Hole::new(HoleShape::Circle, &[Vec2::new(-300.0, 50.0)], Vec2::splat(100.0), 1.0, 20.0, 5.0);
        assert_eq!(hole.radius + hole.softness + hole.border, 300.0);
    }
}
