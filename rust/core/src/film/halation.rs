//! Halation's blur where the screen's mipmaps are too coarse for one read: Mobile and Compatibility.

use glam::Vec2;

use crate::blur::BlurPlan;

/// Reads of one whole level, which cost half of what a blend between two levels does.
#[derive(Clone, Debug, PartialEq)]
pub struct HalationTaps {
    pub level: f32,
    /// The arms are in pixels of the render target. Each stands for a pair of opposite reads; the second may be zero, for none.
    pub arms: [Vec2; 2],
}

impl HalationTaps {
    pub fn new(plan: &BlurPlan, sigma: f32) -> Self {
        let variance = sigma * sigma;
        let level = (1.0 + 1.1 * variance / plan.level_variance).log(4.0).floor().min(plan.max_level.floor());
        let missing = (variance - plan.level_variance * (4.0_f32.powf(level) - 1.0)).max(0.0).sqrt();
        let texel = level.exp2();
        if missing < 0.35 * texel {
            // The two reads are half a texel apart on both axes, which hides the texels' corners.
            return Self { level, arms: [Vec2::splat(0.25 * texel), Vec2::ZERO] };
        }
        let arm = Vec2::from_angle(0.32) * missing * 2.0_f32.sqrt();
        Self { level, arms: [arm, arm.perp()] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blur::Renderer;

    #[test]
    fn the_glow_is_as_wide_as_asked_at_every_height() {
        for height in (240..2200).step_by(7).map(|height| height as f32) {
            let sigma = 0.013 * height;
            let plan = BlurPlan::new(Renderer::Compatibility, sigma, Vec2::new(height * 1.78, height));
            let HalationTaps { level, arms } = HalationTaps::new(&plan, sigma);
            let spread = if arms[1] == Vec2::ZERO { arms[0].x.powi(2) } else { arms[0].length_squared() / 2.0 };
            let reached = (plan.level_variance * (4.0_f32.powf(level) - 1.0) + spread).sqrt();
            assert!((reached / sigma - 1.0).abs() < 0.1, "{reached} for {sigma}");
        }
    }
}
