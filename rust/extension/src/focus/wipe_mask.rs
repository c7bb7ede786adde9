//! A user's picture of the wipe's hole, as a distance field.

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use limelight_core::focus::HoleMask;

use crate::render::readable_image;

pub const FAULT: &str =
    "Wipe Mask is not open in its centre, so a circle is used. Paint the hole white, over the middle.";

pub struct WipeMask {
    pub picture: Gd<Texture2D>,
    /// `None` if the picture is no use.
    pub traced: Option<(HoleMask, Gd<ImageTexture>)>,
}

impl WipeMask {
    pub fn new(picture: Gd<Texture2D>) -> Self {
        Self { traced: trace(&picture), picture }
    }
}

fn trace(picture: &Gd<Texture2D>) -> Option<(HoleMask, Gd<ImageTexture>)> {
    const SIDE: i32 = HoleMask::PICTURE_SIZE as i32;
    let mut image = readable_image(picture)?;
    image.convert(Format::RGBA8);
    // With transparency the shape is whatever is opaque, in any colour.
    let channel = if image.detect_alpha() == godot::classes::image::AlphaMode::NONE { 1 } else { 3 };
    let size = (image.get_size() * SIDE / image.get_width().max(image.get_height())).coord_max(Vector2i::ONE);
    image.resize_ex(size.x, size.y).interpolation(Interpolation::TRILINEAR).done();
    let (bytes, margin) = (image.get_data(), (Vector2i::splat(SIDE) - size) / 2);
    let mask = HoleMask::new(|x, y| {
        let at = Vector2i::new(x as i32, y as i32) - margin;
        let inside = Rect2i::new(Vector2i::ZERO, size).contains_point(at);
        if inside { f32::from(bytes[(at.y * size.x + at.x) as usize * 4 + channel]) / 255.0 } else { 0.0 }
    })?;

    let side = HoleMask::FIELD_SIZE as i32;
    let distances = PackedFloat32Array::from(mask.field.as_slice()).to_byte_array();
    let mut field = Image::create_from_data(side, side, false, Format::RF, &distances)?;
    // Phones can't filter 32-bit floats.
    field.convert(Format::RH);
    Some((mask, ImageTexture::create_from_image(&field)?))
}
