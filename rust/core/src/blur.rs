//! Turns a blur's sigma into reads of the screen's mipmaps, which each renderer makes differently.

use glam::Vec2;

pub const MAX_TAPS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    ForwardPlus,
    Mobile,
    Compatibility,
}

/// Level `n` of the screen has a variance of `level_variance * (4^n - 1)` square pixels.
/// What `max_level` leaves short of the wanted blur comes from spreading the taps.
#[derive(Clone, Debug, PartialEq)]
pub struct BlurPlan {
    pub level_variance: f32,
    pub max_level: f32,
    /// The share of the variance that the mipmaps supply, until they run out.
    pub mipmap_share: f32,
    /// Offsets with a mean of 0 and a variance of 1 on each axis.
    pub taps: Vec<Vec2>,
}

impl BlurPlan {
    /// `sigma` and `target_size` are in pixels of the render target.
    pub fn new(renderer: Renderer, sigma: f32, target_size: Vec2) -> Self {
        let levels = target_size.max_element().max(1.0).log2().floor();
        let (level_sigma, mipmap_share, last_level, fewest_taps) = match renderer {
            Renderer::ForwardPlus => (1.96_f32, 1.0, levels, 1),
            // These two blur each level too little to hide its texels; four taps do.
            Renderer::Mobile => (0.86, 0.8, levels, 4),
            Renderer::Compatibility => (0.86, 0.8, (levels - 5.0).max(0.0), 4),
        };
        let level_variance = level_sigma * level_sigma;
        let level = (1.0 + sigma * sigma * mipmap_share / level_variance).log(4.0);
        // A whole level is read with half the texel fetches of a blend between two.
        let rounded = if fewest_taps == 1 { level.ceil() } else { (level + 0.3).floor() };
        let max_level = rounded.min(last_level);

        let supplied = level_variance * (4.0_f32.powf(max_level) - 1.0);
        let spread_in_texels = (sigma * sigma - supplied).max(0.0).sqrt() / max_level.exp2();
        let count = match spread_in_texels {
            ..1.2 => fewest_taps,
            ..2.2 => 12,
            _ => MAX_TAPS,
        };
        Self { level_variance, max_level, mipmap_share, taps: taps(count) }
    }
}

/// Crosses of four taps, each turned against the last, at the radii of a Gaussian.
fn taps(count: usize) -> Vec<Vec2> {
    let crosses = count / 4;
    if crosses == 0 {
        return vec![Vec2::ZERO];
    }
    let points: Vec<Vec2> = (0..crosses)
        .flat_map(|cross| {
            let radius = (-2.0 * (1.0 - (cross as f32 + 0.5) / crosses as f32).ln()).sqrt();
            let arm = Vec2::from_angle(0.32 + cross as f32 * 0.6) * radius;
            [arm, arm.perp(), -arm, -arm.perp()]
        })
        .collect();
    let deviation = (points.iter().map(|p| p.x * p.x).sum::<f32>() / count as f32).sqrt();
    points.into_iter().map(|point| point / deviation).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_are_centred_and_equally_spread_on_both_axes() {
        for count in [4, 12, MAX_TAPS] {
            let taps = taps(count);
            let variance = taps.iter().map(|tap| *tap * *tap).sum::<Vec2>() / count as f32;
            assert!(taps.iter().sum::<Vec2>().length() < 1e-4);
            assert!(variance.abs_diff_eq(Vec2::ONE, 1e-4));
        }
    }

    #[test]
    fn compatibility_makes_up_for_its_missing_levels_with_taps() {
        let plan = BlurPlan::new(Renderer::Compatibility, 90.0, Vec2::new(1920.0, 1080.0));
        assert_eq!((plan.max_level, plan.taps.len()), (5.0, MAX_TAPS));
    }
}
