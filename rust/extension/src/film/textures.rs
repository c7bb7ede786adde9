//! A stock's mask and LUT, in the form that the shaders read. Each is copied once for all the films that use it, and
//! again when it changes.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture};
use godot::prelude::*;
use limelight_core::film::mask::{BYTES, SIZE, paint};
use limelight_core::film::mask_layout::MaskLayout;

use super::lut::{Lut, is_broken};
use super::stock::FilmStock;
use crate::property::Checks;
use crate::render::{TextureWatch, kept, readable_image};
use crate::runtime::shared;

const MASK_SIDE: i32 = SIZE as i32;

/// A damage mask, and where the marks are in it.
#[derive(Clone)]
pub struct DamageMask {
    pub texture: Gd<ImageTexture>,
    pub layout: MaskLayout,
}

/// Each is `None` if the stock has no such texture.
#[derive(Clone, PartialEq)]
pub struct StockTextures {
    mask: Option<Rc<TextureCopy<DamageMask>>>,
    lut: Option<Rc<TextureCopy<Lut>>>,
}

/// Reads the textures of one node's stock. It keeps the last copies, which would otherwise be made anew on every frame
/// in which the node draws nothing with them.
#[derive(Default)]
pub struct TextureReader(Cell<Option<StockTextures>>);

impl TextureReader {
    /// A scripted texture's code runs during this.
    pub fn read(&self, stock: &Gd<FilmStock>) -> StockTextures {
        let (mask, lut) = stock.bind().textures();
        let textures = StockTextures {
            mask: mask.get().map(|mask| shared_copy(&mask.clone().upcast(), copy_mask)),
            lut: lut.get().filter(|lut| !is_broken(lut)).map(|lut| shared_copy(lut, Lut::read)),
        };
        self.0.set(Some(textures.clone()));
        textures
    }

    /// Lets go of the copies.
    pub fn forget(&self) {
        self.0.set(None);
    }
}

impl StockTextures {
    pub fn report_faults(&self, checks: &Checks) {
        if self.mask.as_ref().is_some_and(|copy| copy.made.is_none()) {
            checks.warn_once("damage_mask", || {
                "the stock's damage_mask has no pixels to read, so the built-in mask is used. Assign an image.".into()
            });
        }
        if self.lut.as_ref().is_some_and(|copy| copy.made.is_none()) {
            checks.warn_once("lut", || {
                "the stock's lut is ignored. Assign a .cube file, a Hald image, a Texture3D, or an image of square \
                 slices, such as 1024x32 or 512x512."
                    .into()
            });
        }
        if let Some(warning) = self.lut().and_then(|lut| lut.warning.as_ref()) {
            checks.warn_once("lut compression", || warning.clone());
        }
    }

    pub fn lut(&self) -> Option<&Lut> {
        self.lut.as_ref()?.made.as_ref()
    }

    /// The stock's own mask, or else the built-in one.
    pub fn mask(&self) -> DamageMask {
        let own = self.mask.as_ref().and_then(|copy| copy.made.clone());
        own.unwrap_or_else(|| DamageMask { texture: built_in_mask(), layout: MaskLayout::built_in() })
    }
}

/// What was made from one of the user's textures. It goes with the last film that uses it.
struct TextureCopy<T> {
    /// `None` if the original is of no use.
    made: Option<T>,
    original: TextureWatch,
}

impl<T> PartialEq for TextureCopy<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

fn shared_copy<T: 'static>(original: &Gd<Texture>, make: fn(Gd<Texture>) -> Option<T>) -> Rc<TextureCopy<T>> {
    let copies = shared::<RefCell<HashMap<InstanceId, Weak<TextureCopy<T>>>>>();
    if let Some(copy) = copies.borrow().get(&original.instance_id()).and_then(Weak::upgrade)
        && !copy.original.has_changed()
    {
        return copy;
    }
    let made = make(original.clone());
    // The watch begins only now, since reading a generated texture can be what makes it change.
    let copy = Rc::new(TextureCopy { made, original: TextureWatch::new(original) });
    let mut copies = copies.borrow_mut();
    copies.retain(|_, copy| copy.strong_count() > 0);
    copies.insert(original.instance_id(), Rc::downgrade(&copy));
    copy
}

pub fn built_in_mask() -> Gd<ImageTexture> {
    kept("damage mask", || {
        let mut bytes = PackedByteArray::new();
        bytes.resize(BYTES);
        paint(bytes.as_mut_slice());
        let image = Image::create_from_data(MASK_SIDE, MASK_SIDE, false, Format::RGBA8, &bytes);
        ImageTexture::create_from_image(image.as_ref()).unwrap_or_default()
    })
}

/// The copy is drawn in place of the original, so that the flash limit has measured exactly what shows.
fn copy_mask(texture: Gd<Texture>) -> Option<DamageMask> {
    let mut source = readable_image(&texture.try_cast().ok()?)?;
    source.convert(Format::RGBA8);
    source.resize(MASK_SIDE, MASK_SIDE);
    let mut image = Image::create_empty(MASK_SIDE, MASK_SIDE, false, Format::RGBA8)?;
    image.fill(Color::WHITE);
    image.blend_rect(&source, Rect2i::from_components(0, 0, MASK_SIDE, MASK_SIDE), Vector2i::ZERO);
    Some(DamageMask {
        texture: ImageTexture::create_from_image(&image)?,
        layout: MaskLayout::survey(image.get_data().as_slice()),
    })
}
