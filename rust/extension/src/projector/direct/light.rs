//! The direct back end: a shader that adds the picture's light to the scene.

use glam::{Mat3, Vec2};
use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::lens_view::{GAME_LAYERS, LensView};
use super::view_environment::ViewEnvironment;
use super::volume::{Volume, pyramid_mesh};
use crate::projector::gate::{Gate, GatePlan, set_frame};
use crate::projector::source::Picture;
use crate::projector::source::Source;
use crate::projector::state::ProjectorState;
use crate::render::Program;

pub struct DirectLight {
    volume: Volume,
    gate: Option<Gate>,
    texture: Rid,
}

impl DirectLight {
    pub fn new() -> Self {
        // First among transparent things, so that glass and particles draw over the lit wall.
        Self {
            volume: Volume::new(pyramid_mesh(), Program("projector_direct.gdshader"), -128),
            gate: None,
            texture: Rid::Invalid,
        }
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        let framing = &state.framing;
        // A user's viewport can change between refreshes, and can't be read while it is drawn into.
        let must_hold = matches!(&state.source, Source::Viewport(viewport)
            if state.refresh != Refresh::EveryFrame || viewport.get_camera_3d().is_some());
        if must_hold || framing.nearest || framing.defocus > 0.0 || framing.shader_override.is_some() {
            Gate::draw(&mut self.gate, &GatePlan::frame(framing), framing, picture, parent);
        } else {
            self.gate = None;
        }
        self.texture = self.gate.as_ref().map_or(picture.texture, Gate::texture);
    }

    pub fn hide(&mut self) {
        self.volume.instance.show(false);
    }

    pub fn show(&mut self, state: &ProjectorState, view: &ViewEnvironment, lens: Option<&LensView>) {
        let framing = &state.framing;
        self.volume.show(state, self.texture, view, lens.map(LensView::map));
        let material = &mut self.volume.material;
        view.apply(material);
        material.set("masked", state.pose.cull_mask & GAME_LAYERS != GAME_LAYERS);
        material.set("picture_size", self.gate.as_ref().map_or(framing.picture_size, Gate::size));
        if self.gate.is_some() {
            // The gate has framed the picture already.
            material.set("lens_to_picture", Mat3::from_scale(Vec2::new(1.0, -1.0) / framing.frame.extent));
            material.set("proportions", Vec2::ONE);
            material.set("round_frame", false);
            material.set("softness", 0.0);
            material.set("evening", framing.edge_gain.to_vec2());
        } else {
            set_frame(material, framing, framing.edge_gain);
        }
    }
}
