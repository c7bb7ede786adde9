//! The uniforms of the picture's pass, in groups.

use glam::{Mat2, Vec3};
use godot::prelude::*;
use limelight_core::blur::BlurPlan;
use limelight_core::film::{FilmFrame, Grade, Grain, HalationTaps, REFERENCE_HEIGHT, softness};

use super::glow;
use super::shaders::{is_curved, is_toned};
use super::state::FilmState;
use crate::render::{Material, level_uniforms, renderer, vec2};

/// Half a picture height from the centre, full fringe parts red from blue by 6 pixels of 1080.
const MAX_FRINGE: f32 = 6.0 / REFERENCE_HEIGHT;

/// Sets what the picture's pass and the events both know of the picture.
pub fn set_picture(material: &mut Material, frame: &FilmFrame, state: &FilmState) {
    material.set("picture_size", state.picture.size);
    material.set("linear_canvas", state.linear);
    material.set("art_pixel", state.view.art_pixel.unwrap_or(0.0));
    material.set("gate_strength", frame.stock.gate_strength);
    material.set("gate_closing", state.view.intensity);
    material.set("gate_radius", frame.gate_radius(state.view.aspect));
    material.set("frame_pitch", state.event.as_ref().map_or(1.0, |event| event.pitch));
}

pub fn set_grain(material: &mut Material, frame: &FilmFrame) {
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

pub fn set_lens(material: &mut Material, FilmFrame { stock, exposure, .. }: &FilmFrame, state: &FilmState) {
    let to_pixels = state.area.to_pixels;
    material.set("picture_to_pixels", Mat2::from_cols(vec2(to_pixels.a), vec2(to_pixels.b)) * state.picture.size.y);
    material.set("weave_offset", exposure.weave_offset);
    let pixel_height = state.view.pixel_height;
    let softness = softness::radius(stock, pixel_height);
    let mut weave_scale = exposure.weave_scale;
    let mixes_pixels = weave_scale < 1.0 || softness > 0.0 || stock.fringe_strength > 0.0;
    if mixes_pixels && !state.area.is_upright() {
        // The shader's limits are upright. A turned picture is enlarged instead, until no read reaches its edge.
        weave_scale -= 2.0 * (softness + 1.5) / (pixel_height * state.view.aspect.min(1.0)).max(8.0);
    }
    // A weaving picture is read between its pixels, which softens it by half a pixel already.
    let weave_softens = softness <= 0.5 && (1.0 - weave_scale) * pixel_height >= softness;
    material.set("weave_scale", weave_scale);
    material.set("softness", if weave_softens { 0.0 } else { softness });
    material.set("fringe", stock.fringe_strength as f32 * MAX_FRINGE);
}

/// Sets which part of the screen may be read. `patch` is in the picture's units.
pub fn set_limits(material: &mut Material, patch: Option<Rect2>, state: &FilmState) {
    let corners = |rect: Rect2| Vector4::new(rect.position.x, rect.position.y, rect.end().x, rect.end().y);
    material.set("readable_part", corners(state.shown_rect));
    material.set("target_size", state.target_size);
    material.set("keeps_alpha", state.keeps_alpha);
    let Some(patch) = patch else { return material.set("read_limits", Vector4::ZERO) };
    let pixels = state.picture_to_pixels() * patch;
    let inset = (pixels.size / 2.0).coord_min(Vector2::splat(2.0));
    let uv = Rect2::new((pixels.position + inset) / state.target_size, (pixels.size - inset * 2.0) / state.target_size);
    material.set("read_limits", corners(uv));
}

pub fn set_tone(material: &mut Material, FilmFrame { stock, .. }: &FilmFrame, grade: &Grade, state: &FilmState) {
    let lut = state.textures.lut();
    let cube = lut.and_then(|lut| lut.cube.as_ref());
    let curve = cube.and_then(|cube| cube.curve.clone());
    material.set("lut", lut.map(|lut| lut.texture.clone()).to_variant());
    material.set("has_cube_table", cube.is_some());
    material.set("cube_table", cube.map(|cube| cube.table.clone()).to_variant());
    material.set("has_cube_curve", curve.is_some());
    material.set("cube_curve", curve.to_variant());
    material.set("hdr_canvas", state.format.is_hdr);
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

/// Sets the light leak and the halation.
pub fn set_stray_light(material: &mut Material, frame: &FilmFrame, grade: &Grade, state: &FilmState) {
    material.set("leak_color", frame.exposure.leak.as_ref().map_or(Vec3::ZERO, |leak| leak.color));
    if let Some(leak) = &frame.exposure.leak {
        material.set("leak_center", leak.center);
        material.set("leak_radius", leak.radius);
    }
    material.set("halation_color", grade.halation_color);
    if state.glow_store.is_some() {
        return;
    }
    let sigma = glow::SIGMA * state.view.pixel_height;
    let plan = BlurPlan::new(renderer(), sigma, vec2(state.target_size));
    let HalationTaps { level, arms: [first, second] } = HalationTaps::new(&plan, sigma);
    material.set("halation_sigma", sigma);
    material.set("halation_level", level);
    material.set("halation_arms", Vector4::new(first.x, first.y, second.x, second.y));
    material.set_all(level_uniforms(&plan));
}
