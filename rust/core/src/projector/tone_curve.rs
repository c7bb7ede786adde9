//! The engine's tonemappers on grey, in one form that a shader can invert.
//!
//! Compatibility tonemaps each draw before blending it. To add light there, the direct back end
//! has to undo the curve on what is already drawn.

/// The curve `x (a x + b) / (x (c x + d) + e)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToneCurve {
    pub numerator: [f32; 2],
    pub denominator: [f32; 3],
}

impl ToneCurve {
    pub const LINEAR: Self = Self { numerator: [0.0, 1.0], denominator: [0.0, 0.0, 1.0] };
    /// This is fitted to the engine's default contrast.
    pub const AGX: Self = Self { numerator: [1.0, 0.06], denominator: [1.0, 0.7, 0.085] };
    /// This is fitted to the curve of Godot 4.4 and 4.5.
    pub const OLD_AGX: Self = Self { numerator: [0.956, 0.0073], denominator: [1.0, 0.691, 0.024] };

    pub fn reinhard(white: f32) -> Self {
        Self { numerator: [white.max(1.0).powi(-2), 1.0], denominator: [0.0, 1.0, 1.0] }
    }

    pub fn filmic(white: f32) -> Self {
        Self { numerator: [0.8507, 0.04], denominator: [0.88, 0.6, 0.06] }.with_white(white)
    }

    pub fn aces(white: f32) -> Self {
        Self { numerator: [3.24, 0.039], denominator: [3.187, 0.779, 0.238] }.with_white(white)
    }

    fn with_white(self, white: f32) -> Self {
        Self { numerator: self.numerator.map(|term| term / self.at(white.max(1.0))), ..self }
    }

    fn at(&self, x: f32) -> f32 {
        let ([a, b], [c, d, e]) = (self.numerator, self.denominator);
        x * (a * x + b) / (x * (c * x + d) + e)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_rise_from_black_to_their_white() {
        for curve in [ToneCurve::reinhard(6.0), ToneCurve::filmic(6.0), ToneCurve::aces(6.0)] {
            assert!((curve.at(6.0) - 1.0).abs() < 1e-5);
            assert!((0..60).all(|step| curve.at(step as f32 * 0.1) < curve.at(step as f32 * 0.1 + 0.1)));
        }
    }
}
