//! The texture that scratches and blotches are cut from: the built-in one, or the user's.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use limelight_core::film::mask::{SIZE, paint};
use limelight_core::film::mask_layout::MaskLayout;

use crate::node::Checks;
use crate::render::shared;

pub struct DamageMask {
    /// What the stock asked for.
    pub requested: Option<Gd<Texture2D>>,
    pub texture: Gd<Texture2D>,
    pub layout: MaskLayout,
}

impl DamageMask {
    pub fn new(requested: Option<Gd<Texture2D>>, checks: &Checks) -> Self {
        let own = requested.as_ref().and_then(|texture| Some((texture.clone(), survey(texture)?)));
        if requested.is_some() && own.is_none() {
            checks.warn_once("damage_mask", || {
                "the stock's damage_mask has no pixels to read, so the built-in mask is used. Assign an image.".into()
            });
        }
        let (texture, layout) = own.unwrap_or_else(|| (built_in().upcast(), MaskLayout::built_in()));
        Self { requested, texture, layout }
    }
}

fn built_in() -> Gd<ImageTexture> {
    shared("damage mask", || {
        let image = Image::create_from_data(SIZE as i32, SIZE as i32, false, Format::RGB8, &paint().into());
        ImageTexture::create_from_image(image.as_ref()).unwrap_or_default()
    })
}

fn survey(texture: &Gd<Texture2D>) -> Option<MaskLayout> {
    let mut image = crate::render::readable_image(texture)?;
    image.convert(Format::RGB8);
    image.resize(SIZE as i32, SIZE as i32);
    Some(MaskLayout::survey(image.get_data().as_slice()))
}
