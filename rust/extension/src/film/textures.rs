//! A stock's mask and LUT, in the form that the shaders read. Each is copied once for all the films that
//! use it, and again when it changes.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, ImageTexture3D, Texture, Texture2D, Texture3D};
use godot::prelude::*;
use limelight_core::film::mask::{BYTES, SIZE, paint};
use limelight_core::film::mask_layout::MaskLayout;

use super::cube_loader::{is_broken, texture_of};
use crate::render::{kept, readable_image};
use limelight_core::film::lut::is_hald;

const SIDE: i32 = SIZE as i32;

#[derive(Clone, PartialEq)]
pub struct StockTextures {
    mask: Option<Gd<LimelightTextureCopy>>,
    lut: Option<Gd<LimelightTextureCopy>>,
}

impl StockTextures {
    /// A scripted texture's code runs during this.
    pub fn read(mask: Option<Gd<Texture2D>>, lut: Option<Gd<Texture>>) -> Self {
        Self {
            mask: mask.map(|mask| shared_copy(mask.upcast(), Purpose::Mask)),
            lut: lut.filter(|lut| !is_broken(lut)).map(|lut| shared_copy(lut, Purpose::Lut)),
        }
    }

    /// Pairs of a property's name and what is wrong with it.
    pub fn faults(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mask = "the stock's damage_mask has no pixels to read, so the built-in mask is used. Assign an image.";
        let lut = "the stock's lut is ignored. Assign a .cube file, a Hald image, a Texture3D, or an image of square slices, such as 1024x32 or 512x512.";
        [(&self.mask, "damage_mask", mask), (&self.lut, "lut", lut)]
            .into_iter()
            .filter(|(copy, ..)| copy.as_ref().is_some_and(|copy| copy.bind().texture.is_none()))
            .map(|(_, name, fault)| (name, fault))
    }

    pub fn lut(&self) -> Option<Gd<Texture>> {
        self.lut.as_ref()?.bind().texture.clone()
    }

    pub fn mask(&self) -> (Gd<Texture>, MaskLayout) {
        let own = self.mask.as_ref().and_then(|copy| {
            let copy = copy.bind();
            copy.texture.clone().zip(copy.layout.clone())
        });
        own.unwrap_or_else(|| (built_in_mask().upcast(), MaskLayout::built_in()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    Mask,
    Lut,
}

/// An object, so that it goes with its last user and takes its connection with it.
#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct LimelightTextureCopy {
    /// `None` if the original is of no use.
    texture: Option<Gd<Texture>>,
    layout: Option<MaskLayout>,
    is_stale: bool,
}

#[godot_api]
impl LimelightTextureCopy {
    #[func]
    fn _on_original_changed(&mut self) {
        self.is_stale = true;
    }
}

fn shared_copy(mut original: Gd<Texture>, purpose: Purpose) -> Gd<LimelightTextureCopy> {
    static LIVE: Mutex<BTreeMap<(InstanceId, Purpose), InstanceId>> = Mutex::new(BTreeMap::new());
    let live = || LIVE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (original.instance_id(), purpose);
    let known = live().get(&key).and_then(|&id| Gd::<LimelightTextureCopy>::try_from_instance_id(id).ok());
    if let Some(copy) = known.filter(|copy| !copy.bind().is_stale) {
        return copy;
    }
    let (texture, layout) = match purpose {
        Purpose::Mask => copy_mask(original.clone()).unzip(),
        Purpose::Lut => (copy_lut(original.clone()), None),
    };
    let copy = Gd::from_object(LimelightTextureCopy { texture, layout, is_stale: false });
    // Only now, as reading a generated texture can be what makes it change.
    original.connect("changed", &copy.callable("_on_original_changed"));
    let mut live = live();
    live.retain(|_, id| id.lookup_validity());
    live.insert(key, copy.instance_id());
    copy
}

pub fn built_in_mask() -> Gd<ImageTexture> {
    kept("damage mask", || {
        let mut bytes = PackedByteArray::new();
        bytes.resize(BYTES);
        paint(bytes.as_mut_slice());
        let image = Image::create_from_data(SIDE, SIDE, false, Format::RGBA8, &bytes);
        ImageTexture::create_from_image(image.as_ref()).unwrap_or_default()
    })
}

/// A copy is drawn, so that the flash limit has measured exactly what shows.
fn copy_mask(texture: Gd<Texture>) -> Option<(Gd<Texture>, MaskLayout)> {
    let mut source = readable_image(&texture.try_cast().ok()?)?;
    source.convert(Format::RGBA8);
    source.resize(SIDE, SIDE);
    let mut image = Image::create_empty(SIDE, SIDE, false, Format::RGBA8)?;
    image.fill(Color::WHITE);
    image.blend_rect(&source, Rect2i::from_components(0, 0, SIDE, SIDE), Vector2i::ZERO);
    Some((ImageTexture::create_from_image(&image)?.upcast(), MaskLayout::survey(image.get_data().as_slice())))
}

fn copy_lut(texture: Gd<Texture>) -> Option<Gd<Texture>> {
    let is_ready = |cube: &Gd<Texture3D>| {
        let sides = || [cube.get_width(), cube.get_height(), cube.get_depth()];
        cube.is_class("ImageTexture3D")
            && cube.get_script().is_none()
            && sides().iter().all(|side| (2..=256).contains(side))
            && cube.get_format() == Format::RGBA8
    };
    let mut slices = match texture.try_cast::<Texture3D>() {
        Ok(cube) if is_ready(&cube) => return Some(cube.upcast()),
        Ok(cube) => cube_slices(&cube)?,
        Err(flat) => {
            let mut sheet = readable_image(&flat.try_cast().ok()?)?;
            sheet.convert(Format::RGBA8);
            let (bytes, side) = (sheet.get_data(), f64::from(sheet.get_width()).powf(2.0 / 3.0).round() as usize);
            if sheet.get_width() == sheet.get_height() && (2..=256).contains(&side) && is_hald(bytes.as_slice(), side) {
                return Some(texture_of(bytes.as_slice(), side).upcast());
            }
            tile_slices(&sheet)?
        }
    };
    slices.iter_mut().for_each(|slice| slice.convert(Format::RGBA8));
    let (size, depth) = (slices.first()?.get_size(), slices.len() as i32);
    let mut cube = ImageTexture3D::new_gd();
    // WebGL 2 promises no more than 256 on a side.
    (size.x.max(size.y).max(depth) <= 256).then(|| {
        cube.create(Format::RGBA8, size.x, size.y, depth, false, &slices.into_iter().collect());
        cube.upcast()
    })
}

fn cube_slices(cube: &Gd<Texture3D>) -> Option<Vec<Gd<Image>>> {
    let depth = usize::try_from(cube.get_depth()).ok().filter(|&depth| depth > 1)?;
    // As variants, since a script may have left nulls among them. Mipmaps come after the slices.
    let images = cube.get_data().upcast_any_array();
    let slices = images.iter_shared().take(depth).map(|image| {
        let mut slice = Image::new_gd();
        slice.copy_from(&image.try_to::<Gd<Image>>().ok().filter(|image| !image.is_empty())?);
        if slice.is_compressed() {
            slice.decompress();
        }
        slice.clear_mipmaps();
        (!slice.is_compressed()).then_some(slice)
    });
    let slices: Vec<_> = slices.collect::<Option<_>>()?;
    (slices.len() == depth && slices.iter().all(|slice| slice.get_size() == slices[0].get_size())).then_some(slices)
}

/// A strip, a column or a grid of n squares of n by n pixels, in reading order.
fn tile_slices(sheet: &Gd<Image>) -> Option<Vec<Gd<Image>>> {
    let size = sheet.get_size();
    let side =
        (2..=256).find(|side| side * side * side == size.x * size.y && size.x % side == 0 && size.y % side == 0)?;
    let across = size.x / side;
    let tile = |index| Rect2i::from_components(index % across * side, index / across * side, side, side);
    (0..side).map(|index| sheet.get_region(tile(index))).collect()
}
