//! A user's picture of the wipe's hole, as a distance field.

use godot::classes::image::{AlphaMode, Format, Interpolation};
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use limelight_core::focus::{HoleMask, HoleShape};

use super::textures::float_texture;

pub struct Mask {
    hole: HoleMask,
    field: Gd<ImageTexture>,
}

impl Mask {
    /// `None` if the picture is shut in its centre.
    pub fn trace(mut image: Gd<Image>) -> Option<Self> {
        const SIDE: i32 = HoleMask::PICTURE_SIZE as i32;
        image.convert(Format::RGBA8);
        // With transparency the shape is whatever is opaque, in any colour.
        let channel = if image.detect_alpha() == AlphaMode::NONE { 1 } else { 3 };
        let whole = image.get_size().to_vector2();
        let size = (whole * SIDE as f32 / whole.x.max(whole.y)).to_vector2i().coord_max(Vector2i::ONE);
        image.resize_ex(size.x, size.y).interpolation(Interpolation::TRILINEAR).done();
        let bytes = image.get_data().to_vec();
        let margin = (Vector2i::splat(SIDE) - size) / 2;
        let hole = HoleMask::new(|x, y| {
            let at = Vector2i::new(x as i32, y as i32) - margin;
            if !Rect2i::new(Vector2i::ZERO, size).contains_point(at) {
                return 0.0;
            }
            let byte = bytes.get((at.y * size.x + at.x) as usize * 4 + channel);
            byte.map_or(0.0, |&byte| f32::from(byte) / 255.0)
        })?;
        Some(Self { field: float_texture(&hole.field, HoleMask::FIELD_SIZE)?, hole })
    }

    pub fn shape(&self) -> HoleShape<'_> {
        HoleShape::Mask(&self.hole)
    }

    pub fn field(&self) -> Rid {
        self.field.get_rid()
    }
}
