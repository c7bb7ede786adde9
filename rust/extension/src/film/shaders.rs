//! Which shaders a film needs, and their warming up.
//!
//! The pass has a general shader, and for each stock a faster variant without the parts that the stock lacks. A change of
//! stock must not stutter, so a variant is used only if it is compiled already, or if the general shader isn't either.

use godot::prelude::*;
use limelight_core::film::{Grade, Stock};

use super::layers::TRIANGLES;
use crate::render::Program;
use crate::render::warm_up::{self, RECTANGLE, ShaderChoice, TargetFormat};

/// What decides a film's shaders.
pub struct ShaderNeeds<'a> {
    /// At full intensity, and with no `lut_strength` unless it has a LUT.
    pub stock: &'a Stock,
    pub multiply: bool,
    pub is_pixel_art: bool,
    pub linear: bool,
    pub format: TargetFormat,
}

impl ShaderNeeds<'_> {
    pub fn program(&self) -> Program {
        Program(match (self.multiply, self.stock.halation_strength > 0.0 && !self.is_pixel_art) {
            (true, _) => "film_multiply.gdshader",
            (false, false) => "film_full.gdshader",
            (false, true) => "film_halation.gdshader",
        })
    }

    /// The options of the variant to draw with now. There are none for the general shader.
    pub fn options(&self) -> Vec<&'static str> {
        let is_warm = |options| warm_up::is_warm(&ShaderChoice::Ours(self.program(), options), self.format);
        let is_first_use = warm_up::is_useful() && !is_warm(Vec::new());
        if is_first_use || is_warm(self.lacking()) { self.lacking() } else { Vec::new() }
    }

    /// `with_variant` is for when a compile can't be seen: behind a loading screen, or as a level starts.
    pub fn warm_up(&self, with_variant: bool) {
        let (stock, format) = (self.stock, self.format);
        if with_variant {
            warm_up::ask(ShaderChoice::Ours(self.program(), self.lacking()), RECTANGLE, format);
        }
        warm_up::ask(self.program().0, RECTANGLE, format);
        if stock.gate_aspect > 0.0 {
            warm_up::ask("film_bars.gdshader", RECTANGLE, format);
        }
        let light = [
            stock.scratch_strength * stock.scratch_light_share,
            stock.dust_light_strength,
            stock.debris_strength * stock.debris_light_share,
        ];
        let dark = [
            stock.scratch_strength,
            stock.blotch_strength,
            stock.dust_dark_strength,
            stock.hair_strength,
            stock.debris_strength,
        ];
        let marks = [
            ("film_dark_marks.gdshader", &dark[..]),
            ("film_light_marks.gdshader", if self.multiply { &[] } else { &light[..] }),
        ];
        for (file, _) in marks.into_iter().filter(|(_, strengths)| strengths.iter().any(|&strength| strength > 0.0)) {
            warm_up::ask(file, TRIANGLES, format);
        }
    }

    fn lacking(&self) -> Vec<&'static str> {
        let (stock, grade) = (self.stock, Grade::new(self.stock));
        let mixes_pixels =
            [stock.weave_strength, stock.softness_strength, stock.fringe_strength].iter().any(|&it| it > 0.0);
        let parts = [
            ("WHOLE_PIXELS", mixes_pixels && !self.is_pixel_art),
            ("GREY_GRAIN", stock.grain_color > 0.0),
            ("tone_curved", is_curved(stock, &grade)),
            ("roll", false),
            ("read_limits", false),
            ("art_pixel", self.is_pixel_art),
            ("linear_canvas", self.linear),
            ("grain_strength", stock.grain_strength > 0.0),
            ("NO_CLUMPS", stock.grain_clumping > 0.0),
            ("softness", stock.softness_strength > 0.0 && !self.is_pixel_art),
            ("fringe", stock.fringe_strength > 0.0 && !self.is_pixel_art),
            ("lut_strength", stock.lut_strength > 0.0),
            ("toned", is_toned(stock, &grade)),
            ("vignette_strength", stock.vignette_strength > 0.0),
            ("leak_color", stock.leak_strength > 0.0),
            ("gate_strength", stock.gate_strength > 0.0),
        ];
        parts.into_iter().filter(|(_, has_it)| !has_it).map(|(name, _)| name).collect()
    }
}

pub fn is_curved(stock: &Stock, grade: &Grade) -> bool {
    stock.tone_push > 0.0 || stock.tone_crossover != 0.0 || grade.can_go_below_black
}

pub fn is_toned(stock: &Stock, grade: &Grade) -> bool {
    grade.changes_colors() || stock.tone_contrast > 0.0 || is_curved(stock, grade)
}

/// What only a FilmGrainRect can need.
pub fn warm_up_extras(holds_frames: bool, shader_override: Option<InstanceId>, format: TargetFormat) {
    let held = ["film_held_screen.gdshader", "film_held_copy.gdshader"].into_iter().filter(|_| holds_frames);
    let shaders =
        held.chain(["film_events.gdshader"]).map(ShaderChoice::from).chain(shader_override.map(ShaderChoice::Users));
    shaders.for_each(|shader| warm_up::ask(shader, RECTANGLE, format));
}
