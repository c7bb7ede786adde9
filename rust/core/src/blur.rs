//! Turns a blur's sigma into reads of the screen's mipmaps, which each renderer makes differently.

use glam::Vec2;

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
    /// Each arm stands for a cross of four taps. Together the taps have a variance of 1 on each axis.
    pub arms: Vec<Vec2>,
}

impl BlurPlan {
    /// `sigma` and `target_size` are in pixels of the render target.
    pub fn new(renderer: Renderer, sigma: f32, target_size: Vec2) -> Self {
        let levels = target_size.max_element().max(1.0).log2().floor();
        let (mipmap_share, last_level) = match renderer {
            Renderer::ForwardPlus => (1.0, levels),
            // These two blur each level too little to hide its texels; four taps do.
            Renderer::Mobile => (0.8, levels),
            Renderer::Compatibility => (0.8, (levels - 5.0).max(0.0)),
        };
        let level_variance = level_variance(renderer);
        let level = (1.0 + sigma * sigma * mipmap_share / level_variance).log(4.0);
        // A whole level is read with half the texel fetches of a blend between two.
        let rounded = if renderer == Renderer::ForwardPlus { level.ceil() } else { (level + 0.3).floor() };
        let max_level = rounded.min(last_level);

        let supplied = level_variance * (4.0_f32.powf(max_level) - 1.0);
        let spread_in_texels = (sigma * sigma - supplied).max(0.0).sqrt() / max_level.exp2();
        let count = if renderer != Renderer::Compatibility || spread_in_texels < 1.35 {
            1
        } else if spread_in_texels < 2.2 {
            3
        } else {
            6
        };
        Self { level_variance, max_level, mipmap_share, arms: arms(count) }
    }

    /// What `screen_blur.gdshaderinc` works out for each pixel, for an area that all has this sigma: the mipmap
    /// level, and how far the taps spread, in pixels.
    pub fn level_and_spread(&self, sigma: f32) -> (f32, f32) {
        let area = 1.0 + sigma * sigma * self.mipmap_share / self.level_variance;
        let level = area.log(4.0).floor().min(self.max_level);
        let level_area = 4.0_f32.powf(level);
        let next_share = ((area / level_area - 1.0) / 3.0).min(self.max_level - level);
        let supplied = self.level_variance * (level_area * (1.0 + 3.0 * next_share) - 1.0);
        (level + next_share, (sigma * sigma - supplied).max(0.0).sqrt())
    }
}

/// See `BlurPlan`.
pub(crate) fn level_variance(renderer: Renderer) -> f32 {
    let sigma: f32 = if renderer == Renderer::ForwardPlus { 1.96 } else { 0.86 };
    sigma * sigma
}

/// The arms of this many crosses. Each is turned against the last, and their lengths are the radii of a Gaussian.
fn arms(count: u8) -> Vec<Vec2> {
    let arm = |index: f32| {
        Vec2::from_angle(0.32 + index * 0.6) * (-2.0 * (1.0 - (index + 0.5) / f32::from(count)).ln()).sqrt()
    };
    let arms: Vec<Vec2> = (0..count).map(f32::from).map(arm).collect();
    let deviation = (arms.iter().map(|arm| arm.length_squared()).sum::<f32>() / f32::from(2 * count)).sqrt();
    arms.into_iter().map(|arm| arm / deviation).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_have_a_variance_of_one_on_both_axes() {
        for count in [1, 3, 6] {
            let taps = arms(count).into_iter().flat_map(|arm| [arm, arm.perp(), -arm, -arm.perp()]);
            let variance = taps.map(|tap| tap * tap).sum::<Vec2>() / f32::from(4 * count);
            assert!(variance.abs_diff_eq(Vec2::ONE, 1e-4));
        }
    }

    #[test]
    fn compatibility_makes_up_for_its_missing_levels_with_taps() {
        let plan = BlurPlan::new(Renderer::Compatibility, 90.0, Vec2::new(1920.0, 1080.0));
        assert_eq!((plan.max_level, plan.arms.len()), (5.0, 6));
    }
}
