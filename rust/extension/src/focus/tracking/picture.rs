//! Which part of a texture a sprite or a TextureRect shows, and where. Asking a scripted texture for its size runs users'
//! code, which may free the node, so each function asks that last.

use godot::classes::texture_rect::StretchMode;
use godot::classes::{Sprite2D, Sprite3D, Texture2D, TextureRect};
use godot::prelude::*;

pub struct ShownPicture {
    pub texture: Gd<Texture2D>,
    /// In the texture's texels.
    pub source: Rect2,
    /// In the node's own coordinates. For a 3D sprite they are texels too, and y runs up.
    pub place: Rect2,
    flips: [bool; 2],
}

/// The properties that every kind of sprite has.
#[derive(Clone, Copy)]
pub struct SpriteLayout {
    pub offset: Vector2,
    pub is_centered: bool,
    pub flips: [bool; 2],
}

/// The part of a sprite sheet that a sprite shows.
struct SheetFrame {
    region: Option<Rect2>,
    count: Vector2i,
    coords: Vector2i,
}

impl ShownPicture {
    pub fn of_sprite(sprite: &Gd<Sprite2D>) -> Option<Self> {
        let flips = [sprite.is_flipped_h(), sprite.is_flipped_v()];
        let layout = SpriteLayout { offset: sprite.get_offset(), is_centered: sprite.is_centered(), flips };
        let frame = SheetFrame {
            region: sprite.is_region_enabled().then(|| sprite.get_region_rect()),
            count: Vector2i::new(sprite.get_hframes(), sprite.get_vframes()),
            coords: sprite.get_frame_coords(),
        };
        Some(Self::of_frame(sprite.get_texture()?, &frame, layout))
    }

    pub fn of_sprite_3d(sprite: &Gd<Sprite3D>, layout: SpriteLayout) -> Option<Self> {
        let frame = SheetFrame {
            region: sprite.is_region_enabled().then(|| sprite.get_region_rect()),
            count: Vector2i::new(sprite.get_hframes(), sprite.get_vframes()),
            coords: sprite.get_frame_coords(),
        };
        Some(Self::of_frame(sprite.get_texture()?, &frame, layout))
    }

    pub fn of_whole(texture: Gd<Texture2D>, layout: SpriteLayout) -> Self {
        Self::of_frame(texture, &SheetFrame { region: None, count: Vector2i::ONE, coords: Vector2i::ZERO }, layout)
    }

    /// Of one that tiles its texture, this is the first tile.
    pub fn of_rect(rect: &Gd<TextureRect>) -> Option<Self> {
        let (room, mode, flips) =
            (rect.get_size(), rect.get_stretch_mode(), [rect.is_flipped_h(), rect.is_flipped_v()]);
        let texture = rect.get_texture()?;
        let size = texture.get_size();
        let ratios = room / size;
        let fitted = (size * ratios.x.min(ratios.y) + Vector2::splat(1e-3)).floor();
        let mut source = Rect2::new(Vector2::ZERO, size);
        let place = match mode {
            StretchMode::TILE | StretchMode::KEEP => source,
            StretchMode::KEEP_CENTERED => Rect2::new((room - size) / 2.0, size),
            StretchMode::KEEP_ASPECT => Rect2::new(Vector2::ZERO, fitted),
            StretchMode::KEEP_ASPECT_CENTERED => Rect2::new((room - fitted) / 2.0, fitted),
            StretchMode::KEEP_ASPECT_COVERED => {
                let shown = room / ratios.x.max(ratios.y);
                source = Rect2::new((size - shown) / 2.0, shown);
                Rect2::new(Vector2::ZERO, room)
            }
            _ => Rect2::new(Vector2::ZERO, room),
        };
        Some(Self { texture, source, place, flips })
    }

    /// From the texture's texels to the node's coordinates.
    pub fn to_node(&self) -> Transform2D {
        let signs = Vector2::from_array(self.flips.map(|flips| if flips { -1.0 } else { 1.0 }));
        let from_middle = Transform2D::IDENTITY.translated(-self.source.center());
        from_middle.scaled(self.place.size / self.source.size * signs).translated(self.place.center())
    }

    fn of_frame(texture: Gd<Texture2D>, frame: &SheetFrame, layout: SpriteLayout) -> Self {
        let sheet = frame.region.unwrap_or_else(|| Rect2::new(Vector2::ZERO, texture.get_size()));
        let size = sheet.size / frame.count.to_vector2();
        let corner = if layout.is_centered { layout.offset - size / 2.0 } else { layout.offset };
        Self {
            texture,
            source: Rect2::new(sheet.position + size * frame.coords.to_vector2(), size),
            place: Rect2::new(corner, size),
            flips: layout.flips,
        }
    }
}
