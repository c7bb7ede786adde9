//! Users' textures: when they change, where they lie in their sheet, and their pixels. Asking a scripted texture anything
//! runs users' code.

use glam::{Vec2, Vec4};
use godot::classes::{AtlasTexture, CanvasTexture, Image, Texture, Texture2D};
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

/// Where a texture lies in its sheet. One that is no atlas is all of its own sheet. Lengths are in texels.
pub struct Cutout {
    pub sheet: Gd<Texture2D>,
    pub sheet_size: Vector2,
    /// The part of the sheet that it draws.
    pub part: Rect2,
    /// Where its top left corner would be in the sheet. A margin puts that outside the part.
    pub origin: Vector2,
    /// Its size with any margin.
    pub size: Vector2,
}

impl Cutout {
    /// `None` for an atlas that has no sheet.
    pub fn of(texture: &Gd<Texture2D>) -> Option<Self> {
        let (sheet, cuts) = unfold(texture)?;
        let sheet_size = sheet.get_size();
        Some(Self::after(&cuts, sheet, sheet_size))
    }

    /// What is left of the sheet by all of `cuts`. As in the engine, a region's side of 0 stands for the whole.
    fn after(cuts: &[AtlasCut], sheet: Gd<Texture2D>, sheet_size: Vector2) -> Self {
        let mut part = Rect2::new(Vector2::ZERO, sheet_size);
        let (mut origin, mut size) = (Vector2::ZERO, sheet_size);
        for AtlasCut { region, margin } in cuts.iter().rev() {
            if !region.is_finite() || !margin.is_finite() {
                part = Rect2::default();
                break;
            }
            let own = region.size.floor();
            let or_whole = |sides: Vector2| {
                Vector2::new(if own.x == 0.0 { size.x } else { sides.x }, if own.y == 0.0 { size.y } else { sides.y })
            };
            let near = origin + region.position;
            let far = (near + or_whole(own)).coord_min(part.end());
            part =
                Rect2::from_position_end(near.coord_max(part.position), far.coord_max(near.coord_max(part.position)));
            origin = near - margin.position;
            size = or_whole((own + margin.size).floor());
        }
        Self { sheet, sheet_size, part, origin, size }
    }
}

/// A texture as a shader samples it.
#[derive(Clone, Copy, PartialEq)]
pub struct Sprite {
    pub sheet: Rid,
    /// The corner and size of its part of the sheet, in UV.
    pub region: Vec4,
    /// The size of that part, in texels.
    pub size: Vec2,
    /// As an AtlasTexture's: the way from the texture's corner to the part's, and how much larger the texture is.
    pub margin: Vec4,
}

impl Sprite {
    /// `None` for a texture that has no picture.
    pub fn of(texture: &Gd<Texture2D>) -> Option<Self> {
        let Cutout { sheet, sheet_size, part, origin, size } = Cutout::of(texture)?;
        let rid = sheet.get_rid();
        if !rid.is_valid() || !part.has_area() {
            return None;
        }
        Some(Self {
            sheet: rid,
            region: (vec2(part.position / sheet_size), vec2(part.size / sheet_size)).into(),
            size: vec2(part.size),
            margin: (vec2(part.position - origin), vec2(size - part.size)).into(),
        })
    }
}

/// The texture behind any atlases. It runs none of users' code.
pub fn sheet_of(texture: &Gd<Texture2D>) -> Option<Gd<Texture2D>> {
    Some(unfold(texture)?.0)
}

/// An uncompressed copy of the texture's pixels, if it has any.
pub fn readable_image(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    uncompressed(&texture.get_image()?)
}

/// Like `readable_image`, for what the texture shows. That may be a region of a compressed sheet, which an atlas can't cut
/// out by itself, or the picture that a scripted texture stands for.
pub fn shown_pixels(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let (sheet, cuts) = unfold(texture)?;
    let image = readable_image(&sheet).or_else(|| scripted_pixels(&sheet))?;
    let region = Cutout::after(&cuts, sheet, image.get_size().to_vector2()).part.to_rect2i();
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

/// The texture, its sheet if it is an atlas or its picture if it is a CanvasTexture, and so on.
fn atlas_chain(texture: Gd<Texture>) -> impl Iterator<Item = Gd<Texture>> {
    let inner = |link: &Gd<Texture>| match link.clone().try_cast::<AtlasTexture>() {
        Ok(atlas) => atlas.get_atlas(),
        Err(link) => link.try_cast::<CanvasTexture>().ok()?.get_diffuse_texture(),
    };
    std::iter::successors(Some(texture), move |link| inner(link).map(Gd::upcast)).take(DEEPEST_ATLAS)
}

struct AtlasCut {
    region: Rect2,
    margin: Rect2,
}

/// The texture behind any atlases, and their cuts from the outermost atlas in.
fn unfold(texture: &Gd<Texture2D>) -> Option<(Gd<Texture2D>, Vec<AtlasCut>)> {
    let mut cuts = Vec::new();
    for link in atlas_chain(texture.clone().upcast()) {
        match_class! { link,
            atlas @ AtlasTexture => cuts.push(AtlasCut { region: atlas.get_region(), margin: atlas.get_margin() }),
            _ @ CanvasTexture => {},
            sheet => return Some((sheet.try_cast().ok()?, cuts)),
        }
    }
    None
}
