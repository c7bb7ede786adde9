//! Colour lookup tables as the film's shader reads them: RGBA8, red changing fastest, interpolated linearly.

use glam::Vec3;
use rand::{Rng, SeedableRng};

use super::cube::{Cube, LARGEST_3D};

/// In levels of 255. Rounding the table to 8 bits adds half a level.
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

/// Tries every grey, and colours at random, many of them dark, where curves are steepest.
fn is_fine_enough(cube: &Cube, side: usize) -> bool {
    let (mut random, steps) = (rand_pcg::Pcg32::seed_from_u64(1), (side - 1) as f32);
    let colors =
        (0..4096).map(|index| Vec3::from(random.random::<[f32; 3]>()).powf(if index % 2 == 0 { 1.0 } else { 3.0 }));
    (0..256).map(|level| Vec3::splat(level as f32 / 255.0)).chain(colors).all(|color| {
        let color = (color * 255.0).round() / 255.0;
        let cell = (color * steps).floor().min(Vec3::splat(steps - 1.0));
        let corner = |index: u8| {
            let offset = Vec3::from([index & 1, index >> 1 & 1, index >> 2].map(f32::from));
            cube.grade((cell + offset) / steps) * (1.0 - (color * steps - cell - offset).abs()).element_product()
        };
        ((0..8).map(corner).sum::<Vec3>() - cube.grade(color)).abs().max_element() * 255.0 <= TOLERANCE
    })
}

/// Whether a square RGBA8 image of `side`³ pixels is a Hald image, which lists the table row by row, and not a grid of its
/// slices. Nothing but the colours tells them apart: read the right way, neighbours in the table are alike.
pub fn is_hald(bytes: &[u8], side: usize) -> bool {
    let (across, width) = (side.isqrt(), side * side.isqrt());
    if across * across != side || bytes.len() != side.pow(3) * 4 {
        return false;
    }
    let roughness = |pixel: &dyn Fn([usize; 3]) -> usize| -> u64 {
        let points = (0..(side - 1).pow(3))
            .step_by(1 + side.pow(3) / 4099)
            .map(|index| [0, 1, 2].map(|axis| index / (side - 1).pow(axis) % (side - 1)));
        let steps = points.flat_map(|[r, g, b]| {
            [[r + 1, g, b], [r, g + 1, b], [r, g, b + 1]].map(|next| (pixel([r, g, b]), pixel(next)))
        });
        steps
            .flat_map(|(one, other)| {
                (0..3).map(move |part| u64::from(bytes[one * 4 + part].abs_diff(bytes[other * 4 + part])).pow(2))
            })
            .sum()
    };
    roughness(&|[r, g, b]| (b * side + g) * side + r)
        < roughness(&|[r, g, b]| (b / across * side + g) * width + b % across * side + r)
}
