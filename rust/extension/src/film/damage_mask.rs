//! The texture that scratches and blotches are cut from: the built-in one, or the user's.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use limelight_core::film::mask::{BYTES, SIZE, paint};
use limelight_core::film::mask_layout::MaskLayout;

use crate::node::Checks;
use crate::render::{readable_image, shared};

const SIDE: i32 = SIZE as i32;

/// The user's texture, and how often it has changed.
pub type MaskSource = Option<(Gd<Texture2D>, u32)>;

pub struct DamageMask {
    pub source: MaskSource,
    pub texture: Gd<ImageTexture>,
    pub layout: MaskLayout,
}

impl DamageMask {
    pub fn new(source: MaskSource, checks: &Checks) -> Self {
        let own = source.as_ref().and_then(|(texture, _)| copy_and_survey(texture));
        if source.is_some() && own.is_none() {
            checks.warn_once("damage_mask", || {
                "the stock's damage_mask has no pixels to read, so the built-in mask is used. Assign an image.".into()
            });
        }
        let (texture, layout) = own.unwrap_or_else(|| (built_in(), MaskLayout::built_in()));
        Self { source, texture, layout }
    }
}

fn built_in() -> Gd<ImageTexture> {
    shared("damage mask", || {
        let mut bytes = PackedByteArray::new();
        bytes.resize(BYTES);
        paint(bytes.as_mut_slice());
        let image = Image::create_from_data(SIDE, SIDE, false, Format::RGBA8, &bytes);
        ImageTexture::create_from_image(image.as_ref()).unwrap_or_default()
    })
}

/// A copy is drawn, so that the flash limit has measured exactly what shows.
fn copy_and_survey(texture: &Gd<Texture2D>) -> Option<(Gd<ImageTexture>, MaskLayout)> {
    let mut source = readable_image(texture)?;
    source.convert(Format::RGBA8);
    source.resize(SIDE, SIDE);
    let mut image = Image::create_empty(SIDE, SIDE, false, Format::RGBA8)?;
    image.fill(Color::WHITE);
    image.blend_rect(&source, Rect2i::from_components(0, 0, SIDE, SIDE), Vector2i::ZERO);
    Some((ImageTexture::create_from_image(&image)?, MaskLayout::survey(image.get_data().as_slice())))
}
