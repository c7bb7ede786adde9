//! The light in the air: shafts, and motes of dust.

use std::f64::consts::TAU;

use godot::prelude::*;

use super::direct::{LensView, ViewEnvironment, Volume, pyramid_mesh, quads_mesh};
use super::gate::{Gate, GatePlan};
use super::source::Picture;
use super::state::{BeamSettings, ProjectorState};
use crate::render::Program;

const MOTES: u16 = 900;
/// Seconds until the dust's motion comes round again.
const DRIFT_PERIOD: f64 = 600.0;
/// What a `beam_density` of 1 scatters per metre, one metre from the lens.
const FULL_DENSITY: f32 = 0.6;

pub struct Beam {
    shafts: Volume,
    motes: Volume,
    gate: Option<Gate>,
}

impl Beam {
    pub fn new() -> Self {
        Self {
            shafts: Volume::new(pyramid_mesh(), Program("projector_beam.gdshader"), 0),
            motes: Volume::new(quads_mesh("motes", MOTES), Program("projector_dust.gdshader"), 0),
            gate: None,
        }
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        Gate::draw(&mut self.gate, &GatePlan::beam(&state.framing), &state.framing, picture, parent);
    }

    pub fn hide(&mut self) {
        self.shafts.instance.show(false);
        self.motes.instance.show(false);
    }

    pub fn show(
        &mut self,
        state: &ProjectorState,
        settings: BeamSettings,
        view: &ViewEnvironment,
        lens: Option<&LensView>,
    ) {
        let Some(gate) = &self.gate else { return };
        for volume in [&mut self.shafts, &mut self.motes] {
            volume.show(state, gate.texture(), view, lens.map(LensView::map));
            volume.material.set("density", settings.density * FULL_DENSITY);
            volume.material.set("dust", settings.dust);
            volume.material.set("drift", (settings.time / DRIFT_PERIOD).fract() * TAU);
        }
        view.apply(&mut self.shafts.material);
        self.shafts.material.set("steps", settings.steps);
        self.shafts.material.set("direct", state.direct);
    }
}
