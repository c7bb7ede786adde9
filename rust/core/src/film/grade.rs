//! Folds a stock's toning into one matrix and one curve, applied to sRGB values.

use glam::{Mat3, Vec3};

use super::Stock;

const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    pub matrix: Mat3,
    pub lift: Vec3,
    /// Added to midtones. Dyes and toners colour those most, and leave clear film nearly white.
    pub bend: Vec3,
    /// The tint alone, which is all that multiplying can do.
    pub filter: Vec3,
    /// Halation is silver-coloured on a print with no dyes.
    pub halation_color: Vec3,
}

impl Grade {
    pub fn new(stock: &Stock) -> Self {
        let (fade, sepia) = (stock.tone_fade as f32, stock.tone_sepia as f32);
        let dye = (1.0 - stock.tone_monochrome as f32) * (1.0 - sepia) * (1.0 - 0.45 * fade);
        let grey = Mat3::from_cols(Vec3::splat(LUMA.x), Vec3::splat(LUMA.y), Vec3::splat(LUMA.z));
        let drained = Mat3::IDENTITY * dye + grey * (1.0 - dye);

        let cast = Vec3::new(0.07, 0.0, -0.14) * stock.tone_warmth as f32
            + Vec3::new(0.07, -0.07, 0.02) * stock.tone_tint as f32;
        let tint = Vec3::ONE + cast;
        let paper = (Vec3::ONE + cast * 0.3) * Vec3::ONE.lerp(Vec3::new(1.04, 1.0, 0.91), sepia);
        Self {
            matrix: Mat3::from_diagonal(paper * (1.0 - 0.22 * fade)) * drained,
            lift: tint * 0.16 * fade,
            bend: cast * 0.45 + Vec3::new(0.085, -0.005, -0.085) * sepia,
            filter: tint / tint.max_element(),
            halation_color: Vec3::splat(0.6).lerp(Vec3::new(1.0, 0.3, 0.1), dye) * stock.halation_strength as f32,
        }
    }

    pub fn changes_colors(&self) -> bool {
        self.matrix != Mat3::IDENTITY
    }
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
}
