//! Covers the screen: around a closing hole, behind a line, by a gradient, or evenly.

mod gradient;
mod mask;

pub use gradient::{PatternCache, WipePattern};

use glam::Vec2;
use godot::classes::Texture2D;
use godot::prelude::*;
use limelight_core::focus::cover::{self, Tiling};
use limelight_core::focus::{Hole, HoleMask, HoleShape, HoleSpan, Line};

use self::gradient::Gradient;
use self::mask::Mask;
use super::effect::{Effect, Frame};
use crate::focus::overlay::drawing::{Drawing, Pass};
use crate::focus::overlay::textures::{Form, TextureUse, Watched};
use crate::node::{Choice, class_enum, inapplicable};
use crate::render::{Uniform, Uniforms};

const NO_MASK: &str = "The shape is Mask, but there is none. Assign Wipe Mask.";
const UNREADABLE_MASK: &str = "Wipe Mask has no pixels to read, so a circle is used. Assign a lossless image.";
const SHUT_MASK: &str =
    "Wipe Mask is not open in its centre, so a circle is used. Paint the hole white, over the middle.";
const UNUSABLE_GRADIENT: &str = "Wipe Gradient has no pixels to read, so Wipe Pattern is used. Assign an image.";

class_enum! {
    pub enum WipeShape {
        /// A round hole.
        Circle = WIPE_CIRCLE "Circle",
        /// A square hole standing on a corner.
        Diamond = WIPE_DIAMOND "Diamond",
        /// A square hole.
        Box = WIPE_BOX "Box",
        /// A hole in the shape of the mask.
        Mask = WIPE_MASK "Mask",
        /// The whole screen fades to the colour.
        Fade = WIPE_FADE "Fade",
        /// A straight edge crosses the screen at the chosen angle.
        Line = WIPE_LINE "Line",
        /// The screen is covered in the order of the gradient, from dark to light, or else of the pattern.
        Gradient = WIPE_GRADIENT "Gradient",
    }
}

pub struct Wipe {
    pub shape: Choice<WipeShape>,
    pub mask: Option<Gd<Texture2D>>,
    pub angle: f32,
    pub gradient: Option<Gd<Texture2D>>,
    pub pattern: Choice<WipePattern>,
    pub invert: bool,
    pub color: Color,
    pub softness: f32,
    pub border: f32,
    pub border_color: Color,
    pub pixel_size: f32,
}

/// The widths of the soft edge and the border, in pixels.
type Edge = (f32, f32);

impl Effect for Wipe {
    fn shaders(&self) -> Vec<&'static str> {
        let files = [
            (WipeShape::Fade, "focus_wipe_fade.gdshader"),
            (WipeShape::Line, "focus_wipe_line.gdshader"),
            (WipeShape::Gradient, "focus_wipe_gradient.gdshader"),
        ];
        let hole =
            if self.shape == WipeShape::Circle.into() { "focus_wipe.gdshader" } else { "focus_wipe_mask.gdshader" };
        vec![
            files.into_iter().find(|(shape, _)| self.shape == (*shape).into()).map_or(hole, |(_, file)| file),
            "screen_fill.gdshader",
        ]
    }

    fn draw(&self, frame: &Frame) -> Drawing {
        if let Some(warning) = self.warning(frame).filter(|&warning| warning != NO_MASK) {
            frame.checks.warn_once(warning, || warning.into());
        }
        let subject = &frame.subject;
        let color = frame.checks.color("wipe_color", self.color);
        let border_color = frame.checks.color("wipe_border_color", self.border_color);
        let edge = self.edge(frame);
        let block =
            frame.checks.number("wipe_pixel_size", self.pixel_size, 0.0..=1000.0) * frame.screen.to_pixels.b.length();
        let reads_lists = frame.is_overridden || subject.targets.len() > 1;
        let mut uniforms = if reads_lists { subject.uniforms() } else { subject.uniforms_without_lists() };
        uniforms.extend([
            ("color", Uniform::Color(color)),
            ("border_color", Uniform::Color(border_color)),
            ("shut", Uniform::Bool(subject.intensity >= 1.0)),
            ("pixel_size", Uniform::Float(block)),
        ]);
        let (file, mut tiling) = match frame.checks.variant("wipe_shape", self.shape) {
            WipeShape::Fade => ("focus_wipe_fade.gdshader", Tiling { edge: frame.whole_screen(), covered: Vec::new() }),
            WipeShape::Line => ("focus_wipe_line.gdshader", self.line(frame, edge, &mut uniforms)),
            WipeShape::Gradient => ("focus_wipe_gradient.gdshader", self.gradient(frame, edge, &mut uniforms)),
            _ => self.hole(frame, edge, &mut uniforms),
        };
        if block > 0.0 {
            // A block may straddle the edge of a patch.
            tiling = Tiling { edge: frame.whole_screen(), covered: Vec::new() };
        }
        if color.a < 1.0 {
            tiling.edge.append(&mut tiling.covered);
        }
        let is_soft = edge.0 > 0.0 || self.is(WipeShape::Fade);
        let is_translucent = is_soft || color.a < 1.0 || (edge.1 > 0.0 && border_color.a < 1.0);
        let fill = |patches| Pass::new("screen_fill.gdshader", vec![("color", Uniform::Color(color))], patches);
        Drawing {
            main: Pass::new(file, uniforms, tiling.edge),
            backing: (!tiling.covered.is_empty()).then(|| fill(tiling.covered)),
            mixes: is_translucent,
        }
    }

    fn textures(&self) -> Vec<TextureUse> {
        let mask = Form::Pixels(|image| Some(Box::new(Mask::trace(image)?)));
        let gradient = Form::Pixels(|image| Some(Box::new(Gradient::from_image(image)?)));
        let kinds =
            [("mask", &self.mask, mask, WipeShape::Mask), ("gradient", &self.gradient, gradient, WipeShape::Gradient)];
        let used = kinds.into_iter().filter(|&(.., shape)| self.is(shape));
        used.filter_map(|(name, texture, form, _)| Some((name, texture.clone()?, form))).collect()
    }

    fn covers_screen(&self) -> bool {
        true
    }

    /// A wipe with no hole counts as a circle.
    fn intensity_for_radius(&self, radius: f32, frame: &Frame) -> Option<f32> {
        let (softness, border) = self.edge(frame);
        let span = HoleSpan::new(self.hole_shape(frame), &frame.subject.centers(), frame.size(), softness + border);
        Some(span.cover_at(radius * frame.scale()))
    }

    fn warning(&self, frame: &Frame) -> Option<&'static str> {
        let unusable = |name, shape| frame.textures.get(name).filter(|texture| self.is(shape) && texture.is_unusable());
        let of_mask = |mask: &Watched| if mask.has_pixels() { SHUT_MASK } else { UNREADABLE_MASK };
        ((self.is(WipeShape::Mask) && self.mask.is_none()).then_some(NO_MASK))
            .or(unusable("mask", WipeShape::Mask).map(of_mask))
            .or(unusable("gradient", WipeShape::Gradient).map(|_| UNUSABLE_GRADIENT))
    }

    fn hidden_settings(&self) -> Vec<&'static str> {
        inapplicable(&[
            ("mask", self.is(WipeShape::Mask)),
            ("angle", self.is(WipeShape::Line)),
            ("gradient", self.is(WipeShape::Gradient)),
            ("invert", self.is(WipeShape::Gradient)),
            ("pattern", self.is(WipeShape::Gradient) && self.gradient.is_none()),
            ("softness", !self.is(WipeShape::Fade)),
            ("border", !self.is(WipeShape::Fade)),
            ("pixel_size", !self.is(WipeShape::Fade)),
        ])
    }
}

impl Wipe {
    fn is(&self, shape: WipeShape) -> bool {
        self.shape == shape.into()
    }

    fn edge(&self, frame: &Frame) -> Edge {
        (frame.length("wipe_softness", self.softness), frame.length("wipe_border", self.border))
    }

    fn traced_mask<'a>(&self, frame: &'a Frame) -> Option<&'a Mask> {
        frame.textures.made("mask").filter(|_| self.is(WipeShape::Mask))
    }

    fn hole_shape<'a>(&self, frame: &'a Frame) -> HoleShape<'a> {
        match frame.checks.variant("wipe_shape", self.shape) {
            WipeShape::Diamond => HoleShape::Diamond,
            WipeShape::Box => HoleShape::Box,
            _ => self.traced_mask(frame).map_or(HoleShape::Circle, Mask::shape),
        }
    }

    fn hole(&self, frame: &Frame, (softness, border): Edge, uniforms: &mut Uniforms) -> (&'static str, Tiling) {
        let (shape, centers) = (self.hole_shape(frame), frame.subject.centers());
        let hole = Hole::new(shape, &centers, frame.size(), frame.subject.intensity, softness, border);
        let number = i32::from(self.is(WipeShape::Diamond)) + 2 * i32::from(self.is(WipeShape::Box));
        uniforms.extend([
            ("shape", Uniform::Int(number)),
            ("radius", Uniform::Float(hole.radius)),
            ("softness", Uniform::Float(hole.softness)),
            ("border", Uniform::Float(hole.border)),
        ]);
        let edge = cover::around(centers[0], &shape.clear_corners(hole.radius), frame.size());
        let tiling = Tiling { edge, covered: Vec::new() };
        let Some(mask) = self.traced_mask(frame) else { return ("focus_wipe.gdshader", tiling) };
        uniforms
            .extend([("field", Uniform::Texture(mask.field())), ("field_extent", Uniform::Float(HoleMask::EXTENT))]);
        ("focus_wipe_mask.gdshader", tiling)
    }

    fn line(&self, frame: &Frame, (softness, border): Edge, uniforms: &mut Uniforms) -> Tiling {
        let direction = Vec2::from_angle(frame.checks.number("wipe_angle", self.angle, -1e5..=1e5).to_radians());
        let line = Line::new(direction, frame.size(), frame.subject.intensity, softness + border);
        uniforms.extend([
            ("direction", Uniform::Vec2(direction)),
            ("front", Uniform::Float(line.front())),
            ("softness", Uniform::Float(softness)),
            ("border", Uniform::Float(border)),
        ]);
        line.tiling()
    }

    fn gradient(&self, frame: &Frame, (softness, border): Edge, uniforms: &mut Uniforms) -> Tiling {
        // The levels run from 0 to 1, as if over the screen's shorter side.
        let [softness, border] = [softness, border].map(|width| width / frame.size().min_element());
        let front = frame.subject.intensity * (1.0 + softness + border);
        let mut describe = |gradient: &Gradient| {
            uniforms.extend([
                ("gradient", Uniform::Texture(gradient.texture())),
                ("gradient_sign", Uniform::Float(if self.invert { -1.0 } else { 1.0 })),
                ("front", Uniform::Float(front)),
                ("softness", Uniform::Float(softness)),
                ("border", Uniform::Float(border)),
            ]);
            gradient.tiles().tiling(frame.size(), front, softness + border, self.invert)
        };
        match frame.textures.made("gradient") {
            Some(gradient) => describe(gradient),
            None => frame.patterns.with(frame.checks.variant("wipe_pattern", self.pattern), frame.size(), describe),
        }
    }
}
