//! The texture that a `.cube` file loads as.
//!
//! By itself it is a plain table, which any shader can sample. What the film's shader needs to grade exactly as the file
//! says is in its metadata, so that it stays with a copy too.

use glam::Vec3;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, ImageTexture3D, Texture};
use godot::prelude::*;
use limelight_core::film::cube::{CURVE_POINTS, Cube, Table};

/// Its value is `false` for a broken file, `true` if the texture is the file's table, and otherwise the curve and the table.
const METADATA: &str = "_limelight_cube";
/// The side of the plain table that stands for a file with a curve.
const PLAIN_SIDE: usize = 33;

/// What a `.cube` file holds.
#[derive(Clone)]
pub struct CubeParts {
    pub curve: Option<Gd<Texture>>,
    pub table: Gd<Texture>,
}

pub fn texture_of_cube(cube: Cube) -> Gd<ImageTexture3D> {
    let Some(curve) = &cube.curve else {
        return marked(texture_of_table(cube.table), true);
    };
    let curve = image_of(curve, CURVE_POINTS, Format::RGBAH).and_then(|image| ImageTexture::create_from_image(&image));
    let plain = texture_of_table(Table::of(PLAIN_SIDE, |color| cube.grade(color)));
    marked(plain, varray![&curve.to_variant(), &texture_of_table(cube.table)])
}

/// An empty texture, for a file that could not be read.
pub fn broken_texture() -> Gd<ImageTexture3D> {
    marked(ImageTexture3D::new_gd(), false)
}

/// Whether the texture stands for a file that could not be read, which has been reported.
pub fn is_broken(lut: &Gd<Texture>) -> bool {
    metadata(lut) == Some(false.to_variant())
}

/// `None` unless it was loaded from a `.cube` file.
pub fn parts_of(lut: &Gd<Texture>) -> Option<CubeParts> {
    let metadata = metadata(lut)?;
    if metadata == true.to_variant() {
        return Some(CubeParts { curve: None, table: lut.clone() });
    }
    let parts = metadata.try_to::<VarArray>().ok()?;
    Some(CubeParts { curve: Some(parts.get(0)?.try_to().ok()?), table: parts.get(1)?.try_to().ok()? })
}

fn metadata(lut: &Gd<Texture>) -> Option<Variant> {
    lut.has_meta(METADATA).then(|| lut.get_meta(METADATA))
}

fn marked(mut texture: Gd<ImageTexture3D>, metadata: impl ToGodot) -> Gd<ImageTexture3D> {
    texture.set_meta(METADATA, &metadata.to_variant());
    texture
}

fn texture_of_table(table: Table) -> Gd<ImageTexture3D> {
    let format = if table.fits_bytes() { Format::RGBA8 } else { Format::RGBAH };
    let Table { side, mut rows } = table;
    // The rows are let go as the slices are made, since the largest table has 192 MiB of them.
    let mut slices = Array::new();
    for start in (0..rows.len()).step_by(side * side).rev() {
        if let Some(slice) = image_of(&rows[start..], side, format) {
            slices.push_front(&slice);
        }
        rows.truncate(start);
        rows.shrink_to_fit();
    }
    let mut texture = ImageTexture3D::new_gd();
    texture.create(format, side as i32, side as i32, side as i32, false, &slices);
    texture
}

/// `format` is RGBA8 or RGBAH.
fn image_of(colors: &[Vec3], width: usize, format: Format) -> Option<Gd<Image>> {
    let (width, height) = (width as i32, (colors.len() / width) as i32);
    let channels = colors.iter().flat_map(|color| color.extend(1.0).to_array());
    if format == Format::RGBA8 {
        // The engine would round down.
        let bytes: Vec<_> = channels.map(|channel| (channel * 255.0 + 0.5) as u8).collect();
        return Image::create_from_data(width, height, false, format, &bytes.into());
    }
    let bytes: Vec<_> = channels.flat_map(f32::to_le_bytes).collect();
    let mut image = Image::create_from_data(width, height, false, Format::RGBAF, &bytes.into())?;
    image.convert(format);
    Some(image)
}
