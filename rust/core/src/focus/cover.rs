//! The rectangles that an effect has to draw, so that the rest of the screen costs nothing.
//! They lie on whole pixels and never overlap.

use glam::Vec2;

/// The top left and bottom right corners.
pub type Patch = [Vec2; 2];

/// Full-length bands through each of `centers`, `reach` to either side.
pub fn crosses(centers: &[Vec2], reach: f32, screen: Vec2) -> Vec<Patch> {
    let [columns, rows] = [0, 1].map(|axis| bands(centers.iter().map(|center| center[axis]), reach, screen[axis]));
    let mut patches: Vec<Patch> =
        columns.iter().map(|&(from, to)| [Vec2::new(from, 0.0), Vec2::new(to, screen.y)]).collect();
    let lefts = [0.0].into_iter().chain(columns.iter().map(|column| column.1));
    let rights = columns.iter().map(|column| column.0).chain([screen.x]);
    for (left, right) in lefts.zip(rights) {
        patches.extend(rows.iter().map(|&(top, bottom)| [Vec2::new(left, top), Vec2::new(right, bottom)]));
    }
    patches
}

/// The screen without the square that reaches `half_side` from `center`.
pub fn around(center: Vec2, half_side: f32, screen: Vec2) -> Vec<Patch> {
    let near = (center - half_side).ceil().clamp(Vec2::ZERO, screen);
    let far = (center + half_side).floor().clamp(near, screen);
    vec![
        [Vec2::ZERO, screen.with_y(near.y)],
        [near.with_x(0.0), near.with_y(far.y)],
        [far.with_y(near.y), screen.with_y(far.y)],
        [far.with_x(0.0), screen],
    ]
}

fn bands(middles: impl Iterator<Item = f32>, reach: f32, length: f32) -> Vec<(f32, f32)> {
    let mut middles: Vec<f32> = middles.collect();
    middles.sort_by(f32::total_cmp);
    let mut bands: Vec<(f32, f32)> = Vec::new();
    for middle in middles {
        let [from, to] = [(middle - reach).floor(), (middle + reach).ceil()].map(|end| end.clamp(0.0, length));
        match bands.last_mut() {
            Some(last) if from <= last.1 => last.1 = to,
            _ => bands.push((from, to)),
        }
    }
    bands
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_needed_pixel_is_drawn_once_and_none_twice() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(8);
        let screen = Vec2::new(48.0, 30.0);
        for count in (1..=8).cycle().take(80) {
            let mut point = || (Vec2::new(random.random(), random.random()) * 1.4 - 0.2) * screen;
            let centers: Vec<Vec2> = (0..count).map(|_| point()).collect();
            let reach = random.random_range(-1.0_f32..9.0);
            let (crosses, around) = (crosses(&centers, reach.abs(), screen), around(centers[0], reach, screen));
            for pixel in (0..48 * 30).map(|index| Vec2::new((index % 48) as f32, (index / 48) as f32) + 0.5) {
                let times = |patches: &[Patch]| {
                    patches.iter().filter(|[near, far]| pixel.cmpgt(*near).all() && pixel.cmplt(*far).all()).count()
                };
                let on_a_cross = centers.iter().any(|center| (pixel - *center).abs().min_element() < reach.abs());
                let outside = (pixel - centers[0]).abs().max_element() > reach;
                assert!((usize::from(on_a_cross)..=1).contains(&times(&crosses)));
                assert!((usize::from(outside)..=1).contains(&times(&around)));
            }
        }
    }
}
