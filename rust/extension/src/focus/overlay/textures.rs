//! The user's textures, in the forms that the effects need, kept up with their changes.
//! Reading a texture may run the user's code, so the node must not be borrowed meanwhile.

use std::any::Any;

use glam::{Vec2, Vec4};
use godot::classes::image::Format;
use godot::classes::{AtlasTexture, Image, ImageTexture, Texture2D};
use godot::prelude::*;

use crate::node::ChangeWatch;
use crate::render::{readable_image, server, vec2};

/// These change without telling.
const LIVE_CLASSES: [&str; 5] =
    ["ViewportTexture", "AnimatedTexture", "CameraTexture", "ExternalTexture", "Texture2DRD"];
/// The engine lets atlases form a ring.
const DEEPEST_ATLAS: usize = 16;

/// How an effect wants a texture.
#[derive(Clone, Copy)]
pub enum Form {
    /// As a `Sprite`.
    Sprite,
    /// As whatever this makes of its pixels. It is called only when they change.
    Pixels(fn(Gd<Image>) -> Option<Box<dyn Any>>),
}

/// The name of a property, its texture, and its form.
pub type TextureUse = (&'static str, Gd<Texture2D>, Form);

/// Those that the effect uses.
#[derive(Default)]
pub struct Textures(Vec<(&'static str, Watched)>);

impl Textures {
    pub fn get(&self, name: &str) -> Option<&Watched> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, watched)| watched)
    }

    pub fn made<T: Any>(&self, name: &str) -> Option<&T> {
        self.get(name)?.made.as_ref()?.downcast_ref()
    }

    pub fn are_current(&self, used: &[TextureUse]) -> bool {
        let is_current =
            |(name, texture, _): &TextureUse| self.get(name).is_some_and(|watched| watched.is_current(texture));
        self.0.len() == used.len() && used.iter().all(is_current)
    }

    /// Runs users' code.
    pub fn read(mut self, used: Vec<TextureUse>) -> Self {
        let read = |(name, texture, form): TextureUse| {
            let last = self.0.iter().position(|(own, _)| *own == name).map(|index| self.0.swap_remove(index).1);
            (name, Watched::read(last, texture, form))
        };
        Self(used.into_iter().map(read).collect())
    }
}

/// A texture, and what was made of it.
pub struct Watched {
    texture: Gd<Texture2D>,
    changed: ChangeWatch,
    is_live: bool,
    /// A hash of the pixels that `made` came from.
    digest: Option<u32>,
    made: Option<Box<dyn Any>>,
}

impl Watched {
    fn is_current(&self, texture: &Gd<Texture2D>) -> bool {
        self.texture == *texture && !self.is_live && !self.changed.is_raised()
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

    fn read(last: Option<Self>, texture: Gd<Texture2D>, form: Form) -> Self {
        let (mut digest, mut made) = match last {
            Some(last) if last.is_current(&texture) => return last,
            Some(last) => (last.digest, last.made),
            None => (None, None),
        };
        let (changed, mut is_live) = (ChangeWatch::default(), false);
        // An atlas does not pass on the changes of its sheet.
        for link in atlas_chain(&texture) {
            changed.listen(link.clone().upcast(), "changed");
            is_live |= LIVE_CLASSES.iter().any(|class| link.is_class(*class));
        }
        // One whose viewport is gone logs an error on every read, so it stops counting as live.
        if let Form::Pixels(make) = form {
            let image = pixels(&texture);
            let new_digest = image.as_ref().map(|image| varray![&image.get_data(), image.get_width()].hash_u32());
            is_live &= image.is_some();
            if new_digest != digest {
                (digest, made) = (new_digest, image.and_then(make));
            }
        } else {
            made = Sprite::of(&texture).map(|sprite| Box::new(sprite) as _);
            is_live &= made.is_some();
        }
        Self { texture, changed, is_live, digest, made }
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

impl Sprite {
    /// Runs users' code.
    pub fn of(texture: &Gd<Texture2D>) -> Option<Self> {
        let (sheet, regions) = unfold(texture);
        let (rid, sheet_size) = sheet.map(|sheet| (sheet.get_rid(), sheet.get_size()))?;
        let region = innermost(&regions, sheet_size);
        let (corner, size) = (region.position / sheet_size, region.size / sheet_size);
        (rid.is_valid() && region.has_area()).then(|| Self {
            sheet: rid,
            region: Vec4::new(corner.x, corner.y, size.x, size.y),
            size: vec2(region.size),
        })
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
