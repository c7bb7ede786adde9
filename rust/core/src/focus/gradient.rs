//! The order in which a gradient wipe covers the screen. Each level is replaced by its rank, so that
//! equal steps of the wipe cover equal areas, whatever greys the picture has.

use glam::{UVec2, Vec2};

use super::cover::{Coverage, Tiling};

const BINS: usize = 4096;
/// A larger area of one grey would be covered in a jump, after a pause. It is swept from left to right.
const LARGEST_FLAT_SHARE: f32 = 0.015;
const TILES: UVec2 = UVec2::new(64, 36);
/// The widest antialiasing in `focus_wipe_gradient.gdshader`, and the error of a 16-bit float.
const MARGIN: f32 = 0.011;

pub struct GradientField {
    /// They run from -0.5 to 0.5, where a 16-bit float is finest.
    levels: Vec<f32>,
    size: UVec2,
}

impl GradientField {
    /// `levels` are rows of `size.x`, in any range. `None` if they don't fill `size`.
    pub fn new(mut levels: Vec<f32>, size: UVec2) -> Option<Self> {
        if levels.is_empty() || levels.len() != size.element_product() as usize {
            return None;
        }
        for level in &mut levels {
            if !level.is_finite() {
                *level = 0.0;
            }
        }
        let (low, high) = range(levels.iter().copied());
        let scale = (BINS - 1) as f32 / (high - low).max(1e-6);
        let bin = |level: f32| (((level - low) * scale) as usize).min(BINS - 1);
        let mut counts = vec![0_u32; BINS];
        for &level in &levels {
            counts[bin(level)] += 1;
        }
        // For each bin, the number of texels that are covered before its next one.
        let mut passed = vec![0; BINS];
        for bin in 1..BINS {
            passed[bin] = passed[bin - 1] + counts[bin - 1];
        }

        let (total, width) = (levels.len() as f32, size.x as usize);
        for column in 0..width {
            for level in levels[column..].iter_mut().step_by(width) {
                let bin = bin(*level);
                let mut rank = passed[bin] as f32;
                if counts[bin] as f32 > total * LARGEST_FLAT_SHARE {
                    passed[bin] += 1;
                } else {
                    rank += counts[bin] as f32 / 2.0;
                }
                *level = rank / total - 0.5;
            }
        }
        Some(Self { levels, size })
    }

    pub fn levels(&self) -> &[f32] {
        &self.levels
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn tiles(&self) -> GradientTiles {
        let tile_range = |tile: UVec2| {
            // Filtering reads a texel beyond the tile.
            let near = (tile * self.size / TILES).saturating_sub(UVec2::ONE);
            let far = ((tile + 1) * self.size / TILES + 2).min(self.size);
            let row = |y: u32| &self.levels[(y * self.size.x + near.x) as usize..(y * self.size.x + far.x) as usize];
            range((near.y..far.y).flat_map(row).copied())
        };
        let mut ranges = Vec::new();
        for y in 0..TILES.y {
            ranges.extend((0..TILES.x).map(|x| tile_range(UVec2::new(x, y))));
        }
        GradientTiles(ranges)
    }
}

fn range(levels: impl Iterator<Item = f32>) -> (f32, f32) {
    levels.fold((f32::MAX, f32::MIN), |(low, high), level| (low.min(level), high.max(level)))
}

/// The lowest and highest level in each tile of the screen.
pub struct GradientTiles(Vec<(f32, f32)>);

impl GradientTiles {
    /// `front` is the level that the cover has reached, from 0, and `edge_width` is in levels too.
    pub fn tiling(&self, screen: Vec2, front: f32, edge_width: f32, inverted: bool) -> Tiling {
        Tiling::new(screen, TILES, |tile| {
            let (low, high) = self.0[(tile.y * TILES.x + tile.x) as usize];
            let (low, high) = if inverted { (-high, -low) } else { (low, high) };
            Coverage::between(front - 0.5 - high - MARGIN, front - 0.5 - low + MARGIN / 10.0, edge_width)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn equal_steps_cover_equal_areas_whatever_the_greys() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(2);
        let size = UVec2::new(90, 70);
        let pictures: [fn(f32) -> f32; 5] = [|x| x.powi(6), |x| x.max(0.7), f32::round, |_| 0.3, |x| 1.0 / x.round()];
        for picture in pictures {
            let field = GradientField::new((0..90 * 70).map(|_| picture(random.random())).collect(), size).unwrap();
            for share in (0..=20).map(|step| step as f32 / 20.0) {
                let covered = field.levels().iter().filter(|&&level| level + 0.5 < share).count();
                assert!((covered as f32 / (90.0 * 70.0) - share).abs() < 0.01);
            }
        }
    }

    #[test]
    fn a_picture_of_the_wrong_size_is_refused() {
        assert!(GradientField::new(vec![0.0; 5], UVec2::new(2, 2)).is_none());
        assert!(GradientField::new(Vec::new(), UVec2::ZERO).is_none());
    }
}
