//! A mark over each target, or an arrow at the screen's edge towards it.

use glam::{Vec2, Vec4};
use godot::classes::{Texture2D, Viewport};
use godot::prelude::*;
use limelight_core::focus::{Area, MAX_TARGETS, TrackedTarget, cover, edge_point};

use super::effect::{OverlayEffect, OverlayFrame, TextureFault};
use crate::focus::overlay::drawing::{Drawing, EffectShaders};
use crate::focus::overlay::textures::{ReadTexture, TextureForm, TextureUse, Textures};
use crate::render::{Sprite, Uniform, Uniforms, is_linear};
use crate::runtime::Held;

const UNUSABLE: &str = "A marker's texture has no picture that a shader can read, so the built-in shape is used. \
    Assign an image or an AtlasTexture.";

/// The names of the uniforms for a texture's sheet, its region and its size. The first also names the texture.
const MARK: [&str; 3] = ["mark_texture", "mark_region", "mark_texels"];
const ARROW: [&str; 3] = ["arrow_texture", "arrow_region", "arrow_texels"];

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
        let mut places = Vec::new();
        let mut markers = Vec::new();
        for target in &frame.subject.targets {
            if target.is_present && half_size > 0.0 {
                let place = self.place(target, frame);
                let direction = if target.on_screen { Vec2::ZERO } else { target.direction(frame.size()) };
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
        let area = if target.on_screen { frame.area_of(target) } else { Area::point(self.place(target, frame)) };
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
    /// The middle of the mark or the arrow, in pixels.
    fn place(&self, target: &TrackedTarget, frame: &OverlayFrame) -> Vec2 {
        if target.on_screen {
            return target.center * frame.size();
        }
        let inset = frame.pixels(self.margin) + frame.pixels(self.size) / 2.0;
        edge_point(target.direction(frame.size()), frame.size(), inset)
    }
}

fn sprite_uniforms([sheet, region, size]: [&'static str; 3], frame: &OverlayFrame) -> Uniforms {
    let none = Sprite { sheet: Rid::Invalid, region: Vec4::ZERO, size: Vec2::ZERO };
    let sprite = frame.textures.made(sheet).unwrap_or(&none);
    vec![(sheet, sprite.sheet.into()), (region, sprite.region.into()), (size, sprite.size.into())]
}
