//! The mean colour of a picture.

use glam::Vec3;

/// The mean linear light of RGBA8 texels in sRGB. No texels give black.
pub fn mean_light(bytes: &[u8]) -> Vec3 {
    let mut sum = Vec3::ZERO;
    for texel in bytes.chunks_exact(4) {
        let srgb = Vec3::new(texel[0].into(), texel[1].into(), texel[2].into()) / 255.0;
        // This cubic is within a hundredth of sRGB's curve.
        sum += srgb * (srgb * (srgb * 0.305_306 + 0.682_171) + 0.012_523);
    }
    sum / (bytes.len() / 4).max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_is_averaged_and_not_levels() {
        assert!(mean_light(&[255, 128, 0, 255, 0, 128, 0, 255]).abs_diff_eq(Vec3::new(0.5, 0.216, 0.0), 0.005));
        assert_eq!(mean_light(&[]), Vec3::ZERO);
    }
}
