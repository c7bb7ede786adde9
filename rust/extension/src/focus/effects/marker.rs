//! A mark over each target, or an arrow at the screen's edge towards it.

use glam::{Vec2, Vec4};
use godot::prelude::*;
use limelight_core::focus::{MAX_TARGETS, TrackedTarget, cover, edge_point};

use super::frame::{Frame, Look};
use crate::focus::state::{Drawing, Pass, Uniform};
use crate::focus::textures::{Sprite, Watched};
use crate::render::Screen;

const UNUSABLE: &str = "A marker's texture has no picture that a shader can read, so the built-in shape is used. \
    Assign an image or an AtlasTexture.";

pub struct Marker<'a> {
    pub color: Color,
    pub outline_color: Color,
    pub size: f32,
    pub margin: f32,
    pub texture: Option<&'a Watched<Sprite>>,
    pub arrow_texture: Option<&'a Watched<Sprite>>,
}

impl Look for Marker<'_> {
    fn draw(&self, frame: &Frame) -> Drawing {
        if let Some(warning) = self.warning(frame.screen) {
            frame.checks.warn_once("marker_texture", || warning.into());
        }
        let half_size = frame.length("marker_size", self.size) / 2.0;
        let inset = frame.length("marker_margin", self.margin) + half_size;
        let marked = frame.subject.targets.iter().filter(|target| target.is_present && half_size > 0.0);
        let mut markers: Vec<Vec4> = marked
            .map(|target| {
                let direction = if target.on_screen { Vec2::ZERO } else { target.direction(frame.size()) };
                let place = match target.on_screen {
                    true => target.center * frame.size(),
                    false => edge_point(direction, frame.size(), inset),
                };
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
        for ([texture, region, texels], watched) in names.into_iter().zip([self.texture, self.arrow_texture]) {
            let none = Sprite { sheet: Rid::Invalid, region: Vec4::ZERO, size: Vec2::ZERO };
            let sprite = watched.and_then(Watched::made).unwrap_or(&none);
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

    fn halo(&self, target: &TrackedTarget, frame: &Frame) -> Vec2 {
        let size = frame.length("marker_size", self.size);
        Vec2::splat(if target.on_screen { size / 2.0 } else { size + frame.length("marker_margin", self.margin) })
    }

    fn warning(&self, _screen: &Screen) -> Option<&'static str> {
        [self.texture, self.arrow_texture].into_iter().flatten().any(Watched::is_unusable).then_some(UNUSABLE)
    }
}
