//! Halation's blur, worked out on a small picture that the film's pass then reads with one tap.

use glam::Vec2;

use crate::blur::{Renderer, level_variance};

/// Part of Fibonacci's series. A count of taps is one of these but the first, and the shader has room for the last.
const FIBONACCI: [usize; 5] = [8, 13, 21, 34, 55];

/// Where in the back buffer the small picture is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlowStore {
    /// In the alpha, beside the picture's colours.
    Alpha,
    /// In the first mipmap, where the alpha is taken or has only two bits. The engine blurs it further on its way there.
    Mipmap,
}

/// Lengths are in pixels of the render target.
#[derive(Clone, Debug, PartialEq)]
pub struct GlowPlan {
    /// How many times smaller than the picture the small one is.
    pub shrink: f32,
    /// How far the small picture goes on past its edge, so that no read of it takes in anything else.
    pub margin: f32,
    /// They weigh the same, and lie as densely as a Gaussian is high.
    pub taps: Vec<Vec2>,
    /// How much of the glow to use. It is below 1 where even the finest small picture is too blurred.
    pub share: f32,
}

impl GlowPlan {
    /// `None` if a picture of this size has no room for the small one.
    pub fn new(store: GlowStore, renderer: Renderer, sigma: f32, size: Vec2) -> Option<Self> {
        // The variance that storing and reading add, in the small picture's own square pixels, and the share of the
        // whole that is left to them. The wider that blur is, the fewer taps it needs from us.
        let (own_variance, own_share, margin, most_taps) = match (store, renderer) {
            (GlowStore::Alpha, _) => (1.0 / 6.0, 0.12, 1.5, 55.0),
            (GlowStore::Mipmap, Renderer::ForwardPlus) => (3.0 * level_variance(renderer), 0.85, 11.0, 13.0),
            (GlowStore::Mipmap, _) => (3.0 * level_variance(renderer), 0.65, 6.0, 21.0),
        };
        // A mipmap's corners are moved out to even pixels.
        let room = size - 2.0 * margin - if store == GlowStore::Mipmap { 4.0 } else { 0.0 };
        if room.min_element() < 2.0 {
            return None;
        }
        let variance = sigma * sigma;
        let shrink = (variance * own_share / own_variance).sqrt().max((size / room).max_element());
        // A tap takes in two pixels on each axis, and is moved to where they meet.
        let supplied = own_variance * shrink * shrink + 1.0 / 3.0;
        let spread = (variance - supplied).max(0.0).sqrt();
        let taps = gaussian_taps((spread * 6.0).min(most_taps));
        let taps = taps.into_iter().map(|tap| tap * spread).collect();
        Some(Self { shrink, margin, taps, share: (variance / supplied).min(1.0) })
    }
}

/// About `wanted` taps, with a variance of 1 on each axis. They form a Fibonacci lattice, in which no two share a row or a
/// column, so the edge of a highlight passes them one at a time and its glow grows evenly.
fn gaussian_taps(wanted: f32) -> Vec<Vec2> {
    let last = FIBONACCI.len() - 1;
    let index = (1..last).find(|&index| FIBONACCI[index] as f32 >= wanted).unwrap_or(last);
    let (step, count) = (FIBONACCI[index - 1], FIBONACCI[index]);
    // Tukey's approximation of the normal distribution's quantiles.
    let quantile = |rank: usize| {
        let share = (rank as f32 + 0.5) / count as f32;
        share.powf(0.14) - (1.0 - share).powf(0.14)
    };
    let deviation = ((0..count).map(|rank| quantile(rank).powi(2)).sum::<f32>() / count as f32).sqrt();
    // Shifted by half, the lattice doesn't have a tap in a far corner, which would make it lean.
    let tap = |rank: usize| Vec2::new(quantile(rank), quantile((rank * step + count / 2) % count)) / deviation;
    (0..count).map(tap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_taps_are_round_and_centred() {
        for count in [13.0, 21.0, 34.0, 55.0] {
            let taps = gaussian_taps(count);
            let mean = |value: fn(&Vec2) -> Vec2| taps.iter().map(value).sum::<Vec2>() / count;
            assert!(mean(|tap| *tap).length() < 1e-4 && mean(|tap| tap * tap).abs_diff_eq(Vec2::ONE, 1e-4));
            assert!(mean(|tap| Vec2::splat(tap.x * tap.y)).x.abs() < 0.15, "{count} lean: {taps:?}");
        }
    }

    #[test]
    fn the_small_picture_fits_inside_the_picture() {
        for store in [GlowStore::Alpha, GlowStore::Mipmap] {
            for renderer in [Renderer::ForwardPlus, Renderer::Compatibility] {
                for height in (30..4400).step_by(13).map(|height| height as f32) {
                    let size = Vec2::new(40.0, height);
                    let plan = GlowPlan::new(store, renderer, 0.013 * height, size).unwrap();
                    assert!((size / plan.shrink + 2.0 * plan.margin).cmple(size + 1e-3).all(), "{plan:?} in {size}");
                }
                assert_eq!(GlowPlan::new(store, renderer, 14.0, Vec2::new(3.0, 1080.0)), None);
            }
        }
    }
}
