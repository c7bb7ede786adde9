//! Reads a stock's `lut`.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture3D, Texture, Texture2D, Texture3D};
use godot::prelude::*;
use limelight_core::film::cube::LARGEST_3D;
use limelight_core::film::lut_image::table_in;

use super::compression::{is_lossy, source_image};
use super::cube_texture::{CubeParts, parts_of};
use crate::render::uncompressed;

/// WebGL 2 promises no more texels than this on a side of a 3D texture.
const LONGEST_SIDE: i32 = LARGEST_3D as i32;

pub struct Lut {
    /// A 3D texture, to be sampled linearly.
    pub texture: Gd<Texture>,
    /// These grade more exactly than `texture` does.
    pub cube: Option<CubeParts>,
    pub warning: Option<String>,
}

impl Lut {
    /// `None` if it is no LUT. A scripted texture's code runs during this.
    pub fn read(texture: Gd<Texture>) -> Option<Self> {
        if let Some(cube) = parts_of(&texture) {
            return Some(Self { texture, cube: Some(cube), warning: None });
        }
        match texture.try_cast::<Texture3D>() {
            Ok(volume) => Self::of_volume(volume),
            Err(flat) => Self::of_image(&flat.try_cast().ok()?),
        }
    }

    fn of_volume(volume: Gd<Texture3D>) -> Option<Self> {
        if is_ready(&volume) {
            return Some(Self { texture: volume.upcast(), cube: None, warning: None });
        }
        let depth = volume.get_depth();
        if depth < 2 {
            return None;
        }
        // They are read as variants, since a script may have left nulls among them. Mipmaps come after the slices.
        let images = volume.get_data().upcast_any_array();
        let mut slices = Vec::new();
        let mut warning = None;
        for index in 0..depth as usize {
            let slice: Gd<Image> = images.get(index)?.try_to().ok()?;
            if slice.is_compressed() {
                warning = Some(compression_warning(&volume.get_path(), false));
            }
            slices.push(uncompressed(&slice)?);
        }
        Some(Self { texture: stack(slices)?, cube: None, warning })
    }

    fn of_image(texture: &Gd<Texture2D>) -> Option<Self> {
        let mut image = texture.get_image()?;
        let mut warning = None;
        if is_lossy(texture, &image) {
            let source = source_image(texture);
            warning = Some(compression_warning(&texture.get_path(), source.is_some()));
            image = source.unwrap_or(image);
        }
        let mut image = uncompressed(&image)?;
        image.convert(Format::RGBA8);
        let (side, bytes) = table_in(image.get_data().as_slice(), image.get_width() as usize)?;
        let slice =
            |bytes: &[u8]| Image::create_from_data(side as i32, side as i32, false, Format::RGBA8, &bytes.into());
        let slices = bytes.chunks(side * side * 4).filter_map(slice).collect();
        Some(Self { texture: stack(slices)?, cube: None, warning })
    }
}

fn compression_warning(path: &GString, has_source: bool) -> String {
    let name = if path.is_empty() { String::new() } else { format!(" \"{path}\"") };
    let result = if has_source {
        "Its source is used here, but an exported game will have wrong colours"
    } else {
        "Its colours are wrong"
    };
    format!(
        "the stock's lut{name} is compressed. {result}. In the Import dock, set Compress > Mode to Lossless and \
         Detect 3D > Compress To to Disabled."
    )
}

/// Whether the shader can read it as it is.
fn is_ready(volume: &Gd<Texture3D>) -> bool {
    if !volume.is_class("ImageTexture3D") || volume.get_script().is_some() {
        return false;
    }
    let sides = [volume.get_width(), volume.get_height(), volume.get_depth()];
    // The format is read as a number, since gdext panics on one that a later engine has added.
    let format = volume.clone().call("get_format", &[]);
    sides.iter().all(|side| (2..=LONGEST_SIDE).contains(side)) && format == Format::RGBA8.ord().to_variant()
}

fn stack(mut slices: Vec<Gd<Image>>) -> Option<Gd<Texture>> {
    let size = slices.first()?.get_size();
    let depth = slices.len() as i32;
    if size.x.max(size.y).max(depth) > LONGEST_SIDE || slices.iter().any(|slice| slice.get_size() != size) {
        return None;
    }
    for slice in &mut slices {
        slice.convert(Format::RGBA8);
    }
    let mut volume = ImageTexture3D::new_gd();
    volume.create(Format::RGBA8, size.x, size.y, depth, false, &slices.into_iter().collect());
    Some(volume.upcast())
}
