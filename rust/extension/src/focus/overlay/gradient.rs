//! The order in which a gradient wipe covers the screen, from a user's picture or a built-in pattern.

use std::cell::RefCell;

use glam::{UVec2, Vec2};
use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use limelight_core::focus::{GradientField, GradientTiles, patterns};

use super::textures::float_texture;
use crate::property::class_enum;

/// A picture is resampled to sides within these.
const SIDES: (i32, i32) = (256, 1024);

class_enum! {
    pub enum WipePattern {
        /// Billows that roll in from the edges.
        Clouds = PATTERN_CLOUDS "Clouds",
        /// Diamonds that grow, in a wave from the left.
        Diamonds = PATTERN_DIAMONDS "Diamonds",
        /// Dots that swell, in a wave from the top left corner.
        Dots = PATTERN_DOTS "Dots",
        /// Slats that shut, from the top down.
        Blinds = PATTERN_BLINDS "Blinds",
        /// Arms that wind in to the middle.
        Swirl = PATTERN_SWIRL "Swirl",
        /// Paint that runs down the screen.
        Drips = PATTERN_DRIPS "Drips",
    }
}

pub struct Gradient {
    texture: Gd<ImageTexture>,
    tiles: GradientTiles,
}

impl Gradient {
    pub fn from_image(mut image: Gd<Image>) -> Option<Self> {
        let size = image.get_size().clamp(Vector2i::splat(SIDES.0), Vector2i::splat(SIDES.1));
        image.convert(Format::RF);
        image.resize_ex(size.x, size.y).interpolation(Interpolation::BILINEAR).done();
        let levels = image.get_data().to_float32_array().to_vec();
        Self::new(GradientField::new(levels, UVec2::new(size.x as u32, size.y as u32))?)
    }

    fn new(field: GradientField) -> Option<Self> {
        Some(Self { texture: float_texture(field.levels(), field.size().x as usize)?, tiles: field.tiles() })
    }

    pub fn texture(&self) -> Rid {
        self.texture.get_rid()
    }

    pub fn tiles(&self) -> &GradientTiles {
        &self.tiles
    }
}

/// The pattern that was last used. It is made for the screen's shape, so that nothing in it is stretched.
#[derive(Default)]
pub struct PatternCache(RefCell<Option<(WipePattern, UVec2, Gradient)>>);

impl PatternCache {
    pub fn with<T: Default>(&self, pattern: WipePattern, screen: Vec2, read: impl FnOnce(&Gradient) -> T) -> T {
        let mut cached = self.0.borrow_mut();
        let size = patterns::size_for(screen);
        if cached.as_ref().is_none_or(|&(its_pattern, its_size, _)| (its_pattern, its_size) != (pattern, size)) {
            let level = match pattern {
                WipePattern::Clouds => patterns::clouds,
                WipePattern::Diamonds => patterns::diamonds,
                WipePattern::Dots => patterns::dots,
                WipePattern::Blinds => patterns::blinds,
                WipePattern::Swirl => patterns::swirl,
                WipePattern::Drips => patterns::drips,
            };
            *cached = patterns::field(level, size).and_then(Gradient::new).map(|gradient| (pattern, size, gradient));
        }
        cached.as_ref().map(|(.., gradient)| read(gradient)).unwrap_or_default()
    }
}
