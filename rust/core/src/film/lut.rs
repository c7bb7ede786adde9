//! Colour lookup tables as the film's shader reads them: RGBA8, red changing fastest, interpolated linearly.

use glam::Vec3;
use rand::{Rng, SeedableRng};

use super::cube::{Cube, LARGEST_3D};

/// How far a table may be from its cube, in levels of 255. Rounding the table to 8 bits adds half a level.
const TOLERANCE: f32 = 1.2;
const LARGEST_MULTIPLE: usize = 129;

/// The smallest table that grades as the cube does: its side, and its bytes.
pub fn bake(cube: &Cube) -> (usize, Vec<u8>) {
    // Each of these has a point wherever the cube has one. The largest has one for every 8-bit colour.
    let multiples = std::iter::successors(Some(cube.size()), |side| Some(side * 2 - 1));
    let mut sides = multiples.take_while(|&side| side <= LARGEST_MULTIPLE.max(cube.size()));
    let side = sides.find(|&side| is_fine_enough(cube, side)).unwrap_or(LARGEST_3D);
    let mut bytes = Vec::with_capacity(side.pow(3) * 4);
    for index in 0..side.pow(3) {
        let point =
            [index % side, index / side % side, index / (side * side)].map(|part| part as f32 / (side - 1) as f32);
        bytes.extend(cube.grade(point.into()).extend(1.0).to_array().map(|part| (part * 255.0 + 0.5) as u8));
    }
    (side, bytes)
}

/// Whether a table of this side is within the tolerance. It tries every grey, and colours at random. Half of those are
/// dark, where curves are steepest.
fn is_fine_enough(cube: &Cube, side: usize) -> bool {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let greys = (0..256).map(|level| Vec3::splat(level as f32 / 255.0));
    let colors = (0..4096).map(|index| {
        let darkening = if index % 2 == 0 { 1.0 } else { 3.0 };
        Vec3::from(random.random::<[f32; 3]>()).powf(darkening)
    });
    greys.chain(colors).all(|color| {
        let color = (color * 255.0).round() / 255.0;
        (as_shader_grades(cube, side, color) - cube.grade(color)).abs().max_element() * 255.0 <= TOLERANCE
    })
}

/// The colour as a table of this side would grade it, between its eight nearest points.
fn as_shader_grades(cube: &Cube, side: usize, color: Vec3) -> Vec3 {
    let steps = (side - 1) as f32;
    let cell = (color * steps).floor().min(Vec3::splat(steps - 1.0));
    let mut graded = Vec3::ZERO;
    for corner in 0..8_u8 {
        let offset = Vec3::from([corner & 1, corner >> 1 & 1, corner >> 2].map(f32::from));
        let weight = (1.0 - (color * steps - cell - offset).abs()).element_product();
        graded += cube.grade((cell + offset) / steps) * weight;
    }
    graded
}

/// Whether a square RGBA8 image of `side`³ pixels is a Hald image, which lists the table row by row, and not a grid of its
/// slices. Nothing but the colours tells them apart: read the right way, neighbours in the table are alike.
pub fn is_hald(bytes: &[u8], side: usize) -> bool {
    let across = side.isqrt();
    if across * across != side || bytes.len() != side.pow(3) * 4 {
        return false;
    }
    let width = side * across;
    let in_hald = |[r, g, b]: [usize; 3]| (b * side + g) * side + r;
    let in_grid = |[r, g, b]: [usize; 3]| (b / across * side + g) * width + b % across * side + r;
    roughness(bytes, side, in_hald) < roughness(bytes, side, in_grid)
}

/// How much neighbours in the table differ, at some thousands of its points. `pixel_of` finds a point in the image.
fn roughness(bytes: &[u8], side: usize, pixel_of: impl Fn([usize; 3]) -> usize) -> u64 {
    let cells = side - 1;
    let mut sum = 0;
    for index in (0..cells.pow(3)).step_by(1 + side.pow(3) / 4099) {
        let [r, g, b] = [0, 1, 2].map(|axis| index / cells.pow(axis) % cells);
        let own = pixel_of([r, g, b]) * 4;
        for neighbour in [[r + 1, g, b], [r, g + 1, b], [r, g, b + 1]] {
            let other = pixel_of(neighbour) * 4;
            for channel in 0..3 {
                sum += u64::from(bytes[own + channel].abs_diff(bytes[other + channel])).pow(2);
            }
        }
    }
    sum
}
