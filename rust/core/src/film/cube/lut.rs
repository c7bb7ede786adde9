//! What a `.cube` file holds, in the two steps in which the shader grades with it: a curve, and then a table.

use glam::{UVec3, Vec3};

pub const LARGEST_3D: usize = 256;
/// Every 8-bit level has a point of its own, and WebGL 2 promises textures of this width.
pub const CURVE_POINTS: usize = 8 * 255 + 1;

/// A 3D table for colours from 0 to 1.
#[derive(Debug, PartialEq)]
pub struct Table {
    pub side: usize,
    /// Red changes fastest. They may lie beyond 0 to 1, since a colour is clipped only after it has been interpolated.
    pub rows: Vec<Vec3>,
}

#[derive(Debug, PartialEq)]
pub struct Cube {
    /// All that the file does to each channel before its 3D table, at `CURVE_POINTS` even steps. `None` if that is nothing.
    pub curve: Option<Vec<Vec3>>,
    pub table: Table,
}

impl Cube {
    /// The result is from 0 to 1.
    pub fn grade(&self, color: Vec3) -> Vec3 {
        let curved = self.curve.as_ref().map_or(color, |curve| along(curve, color));
        unit(self.table.at(curved))
    }
}

impl Table {
    /// The table that has this colour at each of its points.
    pub fn of(side: usize, color_at: impl Fn(Vec3) -> Vec3) -> Self {
        let point = |index: usize| [index % side, index / side % side, index / (side * side)].map(|part| part as f32);
        let rows = (0..side.pow(3)).map(|index| color_at(Vec3::from(point(index)) / (side - 1) as f32));
        Self { side, rows: rows.collect() }
    }

    /// Whether 8 bits a channel hold it as well as they hold the picture. Clipping its rows bends the colours within a
    /// cell, which shows unless the cells are as small as a level or two.
    pub fn fits_bytes(&self) -> bool {
        self.side > 129 || self.rows.iter().all(|&row| row.abs_diff_eq(unit(row), 0.5 / 255.0))
    }

    /// Interpolates in tetrahedra, as grading programs do.
    fn at(&self, color: Vec3) -> Vec3 {
        let (cell, within) = locate(color, self.side);
        let strides = [1, self.side, self.side * self.side];
        let mut axes = [0, 1, 2];
        axes.sort_unstable_by(|&one, &other| within[other].total_cmp(&within[one]));
        let mut index = (0..3).map(|axis| cell[axis] as usize * strides[axis]).sum::<usize>();
        let mut graded = self.rows[index];
        for axis in axes {
            graded += (self.rows[index + strides[axis]] - self.rows[index]) * within[axis];
            index += strides[axis];
        }
        graded
    }
}

/// Takes each channel through its own column of a 1D table.
pub(super) fn along(rows: &[Vec3], color: Vec3) -> Vec3 {
    let (cell, within) = locate(color, rows.len());
    Vec3::from([0, 1, 2].map(|axis| {
        let [low, high] = [0, 1].map(|step| rows[cell[axis] as usize + step][axis]);
        low + (high - low) * within[axis]
    }))
}

/// The cell that holds the colour in a table of this many points, and the place within it.
fn locate(color: Vec3, points: usize) -> (UVec3, Vec3) {
    let place = unit(color) * (points - 1) as f32;
    let cell = place.as_uvec3().min(UVec3::splat(points as u32 - 2));
    (cell, place - cell.as_vec3())
}

/// Clips it to 0 to 1. What is no number becomes 0.
pub(super) fn unit(color: Vec3) -> Vec3 {
    color.map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 })
}
