//! The one pass over the whole picture, which sways and tones the marks too.

use glam::{Mat2, Vec3};
use godot::classes::Shader;
use godot::prelude::*;
use limelight_core::blur::BlurPlan;
use limelight_core::film::{FilmFrame, Grade, Grain, HalationTaps, REFERENCE_HEIGHT};

use super::layers::set_picture_uniforms;
use super::state::FilmState;
use crate::render::{Item, Material, Program, renderer, server, vec2};

/// In picture heights.
const HALATION_SIGMA: f32 = 0.013;
const MAX_SOFTNESS: f32 = 2.0 / REFERENCE_HEIGHT;
/// Half a picture height from the centre, this parts red from blue by 6 pixels of 1080.
const MAX_FRINGE: f32 = 6.0 / REFERENCE_HEIGHT;

pub struct Pass {
    screen_copy: Item,
    item: Item,
    material: Material,
    shader_override: Option<Gd<Shader>>,
}

impl Pass {
    /// It takes `index` and the next.
    pub fn new(parent: Rid, index: i32) -> Self {
        let (item, material) = (Item::new(parent, index + 1), Material::default());
        Self { screen_copy: screen_copy(parent, index, Rect2::default()), item, material, shader_override: None }
    }

    pub fn shader_override(&self) -> Option<Gd<Shader>> {
        self.shader_override.clone()
    }

    pub fn draw(&mut self, frame: &FilmFrame, state: &FilmState) {
        let roll = state.event.as_ref().filter(|_| !state.multiply).map_or(0.0, |event| event.roll);
        let shown = frame.stock.needs_pass(!state.multiply) || roll > 0.0 || state.shader_override.is_some();
        self.item.show(shown);
        self.screen_copy.show(shown && (!state.multiply || state.shader_override.is_some()));
        if !shown {
            return;
        }
        let program = match (state.multiply, frame.stock.halation_strength > 0.0) {
            (true, _) => Program("film_multiply.gdshader"),
            (false, false) => Program("film_full.gdshader"),
            (false, true) => Program("film_halation.gdshader"),
        };
        self.material.choose(program, state.shader_override.clone());
        self.shader_override = state.shader_override.clone();
        self.item.set_material(self.material.rid());
        self.item.cover(&[Rect2::new(Vector2::ZERO, state.picture.size)]);

        let (material, grade) = (&mut self.material, Grade::new(&frame.stock));
        set_picture_uniforms(material, frame, state);
        set_grain(material, frame);
        material.set("gain", frame.exposure.gain);
        material.set("vignette_strength", frame.stock.vignette_strength);
        if state.multiply {
            return material.set("tone_filter", grade.filter);
        }
        material.set("roll", roll);
        set_lens(material, frame, state);
        set_tone(material, frame, &grade, state);
        set_stray_light(material, frame, &grade, state);
    }
}

/// An item that copies this part of the screen to the back buffer; all of it, for an empty `rect`.
pub fn screen_copy(parent: Rid, index: i32, rect: Rect2) -> Item {
    let item = Item::new(parent, index);
    server().canvas_item_set_copy_to_backbuffer(item.rid(), true, rect);
    item
}

fn set_grain(material: &mut Material, frame: &FilmFrame) {
    let Grain { grids: [grains, clumps, clusters], scale_mix, mix, response } = Grain::new(&frame.stock);
    material.set("grain_strength", frame.stock.grain_strength);
    material.set("grain_seed", frame.exposure.grain_seed);
    material.set("grain_grid", grains);
    material.set("clump_grid", clumps);
    material.set("cluster_grid", clusters);
    material.set("grain_scale_mix", scale_mix);
    material.set("grain_mix", mix);
    material.set("grain_response", response);
}

fn set_lens(material: &mut Material, FilmFrame { stock, exposure, .. }: &FilmFrame, state: &FilmState) {
    let to_pixels = state.area.to_pixels;
    material.set("picture_to_pixels", Mat2::from_cols(vec2(to_pixels.a), vec2(to_pixels.b)) * state.picture.size.y);
    material.set("weave_offset", exposure.weave_offset);
    material.set("weave_scale", exposure.weave_scale);
    material.set("softness", stock.softness_strength as f32 * MAX_SOFTNESS * state.view.pixel_height);
    material.set("fringe", stock.fringe_strength as f32 * MAX_FRINGE);
}

fn set_tone(material: &mut Material, FilmFrame { stock, .. }: &FilmFrame, grade: &Grade, state: &FilmState) {
    let curved = stock.tone_push > 0.0 || stock.tone_crossover != 0.0 || grade.can_go_below_black;
    material.set("lut", state.textures.lut().to_variant());
    material.set("lut_strength", stock.lut_strength);
    material.set("toned", grade.changes_colors() || stock.tone_contrast > 0.0 || curved);
    material.set("tone_contrast", stock.tone_contrast);
    material.set("tone_matrix", grade.matrix);
    material.set("tone_lift", grade.lift);
    material.set("tone_bend", grade.bend);
    material.set("tone_curved", curved);
    material.set("tone_push", stock.tone_push);
    material.set("dye_density", grade.dye_density);
    material.set("tone_crossover", grade.crossover);
}

fn set_stray_light(material: &mut Material, frame: &FilmFrame, grade: &Grade, state: &FilmState) {
    material.set("leak_color", frame.exposure.leak.as_ref().map_or(Vec3::ZERO, |leak| leak.color));
    if let Some(leak) = &frame.exposure.leak {
        material.set("leak_center", leak.center);
        material.set("leak_radius", leak.radius);
    }
    let sigma = HALATION_SIGMA * state.view.pixel_height;
    let plan = BlurPlan::new(renderer(), sigma, vec2(state.target_size));
    let HalationTaps { level, arms: [first, second] } = HalationTaps::new(&plan, sigma);
    material.set("halation_color", grade.halation_color);
    material.set("halation_sigma", sigma);
    material.set("halation_level", level);
    material.set("halation_arms", Vector4::new(first.x, first.y, second.x, second.y));
    material.set_all(crate::render::blur_uniforms(&plan));
}
