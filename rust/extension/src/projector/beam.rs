//! The light in the air: shafts, and motes of dust.

use std::f64::consts::TAU;

use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::direct::{LensView, Surroundings, Viewer, VolumeInputs, Volumes, pyramid_bounds, pyramid_mesh, quads_mesh};
use super::framed_picture::{FramedPicture, FramingPlan};
use super::source::Picture;
use super::state::ProjectorState;
use crate::render::{Material, Program, renderer, smoothstep_edges};

/// About a tenth of them are in the beam.
const MOTES: u16 = 8192;
/// Seconds until the dust's motion comes round again.
const DRIFT_PERIOD: f64 = 600.0;
/// What a `beam_density` of 1 scatters per metre, one metre from the lens.
const FULL_DENSITY: f32 = 0.6;

pub struct Beam {
    shafts: Volumes,
    motes: Volumes,
    framed: Option<FramedPicture>,
}

impl Beam {
    pub fn new() -> Self {
        Self { shafts: Volumes::new(pyramid_mesh()), motes: Volumes::new(quads_mesh("motes", MOTES)), framed: None }
    }

    /// On Compatibility the direct light draws them, since there only the sum of the two adds up right.
    pub fn draws_own_shafts() -> bool {
        renderer() != Renderer::Compatibility
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        FramedPicture::draw(&mut self.framed, &FramingPlan::beam(&state.framing), &state.framing, picture, parent);
    }

    pub fn hide(&mut self) {
        self.shafts.keep_showing(0);
        self.motes.keep_showing(0);
    }

    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, lens: Option<&LensView>) {
        let viewers = Viewer::all(state, surroundings);
        let priority = if surroundings.has_screen_reader() { 127 } else { 0 };
        let has_dust = state.beam.is_some_and(|beam| beam.dust > 0.0);
        let parts = [
            (&mut self.shafts, "projector_beam.gdshader", Self::draws_own_shafts()),
            (&mut self.motes, "projector_dust.gdshader", has_dust),
        ];
        for (volumes, file, shows) in parts {
            let inputs =
                VolumeInputs { program: Program(file), unused: &[], priority, bounds: pyramid_bounds(state), lens };
            let viewers = if shows { &viewers[..] } else { &[] };
            volumes.keep_showing(viewers.len());
            for (index, &viewer) in viewers.iter().enumerate() {
                describe(state, self.framed.as_ref(), volumes.show(index, viewer, state, surroundings, &inputs));
            }
        }
    }

    /// The uniforms of `projector_shafts.gdshaderinc`.
    pub fn describe(&self, state: &ProjectorState, material: &mut Material) {
        describe(state, self.framed.as_ref(), material);
    }
}

fn describe(state: &ProjectorState, framed: Option<&FramedPicture>, material: &mut Material) {
    let Some((beam, framed)) = state.beam.zip(framed) else { return };
    let length = if beam.length > 0.0 { beam.length } else { 1e6 };
    material.set("air_picture", framed.texture());
    material.set("density", beam.density * FULL_DENSITY);
    material.set("dust", beam.dust);
    material.set("drift", (beam.time / DRIFT_PERIOD).fract() * TAU);
    material.set("steps", beam.steps);
    material.set("beam_end", smoothstep_edges(length * 0.2, length));
    material.set("near_fade", beam.near_fade.max(1e-3));
    material.set("apex_setback", state.lens_radius / state.framing.frame.extent.min_element().max(0.01));
    // In steps, so that the motes stay in place while the range is animated.
    material.set("cube_side", (length.min(state.pose.range) * 0.7).log2().round().exp2().clamp(1.0, 8.0));
}
