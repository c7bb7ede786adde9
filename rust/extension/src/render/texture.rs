//! Users' textures: when they change, where they lie in their sheet, and their pixels. Asking a scripted texture anything
//! runs users' code.

use glam::{Vec2, Vec4};
use godot::classes::{AtlasTexture, Image, Texture, Texture2D};
use godot::prelude::*;

use super::convert::vec2;
use super::server::server;
use crate::runtime::ChangeWatch;

/// Textures of these classes change without telling.
const LIVE_CLASSES: [&str; 5] =
    ["ViewportTexture", "AnimatedTexture", "CameraTexture", "ExternalTexture", "Texture2DRD"];
/// The engine lets atlases form a ring, so a chain of them is followed only this far.
const DEEPEST_ATLAS: usize = 16;

/// Tells when what was made from a texture has to be made again. It does not keep the texture alive.
pub struct TextureWatch {
    changed: ChangeWatch,
    is_live: bool,
}

impl TextureWatch {
    pub fn new(texture: &Gd<Texture>) -> Self {
        let changed = ChangeWatch::default();
        let mut is_live = false;
        // An atlas does not pass on the changes of its sheet.
        for link in atlas_chain(texture.clone()) {
            is_live |= LIVE_CLASSES.iter().any(|class| link.is_class(*class));
            changed.listen(link.upcast(), "changed");
        }
        Self { changed, is_live }
    }

    /// Whether the texture has reported a change since this was made.
    pub fn has_changed(&self) -> bool {
        self.changed.is_raised()
    }

    /// Whether the texture may change on any frame without reporting it.
    pub fn is_live(&self) -> bool {
        self.is_live
    }
}

/// A texture as a shader samples it.
#[derive(Clone, Copy, PartialEq)]
pub struct Sprite {
    pub sheet: Rid,
    /// The corner and size of its part of the sheet, in UV.
    pub region: Vec4,
    /// In texels.
    pub size: Vec2,
}

impl Sprite {
    /// `None` for a texture that has no picture.
    pub fn of(texture: &Gd<Texture2D>) -> Option<Self> {
        let (sheet, atlas_regions) = unfold(texture)?;
        let (rid, sheet_size) = (sheet.get_rid(), sheet.get_size());
        let region = innermost(&atlas_regions, sheet_size);
        if !rid.is_valid() || !region.has_area() {
            return None;
        }
        let (corner, size) = (region.position / sheet_size, region.size / sheet_size);
        Some(Self { sheet: rid, region: Vec4::new(corner.x, corner.y, size.x, size.y), size: vec2(region.size) })
    }
}

/// An uncompressed copy of the texture's pixels, if it has any.
pub fn readable_image(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    uncompressed(&texture.get_image()?)
}

/// Like `readable_image`, for what the texture shows. That may be a region of a compressed sheet, which an atlas can't cut
/// out by itself, or the picture that a scripted texture stands for.
pub fn shown_pixels(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let (sheet, atlas_regions) = unfold(texture)?;
    let image = readable_image(&sheet).or_else(|| scripted_pixels(&sheet))?;
    let region = innermost(&atlas_regions, image.get_size().to_vector2()).to_rect2i();
    if region.has_area() { image.get_region(region) } else { None }
}

/// A script's texture has no `get_image()`, but the server may have its pixels.
fn scripted_pixels(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    texture.get_script()?;
    let rid = texture.get_rid();
    if rid.is_valid() { uncompressed(&server().texture_2d_get(rid)?) } else { None }
}

/// A copy of the image with no compression and no mipmaps. `None` if it is empty, or the engine can't decompress it.
pub fn uncompressed(original: &Gd<Image>) -> Option<Gd<Image>> {
    if original.is_empty() {
        return None;
    }
    let mut image = Image::new_gd();
    image.copy_from(original);
    if image.is_compressed() {
        image.decompress();
    }
    image.clear_mipmaps();
    (!image.is_compressed()).then_some(image)
}

/// The texture, its sheet if it is an atlas, and so on.
fn atlas_chain(texture: Gd<Texture>) -> impl Iterator<Item = Gd<Texture>> {
    let sheet = |link: &Gd<Texture>| Some(link.clone().try_cast::<AtlasTexture>().ok()?.get_atlas()?.upcast());
    std::iter::successors(Some(texture), sheet).take(DEEPEST_ATLAS)
}

/// The texture behind any atlases, and their regions from the outermost atlas in.
fn unfold(texture: &Gd<Texture2D>) -> Option<(Gd<Texture2D>, Vec<Rect2>)> {
    let mut regions = Vec::new();
    for link in atlas_chain(texture.clone().upcast()) {
        match link.try_cast::<AtlasTexture>() {
            Ok(atlas) => regions.push(atlas.get_region()),
            Err(sheet) => return Some((sheet.try_cast().ok()?, regions)),
        }
    }
    None
}

/// The part of the sheet that is left by all of `regions`. A side of 0 stands for the whole.
fn innermost(regions: &[Rect2], sheet_size: Vector2) -> Rect2 {
    let mut part = Rect2::new(Vector2::ZERO, sheet_size);
    for region in regions.iter().rev() {
        if !region.is_finite() {
            return Rect2::default();
        }
        let side = |own: f32, whole: f32| if own == 0.0 { whole } else { own };
        let size = Vector2::new(side(region.size.x, part.size.x), side(region.size.y, part.size.y));
        let near = (part.position + region.position).coord_max(part.position);
        let far = (part.position + region.position + size).coord_min(part.end());
        part = Rect2::from_position_end(near, far.coord_max(near));
    }
    part
}
