//! Covers the screen: around a closing hole, behind a line, by a gradient, or evenly.

use glam::Vec2;
use godot::classes::{Texture2D, Viewport};
use godot::prelude::*;
use limelight_core::focus::cover::{self, Tiling};
use limelight_core::focus::{Hole, HoleMask, HoleShape, HoleSpan, Line};

use super::effect::{OverlayEffect, OverlayFrame, TextureFault};
use crate::focus::overlay::drawing::{Drawing, EffectShaders, PassPlan};
use crate::focus::overlay::gradient::{Gradient, WipePattern};
use crate::focus::overlay::mask::Mask;
use crate::focus::overlay::textures::{ReadTexture, TextureForm, TextureUse, Textures};
use crate::property::class_enum;
use crate::render::{Screen, Uniform, Uniforms, is_linear};
use crate::runtime::Held;

const MASK: &str = "mask";
const GRADIENT: &str = "gradient";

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

impl WipeShape {
    /// Whether softness, a border and a pixel size apply.
    pub fn has_edge(self) -> bool {
        self != Self::Fade
    }
}

pub struct Wipe {
    pub shape: WipeShape,
    pub mask: Held<Texture2D>,
    pub angle: f32,
    pub gradient: Held<Texture2D>,
    pub pattern: WipePattern,
    pub invert: bool,
    pub color: Color,
    pub softness: f32,
    pub border: f32,
    pub border_color: Color,
    pub pixel_size: f32,
    /// What the inspector's names of these properties begin with, for warnings.
    pub label_prefix: &'static str,
}

impl OverlayEffect for Wipe {
    fn shaders(&self, viewport: &Gd<Viewport>, textures: &Textures) -> EffectShaders {
        let file = match self.shape {
            WipeShape::Mask if self.has_usable_mask(textures) => "focus_wipe_mask.gdshader",
            WipeShape::Circle | WipeShape::Diamond | WipeShape::Box | WipeShape::Mask => "focus_wipe.gdshader",
            WipeShape::Fade => "focus_wipe_fade.gdshader",
            WipeShape::Line => "focus_wipe_line.gdshader",
            WipeShape::Gradient => "focus_wipe_gradient.gdshader",
        };
        let shaders = EffectShaders::new(file, self.is_translucent() && is_linear(viewport));
        if self.fills_covered_tiles() { shaders.backed_by("screen_fill.gdshader") } else { shaders }
    }

    fn draw(&self, frame: &OverlayFrame) -> Drawing {
        let subject = &frame.subject;
        let block_size = self.pixel_size * frame.screen.to_pixels.b.length();
        let reads_lists = frame.is_overridden || subject.targets.len() > 1;
        let mut uniforms = if reads_lists { subject.uniforms() } else { subject.uniforms_without_lists() };
        uniforms.extend([
            ("color", Uniform::Color(self.color)),
            ("border_color", Uniform::Color(self.border_color)),
            ("shut", Uniform::Bool(subject.intensity >= 1.0)),
            ("pixel_size", Uniform::Float(block_size)),
        ]);
        let untiled = || Tiling { edge: frame.whole_screen(), covered: Vec::new() };
        let mut tiling = match self.shape {
            WipeShape::Circle | WipeShape::Diamond | WipeShape::Box | WipeShape::Mask => {
                self.hole(frame, &mut uniforms)
            }
            WipeShape::Fade => untiled(),
            WipeShape::Line => self.line(frame, &mut uniforms),
            WipeShape::Gradient => self.gradient(frame, &mut uniforms),
        };
        if block_size > 0.0 {
            // A block may straddle the edge of a patch.
            tiling = untiled();
        }
        if !self.fills_covered_tiles() {
            tiling.edge.append(&mut tiling.covered);
        }
        let mut drawing = Drawing::of_one_pass(uniforms, tiling.edge);
        if !tiling.covered.is_empty() {
            drawing.backing = Some(PassPlan::new(vec![("color", Uniform::Color(self.color))], tiling.covered));
        }
        drawing
    }

    fn textures(&self) -> Vec<TextureUse> {
        match self.shape {
            WipeShape::Mask => {
                let form = TextureForm::Pixels(|image| Some(Box::new(Mask::trace(image)?)));
                vec![TextureUse { name: MASK, texture: self.mask.clone(), form }]
            }
            WipeShape::Gradient => {
                let form = TextureForm::Pixels(|image| Some(Box::new(Gradient::from_image(image)?)));
                vec![TextureUse { name: GRADIENT, texture: self.gradient.clone(), form }]
            }
            _ => Vec::new(),
        }
    }

    fn covers_screen(&self) -> bool {
        true
    }

    /// A wipe with no hole counts as a circle.
    fn intensity_for_radius(&self, radius: f32, frame: &OverlayFrame) -> Option<f32> {
        let edge_width = frame.pixels(self.softness) + frame.pixels(self.border);
        let span = HoleSpan::new(self.hole_shape(frame), &frame.subject.centers(), frame.size(), edge_width);
        Some(span.cover_at(frame.pixels(radius)))
    }

    fn setup_warning(&self, _: &Screen) -> Option<String> {
        if self.shape == WipeShape::Mask && self.mask.is_none() {
            return Some(format!("The shape is Mask, but there is none. Assign {}Mask.", self.label_prefix));
        }
        None
    }

    fn texture_fault(&self, textures: &Textures) -> Option<TextureFault> {
        let prefix = self.label_prefix;
        let unusable = |name| textures.get(name).filter(|texture| texture.is_unusable());
        match self.shape {
            WipeShape::Mask if unusable(MASK)?.has_pixels() => Some(TextureFault {
                topic: "shut mask",
                message: format!(
                    "{prefix}Mask is not open in its centre, so a circle is used. Paint the hole white, over the middle."
                ),
            }),
            WipeShape::Mask => Some(TextureFault {
                topic: "unreadable mask",
                message: format!("{prefix}Mask has no pixels to read, so a circle is used. Assign a lossless image."),
            }),
            WipeShape::Gradient if unusable(GRADIENT).is_some() => Some(TextureFault {
                topic: "unreadable gradient",
                message: format!(
                    "{prefix}Gradient has no pixels to read, so {prefix}Pattern is used. Assign an image."
                ),
            }),
            _ => None,
        }
    }
}

impl Wipe {
    /// Whether a plain fill draws the parts that are wholly covered.
    fn fills_covered_tiles(&self) -> bool {
        matches!(self.shape, WipeShape::Line | WipeShape::Gradient) && self.color.a >= 1.0 && self.pixel_size == 0.0
    }

    /// Whether any of the game shows through the colour.
    fn is_translucent(&self) -> bool {
        let has_clear_border = self.border > 0.0 && self.border_color.a < 1.0;
        self.shape == WipeShape::Fade || self.softness > 0.0 || self.color.a < 1.0 || has_clear_border
    }

    /// A mask that has yet to be read counts as usable, so that its shader is warmed up.
    fn has_usable_mask(&self, textures: &Textures) -> bool {
        self.mask.is_some() && textures.get(MASK).is_none_or(ReadTexture::was_made)
    }

    fn traced_mask<'a>(&self, frame: &'a OverlayFrame) -> Option<&'a Mask> {
        if self.shape == WipeShape::Mask { frame.textures.made(MASK) } else { None }
    }

    fn hole_shape<'a>(&self, frame: &'a OverlayFrame) -> HoleShape<'a> {
        match self.shape {
            WipeShape::Diamond => HoleShape::Diamond,
            WipeShape::Box => HoleShape::Box,
            WipeShape::Mask => self.traced_mask(frame).map_or(HoleShape::Circle, Mask::shape),
            WipeShape::Circle | WipeShape::Fade | WipeShape::Line | WipeShape::Gradient => HoleShape::Circle,
        }
    }

    fn hole(&self, frame: &OverlayFrame, uniforms: &mut Uniforms) -> Tiling {
        let shape = self.hole_shape(frame);
        let centers = frame.subject.centers();
        let (softness, border) = (frame.pixels(self.softness), frame.pixels(self.border));
        let hole = Hole::new(shape, &centers, frame.size(), frame.subject.intensity, softness, border);
        let shape_number = match shape {
            HoleShape::Circle | HoleShape::Mask(_) => 0,
            HoleShape::Diamond => 1,
            HoleShape::Box => 2,
        };
        uniforms.extend([
            ("shape", Uniform::Int(shape_number)),
            ("radius", Uniform::Float(hole.radius)),
            ("softness", Uniform::Float(hole.softness)),
            ("border", Uniform::Float(hole.border)),
        ]);
        if let Some(mask) = self.traced_mask(frame) {
            uniforms.push(("field", Uniform::Texture(mask.field())));
            uniforms.push(("field_extent", Uniform::Float(HoleMask::EXTENT)));
        }
        Tiling { edge: cover::around(centers[0], &shape.clear_corners(hole.radius), frame.size()), covered: Vec::new() }
    }

    fn line(&self, frame: &OverlayFrame, uniforms: &mut Uniforms) -> Tiling {
        let (softness, border) = (frame.pixels(self.softness), frame.pixels(self.border));
        let direction = Vec2::from_angle(self.angle.to_radians());
        let line = Line::new(direction, frame.size(), frame.subject.intensity, softness + border);
        uniforms.extend([
            ("direction", Uniform::Vec2(direction)),
            ("front", Uniform::Float(line.front())),
            ("softness", Uniform::Float(softness)),
            ("border", Uniform::Float(border)),
        ]);
        line.tiling()
    }

    fn gradient(&self, frame: &OverlayFrame, uniforms: &mut Uniforms) -> Tiling {
        // The levels run from 0 to 1, as if over the screen's shorter side.
        let softness = frame.pixels(self.softness) / frame.size().min_element();
        let border = frame.pixels(self.border) / frame.size().min_element();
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
        match frame.textures.made(GRADIENT) {
            Some(gradient) => describe(gradient),
            None => frame.patterns.with(self.pattern, frame.size(), describe),
        }
    }
}
