//! The light in the air: shafts, and motes of dust.

use std::f64::consts::TAU;

use godot::prelude::*;

use super::direct::{LensView, Surroundings, Viewer, VolumeInputs, Volumes, pyramid_mesh, quads_mesh};
use super::framed_picture::{FramedPicture, FramingPlan};
use super::source::Picture;
use super::state::{BeamSettings, ProjectorState};
use crate::render::Program;

const MOTES: u16 = 900;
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

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        FramedPicture::draw(&mut self.framed, &FramingPlan::beam(&state.framing), &state.framing, picture, parent);
    }

    pub fn hide(&mut self) {
        self.shafts.keep_showing(0);
        self.motes.keep_showing(0);
    }

    pub fn show(
        &mut self,
        state: &ProjectorState,
        settings: BeamSettings,
        surroundings: &Surroundings,
        lens: Option<&LensView>,
    ) {
        // Air that gives no light has none to take away.
        let Some(framed) = self.framed.as_ref().filter(|_| !state.options.negative) else { return self.hide() };
        let viewers = Viewer::all(state, surroundings);
        let priority = if surroundings.has_screen_reader() { 127 } else { 0 };
        let parts = [(&mut self.shafts, "projector_beam.gdshader"), (&mut self.motes, "projector_dust.gdshader")];
        for (volumes, file) in parts {
            let inputs = VolumeInputs { program: Program(file), priority, picture: framed.texture(), lens };
            volumes.keep_showing(viewers.len());
            for (index, &viewer) in viewers.iter().enumerate() {
                let material = volumes.show(index, viewer, state, surroundings, &inputs);
                material.set("density", settings.density * FULL_DENSITY);
                material.set("dust", settings.dust);
                material.set("drift", (settings.time / DRIFT_PERIOD).fract() * TAU);
                material.set("steps", settings.steps);
                material.set("direct", state.direct);
            }
        }
    }
}
