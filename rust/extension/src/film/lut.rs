//! Turns each kind of texture that a LUT comes in into the one kind that the shader reads.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture3D, Texture, Texture3D};
use godot::prelude::*;
use limelight_core::film::lut::is_hald;

use super::cube_loader::texture_of;
use crate::render::{readable_image, uncompressed};

/// WebGL 2 promises no more texels than this on a side of a 3D texture.
const LONGEST_SIDE: i32 = 256;

/// The LUT as an RGBA8 3D texture, or `None` if it is no LUT. A scripted texture's code runs during this.
pub fn as_cube(texture: Gd<Texture>) -> Option<Gd<Texture>> {
    let flat = match texture.try_cast::<Texture3D>() {
        Ok(cube) if is_ready(&cube) => return Some(cube.upcast()),
        Ok(cube) => return stack(slices_of_cube(&cube)?),
        Err(flat) => flat,
    };
    let mut sheet = readable_image(&flat.try_cast().ok()?)?;
    sheet.convert(Format::RGBA8);
    from_hald(&sheet).or_else(|| stack(slices_of_sheet(&sheet)?))
}

/// Whether the shader can read it as it is.
fn is_ready(cube: &Gd<Texture3D>) -> bool {
    if !cube.is_class("ImageTexture3D") || cube.get_script().is_some() {
        return false;
    }
    let sides = [cube.get_width(), cube.get_height(), cube.get_depth()];
    sides.iter().all(|side| (2..=LONGEST_SIDE).contains(side)) && cube.get_format() == Format::RGBA8
}

fn from_hald(sheet: &Gd<Image>) -> Option<Gd<Texture>> {
    let side = f64::from(sheet.get_width()).powf(2.0 / 3.0).round() as i32;
    if sheet.get_width() != sheet.get_height() || !(2..=LONGEST_SIDE).contains(&side) {
        return None;
    }
    let bytes = sheet.get_data();
    is_hald(bytes.as_slice(), side as usize).then(|| texture_of(bytes.as_slice(), side as usize).upcast())
}

fn slices_of_cube(cube: &Gd<Texture3D>) -> Option<Vec<Gd<Image>>> {
    let depth = cube.get_depth();
    if depth < 2 {
        return None;
    }
    // They are read as variants, since a script may have left nulls among them. Mipmaps come after the slices.
    let images = cube.get_data().upcast_any_array();
    let mut slices = Vec::new();
    for index in 0..depth as usize {
        slices.push(uncompressed(&images.get(index)?.try_to().ok()?)?);
    }
    slices.iter().all(|slice| slice.get_size() == slices[0].get_size()).then_some(slices)
}

/// The sheet is a strip, a column or a grid of n squares of n by n pixels, in reading order.
fn slices_of_sheet(sheet: &Gd<Image>) -> Option<Vec<Gd<Image>>> {
    let size = sheet.get_size();
    let fits = |side: &i32| side * side * side == size.x * size.y && size.x % side == 0 && size.y % side == 0;
    let side = (2..=LONGEST_SIDE).find(fits)?;
    let across = size.x / side;
    let square = |index| Rect2i::from_components(index % across * side, index / across * side, side, side);
    (0..side).map(|index| sheet.get_region(square(index))).collect()
}

fn stack(mut slices: Vec<Gd<Image>>) -> Option<Gd<Texture>> {
    let size = slices.first()?.get_size();
    let depth = slices.len() as i32;
    if size.x.max(size.y).max(depth) > LONGEST_SIDE {
        return None;
    }
    for slice in &mut slices {
        slice.convert(Format::RGBA8);
    }
    let mut cube = ImageTexture3D::new_gd();
    cube.create(Format::RGBA8, size.x, size.y, depth, false, &slices.into_iter().collect());
    Some(cube.upcast())
}
