//! The rectangles that an effect has to draw, so that the rest of the screen costs nothing.
//! They lie on whole pixels and never overlap.

use glam::{UVec2, Vec2};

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

/// The screen without the rectangles that reach from `center` to each of `corners`, the tallest first.
pub fn around(center: Vec2, corners: &[Vec2], screen: Vec2) -> Vec<Patch> {
    let mut patches = Vec::new();
    // Each step covers what is left of the rows above and below its rectangle, beside the one before.
    let mut last = [screen.with_y(0.0), screen];
    for &corner in corners.iter().chain([&Vec2::ZERO]) {
        let near = (center - corner).ceil().clamp(last[0].with_x(0.0), last[1].with_x(screen.x));
        let far = (center + corner).floor().clamp(near, last[1].with_x(screen.x));
        for (top, bottom) in [(last[0].y, near.y), (far.y, last[1].y)] {
            patches.push([Vec2::new(0.0, top), last[0].with_y(bottom)]);
            patches.push([last[1].with_y(top), screen.with_y(bottom)]);
        }
        last = [near, far];
    }
    patches
}

/// Cuts `patches` along the box that reaches `reach` beyond all of `centers`: the parts inside it, and the rest of
/// the screen.
pub fn split(patches: &[Patch], centers: &[Vec2], reach: f32, screen: Vec2) -> (Vec<Patch>, Vec<Patch>) {
    let near = centers.iter().map(|center| center - reach).fold(screen, Vec2::min);
    let near = near.floor().max(Vec2::ZERO);
    let far = centers.iter().map(|center| center + reach).fold(near, Vec2::max);
    let far = far.ceil().min(screen).max(near);
    let inside = patches.iter().map(|patch| patch.map(|corner| corner.max(near).min(far))).collect();
    (inside, around((near + far) / 2.0, &[(far - near) / 2.0], screen))
}

/// Squares that reach `reach` from each of `centers`.
pub fn squares(centers: &[Vec2], reach: f32, screen: Vec2) -> Vec<Patch> {
    let mut patches = Vec::new();
    for (left, right) in bands(centers.iter().map(|center| center.x), reach, screen.x) {
        let inside = centers.iter().filter(|center| center.x + reach > left && center.x - reach < right);
        let rows = bands(inside.map(|center| center.y), reach, screen.y);
        patches.extend(rows.into_iter().map(|(top, bottom)| [Vec2::new(left, top), Vec2::new(right, bottom)]));
    }
    patches
}

#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    Clear,
    Edge,
    Covered,
}

impl Coverage {
    /// The coverage of a tile whose points lie from `least` to `most` behind a wipe's front.
    pub fn between(least: f32, most: f32, edge_width: f32) -> Self {
        if most < 0.0 {
            Self::Clear
        } else if least > edge_width {
            Self::Covered
        } else {
            Self::Edge
        }
    }
}

/// Where a wipe needs its shader, and where its colour alone.
#[derive(Default)]
pub struct Tiling {
    pub edge: Vec<Patch>,
    pub covered: Vec<Patch>,
}

impl Tiling {
    /// Cuts the screen into `tiles`, and joins those of a kind.
    pub fn new(screen: Vec2, tiles: UVec2, coverage: impl Fn(UVec2) -> Coverage) -> Self {
        let corner = |x, y| (UVec2::new(x, y).as_vec2() * screen / tiles.as_vec2()).round();
        let mut tiling = Self::default();
        for y in 0..tiles.y {
            let row: Vec<_> = (0..tiles.x).map(|x| coverage(UVec2::new(x, y))).collect();
            let mut x = 0;
            for run in row.chunk_by(PartialEq::eq) {
                let (near, far) = (corner(x, y), corner(x + run.len() as u32, y + 1));
                x += run.len() as u32;
                let patches = match run[0] {
                    Coverage::Clear => continue,
                    Coverage::Edge => &mut tiling.edge,
                    Coverage::Covered => &mut tiling.covered,
                };
                match patches.iter_mut().rev().find(|above| above[0].x == near.x && above[1] == far.with_y(near.y)) {
                    Some(above) => above[1] = far,
                    None => patches.push([near, far]),
                }
            }
        }
        tiling
    }
}

/// The stretches from 0 to `length` that are within `reach` of any of `middles`, in order.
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
            let corners = [Vec2::new(0.4, 1.5), Vec2::ONE, Vec2::new(1.7, 0.6)].map(|corner| corner * reach);
            let (crosses, around) = (crosses(&centers, reach.abs(), screen), around(centers[0], &corners, screen));
            let (inside_box, outside_box) = split(&[[Vec2::ZERO, screen]], &centers, reach.abs(), screen);
            let squares = squares(&centers, reach.abs(), screen);
            for pixel in (0..48 * 30).map(|index| Vec2::new((index % 48) as f32, (index / 48) as f32) + 0.5) {
                let times = |patches: &[Patch]| {
                    patches.iter().filter(|[near, far]| pixel.cmpgt(*near).all() && pixel.cmplt(*far).all()).count()
                };
                let on_a_cross = centers.iter().any(|center| (pixel - *center).abs().min_element() < reach.abs());
                let inside = |margin: f32| {
                    corners.iter().any(|&corner| ((pixel - centers[0]).abs() + margin).cmple(corner).all())
                };
                let in_a_square = centers.iter().any(|center| (pixel - *center).abs().max_element() < reach.abs());
                assert_eq!(times(&inside_box) + times(&outside_box), 1);
                assert!(!in_a_square || times(&inside_box) == 1);
                assert!((usize::from(in_a_square)..=1).contains(&times(&squares)));
                assert!((usize::from(on_a_cross)..=1).contains(&times(&crosses)));
                assert!((usize::from(!inside(0.0))..=usize::from(!inside(0.51))).contains(&times(&around)));
            }
        }
    }
}
