//! How far the picture is softened, and when a copy at half its size can stand for it.

use super::stock::{REFERENCE_HEIGHT, Stock};

/// The radius of the blur at full softness, in picture heights.
const MOST: f32 = 2.0 / REFERENCE_HEIGHT;
/// Under this radius, in pixels, a half-size copy would show steps along an edge.
const LEAST_FOR_A_COPY: f32 = 1.55;
/// The variance that a read between two pixels adds on average, in their square widths.
const READ_VARIANCE: f32 = 1.0 / 6.0;
/// A copy gets this much more variance, in square pixels, which keeps a thin line from showing its grid.
const SMOOTHING: f32 = 0.25;

/// The blur's radius in pixels, in a picture of this height.
pub fn radius(stock: &Stock, pixel_height: f32) -> f32 {
    stock.softness_strength as f32 * MOST * pixel_height
}

/// How far four taps have to lie from where four pixels meet, on both axes, for a half-size copy that is made of them to
/// be as soft as this radius asks. `None` if such a copy is too coarse.
pub fn copy_reach(radius: f32) -> Option<f32> {
    if radius < LEAST_FOR_A_COPY {
        return None;
    }
    // `softened()` in film_full.gdshaderinc has the first two terms. The copy's pixels are twice as wide.
    let variance = 0.4 * radius * radius + READ_VARIANCE - 4.0 * READ_VARIANCE + SMOOTHING;
    // A tap mixes the two pixels whose middles it lies between, and their squares mix in the same way.
    let inner = (variance.sqrt() - 0.5).floor() + 0.5;
    Some(inner + (variance - inner * inner) / (2.0 * inner + 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_spreads_a_pixel_as_far_as_the_taps_that_it_replaces() {
        assert_eq!(copy_reach(1.5), None);
        for radius in (16..90).map(|tenths| tenths as f32 / 10.0) {
            let reach = copy_reach(radius).unwrap();
            let share = |middle: f32| (1.0 - (reach - middle).abs()).max(0.0);
            let middles = (-1..10).map(|pixel| pixel as f32 + 0.5);
            let variance: f32 = middles.map(|middle| share(middle) * middle * middle).sum();
            assert!((variance + 0.5 - SMOOTHING - 0.4 * radius * radius).abs() < 1e-3, "{radius}: {variance}");
        }
    }
}
