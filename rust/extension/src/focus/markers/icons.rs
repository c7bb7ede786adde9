//! The markers' pictures: the users' icons, and our own mark and arrow.

use glam::{Vec2, Vec4};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;

use crate::focus::overlay::textures::{Form, Sprite, Textures};
use crate::render::kept;

const NAME: &str = "icon";
const SIDE: usize = 96;
/// In halves of the side.
const OUTLINE: f32 = 0.15;

#[derive(Default)]
pub struct Icons {
    wanted: Vec<Gd<Texture2D>>,
    /// In the order of `wanted`, once they are current.
    read: Vec<(InstanceId, Textures)>,
    built_in: Option<[Gd<ImageTexture>; 2]>,
}

impl Icons {
    pub fn want(&mut self, icons: Vec<Gd<Texture2D>>) {
        std::mem::replace(&mut self.wanted, icons)
            .into_iter()
            .for_each(|old| crate::node::release_later(old.to_variant()));
        self.built_in
            .get_or_insert_with(|| [kept("marker_mark", || picture(mark)), kept("marker_arrow", || picture(arrow))]);
    }

    pub fn are_current(&self) -> bool {
        let is_current = |(icon, (_, read)): (&Gd<Texture2D>, &(_, Textures))| {
            read.are_current(&[(NAME, icon.clone(), Form::Sprite)])
        };
        self.wanted.len() == self.read.len() && self.wanted.iter().zip(&self.read).all(is_current)
    }

    pub fn take_for_reading(&mut self) -> Self {
        Self { wanted: self.wanted.clone(), read: std::mem::take(&mut self.read), built_in: self.built_in.clone() }
    }

    /// Runs users' code.
    pub fn read(mut self) -> Self {
        let mut old: std::collections::HashMap<_, _> = self.read.into_iter().collect();
        let read = |icon: &Gd<Texture2D>| {
            let last = old.remove(&icon.instance_id()).unwrap_or_default();
            (icon.instance_id(), last.read(vec![(NAME, icon.clone(), Form::Sprite)]))
        };
        self.read = self.wanted.iter().map(read).collect();
        self
    }

    /// `None` if the icon has no picture.
    pub fn sprite(&self, icon: Option<usize>) -> Option<Sprite> {
        self.read.get(icon?)?.1.made(NAME).copied()
    }

    pub fn mark(&self) -> Sprite {
        self.own(0)
    }

    /// It points to the right.
    pub fn arrow(&self) -> Sprite {
        self.own(1)
    }

    fn own(&self, index: usize) -> Sprite {
        let sheet = self.built_in.as_ref().map_or(Rid::Invalid, |textures| textures[index].get_rid());
        Sprite { sheet, region: Vec4::new(0.0, 0.0, 1.0, 1.0), size: Vec2::splat(SIDE as f32) }
    }
}

/// A rounded diamond with a dark centre. These give the distance outside a shape, for a point from -1 to 1.
fn mark(point: Vec2) -> f32 {
    let turned = Vec2::from_angle(std::f32::consts::FRAC_PI_4).rotate(point).abs() - 0.44;
    (turned.max(Vec2::ZERO).length() + turned.max_element().min(0.0) - 0.17).max(0.2 - point.length())
}

/// A chevron with round ends.
fn arrow(point: Vec2) -> f32 {
    let (from_tip, arm) = (Vec2::new(point.x - 0.3, point.y.abs()), Vec2::new(-0.5, 0.56));
    (from_tip - arm * (from_tip.dot(arm) / arm.length_squared()).clamp(0.0, 1.0)).length() - 0.19
}

/// White, which a marker's colour tints, in a dark outline that sets it off from any background.
fn picture(shape: fn(Vec2) -> f32) -> Gd<ImageTexture> {
    let texel = |index: usize| {
        let point = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
        let inside = |grown: f32| ((grown - shape(point)) * SIDE as f32 / 2.0 + 0.5).clamp(0.0, 1.0);
        let outline = if point.length() < 0.3 { 1.0 } else { inside(OUTLINE) };
        [0.06 + 0.94 * inside(0.0), (outline * 0.85).max(inside(0.0))].map(|value| (value * 255.0) as u8)
    };
    let bytes: PackedByteArray = (0..SIDE * SIDE).flat_map(texel).collect();
    let mut image = Image::create_from_data(SIDE as i32, SIDE as i32, false, Format::LA8, &bytes).unwrap_or_default();
    image.convert(Format::RGBA8);
    image.generate_mipmaps();
    ImageTexture::create_from_image(&image).unwrap_or_default()
}
