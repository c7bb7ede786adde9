//! Covers the screen: around a closing hole, behind a line, by a gradient, or evenly.

mod gradient;
mod mask;

pub use gradient::{Gradient, PatternCache, WipePattern};
pub use mask::Mask;

use glam::Vec2;
use godot::prelude::*;
use limelight_core::focus::cover::{self, Tiling};
use limelight_core::focus::{Hole, HoleMask, HoleShape, HoleSpan, Line};

use super::frame::{Frame, Look};
use crate::focus::state::{Drawing, Pass, Uniform, Uniforms};
use crate::focus::textures::Watched;
use crate::node::{Choice, class_enum};
use crate::render::Screen;

const NO_MASK: &str = "Wipe Shape is Mask, but there is none. Assign Wipe Mask.";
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
        /// A hole in the shape of [member wipe_mask].
        Mask = WIPE_MASK "Mask",
        /// The whole screen fades to [member wipe_color].
        Fade = WIPE_FADE "Fade",
        /// A straight edge crosses the screen towards [member wipe_angle].
        Line = WIPE_LINE "Line",
        /// The screen is covered in the order of [member wipe_gradient], from dark to light, or of [member wipe_pattern].
        Gradient = WIPE_GRADIENT "Gradient",
    }
}

pub struct Wipe<'a> {
    pub shape: WipeShape,
    pub color: Color,
    pub softness: f32,
    pub border: f32,
    pub border_color: Color,
    pub has_mask: bool,
    pub mask: Option<&'a Watched<Mask>>,
    pub angle: f32,
    pub gradient: Option<&'a Watched<Gradient>>,
    pub pattern: Choice<WipePattern>,
    pub patterns: &'a PatternCache,
    pub invert: bool,
}

/// The widths of the soft edge and the border, in pixels.
type Edge = (f32, f32);

impl Look for Wipe<'_> {
    fn draw(&self, frame: &Frame) -> Drawing {
        if let Some(warning) = self.warning(frame.screen).filter(|&warning| warning != NO_MASK) {
            frame.checks.warn_once(warning, || warning.into());
        }
        let subject = &frame.subject;
        let color = frame.checks.color("wipe_color", self.color);
        let border_color = frame.checks.color("wipe_border_color", self.border_color);
        let edge = self.edge(frame);
        let reads_lists = frame.is_overridden || subject.targets.len() > 1;
        let mut uniforms = if reads_lists { subject.uniforms() } else { subject.uniforms_without_lists() };
        uniforms.extend([
            ("color", Uniform::Color(color)),
            ("border_color", Uniform::Color(border_color)),
            ("shut", Uniform::Bool(subject.intensity >= 1.0)),
        ]);
        let (file, mut tiling) = match self.shape {
            WipeShape::Fade => ("focus_wipe_fade.gdshader", Tiling { edge: frame.whole_screen(), covered: Vec::new() }),
            WipeShape::Line => ("focus_wipe_line.gdshader", self.line(frame, edge, &mut uniforms)),
            WipeShape::Gradient => ("focus_wipe_gradient.gdshader", self.gradient(frame, edge, &mut uniforms)),
            _ => self.hole(frame, edge, &mut uniforms),
        };
        if color.a < 1.0 {
            tiling.edge.append(&mut tiling.covered);
        }
        let is_soft = edge.0 > 0.0 || self.shape == WipeShape::Fade;
        let is_translucent = is_soft || color.a < 1.0 || (edge.1 > 0.0 && border_color.a < 1.0);
        let fill = |patches| Pass::new("screen_fill.gdshader", vec![("color", Uniform::Color(color))], patches);
        Drawing {
            main: Pass::new(file, uniforms, tiling.edge),
            backing: (!tiling.covered.is_empty()).then(|| fill(tiling.covered)),
            mixes: is_translucent,
        }
    }

    fn warning(&self, _screen: &Screen) -> Option<&'static str> {
        match self.shape {
            WipeShape::Mask if !self.has_mask => Some(NO_MASK),
            WipeShape::Mask => {
                let mask = self.mask.filter(|mask| mask.is_unusable())?;
                Some(if mask.has_pixels() { SHUT_MASK } else { UNREADABLE_MASK })
            }
            WipeShape::Gradient => self.gradient.is_some_and(Watched::is_unusable).then_some(UNUSABLE_GRADIENT),
            _ => None,
        }
    }
}

impl Wipe<'_> {
    /// The intensity at which the hole has this radius, in the properties' lengths. A wipe with no hole counts as a circle.
    pub fn intensity_for_radius(&self, radius: f32, frame: &Frame) -> f32 {
        let (softness, border) = self.edge(frame);
        HoleSpan::new(self.hole_shape(), &frame.subject.centers(), frame.size(), softness + border)
            .cover_at(radius * frame.scale())
    }

    fn edge(&self, frame: &Frame) -> Edge {
        (frame.length("wipe_softness", self.softness), frame.length("wipe_border", self.border))
    }

    fn traced_mask(&self) -> Option<&Mask> {
        self.mask.filter(|_| self.shape == WipeShape::Mask)?.made()
    }

    fn hole_shape(&self) -> HoleShape<'_> {
        match self.shape {
            WipeShape::Diamond => HoleShape::Diamond,
            WipeShape::Box => HoleShape::Box,
            _ => self.traced_mask().map_or(HoleShape::Circle, Mask::shape),
        }
    }

    fn hole(&self, frame: &Frame, (softness, border): Edge, uniforms: &mut Uniforms) -> (&'static str, Tiling) {
        let (shape, centers) = (self.hole_shape(), frame.subject.centers());
        let hole = Hole::new(shape, &centers, frame.size(), frame.subject.intensity, softness, border);
        let number = if self.shape == WipeShape::Mask { 0 } else { Choice::from(self.shape).number() };
        uniforms.extend([
            ("shape", Uniform::Int(number)),
            ("radius", Uniform::Float(hole.radius)),
            ("softness", Uniform::Float(hole.softness)),
            ("border", Uniform::Float(hole.border)),
        ]);
        let edge = cover::around(centers[0], &shape.clear_corners(hole.radius), frame.size());
        let tiling = Tiling { edge, covered: Vec::new() };
        let Some(mask) = self.traced_mask() else { return ("focus_wipe.gdshader", tiling) };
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
        match self.gradient.and_then(Watched::made) {
            Some(gradient) => describe(gradient),
            None => self.patterns.with(frame.checks.variant("wipe_pattern", self.pattern), frame.size(), describe),
        }
    }
}
