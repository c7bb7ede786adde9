//! The grain's grids and weights, which are the same for every pixel.

use glam::{Mat2, Vec2, Vec3};

use super::stock::{REFERENCE_HEIGHT, Stock};

/// The widths of grains, clumps and clusters of clumps, in grains. No two share a simple ratio.
const SCALES: Vec3 = Vec3::new(1.0, 2.13, 4.37);
/// No row of a grid may run along a row of pixels or of another grid, or the two beat against each other.
const ANGLES: Vec3 = Vec3::new(0.29, 0.71, 0.12);

#[derive(Clone, Debug, PartialEq)]
pub struct Grain {
    /// For each scale, the map from picture heights to a grid of equilateral triangles, two to a unit square.
    pub grids: [Mat2; 3],
    /// The weights of the scales, which together have a deviation of 1.
    pub scale_mix: Vec3,
    /// The weights of shared and per-channel noise, which together have a deviation of 1.
    pub mix: Vec2,
    /// How strong the grain is in shadows, midtones and highlights.
    pub response: Vec3,
}

impl Grain {
    pub fn new(stock: &Stock) -> Self {
        let triangles = Mat2::from_cols(Vec2::X, Vec2::from_angle(120_f32.to_radians()));
        let grid = |scale: usize| {
            triangles.inverse()
                * Mat2::from_angle(ANGLES[scale])
                * (REFERENCE_HEIGHT / stock.grain_size as f32 / SCALES[scale])
        };
        let color = stock.grain_color as f32;
        Self {
            grids: [0, 1, 2].map(grid),
            scale_mix: variances(stock).map(f32::sqrt),
            mix: Vec2::new((1.0 - color).sqrt(), color.sqrt()),
            response: Vec3::from([stock.grain_shadows, stock.grain_midtones, stock.grain_highlights].map(|x| x as f32)),
        }
    }
}

/// Each scale's share of the variance.
fn variances(stock: &Stock) -> Vec3 {
    let clumping = stock.grain_clumping as f32;
    let (clumps, clusters) = (0.42 * clumping, 0.14 * clumping * clumping);
    Vec3::new(1.0 - clumps - clusters, clumps, clusters)
}

/// The width of unclumped grain that would leave as much after averaging over a large area.
pub(super) fn effective_size(stock: &Stock) -> f64 {
    stock.grain_size * f64::from(variances(stock).dot(SCALES * SCALES).sqrt())
}

/// The share of the deviation that lies in features wider than `width`.
pub(super) fn share_wider_than(stock: &Stock, width: f64) -> f64 {
    let is_wider = (SCALES * stock.grain_size as f32).cmpgt(Vec3::splat(width as f32));
    f64::from(Vec3::select(is_wider, variances(stock), Vec3::ZERO).element_sum().sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_of_a_triangle_is_one_grain_long() {
        let grain = Grain::new(&Stock { grain_size: 3.0, ..Stock::default() });
        for side in [Vec2::X, Vec2::Y, Vec2::ONE] {
            assert!(((grain.grids[0].inverse() * side).length() * REFERENCE_HEIGHT - 3.0).abs() < 1e-3);
        }
    }

    #[test]
    fn clumping_keeps_the_deviation() {
        for grain_clumping in [0.0, 0.3, 1.0] {
            let grain = Grain::new(&Stock { grain_clumping, ..Stock::default() });
            assert!((grain.scale_mix.length() - 1.0).abs() < 1e-6);
        }
    }
}
