//! The light in the air: shafts, and motes of dust.

use std::f64::consts::TAU;

use godot::prelude::*;
use limelight_core::blur::Renderer;

use crate::projector::framed_picture::{FramedPicture, FramingPlan};
use crate::projector::scene::{
    LensView, Surroundings, Viewer, VolumeInputs, Volumes, priority, pyramid_bounds, pyramid_mesh, quads_mesh,
};
use crate::projector::source::Picture;
use crate::projector::state::ProjectorState;
use crate::render::{Material, Program, renderer, smoothstep_edges};

/// The number of motes. About a tenth of them are in the beam.
const MOTES: u16 = 8192;
/// The dust's motion repeats after this many seconds.
const DRIFT_PERIOD: f64 = 600.0;
/// What a `beam_density` of 1 scatters per metre, one metre from the lens.
const FULL_DENSITY: f32 = 0.6;

pub struct Beam {
    shafts: Volumes,
    motes: Volumes,
    framed: FramedPicture,
}

impl Beam {
    pub fn new() -> Self {
        Self {
            shafts: Volumes::new(pyramid_mesh()),
            motes: Volumes::new(quads_mesh(MOTES)),
            framed: FramedPicture::default(),
        }
    }

    /// On Compatibility the direct light draws the shafts, since there only the sum of the two adds up right.
    pub fn draws_own_shafts() -> bool {
        renderer() != Renderer::Compatibility
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        self.framed.draw(&FramingPlan::beam(&state.framing), &state.framing, picture, parent);
    }

    pub fn hide(&mut self) {
        self.shafts.hide();
        self.motes.hide();
    }

    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, lens: Option<&LensView>) {
        let viewers = Viewer::among(surroundings.watching(state), surroundings);
        let priority = if surroundings.has_screen_reader() { priority::LAST } else { 0 };
        let show = |volumes: &mut Volumes, program: Program| {
            let inputs = VolumeInputs { program, unused: &[], priority, bounds: pyramid_bounds(state), lens };
            volumes.hide_from(viewers.len());
            for (index, &viewer) in viewers.iter().enumerate() {
                describe(state, &self.framed, volumes.show(index, viewer, state, surroundings, &inputs));
            }
        };
        if Self::draws_own_shafts() {
            show(&mut self.shafts, Program("projector_beam.gdshader"));
        }
        if state.settings.beam.is_some_and(|beam| beam.dust > 0.0) {
            show(&mut self.motes, Program("projector_dust.gdshader"));
        } else {
            self.motes.hide();
        }
    }

    /// Sets the uniforms of `projector_shafts.gdshaderinc`.
    pub fn describe(&self, state: &ProjectorState, material: &mut Material) {
        describe(state, &self.framed, material);
    }
}

fn describe(state: &ProjectorState, framed: &FramedPicture, material: &mut Material) {
    let (Some(beam), Some(picture)) = (state.settings.beam, framed.texture()) else { return };
    let length = if beam.length > 0.0 { beam.length } else { 1e6 };
    material.set("air_picture", picture);
    material.set("density", beam.density * FULL_DENSITY);
    material.set("dust", beam.dust);
    material.set("drift", (state.reading.time / DRIFT_PERIOD).fract() * TAU);
    material.set("steps", beam.steps);
    material.set("beam_end", smoothstep_edges(length * 0.2, length));
    material.set("near_fade", beam.near_fade.max(1e-3));
    material.set("apex_setback", state.settings.lens_radius / state.framing.frame.extent.min_element().max(0.01));
    // The side of the motes' cube is a power of two, so that they stay in place while the range is animated.
    let reach = length.min(state.pose.range);
    material.set("cube_side", (reach * 0.7).log2().round().exp2().clamp(1.0, 8.0));
}
