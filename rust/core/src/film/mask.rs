//! Paints the built-in damage mask. White is clean film; red holds scratches, green stains and
//! blue flakes of lost emulsion.

use glam::Vec2;

use super::reel::{Dice, Part};
use crate::smoothstep;

pub const SIZE: usize = 1024;
pub(super) const SCRATCHES: usize = 64;
pub(super) const CELLS_ACROSS: usize = 8;
const CELL: usize = SIZE / CELLS_ACROSS;
const NOISE_SIZE: usize = 256;

/// `SIZE` rows of `SIZE` RGB8 pixels.
pub fn paint() -> Vec<u8> {
    let mut dice = Dice::new(0, Part::Mask, 0);
    let noise = Noise::new(&mut dice);
    let mut pixels = vec![u8::MAX; SIZE * SIZE * 3];
    for index in 0..SCRATCHES {
        paint_scratch(&mut pixels, index, &noise, &mut dice);
    }
    for cell in 0..CELLS_ACROSS * CELLS_ACROSS {
        paint_blotches(&mut pixels, cell, &noise, &mut dice);
    }
    pixels
}

fn level(ink: f32) -> u8 {
    (255.5 - ink * 255.0) as u8
}

fn paint_scratch(pixels: &mut [u8], index: usize, noise: &Noise, dice: &mut Dice) {
    let middle = (2 * index + 1) * SIZE / (2 * SCRATCHES);
    let (half_width, broken) = (dice.between(0.9, 1.45), dice.between(0.05, 0.42));
    let lane = (dice.unit() * NOISE_SIZE as f32) as usize;
    for y in 0..SIZE {
        let depth = smoothstep(broken, broken + 0.3, noise.at(lane, y / 4)) * (0.45 + noise.at(y, lane + 90));
        let center = middle as f32 + (noise.at(lane + 40, y / 4) - 0.5) * 1.2;
        for x in middle - 3..middle + 3 {
            let across = (1.0 - (x as f32 + 0.5 - center).abs() / half_width).max(0.0);
            pixels[(y * SIZE + x) * 3] = level(across * depth * 1.3);
        }
    }
}

fn paint_blotches(pixels: &mut [u8], cell: usize, noise: &Noise, dice: &mut Dice) {
    let (left, top) = (cell % CELLS_ACROSS * CELL, cell / CELLS_ACROSS * CELL);
    let [a, b, c, d] = [(); 4].map(|()| (dice.unit() * NOISE_SIZE as f32) as usize);
    // Measuring the noise against the cell's middle leaves no cell empty and none overflowing.
    let stain_level = noise.at(a + CELL / 2, b + CELL / 2);
    let flake_level = noise.at(c + CELL, d + CELL);
    let (stain_reach, flake_reach) = (dice.between(0.4, 0.62), dice.between(0.2, 0.42));
    let wetness = dice.between(0.25, 0.7);
    for y in 0..CELL {
        for x in 0..CELL {
            let radius = (Vec2::new(x as f32, y as f32) * (2.0 / CELL as f32) - 1.0).length();
            if radius >= 0.95 {
                continue;
            }
            let mottle = noise.at(c + 2 * x, d + 2 * y);
            let in_stain = stain_reach - radius + (noise.at(a + x, b + y) - stain_level) * 0.7;
            let in_flake = flake_reach - radius + (mottle - flake_level) * 1.5;
            if in_stain <= 0.0 && in_flake <= 0.0 {
                continue;
            }
            let border = smoothstep(0.95, 0.8, radius);
            // A stain dries darkest along its rim.
            let rim = 0.55 * smoothstep(0.16, 0.02, in_stain);
            let stain = smoothstep(0.0, 0.05, in_stain) * (wetness * (0.4 + mottle) + rim);
            let flake = smoothstep(0.0, 0.09, in_flake) * (0.45 + 0.9 * mottle).min(1.0);
            let at = ((top + y) * SIZE + left + x) * 3;
            pixels[at + 1] = level(stain * border);
            pixels[at + 2] = level(flake * border);
        }
    }
}

/// A tile of fractal value noise, roughly from 0 to 1.
struct Noise(Vec<f32>);

impl Noise {
    fn new(dice: &mut Dice) -> Self {
        let mut values = vec![0.0; NOISE_SIZE * NOISE_SIZE];
        for (knots, weight) in [(6_usize, 0.45), (13, 0.28), (29, 0.16), (61, 0.11)] {
            let grid: Vec<f32> = (0..knots * knots).map(|_| dice.unit() * weight).collect();
            let spans: Vec<(usize, usize, f32)> = (0..NOISE_SIZE)
                .map(|index| {
                    let place = (index * knots) as f32 / NOISE_SIZE as f32;
                    (place as usize, (place as usize + 1) % knots, smoothstep(0.0, 1.0, place.fract()))
                })
                .collect();
            for (row, &(above, below, down)) in values.chunks_mut(NOISE_SIZE).zip(&spans) {
                for (value, &(before, after, along)) in row.iter_mut().zip(&spans) {
                    let line = |y: usize| grid[y * knots + before] * (1.0 - along) + grid[y * knots + after] * along;
                    *value += line(above) * (1.0 - down) + line(below) * down;
                }
            }
        }
        Self(values)
    }

    fn at(&self, x: usize, y: usize) -> f32 {
        self.0[y % NOISE_SIZE * NOISE_SIZE + x % NOISE_SIZE]
    }
}

#[cfg(test)]
mod tests {
    use super::super::mask_layout::MaskLayout;
    use super::*;

    #[test]
    fn the_layout_describes_what_is_painted() {
        let pixels = paint();
        let (known, found) = (MaskLayout::built_in(), MaskLayout::survey(&pixels));
        assert_eq!(found.blotches.len(), known.blotches.len());
        assert_eq!(found.scratches.len(), known.scratches.len());
        assert!(found.scratch_coverage <= known.scratch_coverage);
        for (found, known) in found.scratches.iter().zip(&known.scratches) {
            assert!((found - known).abs() * (SIZE as f32) < 1.6);
        }
    }
}
