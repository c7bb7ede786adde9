//! Keeps the film's own brightness changes under WCAG 2.3.1's general flash threshold.
//!
//! A flash is a pair of opposing changes of 0.1 in relative luminance. More than three in a second
//! fail, if they cover over 21,824 pixels of a 1024x768 screen. Each part is held off one of those
//! conditions, with no memory of earlier frames, so that seeking stays exact:
//!
//! - Flicker and grain are fast and everywhere, so together they stay under 0.1.
//! - Drift and leaks are large but turn round less than once a second. While they move one way,
//!   flicker cannot make a change of 0.1 the other way.
//! - Marks are fast and strong, so they stay under the area.
//! - Events are large and strong, but change a point three times at most. Their `Schedule` keeps them
//!   a second apart, and blotches wait for that second.

use std::f32::consts::FRAC_PI_4;

use super::damage_mark::{DamageMark, DamageShape};
use super::grain;
use super::mask_layout::MaskLayout;
use super::stock::{REFERENCE_HEIGHT, Stock};

/// White loses 0.089 of its luminance at this loss of sRGB gain.
const FAST_SWING: f64 = 0.04;
const GRAIN_SWING: f64 = 0.016;
/// WCAG exempts noise finer than 0.1 degrees: 4.8 pixels at the reference height.
const LARGEST_GRAIN: f64 = 4.0;
/// Clumps may be wider than that, but so faint that a change of 0.1 takes four deviations.
const WIDE_GRAIN_STRENGTH: f64 = 0.02;
/// One degree of view, over which grain is averaged to find what remains of it.
const DEGREE: f64 = 45.0;

/// These are shares of the screen. A passing mark changes its pixels twice, coming and going, so these
/// add up to 0.012 + 2 * (0.0055 + 0.001 + 2 * 0.0006) = 0.0274, under the threshold's 0.0277.
const SCRATCH_AREA: f32 = 0.012;
const BLOTCH_AREA: f32 = 0.0055;
const HAIR_AREA: f32 = 0.001;
const DUST_AREA: f32 = 0.0006;

pub(super) fn limit_stock(stock: &mut Stock, pixel_height: f32) {
    stock.grain_size = stock.grain_size.min(LARGEST_GRAIN);
    let response = stock.grain_shadows.max(stock.grain_midtones).max(stock.grain_highlights).max(1.0);
    let pixel = f64::from(REFERENCE_HEIGHT / pixel_height.max(1.0));
    let swing_per_strength = 4.0 * response * (grain::effective_size(stock).max(1.5).max(pixel) / DEGREE).min(1.0);
    stock.grain_strength = stock.grain_strength.min(GRAIN_SWING / swing_per_strength);
    let wide = response * grain::share_wider_than(stock, LARGEST_GRAIN);
    stock.grain_strength = stock.grain_strength.min(WIDE_GRAIN_STRENGTH / wide);
    stock.flicker_strength = stock.flicker_strength.min(FAST_SWING - stock.grain_strength * swing_per_strength);
    // A scratch counts once, as it stays in place.
    stock.scratch_duration = stock.scratch_duration.max(2.0);
}

/// A point that two blotches cross in a second has four changes, and an event's three would be too many.
pub(super) fn make_room_for_event(stock: &mut Stock) {
    stock.blotch_strength = 0.0;
}

/// Leaves out the marks that would cover too much, and shrinks a blotch. `art_pixel` is 0 unless
/// marks fill whole pixels of that side.
pub(super) fn limit_marks(marks: &mut Vec<DamageMark>, mask: &MaskLayout, aspect: f32, art_pixel: f32) {
    let screen = aspect.min(4.0 / 3.0);
    // Each part has its own room, so that more of one never pushes out another.
    let mut scratch_room = Room(SCRATCH_AREA * screen);
    let mut hair_room = Room(HAIR_AREA * screen);
    let mut dark_dust_room = Room(DUST_AREA * screen);
    let mut light_dust_room = Room(DUST_AREA * screen);
    // Debris comes last in the list, and has what hairs and dust have left.
    let mut debris_room = None;
    let line_area = |length: f32| length.abs() * (5.0 / REFERENCE_HEIGHT).max(1.5 * art_pixel);
    marks.retain_mut(|mark| {
        let quad_area = mark.size.element_product().abs();
        let round_area = quad_area * FRAC_PI_4;
        let left_over = Room(hair_room.0 + dark_dust_room.0 + light_dust_room.0);
        match mark.shape {
            DamageShape::Scratch => scratch_room.take((quad_area * mask.scratch_coverage).max(art_pixel)),
            DamageShape::GreenBlotch | DamageShape::BlueBlotch => {
                mark.size *= (BLOTCH_AREA * screen / round_area).sqrt().min(1.0);
                true
            }
            DamageShape::Speck if mark.light => light_dust_room.take(round_area),
            DamageShape::Speck => dark_dust_room.take(round_area),
            DamageShape::Hair => hair_room.take(line_area(mark.size.y)),
            DamageShape::Dust | DamageShape::Dirt => debris_room.get_or_insert(left_over).take(round_area),
            DamageShape::ShortHair | DamageShape::LongHair | DamageShape::ShortScratch => {
                debris_room.get_or_insert(left_over).take(line_area(mark.size.x))
            }
        }
    });
}

/// The area that marks of one kind may still cover.
struct Room(f32);

impl Room {
    /// Takes this much of it, if that is left, and returns whether it was.
    fn take(&mut self, area: f32) -> bool {
        let fits = area <= self.0;
        if fits {
            self.0 -= area;
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_pixel_art_a_hair_counts_as_wide_as_it_is_drawn() {
        let hair = DamageMark {
            shape: DamageShape::Hair,
            light: false,
            center: glam::Vec2::ZERO,
            size: glam::Vec2::splat(0.04),
            angle: 0.0,
            opacity: 1.0,
            variation: glam::Vec2::ZERO,
        };
        let kept = |art_pixel| {
            let mut marks = vec![hair.clone(); 20];
            limit_marks(&mut marks, &MaskLayout::built_in(), 1.0, art_pixel);
            marks.len()
        };
        assert_eq!([0.0, 1.0 / 180.0 * 0.99].map(kept), [5, 3]);
    }
}
