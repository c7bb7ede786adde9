//! Turns a picture of a hole into a distance field, which stays crisp at any size and gives the
//! wipe its border and soft edge.

use std::f32::consts::TAU;

use glam::Vec2;

const PADDING: usize = 24;
const DIRECTIONS: usize = 512;

/// Lengths are in radii: the picture's longer side is 2 long.
pub struct HoleMask {
    /// The distance to the hole's edge, negative inside, for each texel of a square whose side is `FIELD_SIZE`.
    pub field: Vec<f32>,
    /// How far the hole is open from its centre, by direction.
    clearance: Vec<f32>,
}

impl HoleMask {
    pub const PICTURE_SIZE: usize = 256;
    pub const FIELD_SIZE: usize = Self::PICTURE_SIZE + 2 * PADDING;
    const TEXEL: f32 = 2.0 / Self::PICTURE_SIZE as f32;
    /// The largest distance that the field holds.
    pub const REACH: f32 = (PADDING - 2) as f32 * Self::TEXEL;
    /// Half the field's side.
    pub const EXTENT: f32 = Self::FIELD_SIZE as f32 * Self::TEXEL / 2.0;

    /// `openness` gives 0 to 1 for each pixel of a square of `PICTURE_SIZE`. `None` if the centre
    /// is shut, since such a hole never uncovers its target.
    pub fn new(openness: impl Fn(usize, usize) -> f32) -> Option<Self> {
        let side = Self::FIELD_SIZE;
        // A level is above 0 where the hole is open.
        let mut levels = vec![-0.5; side * side];
        for y in 0..Self::PICTURE_SIZE {
            for x in 0..Self::PICTURE_SIZE {
                levels[(y + PADDING) * side + x + PADDING] = openness(x, y) - 0.5;
            }
        }
        let levels = soften(&soften(&levels, 1), side);

        let open_at = |point: Vec2| {
            let texel = (point / Self::TEXEL + side as f32 / 2.0).as_uvec2();
            (texel.max_element() as usize) < side && levels[texel.y as usize * side + texel.x as usize] > 0.0
        };
        let mut clearance = Vec::with_capacity(DIRECTIONS);
        for index in 0..DIRECTIONS {
            let step = Vec2::from_angle(index as f32 / DIRECTIONS as f32 * TAU) * Self::TEXEL / 2.0;
            let open_steps = (0..).take_while(|&count| open_at(step * count as f32)).count();
            if open_steps <= 2 {
                return None;
            }
            clearance.push((open_steps - 2) as f32 * Self::TEXEL / 2.0);
        }
        Some(Self { field: distance_field(&levels), clearance })
    }

    pub(super) fn radius_to(&self, offset: Vec2) -> f32 {
        let direction = (offset.to_angle().rem_euclid(TAU) / TAU * DIRECTIONS as f32).round() as usize;
        offset.length() / self.clearance[direction % DIRECTIONS]
    }
}

/// Blurs the levels along the axis whose neighbours are `stride` apart. A sharp edge would be traced in steps.
fn soften(levels: &[f32], stride: usize) -> Vec<f32> {
    let weighted = |index: usize| {
        let neighbour = |step: usize| levels.get((index + step * stride).wrapping_sub(2 * stride)).unwrap_or(&-0.5);
        [1.0, 4.0, 6.0, 4.0, 1.0].iter().enumerate().map(|(step, weight)| weight * neighbour(step)).sum::<f32>() / 16.0
    };
    (0..levels.len()).map(weighted).collect()
}

fn point((x, y): (usize, usize)) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Where the hole's edge crosses the sides of the square of four texels whose top left is at `x` and `y`.
fn crossings(levels: &[f32], x: usize, y: usize) -> Vec<Vec2> {
    let mut crossings = Vec::new();
    for ends in [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)].windows(2) {
        let [from, to] = [ends[0], ends[1]].map(|(x, y)| levels[y * HoleMask::FIELD_SIZE + x]);
        if (from > 0.0) != (to > 0.0) {
            crossings.push(point(ends[0]).lerp(point(ends[1]), from / (from - to)));
        }
    }
    crossings
}

/// Traces the edge through each square of four texels, and measures to it from the texels near by.
fn distance_field(levels: &[f32]) -> Vec<f32> {
    let side = HoleMask::FIELD_SIZE;
    let reach = PADDING - 2;
    let mut squared = vec![(reach * reach) as f32; side * side];
    for y in reach..side - reach - 1 {
        for x in reach..side - reach - 1 {
            for ends in crossings(levels, x, y).chunks_exact(2) {
                let line = ends[1] - ends[0];
                for near_y in y - reach..=y + reach {
                    for near_x in x - reach..=x + reach {
                        let offset = point((near_x, near_y)) - ends[0];
                        let along = (offset.dot(line) / line.length_squared().max(1e-9)).clamp(0.0, 1.0);
                        let nearest = &mut squared[near_y * side + near_x];
                        *nearest = nearest.min((offset - line * along).length_squared());
                    }
                }
            }
        }
    }
    squared.iter().zip(levels).map(|(squared, level)| (squared.sqrt() * HoleMask::TEXEL).copysign(-level)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn radius(x: usize, y: usize) -> f32 {
        Vec2::new(x as f32 - 127.5, y as f32 - 127.5).length()
    }

    #[test]
    fn a_disc_gives_the_distances_of_a_circle() {
        let mask = HoleMask::new(|x, y| (64.5 - radius(x, y)).clamp(0.0, 1.0)).unwrap();
        for x in 176..208 {
            let distance = mask.field[(150 + PADDING) * HoleMask::FIELD_SIZE + x + PADDING];
            assert!((distance / HoleMask::TEXEL - (radius(x, 150) - 64.0)).abs() < 0.1);
        }
        assert!((mask.radius_to(Vec2::new(30.0, -40.0)) - 100.0).abs() < 3.0);
    }

    #[test]
    fn a_ring_is_refused() {
        assert!(HoleMask::new(|x, y| f32::from((40.0..90.0).contains(&radius(x, y)))).is_none());
    }
}
