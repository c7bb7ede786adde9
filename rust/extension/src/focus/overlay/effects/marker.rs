//! A mark over each target, or an arrow at the screen's edge towards it.

use glam::{Vec2, Vec4};
use godot::classes::Texture2D;
use godot::prelude::*;
use limelight_core::focus::{Area, MAX_TARGETS, TrackedTarget, cover, edge_point};

use super::effect::{Effect, Frame};
use crate::focus::overlay::drawing::{Drawing, Pass};
use crate::focus::overlay::textures::{Form, Sprite, TextureUse, Watched};
use crate::render::Uniform;

const UNUSABLE: &str = "A marker's texture has no picture that a shader can read, so the built-in shape is used. \
    Assign an image or an AtlasTexture.";

const TEXTURES: [&str; 2] = ["marker_texture", "marker_arrow_texture"];

pub struct Marker {
    pub color: Color,
    pub outline_color: Color,
    pub size: f32,
    pub margin: f32,
    pub texture: Option<Gd<Texture2D>>,
    pub arrow_texture: Option<Gd<Texture2D>>,
}

impl Effect for Marker {
    fn shaders(&self) -> Vec<&'static str> {
        vec!["focus_marker.gdshader"]
    }

    fn draw(&self, frame: &Frame) -> Drawing {
        if let Some(warning) = self.warning(frame) {
            frame.checks.warn_once("marker_texture", || warning.into());
        }
        let half_size = frame.length("marker_size", self.size) / 2.0;
        let marked = frame.subject.targets.iter().filter(|target| target.is_present && half_size > 0.0);
        let mut markers: Vec<Vec4> = marked
            .map(|target| {
                let direction = if target.on_screen { Vec2::ZERO } else { target.direction(frame.size()) };
                let place = self.place(target, frame);
                Vec4::new(place.x, place.y, direction.x, direction.y)
            })
            .collect();
        let places: Vec<Vec2> = markers.iter().map(|marker| Vec2::new(marker.x, marker.y)).collect();
        markers.resize(MAX_TARGETS, Vec4::ZERO);

        let mut uniforms = frame.subject.uniforms();
        uniforms.extend([
            ("markers", Uniform::Vec4s(markers)),
            ("marker_count", Uniform::Int(places.len() as i32)),
            ("half_size", Uniform::Float(half_size)),
            ("color", Uniform::Color(frame.checks.color("marker_color", self.color))),
            ("outline_color", Uniform::Color(frame.checks.color("marker_outline_color", self.outline_color))),
        ]);
        let names = [["mark_texture", "mark_region", "mark_texels"], ["arrow_texture", "arrow_region", "arrow_texels"]];
        for ([texture, region, texels], name) in names.into_iter().zip(TEXTURES) {
            let none = Sprite { sheet: Rid::Invalid, region: Vec4::ZERO, size: Vec2::ZERO };
            let sprite = frame.textures.made(name).unwrap_or(&none);
            uniforms.extend([
                (texture, Uniform::Texture(sprite.sheet)),
                (region, Uniform::Vec4(sprite.region)),
                (texels, Uniform::Vec2(sprite.size)),
            ]);
        }
        // A turned texture reaches as far as its corners.
        let patches = cover::squares(&places, half_size * std::f32::consts::SQRT_2 + 1.0, frame.size());
        Drawing { main: Pass::new("focus_marker.gdshader", uniforms, patches), backing: None, mixes: true }
    }

    fn textures(&self) -> Vec<TextureUse> {
        let named = TEXTURES.into_iter().zip([&self.texture, &self.arrow_texture]);
        named.filter_map(|(name, texture)| Some((name, texture.clone()?, Form::Sprite))).collect()
    }

    fn marks_targets(&self) -> bool {
        true
    }

    fn extent(&self, target: &TrackedTarget, frame: &Frame) -> (Area, Area) {
        let area = if target.on_screen { frame.area_of(target) } else { Area::point(self.place(target, frame)) };
        (area, Area::centered(area.center(), area.size().max(Vec2::splat(frame.length("marker_size", self.size)))))
    }

    fn warning(&self, frame: &Frame) -> Option<&'static str> {
        TEXTURES.into_iter().filter_map(|name| frame.textures.get(name)).any(Watched::is_unusable).then_some(UNUSABLE)
    }
}

impl Marker {
    /// Of the mark or the arrow, in pixels.
    fn place(&self, target: &TrackedTarget, frame: &Frame) -> Vec2 {
        let inset = frame.length("marker_margin", self.margin) + frame.length("marker_size", self.size) / 2.0;
        match target.on_screen {
            true => target.center * frame.size(),
            false => edge_point(target.direction(frame.size()), frame.size(), inset),
        }
    }
}
