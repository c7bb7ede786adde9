//! The user's textures, in the forms that the effects need, kept up with their changes.
//! Reading a texture may run the user's code, so the node must not be borrowed meanwhile.

use glam::{Vec2, Vec4};
use godot::classes::image::Format;
use godot::classes::{AtlasTexture, Image, ImageTexture, Texture2D};
use godot::prelude::*;

use super::change_watch::ChangeWatch;
use crate::render::{readable_image, server, vec2};

/// These change without telling.
const LIVE_CLASSES: [&str; 5] =
    ["ViewportTexture", "AnimatedTexture", "CameraTexture", "ExternalTexture", "Texture2DRD"];
/// The engine lets atlases form a ring.
const DEEPEST_ATLAS: usize = 16;

/// A texture, and what was made of it.
pub struct Watched<T> {
    texture: Gd<Texture2D>,
    changed: ChangeWatch,
    is_live: bool,
    /// A hash of the pixels that `made` came from.
    digest: Option<u32>,
    made: Option<T>,
}

impl<T> Watched<T> {
    pub fn is_current(this: &Option<Self>, texture: Option<&Gd<Texture2D>>) -> bool {
        this.as_ref().map(|this| &this.texture) == texture
            && this.as_ref().is_none_or(|this| !this.is_live && !this.changed.is_raised())
    }

    /// `make` is called only if the pixels differ from the last.
    pub fn read_pixels(this: &mut Option<Self>, texture: Option<Gd<Texture2D>>, make: fn(Gd<Image>) -> Option<T>) {
        let Some(this) = Self::renew(this, texture) else { return };
        let image = pixels(&this.texture);
        // One whose viewport is gone logs an error on every read.
        this.is_live &= image.is_some();
        let digest = image.as_ref().map(|image| varray![&image.get_data(), image.get_width()].hash_u32());
        if digest != this.digest {
            (this.digest, this.made) = (digest, image.and_then(make));
        }
    }

    pub fn made(&self) -> Option<&T> {
        self.made.as_ref()
    }

    pub fn has_pixels(&self) -> bool {
        self.digest.is_some()
    }

    /// Whether nothing could be made of it, and that is unlikely to pass by itself.
    pub fn is_unusable(&self) -> bool {
        // A noise texture has no pixels until its thread is done.
        let is_pending = self.is_live || (!self.has_pixels() && self.texture.is_class("NoiseTexture2D"));
        self.made.is_none() && !is_pending
    }

    /// Gives the entry if it has to be read.
    fn renew(this: &mut Option<Self>, texture: Option<Gd<Texture2D>>) -> Option<&mut Self> {
        if Self::is_current(this, texture.as_ref()) {
            return None;
        }
        let last = this.take();
        let texture = texture?;
        let changed = ChangeWatch::default();
        // An atlas does not pass on the changes of its sheet.
        let mut is_live = false;
        for link in atlas_chain(&texture) {
            changed.listen(link.clone().upcast(), "changed");
            is_live |= LIVE_CLASSES.iter().any(|class| link.is_class(*class));
        }
        let (digest, made) = last.map_or((None, None), |last| (last.digest, last.made));
        Some(this.insert(Self { texture, changed, is_live, digest, made }))
    }
}

/// A texture as a shader samples it.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub sheet: Rid,
    /// The corner and size of its part of the sheet, in UV.
    pub region: Vec4,
    /// In texels.
    pub size: Vec2,
}

impl Watched<Sprite> {
    pub fn read_sprite(this: &mut Option<Self>, texture: Option<Gd<Texture2D>>) {
        let Some(this) = Self::renew(this, texture) else { return };
        let (sheet, regions) = unfold(&this.texture);
        this.made = sheet.and_then(|sheet| {
            let (rid, sheet_size) = (sheet.get_rid(), sheet.get_size());
            let region = innermost(&regions, sheet_size);
            let (corner, size) = (region.position / sheet_size, region.size / sheet_size);
            (rid.is_valid() && region.has_area()).then(|| Sprite {
                sheet: rid,
                region: Vec4::new(corner.x, corner.y, size.x, size.y),
                size: vec2(region.size),
            })
        });
        this.is_live &= this.made.is_some();
    }
}

/// A texture of one channel that every device can filter.
pub fn float_texture(values: &[f32], width: usize) -> Option<Gd<ImageTexture>> {
    let bytes = PackedFloat32Array::from(values).to_byte_array();
    let mut image = Image::create_from_data(width as i32, (values.len() / width) as i32, false, Format::RF, &bytes)?;
    // Phones can't filter 32-bit floats.
    image.convert(Format::RH);
    ImageTexture::create_from_image(&image)
}

/// An atlas can't cut its region from a compressed sheet, so that is done here.
fn pixels(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let (sheet, regions) = unfold(texture);
    let image = sheet.and_then(|sheet| readable_image(&sheet).or_else(|| scripted_pixels(&sheet)))?;
    let region = innermost(&regions, image.get_size().to_vector2()).to_rect2i();
    region.has_area().then(|| image.get_region(region))?
}

/// A script's texture has no `get_image()`, but may stand for one that has.
fn scripted_pixels(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let rid = texture.get_script().map(|_| texture.get_rid()).filter(|rid| rid.is_valid())?;
    readable_image(&ImageTexture::create_from_image(&server().texture_2d_get(rid)?)?.upcast())
}

fn atlas_chain(texture: &Gd<Texture2D>) -> impl Iterator<Item = Gd<Texture2D>> {
    let sheet = |texture: &Gd<Texture2D>| texture.clone().try_cast::<AtlasTexture>().ok()?.get_atlas();
    std::iter::successors(Some(texture.clone()), sheet).take(DEEPEST_ATLAS)
}

/// The texture behind any atlases, and their regions from the outermost atlas in.
fn unfold(texture: &Gd<Texture2D>) -> (Option<Gd<Texture2D>>, Vec<Rect2>) {
    let mut regions = Vec::new();
    for link in atlas_chain(texture) {
        match link.try_cast::<AtlasTexture>() {
            Ok(atlas) => regions.push(atlas.get_region()),
            Err(sheet) => return (Some(sheet), regions),
        }
    }
    (None, regions)
}

/// The part of the sheet that is left by all of `regions`. A side of 0 stands for the whole.
fn innermost(regions: &[Rect2], sheet_size: Vector2) -> Rect2 {
    regions.iter().rev().fold(Rect2::new(Vector2::ZERO, sheet_size), |outer, region| {
        let side = |own: f32, whole: f32| if own == 0.0 { whole } else { own };
        let size = Vector2::new(side(region.size.x, outer.size.x), side(region.size.y, outer.size.y));
        let near = (outer.position + region.position).coord_max(outer.position);
        let far = (outer.position + region.position + size).coord_min(outer.end());
        if region.is_finite() { Rect2::from_position_end(near, far.coord_max(near)) } else { Rect2::default() }
    })
}
