//! Which shaders a film needs, and their warming up.
//!
//! The picture's pass has a general shader, and for each stock a faster variant without the parts that the stock lacks. A
//! change of stock must not stutter, so a variant is used only if it is compiled already, or if the general shader isn't
//! either.

use godot::obj::InstanceId;
use limelight_core::blur::Renderer;
use limelight_core::film::{GlowStore, Grade, Stock};

use super::marks::TRIANGLES;
use super::textures::built_in_mask;
use crate::render::warm_up::{self, RECTANGLE};
use crate::render::{INTO_BACK_BUFFER, Program, ScreenCopy, ShaderChoice, TargetFormat, renderer};
use crate::runtime::engine_is_at_least;

pub const DARK_MARKS: Program = Program("film_dark_marks.gdshader");
pub const LIGHT_MARKS: Program = Program("film_light_marks.gdshader");
pub const EVENTS: Program = Program("film_events.gdshader");
pub const BARS: Program = Program("film_bars.gdshader");
pub const SOFT_COPY: Program = Program("film_soft_copy.gdshader");
pub const HELD_SCREEN: Program = Program("film_held_screen.gdshader");
pub const HELD_COPY: Program = Program("film_held_copy.gdshader");

/// What a film's shaders depend on, besides its stock.
#[derive(Clone, Copy, PartialEq)]
pub struct ShaderPlace {
    pub multiply: bool,
    pub is_pixel_art: bool,
    pub linear: bool,
    pub format: TargetFormat,
    pub keeps_alpha: bool,
    pub glow_store: Option<GlowStore>,
}

impl ShaderPlace {
    pub fn glow_store(format: TargetFormat, keeps_alpha: bool) -> GlowStore {
        let has_two_bits = match renderer() {
            Renderer::Compatibility => !format.is_transparent && !format.is_hdr,
            Renderer::Mobile => format.is_hdr && !engine_is_at_least(4, 6),
            Renderer::ForwardPlus => false,
        };
        if keeps_alpha || has_two_bits { GlowStore::Mipmap } else { GlowStore::Alpha }
    }

    pub fn shows_halation(&self, stock: &Stock) -> bool {
        stock.halation_strength > 0.0 && !self.is_pixel_art && !self.multiply
    }
}

/// What decides a film's shaders.
pub struct ShaderNeeds<'a> {
    /// The stock at full intensity. Its `lut_strength` is 0 unless it has a LUT.
    pub stock: &'a Stock,
    pub place: ShaderPlace,
}

impl ShaderNeeds<'_> {
    /// The shader for the picture's pass that can draw any stock of this kind.
    pub fn general(&self) -> ShaderChoice {
        ShaderChoice::Ours(self.program(), self.glow_store().map(glow_option).into_iter().collect())
    }

    /// The fastest shader for the picture's pass that adds no stutter.
    pub fn fastest(&self) -> ShaderChoice {
        let must_compile = warm_up::is_useful() && !warm_up::is_warm(&self.general(), self.place.format);
        let variant = self.variant();
        if must_compile || warm_up::is_warm(&variant, self.place.format) { variant } else { self.general() }
    }

    /// `with_variant` is for when a compile can't be seen: behind a loading screen, or as a level starts.
    pub fn warm_up(&self, with_variant: bool) {
        let Self { stock, place: ShaderPlace { format, keeps_alpha, .. } } = *self;
        if with_variant {
            warm_up::ask(self.variant(), RECTANGLE, format);
        }
        warm_up::ask(self.general(), RECTANGLE, format);
        if let Some(store) = self.glow_store() {
            warm_up::ask(glow_shader(store), INTO_BACK_BUFFER, format);
        }
        if stock.softness_strength > 0.0 && !self.place.is_pixel_art && !self.place.multiply {
            warm_up::ask(SOFT_COPY, INTO_BACK_BUFFER, format);
        }
        if keeps_alpha {
            ScreenCopy::warm_up(format);
        }
        if stock.gate_aspect > 0.0 {
            warm_up::ask(BARS, RECTANGLE, format);
        }
        let dark_marks = [
            stock.scratch_strength,
            stock.blotch_strength,
            stock.dust_dark_strength,
            stock.hair_strength,
            stock.debris_strength,
        ];
        if any_above_zero(&dark_marks) {
            warm_up::ask(DARK_MARKS, TRIANGLES, format);
        }
        let light_marks = [
            stock.scratch_strength * stock.scratch_light_share,
            stock.dust_light_strength,
            stock.debris_strength * stock.debris_light_share,
        ];
        if any_above_zero(&light_marks) && !self.place.multiply {
            warm_up::ask(alpha_variant(LIGHT_MARKS, keeps_alpha), TRIANGLES, format);
        }
    }

    /// `None` if the film makes no glow of its own.
    fn glow_store(&self) -> Option<GlowStore> {
        self.place.glow_store.filter(|_| self.place.shows_halation(self.stock))
    }

    fn program(&self) -> Program {
        if self.place.multiply {
            Program("film_multiply.gdshader")
        } else if self.place.shows_halation(self.stock) {
            Program("film_halation.gdshader")
        } else {
            Program("film_full.gdshader")
        }
    }

    fn variant(&self) -> ShaderChoice {
        let stock = self.stock;
        let grade = Grade::new(stock);
        let mixes_pixels = any_above_zero(&[stock.weave_strength, stock.softness_strength, stock.fringe_strength]);
        // Each option takes a part out of the shader. Beside it is whether the stock needs that part.
        let options = [
            ("WHOLE_PIXELS", mixes_pixels && !self.place.is_pixel_art),
            ("GREY_GRAIN", stock.grain_color > 0.0),
            ("tone_curved", is_curved(stock, &grade)),
            ("roll", false),
            ("keeps_alpha", self.place.keeps_alpha),
            ("art_pixel", self.place.is_pixel_art),
            ("linear_canvas", self.place.linear),
            ("hdr_canvas", self.place.format.is_hdr),
            ("grain_strength", stock.grain_strength > 0.0),
            ("NO_CLUMPS", stock.grain_clumping > 0.0),
            ("softness", stock.softness_strength > 0.0 && !self.place.is_pixel_art),
            ("fringe", stock.fringe_strength > 0.0 && !self.place.is_pixel_art),
            ("lut_strength", stock.lut_strength > 0.0),
            ("toned", is_toned(stock, &grade)),
            ("vignette_strength", stock.vignette_strength > 0.0),
            ("leak_color", stock.leak_strength > 0.0),
            ("gate_strength", stock.gate_strength > 0.0),
        ];
        let unneeded = options.into_iter().filter(|(_, is_needed)| !is_needed).map(|(name, _)| name);
        ShaderChoice::Ours(self.program(), unneeded.chain(self.glow_store().map(glow_option)).collect())
    }
}

pub fn glow_shader(store: GlowStore) -> ShaderChoice {
    ShaderChoice::Ours(Program("film_glow.gdshader"), vec![glow_option(store)])
}

fn glow_option(store: GlowStore) -> &'static str {
    match store {
        GlowStore::Alpha => "GLOW_IN_ALPHA",
        GlowStore::Mipmap => "GLOW_IN_MIPMAP",
    }
}

/// The variant of the light marks or the events that leaves a transparent viewport's alpha as it is, if that is wanted.
pub fn alpha_variant(program: Program, keeps_alpha: bool) -> ShaderChoice {
    ShaderChoice::Ours(program, if keeps_alpha { vec!["KEEPS_ALPHA"] } else { Vec::new() })
}

fn any_above_zero(strengths: &[f64]) -> bool {
    strengths.iter().any(|&strength| strength > 0.0)
}

/// Whether the toning needs more than a matrix and the contrast.
pub fn is_curved(stock: &Stock, grade: &Grade) -> bool {
    stock.tone_push > 0.0 || stock.tone_crossover != 0.0 || grade.can_go_below_black
}

/// Whether the stock changes the picture's colours at all.
pub fn is_toned(stock: &Stock, grade: &Grade) -> bool {
    grade.changes_colors() || stock.tone_contrast > 0.0 || is_curved(stock, grade)
}

/// All that decides which shaders a FilmGrainRect warms up. Asking for them takes a while, so it is done when this changes.
#[derive(Clone, PartialEq)]
pub struct WarmUp {
    pub stock: Stock,
    pub place: ShaderPlace,
    /// See `ShaderNeeds::warm_up`.
    pub with_variant: bool,
    pub holds_frames: bool,
    pub shader_override: Option<InstanceId>,
}

impl WarmUp {
    pub fn ask(&self) {
        let ShaderPlace { format, keeps_alpha, .. } = self.place;
        ShaderNeeds { stock: &self.stock, place: self.place }.warm_up(self.with_variant);
        if self.holds_frames {
            warm_up::ask(HELD_SCREEN, RECTANGLE, format);
            warm_up::ask(HELD_COPY, RECTANGLE, format);
        }
        warm_up::ask(alpha_variant(EVENTS, keeps_alpha), RECTANGLE, format);
        if let Some(shader) = self.shader_override {
            warm_up::ask(ShaderChoice::Users(shader), RECTANGLE, format);
        }
        // Painting it takes as long as a compile does.
        built_in_mask();
    }
}
