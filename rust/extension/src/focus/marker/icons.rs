//! The markers' pictures: the users' icons, and our own mark and arrow.

use std::cell::OnceCell;
use std::collections::HashMap;

use glam::Vec2;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;

use crate::render::{Cutout, TextureWatch, kept, vec2};
use crate::runtime::Held;

/// The side of our own pictures, in texels.
const SIDE: usize = 96;
/// The width of their outline, in halves of the side.
const OUTLINE: f32 = 0.15;

/// A picture that can be drawn.
#[derive(Clone)]
pub struct Icon {
    pub texture: Held<Texture2D>,
    /// In texels, with an atlas's margin.
    pub size: Vec2,
    /// Whether it is only a part of its sheet. The sheet's mipmaps would mix it with its neighbours.
    pub has_neighbours: bool,
    /// No other icon has this number, and nor did this one before it last changed.
    pub revision: u64,
}

impl Icon {
    /// `None` for a texture that has no picture. Runs users' code.
    pub fn of(texture: &Held<Texture2D>, revision: u64) -> Option<Self> {
        let cutout = Cutout::of(texture.get()?)?;
        let has_neighbours = cutout.part.size != cutout.sheet_size;
        let has_picture = cutout.part.has_area() && cutout.size.is_finite() && cutout.size.x.min(cutout.size.y) >= 1.0;
        has_picture.then(|| Self { texture: texture.clone(), size: vec2(cutout.size), has_neighbours, revision })
    }

    fn own(name: &str, shape: fn(Vec2) -> f32, revision: u64) -> Self {
        let texture = Some(kept(name, || picture(shape)).upcast()).into();
        Self { texture, size: Vec2::splat(SIDE as f32), has_neighbours: false, revision }
    }
}

/// A user's texture, as it was when it was last read.
struct ReadIcon {
    texture: Held<Texture2D>,
    watch: TextureWatch,
    icon: Option<Icon>,
}

impl ReadIcon {
    /// A ViewportTexture whose viewport is gone logs an error on every read, so it is not read again.
    fn may_resize_unnoticed(&self) -> bool {
        self.watch.is_live() && self.icon.is_some()
    }
}

#[derive(Default)]
pub struct Icons {
    wanted: Vec<Held<Texture2D>>,
    /// Once they are current, these are in the order of `wanted`.
    read: Vec<ReadIcon>,
    last_revision: u64,
    /// These two are made only once they are drawn.
    mark: OnceCell<Icon>,
    arrow: OnceCell<Icon>,
}

impl Icons {
    pub fn want(&mut self, icons: Vec<Held<Texture2D>>) {
        self.wanted = icons;
    }

    pub fn are_current(&self) -> bool {
        let is_current = |(wanted, read): (&Held<Texture2D>, &ReadIcon)| {
            read.texture == *wanted && !read.watch.has_changed() && !read.may_resize_unnoticed()
        };
        self.wanted.len() == self.read.len() && self.wanted.iter().zip(&self.read).all(is_current)
    }

    /// Moves what has been read into a copy, on which `read` can be called while this is not borrowed.
    pub fn take_for_reading(&mut self) -> Self {
        Self {
            wanted: self.wanted.clone(),
            read: std::mem::take(&mut self.read),
            last_revision: self.last_revision,
            mark: self.mark.clone(),
            arrow: self.arrow.clone(),
        }
    }

    /// Reads the icons that are new or may have changed. Runs users' code.
    pub fn read(&mut self) {
        let mut old: HashMap<_, _> = self.read.drain(..).map(|read| (read.texture.id(), read)).collect();
        for texture in &self.wanted {
            let Some(resource) = texture.get() else { continue };
            self.last_revision += 1;
            let read = match old.remove(&texture.id()).filter(|read| !read.watch.has_changed()) {
                Some(mut read) if read.may_resize_unnoticed() => {
                    let icon = Icon::of(texture, self.last_revision);
                    if icon.as_ref().map(|icon| icon.size) != read.icon.as_ref().map(|icon| icon.size) {
                        read.icon = icon;
                    }
                    read
                }
                Some(read) => read,
                None => {
                    let watch = TextureWatch::new(&resource.clone().upcast());
                    ReadIcon { texture: texture.clone(), watch, icon: Icon::of(texture, self.last_revision) }
                }
            };
            self.read.push(read);
        }
    }

    pub fn mark(&self) -> &Icon {
        self.mark.get_or_init(|| Icon::own("marker_mark", mark, u64::MAX))
    }

    /// It points to the right.
    pub fn arrow(&self) -> &Icon {
        self.arrow.get_or_init(|| Icon::own("marker_arrow", arrow, u64::MAX - 1))
    }

    /// The user's icon with this index. `None` if it has no picture.
    pub fn get(&self, index: Option<usize>) -> Option<&Icon> {
        self.read.get(index?)?.icon.as_ref()
    }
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
