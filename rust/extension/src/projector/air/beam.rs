//! The light in the air: shafts, and motes of dust.

use std::f64::consts::TAU;

use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::air_picture::AirPicture;
use super::beam_floor::BeamFloor;
use crate::projector::scene::{
    LensView, Surroundings, Viewer, VolumeInputs, Volumes, priority, pyramid_bounds, pyramid_mesh, quads_mesh,
};
use crate::projector::source::{DrawOrder, Picture};
use crate::projector::state::ProjectorState;
use crate::render::{Material, Offscreen, OffscreenPass, Program, renderer, smoothstep_edges};

/// The number of motes. About a tenth of them are in the beam.
const MOTES: u16 = 8192;
/// The dust's motion repeats after this many seconds.
const DRIFT_PERIOD: f64 = 600.0;
/// What a `beam_density` of 1 scatters per metre, one metre from the lens.
const FULL_DENSITY: f32 = 0.6;
const GLOW_SIZE: Vector2 = Vector2::new(48.0, 32.0);

pub struct Beam {
    shafts: Volumes,
    motes: Volumes,
    floor: BeamFloor,
    pictures: BeamPictures,
}

struct BeamPictures {
    sharp: AirPicture,
    /// What haze makes of the picture.
    glow: OffscreenPass,
}

impl Beam {
    pub fn new(order: &DrawOrder) -> Self {
        let mut glow = OffscreenPass::new(Offscreen::new(GLOW_SIZE, order.last_parent()));
        glow.material.set_shader(Program("projector_air_glow.gdshader"));
        Self {
            shafts: Volumes::new(pyramid_mesh()),
            motes: Volumes::new(quads_mesh(MOTES)),
            floor: BeamFloor::new(),
            pictures: BeamPictures { sharp: AirPicture::default(), glow },
        }
    }

    /// On Compatibility the direct light draws the shafts, since there only the sum of the two adds up right.
    pub fn draws_own_shafts() -> bool {
        renderer() != Renderer::Compatibility
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, order: &DrawOrder) {
        let BeamPictures { sharp, glow } = &mut self.pictures;
        sharp.draw_picture(state, picture, order);
        let margin = AirPicture::margin(state);
        glow.material.set("framed", sharp.framed().unwrap_or(Rid::Invalid));
        glow.material.set("border", margin / 2.0 / (state.framing.frame.extent + margin));
        glow.target.redraw();
    }

    pub fn hide(&mut self) {
        self.shafts.hide();
        self.motes.hide();
        self.floor.hide();
    }

    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, lens: Option<&LensView>) {
        self.pictures.sharp.draw_depth(state, lens);
        let viewers = Viewer::among(surroundings.watching(state), surroundings);
        let priority = if surroundings.has_screen_reader() { priority::LAST } else { 0 };
        let bounds = pyramid_bounds(state).grow(AirPicture::margin(state) * state.pose.range);
        let show = |volumes: &mut Volumes, program: Program| {
            let inputs = VolumeInputs { program, unused: &[], priority, bounds, lens };
            volumes.hide_from(viewers.len());
            for (index, &viewer) in viewers.iter().enumerate() {
                self.pictures.describe(state, volumes.show(index, viewer, state, surroundings, &inputs));
            }
        };
        if Self::draws_own_shafts() {
            show(&mut self.shafts, Program("projector_beam.gdshader"));
        } else {
            self.floor.show(state, surroundings, lens, |material| self.pictures.describe(state, material));
        }
        if state.settings.beam.is_some_and(|beam| beam.dust > 0.0) {
            show(&mut self.motes, Program("projector_dust.gdshader"));
        } else {
            self.motes.hide();
        }
    }

    /// Sets the uniforms of `projector_shafts.gdshaderinc`.
    pub fn describe(&self, state: &ProjectorState, material: &mut Material) {
        self.pictures.describe(state, material);
    }

    /// Gives a volume the frame's own shape again.
    pub fn describe_none(material: &mut Material) {
        material.set("apex_setback", 0.0);
        material.set("margin", 0.0);
    }
}

impl BeamPictures {
    fn describe(&self, state: &ProjectorState, material: &mut Material) {
        let Some(beam) = state.settings.beam else { return };
        let length = if beam.length > 0.0 { beam.length } else { 1e6 };
        self.sharp.describe(state, material);
        material.set("air_glow", self.glow.target.texture);
        material.set("density", beam.density * FULL_DENSITY);
        material.set("dust", beam.dust);
        material.set("drift", (state.reading.time / DRIFT_PERIOD).fract() * TAU);
        material.set("steps", beam.steps);
        material.set("beam_end", smoothstep_edges(length * 0.2, length));
        material.set("near_fade", beam.near_fade.max(1e-3));
        // The side of the motes' cube is a power of two, so that they stay in place while the range is animated.
        let reach = length.min(state.pose.range);
        material.set("cube_side", (reach * 0.7).log2().round().exp2().clamp(1.0, 8.0));
    }
}
