//! A mark over each target, or an arrow at the screen's edge towards it.

use glam::{Vec2, Vec4};
use godot::classes::{Texture2D, Viewport};
use godot::prelude::*;
use limelight_core::focus::{Area, MAX_TARGETS, TrackedTarget, cover, edge_point};

use super::effect::{OverlayEffect, OverlayFrame, TextureFault};
use crate::focus::overlay::drawing::{Drawing, EffectShaders};
use crate::focus::overlay::textures::{ReadTexture, TextureForm, TextureUse, Textures};
use crate::focus::tracking::room_in;
use crate::render::{Sprite, Uniform, Uniforms, is_linear, is_pixel_art};
use crate::runtime::Held;

const UNUSABLE: &str = "A marker's texture has no picture that a shader can read, so the built-in shape is used. \
    Assign an image or an AtlasTexture.";

/// The names of the uniforms for a texture's sheet, its region, its size and its margin. The first also names the texture.
const MARK: [&str; 4] = ["mark_texture", "mark_region", "mark_texels", "mark_margin"];
const ARROW: [&str; 4] = ["arrow_texture", "arrow_region", "arrow_texels", "arrow_margin"];

pub struct MarkerEffect {
    pub color: Color,
    pub outline_color: Color,
    pub size: f32,
    pub margin: f32,
    pub texture: Held<Texture2D>,
    pub arrow_texture: Held<Texture2D>,
}

impl OverlayEffect for MarkerEffect {
    fn shaders(&self, viewport: &Gd<Viewport>, _: &Textures) -> EffectShaders {
        EffectShaders::new("focus_marker.gdshader", is_linear(viewport))
    }

    fn draw(&self, frame: &OverlayFrame) -> Drawing {
        let half_size = frame.pixels(self.size) / 2.0;
        let picture = room_in(frame.screen, &[]).area;
        let mut places = Vec::new();
        let mut markers = Vec::new();
        for target in &frame.subject.targets {
            if target.is_present && half_size > 0.0 {
                let arrow = self.arrow_place(target, picture, frame);
                let place = arrow.unwrap_or(target.center * frame.size());
                let direction = if arrow.is_some() { target.direction(frame.size()) } else { Vec2::ZERO };
                places.push(place);
                markers.push(Vec4::new(place.x, place.y, direction.x, direction.y));
            }
        }
        markers.resize(MAX_TARGETS, Vec4::ZERO);

        let mut uniforms = frame.subject.uniforms();
        uniforms.extend([
            ("markers", Uniform::Vec4s(markers)),
            ("marker_count", Uniform::Int(places.len() as i32)),
            ("half_size", Uniform::Float(half_size)),
            ("is_pixel_art", is_pixel_art(&frame.screen.viewport).into()),
            ("color", Uniform::Color(self.color)),
            ("outline_color", Uniform::Color(self.outline_color)),
        ]);
        uniforms.extend(sprite_uniforms(MARK, frame));
        uniforms.extend(sprite_uniforms(ARROW, frame));
        // A turned texture reaches as far as its corners.
        let patches = cover::squares(&places, half_size * std::f32::consts::SQRT_2 + 1.0, frame.size());
        Drawing::of_one_pass(uniforms, patches)
    }

    fn textures(&self) -> Vec<TextureUse> {
        vec![
            TextureUse { name: MARK[0], texture: self.texture.clone(), form: TextureForm::Sprite },
            TextureUse { name: ARROW[0], texture: self.arrow_texture.clone(), form: TextureForm::Sprite },
        ]
    }

    fn marks_targets(&self) -> bool {
        true
    }

    fn extent(&self, target: &TrackedTarget, frame: &OverlayFrame) -> (Area, Area) {
        let arrow = self.arrow_place(target, room_in(frame.screen, &[]).area, frame);
        let area = arrow.map_or(frame.area_of(target), Area::point);
        (area, Area::centered(area.center(), area.size().max(Vec2::splat(frame.pixels(self.size)))))
    }

    fn texture_fault(&self, textures: &Textures) -> Option<TextureFault> {
        let is_unusable = |name| textures.get(name).is_some_and(ReadTexture::is_unusable);
        if is_unusable(MARK[0]) || is_unusable(ARROW[0]) {
            return Some(TextureFault { topic: "marker_texture", message: UNUSABLE.into() });
        }
        None
    }
}

impl MarkerEffect {
    /// The middle of the arrow, in pixels. `None` for a target that is in the `picture`, which a film's bars may narrow.
    fn arrow_place(&self, target: &TrackedTarget, picture: Area, frame: &OverlayFrame) -> Option<Vec2> {
        if target.on_screen && picture.grown(0.5).overlaps(frame.area_of(target)) {
            return None;
        }
        let inset = frame.pixels(self.margin) + frame.pixels(self.size) / 2.0;
        Some(picture.near + edge_point(target.direction(frame.size()), picture.size(), inset))
    }
}

fn sprite_uniforms([sheet, region, size, margin]: [&'static str; 4], frame: &OverlayFrame) -> Uniforms {
    let none = Sprite { sheet: Rid::Invalid, region: Vec4::ZERO, size: Vec2::ZERO, margin: Vec4::ZERO };
    let sprite = frame.textures.made(sheet).unwrap_or(&none);
    vec![
        (sheet, sprite.sheet.into()),
        (region, sprite.region.into()),
        (size, sprite.size.into()),
        (margin, sprite.margin.into()),
    ]
}
