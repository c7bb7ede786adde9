//! The built-in gradients. Each gives a level for a point, measured from the screen's centre in its shorter
//! sides. They have no steps, so a small texture gives a crisp edge, and each is a wave, so that most of
//! the screen is plainly clear or covered at any moment and costs little.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2};

use super::gradient::GradientField;

const TEXELS: f32 = 200_000.0;

/// The size of a pattern's texture. It changes in steps, so that resizing a window seldom makes it anew.
pub fn size_for(screen: Vec2) -> UVec2 {
    let aspect = (((screen.x / screen.y).log2().clamp(-4.0, 4.0) * 24.0).round() / 24.0).exp2();
    Vec2::new(TEXELS * aspect, TEXELS / aspect).powf(0.5).as_uvec2()
}

pub fn field(level: fn(Vec2) -> f32, size: UVec2) -> Option<GradientField> {
    let point = |x, y| (UVec2::new(x, y).as_vec2() + 0.5 - size.as_vec2() / 2.0) / size.min_element() as f32;
    let mut levels = Vec::new();
    for y in 0..size.y {
        levels.extend((0..size.x).map(|x| level(point(x, y))));
    }
    GradientField::new(levels, size)
}

pub fn clouds(point: Vec2) -> f32 {
    let billows = |scale: f32| from_nearest_speck(point * scale + 0.3) / scale;
    -(point * Vec2::new(0.8, 1.0)).length() + 1.1 * billows(4.0) + 0.7 * billows(11.0)
}

pub fn diamonds(point: Vec2) -> f32 {
    point.x + 0.6 * in_cell(point * 9.0).abs().element_sum()
}

pub fn dots(point: Vec2) -> f32 {
    let turned = Vec2::from_angle(-TAU / 8.0).rotate(point);
    turned.x + 0.8 * in_cell(turned * 12.0).length()
}

pub fn blinds(point: Vec2) -> f32 {
    point.y + 0.7 * in_cell(point * 12.0).y.abs()
}

pub fn swirl(point: Vec2) -> f32 {
    let radius = point.length();
    -radius * (1.0 + 0.3 * (5.0 * point.to_angle() + 16.0 * radius.sqrt()).sin())
}

pub fn drips(point: Vec2) -> f32 {
    let across = point.x * 11.0 + noise(Vec2::new(point.x * 6.0, 0.5));
    let length = 0.08 + 0.3 * hash(IVec2::new(across.floor() as i32, 7)).powi(2);
    let finger = (0.5 - 0.5 * (across * TAU).cos()).powi(2);
    // This gives each drip steep sides and a round tip.
    point.y - length * finger / (finger + 0.2) - 0.15 * noise(Vec2::new(point.x * 2.5, 3.5))
}

/// The way to the point from the middle of the unit square that holds it.
fn in_cell(point: Vec2) -> Vec2 {
    point - point.floor() - 0.5
}

/// The square of the distance to the nearest of some scattered points, one in each unit square.
fn from_nearest_speck(point: Vec2) -> f32 {
    let cells = (0..9).map(|index| point.floor().as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1));
    let speck = |cell: IVec2| cell.as_vec2() + 0.15 + 0.7 * Vec2::new(hash(cell), hash(cell + 57));
    cells.map(|cell| speck(cell).distance_squared(point)).fold(f32::MAX, f32::min)
}

/// Smooth noise, whose values lie around 0.5.
fn noise(point: Vec2) -> f32 {
    let (cell, within) = (point.floor().as_ivec2(), point - point.floor());
    let slope = |x, y| {
        let corner = IVec2::new(x, y);
        let gradient = Vec2::new(hash(cell + corner), hash(cell + corner + 57)) * 2.0 - 1.0;
        gradient.dot(within - corner.as_vec2())
    };
    let share = within * within * (3.0 - 2.0 * within);
    let sides = Vec2::new(slope(0, 0), slope(0, 1)).lerp(Vec2::new(slope(1, 0), slope(1, 1)), share.x);
    0.5 + sides.x + (sides.y - sides.x) * share.y
}

/// A random number from 0 to 1, the same for each call with this cell.
fn hash(cell: IVec2) -> f32 {
    let mixed = (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE3D);
    ((mixed ^ mixed >> 13).wrapping_mul(0x27D4_EB2F) >> 8) as f32 / (1 << 24) as f32
}
