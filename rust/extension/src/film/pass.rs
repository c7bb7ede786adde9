//! The one pass over the whole picture, which sways and tones the marks too.

use glam::{Mat2, Vec3};
use godot::classes::Shader;
use godot::prelude::*;
use limelight_core::blur::BlurPlan;
use limelight_core::film::{FilmFrame, Grade, Grain, HalationTaps, REFERENCE_HEIGHT};

use super::layers::set_picture_uniforms;
use super::shaders::{is_curved, is_toned};
use super::state::FilmState;
use crate::render::warm_up::TargetFormat;
use crate::render::{Item, LastValue, Material, renderer, server, vec2};
use limelight_core::film::Stock;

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
    chosen_for: LastValue<(Stock, [bool; 4], TargetFormat)>,
}

impl Pass {
    /// It takes `index` and the next.
    pub fn new(parent: Rid, index: i32) -> Self {
        let (item, material) = (Item::new(parent, index + 1), Material::default());
        Self {
            screen_copy: screen_copy(parent, index, Rect2::default()),
            item,
            material,
            shader_override: None,
            chosen_for: LastValue::default(),
        }
    }

    pub fn shader_override(&self) -> Option<Gd<Shader>> {
        self.shader_override.clone()
    }

    pub fn hide(&mut self) {
        self.item.show(false);
        self.screen_copy.show(false);
    }

    /// With `patch`, which is in the picture's units, it copies and draws only that part.
    pub fn draw(&mut self, frame: &FilmFrame, state: &FilmState, patch: Option<Rect2>) {
        let roll = state.event.as_ref().filter(|_| !state.multiply).map_or(0.0, |event| event.roll);
        let shown = frame.stock.needs_pass(!state.multiply) || roll > 0.0 || state.shader_override.is_some();
        self.item.show(shown);
        self.screen_copy.show(shown && (!state.multiply || state.shader_override.is_some()));
        if !shown {
            return;
        }
        let needs_general = roll > 0.0 || patch.is_some();
        let (needs, is_overridden) = (state.shader_needs(), state.shader_override.is_some());
        let flags = [needs.multiply, needs.is_pixel_art, needs.linear, needs_general];
        if self.chosen_for.changes_to(&(state.stock.clone(), flags, needs.format))
            || is_overridden
            || self.shader_override.is_some()
        {
            let own = || needs.program().variant(&if needs_general { Vec::new() } else { needs.options() });
            self.material.choose(needs.program(), Some(state.shader_override.clone().unwrap_or_else(own)));
        }
        self.shader_override = state.shader_override.clone();
        self.item.set_material(self.material.rid());
        self.item.cover(&[patch.unwrap_or(Rect2::new(Vector2::ZERO, state.picture.size))]);
        if let Some(patch) = patch {
            server().canvas_item_set_copy_to_backbuffer(self.screen_copy.rid(), true, patch);
            // Around the patch the back buffer holds a finished frame, which must not be filmed again.
            let pixels =
                (state.area.to_pixels * Rect2::new(state.picture.position + patch.position, patch.size)).grow(-2.0);
            let (near, far) = (pixels.position / state.target_size, pixels.end() / state.target_size);
            self.material.set("read_limits", Vector4::new(near.x, near.y, far.x, far.y));
        }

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
    material.set("lut", state.textures.lut().to_variant());
    material.set("lut_strength", stock.lut_strength);
    material.set("toned", is_toned(stock, grade));
    material.set("tone_contrast", stock.tone_contrast);
    material.set("tone_matrix", grade.matrix);
    material.set("tone_lift", grade.lift);
    material.set("tone_bend", grade.bend);
    material.set("tone_curved", is_curved(stock, grade));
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
