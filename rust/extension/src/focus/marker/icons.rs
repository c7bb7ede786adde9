//! The markers' pictures: the users' icons, and our own mark and arrow.

use std::collections::HashMap;

use glam::{Vec2, Vec4};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;

use crate::render::{Sprite, TextureWatch, kept};
use crate::runtime::Held;

/// The side of our own pictures, in texels.
const SIDE: usize = 96;
/// The width of their outline, in halves of the side.
const OUTLINE: f32 = 0.15;

#[derive(Default)]
pub struct Icons {
    wanted: Vec<Held<Texture2D>>,
    /// Once they are current, these are in the order of `wanted`.
    read: Vec<Icon>,
}

/// A user's icon, as it was when it was last read.
struct Icon {
    texture: Held<Texture2D>,
    watch: TextureWatch,
    sprite: Option<Sprite>,
}

impl Icon {
    /// Runs users' code.
    fn read(texture: &Held<Texture2D>) -> Option<Self> {
        let watch = TextureWatch::new(&texture.get()?.clone().upcast());
        Some(Self { texture: texture.clone(), watch, sprite: Sprite::of(texture.get()?) })
    }

    fn is_current(&self) -> bool {
        // A ViewportTexture whose viewport is gone logs an error on every read, so it is not read again.
        let may_have_changed = self.watch.is_live() && self.sprite.is_some();
        !may_have_changed && !self.watch.has_changed()
    }
}

impl Icons {
    pub fn want(&mut self, icons: Vec<Held<Texture2D>>) {
        self.wanted = icons;
    }

    pub fn are_current(&self) -> bool {
        self.wanted.len() == self.read.len()
            && self.wanted.iter().zip(&self.read).all(|(wanted, icon)| icon.texture == *wanted && icon.is_current())
    }

    /// Moves what has been read into a copy, on which `read` can be called while this is not borrowed.
    pub fn take_for_reading(&mut self) -> Self {
        Self { wanted: self.wanted.clone(), read: std::mem::take(&mut self.read) }
    }

    /// Reads the icons that are new or have changed. Runs users' code.
    pub fn read(&mut self) {
        let mut old: HashMap<_, _> = self.read.drain(..).map(|icon| (icon.texture.id(), icon)).collect();
        for texture in &self.wanted {
            let current = old.remove(&texture.id()).filter(Icon::is_current);
            self.read.extend(current.or_else(|| Icon::read(texture)));
        }
    }

    /// The picture of the icon with this index. `None` if it has none.
    pub fn sprite(&self, icon: Option<usize>) -> Option<Sprite> {
        self.read.get(icon?)?.sprite
    }

    pub fn mark(&self) -> Sprite {
        own_sprite("marker_mark", mark)
    }

    /// The arrow, which points to the right.
    pub fn arrow(&self) -> Sprite {
        own_sprite("marker_arrow", arrow)
    }
}

fn own_sprite(name: &str, shape: fn(Vec2) -> f32) -> Sprite {
    let sheet = kept(name, || picture(shape)).get_rid();
    Sprite { sheet, region: Vec4::new(0.0, 0.0, 1.0, 1.0), size: Vec2::splat(SIDE as f32) }
}

/// How far the point is outside a rounded diamond with a hole in its centre.
fn mark(point: Vec2) -> f32 {
    let turned = Vec2::from_angle(std::f32::consts::FRAC_PI_4).rotate(point).abs() - 0.44;
    (turned.max(Vec2::ZERO).length() + turned.max_element().min(0.0) - 0.17).max(0.2 - point.length())
}

/// How far the point is outside a chevron with round ends.
fn arrow(point: Vec2) -> f32 {
    let from_tip = Vec2::new(point.x - 0.3, point.y.abs());
    let arm = Vec2::new(-0.5, 0.56);
    (from_tip - arm * (from_tip.dot(arm) / arm.length_squared()).clamp(0.0, 1.0)).length() - 0.19
}

/// Paints a shape whose points run from -1 to 1. It is white, which a marker's colour tints, and has a dark outline that
/// sets it off from any background.
fn picture(shape: fn(Vec2) -> f32) -> Gd<ImageTexture> {
    let texel = |index: usize| {
        let point = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
        let inside = |grown: f32| ((grown - shape(point)) * SIDE as f32 / 2.0 + 0.5).clamp(0.0, 1.0);
        let outline = if point.length() < 0.3 { 1.0 } else { inside(OUTLINE) };
        let brightness = 0.06 + 0.94 * inside(0.0);
        let alpha = (outline * 0.85).max(inside(0.0));
        [brightness, alpha].map(|value| (value * 255.0) as u8)
    };
    let bytes: PackedByteArray = (0..SIDE * SIDE).flat_map(texel).collect();
    let mut image = Image::create_from_data(SIDE as i32, SIDE as i32, false, Format::LA8, &bytes).unwrap_or_default();
    image.convert(Format::RGBA8);
    image.generate_mipmaps();
    ImageTexture::create_from_image(&image).unwrap_or_default()
}
