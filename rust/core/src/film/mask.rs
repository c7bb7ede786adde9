//! Paints the built-in damage mask. White is clean film; red holds scratches, green stains and
//! blue flakes of lost emulsion.

use glam::{FloatExt, Vec2};

use super::timeline::{Part, RandomStream};
use crate::smoothstep;

pub const SIZE: usize = 1024;
pub const BYTES: usize = SIZE * SIZE * 4;
pub(super) const SCRATCHES: usize = 64;
pub(super) const CELLS_ACROSS: usize = 8;
const CELL: usize = SIZE / CELLS_ACROSS;
const NOISE_SIZE: usize = 256;

/// Fills [`BYTES`] bytes with [`SIZE`] rows of RGBA8 pixels, which a renderer takes as they are.
pub fn paint(bytes: &mut [u8]) {
    bytes.fill(u8::MAX);
    let (pixels, _) = bytes.as_chunks_mut::<4>();
    let mut random = RandomStream::new(0, Part::Mask, 0);
    let noise = Noise::new(&mut random);
    paint_scratches(pixels, &noise, &mut random);
    let radii: Vec<f32> = (0..CELL * CELL)
        .map(|at| (Vec2::new((at % CELL) as f32, (at / CELL) as f32) * (2.0 / CELL as f32) - 1.0).length())
        .collect();
    for cell in 0..CELLS_ACROSS * CELLS_ACROSS {
        paint_blotches(pixels, cell, &radii, &noise, &mut random);
    }
}

/// A channel's value under this much ink, from 0 to 1.
fn level(ink: f32) -> u8 {
    (255.5 - ink * 255.0) as u8
}

fn paint_scratches(pixels: &mut [[u8; 4]], noise: &Noise, random: &mut RandomStream) {
    const LANE: usize = SIZE / SCRATCHES;
    let scratches = [(); SCRATCHES].map(|()| {
        let sharpness = 1.0 / random.between(0.9, 1.45);
        let broken = random.between(0.05, 0.42);
        let track = (random.unit() * NOISE_SIZE as f32) as usize;
        (sharpness, broken, track)
    });
    for (y, row) in pixels.chunks_mut(SIZE).enumerate() {
        for (lane, (sharpness, broken, track)) in row.chunks_mut(LANE).zip(scratches) {
            let whole = smoothstep(0.0, 0.3, noise.at(track, y / 4) - broken);
            let depth = 1.3 * whole * (0.45 + noise.at(y, track + 90));
            let center = 1.5 + (noise.at(track + 40, y / 4) - 0.5) * 1.2;
            for (x, pixel) in lane[LANE / 2 - 2..LANE / 2 + 2].iter_mut().enumerate() {
                pixel[0] = level((1.0 - (x as f32 - center).abs() * sharpness) * depth);
            }
        }
    }
}

/// `radii` has each pixel's distance from its cell's middle; 1 reaches the side.
fn paint_blotches(pixels: &mut [[u8; 4]], cell: usize, radii: &[f32], noise: &Noise, random: &mut RandomStream) {
    let (left, top) = (cell % CELLS_ACROSS * CELL, cell / CELLS_ACROSS * CELL);
    let [a, b, c, d] = [(); 4].map(|()| (random.unit() * NOISE_SIZE as f32) as usize);
    // Measuring the noise against the cell's middle leaves no cell empty and none overflowing.
    let stain_reach = random.between(0.4, 0.62) - noise.at(a + CELL / 2, b + CELL / 2) * 0.7;
    let flake_reach = random.between(0.2, 0.42) - noise.at(c + CELL, d + CELL) * 1.5;
    let wetness = random.between(0.25, 0.7);
    for (y, radii) in radii.chunks(CELL).enumerate() {
        let row = &mut pixels[(top + y) * SIZE + left..][..CELL];
        for (x, (pixel, &radius)) in row.iter_mut().zip(radii).enumerate() {
            if radius >= 0.95 {
                continue;
            }
            let mottle = noise.at(c + 2 * x, d + 2 * y);
            let border = || ramp(0.95 - radius, 0.15);
            let in_stain = stain_reach - radius + noise.at(a + x, b + y) * 0.7;
            if in_stain > 0.0 {
                // A stain dries darkest along its rim.
                let depth = wetness * (0.4 + mottle) + 0.55 * (1.0 - ramp(in_stain, 0.16));
                pixel[1] = level(ramp(in_stain, 0.05) * depth * border());
            }
            let in_flake = flake_reach - radius + mottle * 1.5;
            if in_flake > 0.0 {
                pixel[2] = level(ramp(in_flake, 0.09) * (0.45 + 0.9 * mottle) * border());
            }
        }
    }
}

fn ramp(distance: f32, width: f32) -> f32 {
    (distance * (1.0 / width)).min(1.0)
}

/// A tile of fractal value noise, roughly from 0 to 1.
struct Noise(Vec<f32>);

impl Noise {
    fn new(random: &mut RandomStream) -> Self {
        let mut values = vec![0.0; NOISE_SIZE * NOISE_SIZE];
        for (knots, weight) in [(6_usize, 0.45), (13, 0.28), (29, 0.16), (61, 0.11)] {
            let grid: Vec<f32> = (0..knots * knots).map(|_| random.unit() * weight).collect();
            let spans: Vec<(usize, usize, f32)> = (0..NOISE_SIZE)
                .map(|index| {
                    let place = (index * knots) as f32 / NOISE_SIZE as f32;
                    (place as usize, (place as usize + 1) % knots, smoothstep(0.0, 1.0, place.fract()))
                })
                .collect();
            let lines: Vec<Vec<f32>> = grid
                .chunks(knots)
                .map(|line| spans.iter().map(|&(from, to, along)| line[from].lerp(line[to], along)).collect())
                .collect();
            for (row, &(from, to, down)) in values.chunks_mut(NOISE_SIZE).zip(&spans) {
                for ((value, above), below) in row.iter_mut().zip(&lines[from]).zip(&lines[to]) {
                    *value += above.lerp(*below, down);
                }
            }
        }
        Self(values)
    }

    fn at(&self, x: usize, y: usize) -> f32 {
        self.0[y % NOISE_SIZE * NOISE_SIZE + x % NOISE_SIZE]
    }
}
