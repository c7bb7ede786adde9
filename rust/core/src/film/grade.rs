//! Folds a stock's toning into one matrix and a few curves, applied to sRGB values.

use glam::{Mat3, Vec3};

use super::stock::Stock;

pub(super) const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// This film is blind to red, and keenest in blue. The negative share takes out what a screen's reds hold of green.
const ORTHOCHROMATIC: Vec3 = Vec3::new(-0.1, 0.38, 0.72);

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    pub matrix: Mat3,
    /// Whether a pure colour may leave the matrix with a negative channel.
    pub can_go_below_black: bool,
    pub lift: Vec3,
    /// It is added to midtones. Dyes and toners colour those most, and leave clear film nearly white.
    pub bend: Vec3,
    /// Dyes subtract light, so on film a deeper colour is also darker, by this much.
    pub dye_density: f32,
    /// It is added to highlights and taken from shadows.
    pub crossover: Vec3,
    /// The tint alone, which is all that multiplying can do.
    pub filter: Vec3,
    /// The colour of halation, which is silver-coloured on a print with no dyes.
    pub halation_color: Vec3,
}

impl Grade {
    pub fn new(stock: &Stock) -> Self {
        let (fade, sepia) = (stock.tone_fade as f32, stock.tone_sepia as f32);
        let dye = (1.0 - stock.tone_monochrome as f32) * (1.0 - sepia) * (1.0 - 0.45 * fade);
        let saturation = stock.tone_saturation as f32;
        let dyes = mix(Mat3::IDENTITY, two_color(), stock.tone_two_color as f32);
        let dyes = mix(dyes, grey(LUMA) * dyes, -saturation * if saturation > 0.0 { 0.6 } else { 1.0 });
        let drained = mix(grey(LUMA.lerp(ORTHOCHROMATIC, stock.tone_orthochromatic as f32)), dyes, dye);

        let cast = Vec3::new(0.07, 0.0, -0.14) * stock.tone_warmth as f32
            + Vec3::new(0.07, -0.07, 0.02) * stock.tone_tint as f32;
        let tint = Vec3::ONE + cast;
        let paper = (Vec3::ONE + cast * 0.3) * Vec3::ONE.lerp(Vec3::new(1.04, 1.0, 0.91), sepia);
        Self {
            matrix: Mat3::from_diagonal(paper * (1.0 - 0.22 * fade)) * drained,
            can_go_below_black: drained.to_cols_array().iter().any(|&weight| weight < 0.0) || saturation > 0.0,
            lift: tint * 0.16 * fade,
            bend: cast * 0.45 + Vec3::new(0.085, -0.005, -0.085) * sepia + 0.18 * stock.tone_brightness as f32,
            dye_density: 0.22 * saturation.max(0.0),
            crossover: Vec3::new(0.2, -0.02, -0.2) * stock.tone_crossover as f32,
            filter: tint / tint.max_element(),
            halation_color: Vec3::splat(0.6).lerp(Vec3::new(1.0, 0.3, 0.1), dye) * stock.halation_strength as f32,
        }
    }

    pub fn changes_colors(&self) -> bool {
        self.matrix != Mat3::IDENTITY || self.bend != Vec3::ZERO
    }
}

fn mix(from: Mat3, to: Mat3, weight: f32) -> Mat3 {
    from * (1.0 - weight) + to * weight
}

fn grey(weights: Vec3) -> Mat3 {
    Mat3::from_cols(weights, weights, weights).transpose()
}

/// Two records, through a red and a blue-green filter, printed in orange-red and blue-green dyes.
/// Greys and skin survive; yellow turns salmon, and both sky and leaves go towards teal.
fn two_color() -> Mat3 {
    let (red, green) = (Vec3::new(1.0, 0.05, -0.05), Vec3::new(-0.04, 0.75, 0.29));
    Mat3::from_cols(red.lerp(green, -0.08), red.lerp(green, 0.75), red.lerp(green, 1.02)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_stock_keeps_colours_and_monochrome_drops_them() {
        assert!(!Grade::new(&Stock::default()).changes_colors());
        let grey = Grade::new(&Stock { tone_monochrome: 1.0, ..Stock::default() }).matrix * Vec3::Y;
        assert_eq!(grey, Vec3::splat(LUMA.y));
    }

    #[test]
    fn every_response_keeps_grey_and_two_colours_span_a_plane() {
        let two_color = Stock { tone_two_color: 1.0, tone_saturation: 0.7, ..Stock::default() };
        assert!(Grade::new(&two_color).matrix.determinant().abs() < 1e-5);
        for stock in [two_color, Stock { tone_monochrome: 1.0, tone_orthochromatic: 1.0, ..Stock::default() }] {
            assert!((Grade::new(&stock).matrix * Vec3::ONE).abs_diff_eq(Vec3::ONE, 1e-5));
        }
    }
}
