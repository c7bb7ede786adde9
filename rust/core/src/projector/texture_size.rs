//! The sizes of a picture in its frame, and of a light's texture in the engine's atlas.

use glam::Vec2;

/// A 2D light's picture has two transparent texels around it: one for the atlas's mark, and one that keeps filtering off that.
const BORDER: f32 = 2.0;
/// A 2D light counts against every item that its texture touches, so that may be only this much larger than its picture.
const MOST_PADDING: f32 = 1.04;
const LARGEST_FOR_PADDING: f32 = 512.0;
const LARGEST_FOR_SHARPNESS: f32 = 2048.0;
/// A larger picture gets fewer texels than it has pixels.
const LARGEST: f32 = 4096.0;

/// The size of a frame of this aspect that holds the picture, or with `fills` that the picture covers.
pub fn framed(picture: Vec2, aspect: f32, fills: bool) -> Vec2 {
    let other = Vec2::new(picture.y * aspect, picture.x / aspect);
    let size = if fills { picture.min(other) } else { picture.max(other) };
    // An even difference keeps the picture on whole pixels.
    (picture + ((size - picture) / 2.0).round() * 2.0).max(Vec2::ONE)
}

/// The side at or below `side` that the engine packs whole. Others may overhang the atlas's edge.
pub fn fitting_side(side: f32) -> f32 {
    side - (side % 32.0 - 16.0).max(0.0)
}

/// The side of a 2D light's texture, with the picture in its middle.
pub fn padded_side(side: f32) -> f32 {
    let mut sides = (0..32_u8).map(|extra| side + 2.0 * (BORDER + f32::from(extra)));
    sides.find(|&side| fitting_side(side) == side).unwrap_or(side)
}

/// How many texels a 2D light's texture has for each of the picture's pixels. `sharpness` is how many it should have.
pub fn enlargement(picture: Vec2, sharpness: f32) -> f32 {
    let mut factor = (LARGEST / picture.max_element()).min(1.0);
    loop {
        let size = picture * factor;
        let is_too_coarse = factor < sharpness;
        let has_too_much_padding = size.to_array().into_iter().any(|side| padded_side(side) > side * MOST_PADDING);
        let limit = if is_too_coarse { LARGEST_FOR_SHARPNESS } else { LARGEST_FOR_PADDING };
        let is_good = !is_too_coarse && !has_too_much_padding;
        if is_good || size.max_element() * 2.0 > limit {
            return factor;
        }
        factor *= 2.0;
    }
}

/// The share of its size at which a texture may join an atlas that has `used` texels and `limit` on a side.
///
/// Each takes at most a quarter of what is left, so there is always room for another. A quarter of the whole is left to
/// the gaps and the game's own textures.
pub fn shrink_to_fit(size: Vec2, used: f32, limit: f32) -> f32 {
    let room = (0.75 * limit * limit - used) / 4.0;
    let fits = |size: Vec2| (size + 32.0).element_product() <= room && size.max_element() + 32.0 <= limit;
    let mut share = 1.0;
    while !fits(size * share) && size.max_element() * share > 32.0 {
        share /= 2.0;
    }
    share
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_frame_holds_its_picture_or_is_covered_by_it() {
        assert_eq!(framed(Vec2::new(600.0, 900.0), 16.0 / 9.0, false), Vec2::new(1600.0, 900.0));
        assert_eq!(framed(Vec2::new(600.0, 900.0), 2.0, true), Vec2::new(600.0, 300.0));
        assert_eq!(framed(Vec2::new(1024.0, 576.0), 1.778, false), Vec2::new(1024.0, 576.0));
    }

    #[test]
    fn a_small_light_is_hardly_larger_than_its_picture() {
        for side in [1.0, 8.0, 16.0, 32.0, 64.0, 96.0, 256.0] {
            let enlarged = side * enlargement(Vec2::splat(side), 1.0);
            assert!(padded_side(enlarged) <= enlarged * MOST_PADDING, "{side}");
        }
        assert_eq!(enlargement(Vec2::splat(512.0), 1.0), 1.0);
        assert_eq!(enlargement(Vec2::splat(512.0), f32::INFINITY), 4.0);
    }

    #[test]
    fn any_forty_textures_fit_the_atlas() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(5);
        for limit in [2048.0, 4096.0, 16384.0] {
            let mut used = 0.0;
            for _ in 0..40 {
                let size = Vec2::new(random.random_range(8.0..4096.0), random.random_range(8.0..4096.0));
                let fitted = size * shrink_to_fit(size, used, limit) + 32.0;
                used += fitted.element_product();
                assert!(used < 0.8 * limit * limit && fitted.max_element() <= limit);
            }
        }
        assert_eq!(shrink_to_fit(Vec2::splat(4064.0), 0.0, 16384.0), 1.0);
    }

    #[test]
    fn sides_suit_the_atlas_and_a_border_is_whole_on_both_sides() {
        for side in (32..600_u16).map(f32::from) {
            let (fitting, border) = (fitting_side(side), (padded_side(side) - side) / 2.0);
            assert!(fitting % 32.0 <= 16.0 && (side - 15.0..=side).contains(&fitting), "{side}");
            assert!(border.fract() == 0.0 && (BORDER..=10.0).contains(&border), "{side}");
            assert!(padded_side(side) % 32.0 <= 16.0, "{side}");
        }
    }
}
