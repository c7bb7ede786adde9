//! The grain's grid and weights, which are the same for every pixel.

use glam::{Mat2, Vec2, Vec3};

use super::{REFERENCE_HEIGHT, Stock};

/// No row of the grid may run along a row of pixels, or the two beat against each other.
const GRID_ANGLE: f32 = 0.29;

#[derive(Clone, Debug, PartialEq)]
pub struct Grain {
    /// From picture heights to a grid of equilateral triangles, two to a unit square.
    pub grid: Mat2,
    /// The weights of shared and per-channel noise, which together have a deviation of 1.
    pub mix: Vec2,
    /// Shadows, midtones, highlights.
    pub response: Vec3,
}

impl Grain {
    pub fn new(stock: &Stock) -> Self {
        let triangles = Mat2::from_cols(Vec2::X, Vec2::from_angle(120_f32.to_radians()));
        let color = stock.grain_color as f32;
        Self {
            grid: triangles.inverse() * Mat2::from_angle(GRID_ANGLE) * (REFERENCE_HEIGHT / stock.grain_size as f32),
            mix: Vec2::new((1.0 - color).sqrt(), color.sqrt()),
            response: Vec3::from([stock.grain_shadows, stock.grain_midtones, stock.grain_highlights].map(|x| x as f32)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_of_a_triangle_is_one_grain_long() {
        let grain = Grain::new(&Stock { grain_size: 3.0, ..Stock::default() });
        for side in [Vec2::X, Vec2::Y, Vec2::ONE] {
            assert!(((grain.grid.inverse() * side).length() * REFERENCE_HEIGHT - 3.0).abs() < 1e-3);
        }
    }
}
