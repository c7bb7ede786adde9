//! Where in a damage mask the scratches and blotches are.

use glam::Vec2;

use super::damage_mark::DamageShape;
use super::mask::{CELLS_ACROSS, SCRATCHES, SIZE};

/// The channel that holds the scratches.
const RED: usize = 0;
const STRIP: usize = 12;
/// The width of the strip of mask that one scratch shows, in UV.
pub const SCRATCH_WINDOW: f32 = STRIP as f32 / SIZE as f32;
/// The side of the square of mask that one blotch shows, in UV.
pub const BLOTCH_WINDOW: f32 = 1.0 / CELLS_ACROSS as f32;

#[derive(Clone, Debug, PartialEq)]
pub struct MaskLayout {
    pub scratches: Vec<f32>,
    /// The largest share of a scratch's strip that is damaged.
    pub scratch_coverage: f32,
    pub blotches: Vec<(DamageShape, Vec2)>,
}

/// Each kind of blotch, with the column and row of each cell.
fn cells() -> impl Iterator<Item = (DamageShape, usize, usize)> {
    (0..CELLS_ACROSS * CELLS_ACROSS).flat_map(|cell| {
        [DamageShape::GreenBlotch, DamageShape::BlueBlotch]
            .map(|shape| (shape, cell % CELLS_ACROSS, cell / CELLS_ACROSS))
    })
}

impl MaskLayout {
    pub fn built_in() -> Self {
        Self {
            scratches: (0..SCRATCHES).map(|index| (index as f32 + 0.5) / SCRATCHES as f32).collect(),
            scratch_coverage: 0.25,
            blotches: cells()
                .map(|(shape, x, y)| (shape, (Vec2::new(x as f32, y as f32) + 0.5) * BLOTCH_WINDOW))
                .collect(),
        }
    }

    /// Finds the damage in a user's mask, given as [`SIZE`] rows of [`SIZE`] RGBA8 pixels.
    pub fn survey(pixels: &[u8]) -> Self {
        let columns: Vec<f32> = (0..SIZE).map(|x| (0..SIZE).map(|y| ink(pixels, x, y, RED)).sum()).collect();
        let is_peak = |&x: &usize| columns[x] > 2.0 && strip_around(x).all(|other| columns[other] <= columns[x]);
        let peaks: Vec<usize> = (0..SIZE).filter(is_peak).collect();
        let most_damaged = peaks.iter().map(|&x| damaged_pixels(pixels, x)).max().unwrap_or(0);

        let mut blotches = Vec::new();
        for (shape, left, top) in cells() {
            // A blotch's shape has the number of its channel.
            if let Some(middle) = middle_of_ink(pixels, left, top, shape as usize) {
                blotches.push((shape, middle));
            }
        }
        Self {
            scratches: peaks.iter().map(|&x| (x as f32 + 0.5) / SIZE as f32).collect(),
            scratch_coverage: most_damaged as f32 / (STRIP * SIZE) as f32,
            blotches,
        }
    }
}

/// How dark one channel of a pixel is, from 0 to 1.
fn ink(pixels: &[u8], x: usize, y: usize, channel: usize) -> f32 {
    let value = pixels.get((y * SIZE + x) * 4 + channel).copied().unwrap_or(u8::MAX);
    // Compression leaves faint noise on clean film.
    if value > 248 { 0.0 } else { 1.0 - f32::from(value) / 255.0 }
}

/// The columns that a scratch at `x` shows. The mask wraps around.
fn strip_around(x: usize) -> impl Iterator<Item = usize> {
    (x + SIZE - STRIP / 2..x + SIZE + STRIP / 2).map(|x| x % SIZE)
}

/// The number of pixels with any ink in the strip of a scratch at `x`.
fn damaged_pixels(pixels: &[u8], x: usize) -> usize {
    strip_around(x).map(|x| (0..SIZE).filter(|&y| ink(pixels, x, y, RED) > 0.0).count()).sum()
}

/// The middle of the ink in one cell, in UV. `None` if the cell is nearly clean.
fn middle_of_ink(pixels: &[u8], left: usize, top: usize, channel: usize) -> Option<Vec2> {
    let side = SIZE / CELLS_ACROSS;
    let mut total = 0.0;
    let mut moment = Vec2::ZERO;
    for y in top * side..(top + 1) * side {
        for x in left * side..(left + 1) * side {
            let ink = ink(pixels, x, y, channel);
            total += ink;
            moment += Vec2::new(x as f32, y as f32) * ink;
        }
    }
    (total > 4.0).then(|| moment / total / SIZE as f32)
}

#[cfg(test)]
mod tests {
    use super::super::mask::{BYTES, paint};
    use super::*;

    #[test]
    fn a_white_mask_has_no_damage_and_a_black_one_is_all_damage() {
        let white = MaskLayout::survey(&vec![255; BYTES]);
        assert!(white.scratches.is_empty() && white.blotches.is_empty());
        assert_eq!(MaskLayout::survey(&vec![0; BYTES]).scratch_coverage, 1.0);
    }

    #[test]
    fn the_layout_describes_what_is_painted() {
        let mut pixels = vec![0; BYTES];
        paint(&mut pixels);
        let (known, found) = (MaskLayout::built_in(), MaskLayout::survey(&pixels));
        assert_eq!(found.blotches.len(), known.blotches.len());
        assert_eq!(found.scratches.len(), known.scratches.len());
        assert!(found.scratch_coverage <= known.scratch_coverage);
        for (found, known) in found.scratches.iter().zip(&known.scratches) {
            assert!((found - known).abs() * (SIZE as f32) < 1.6);
        }
    }
}
