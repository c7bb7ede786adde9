//! How large markers are on a screen.

use glam::Vec2;

use super::icons::Icon;
use crate::render::{Screen, is_pixel_art, vec2};

/// The usual size of a mark, as a share of the screen's shorter side.
const MARK_SHARE: f32 = 0.05;
/// On a small screen a mark takes up to this share, to reach `READABLE_MARK`.
const LARGEST_SHARE: f32 = 1.0 / 15.0;
/// The size, in 2D units, of a mark whose text can be read.
const READABLE_MARK: f32 = 26.0;
/// The size of an arrow, in usual marks.
pub const ARROW_SIZE: f32 = 0.62;

pub struct Sizes {
    /// The number of pixels in a 2D unit.
    pub scale: f32,
    /// The size of a mark whose `size` is 0, in pixels.
    pub usual: f32,
    pub is_pixel_art: bool,
}

impl Sizes {
    pub fn of(screen: &Screen) -> Self {
        let scale = screen.to_pixels.b.length();
        let side = vec2(screen.size).min_element();
        Self {
            scale,
            usual: (side * MARK_SHARE).max((side * LARGEST_SHARE).min(READABLE_MARK * scale)),
            is_pixel_art: is_pixel_art(&screen.viewport),
        }
    }

    /// An icon's size in pixels, for a marker's `size`. Pixel art is enlarged by a whole number, and other pictures fit
    /// the size with their longer side.
    pub fn of_icon(&self, icon: Option<&Icon>, size: f32) -> Vec2 {
        let side = if size > 0.0 { size * self.scale } else { self.usual };
        let Some(icon) = icon else { return Vec2::splat(side) };
        let mut factor = side / icon.size.max_element();
        if self.is_pixel_art && size <= 0.0 && factor > 0.25 * self.scale {
            factor = (factor / self.scale).round().max(1.0) * self.scale;
        }
        icon.size * factor
    }
}
