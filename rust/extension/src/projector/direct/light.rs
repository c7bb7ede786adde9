//! The direct back end: a shader that adds the picture's light to the scene.

use glam::{Mat3, Vec2};
use godot::classes::rendering_server::{LightParam, ViewportMsaa};
use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::layers;
use super::lens_view::{LensUse, LensView};
use super::lit_light::LitLight;
use super::lit_view::LitView;
use super::meshes::pyramid_mesh;
use super::surroundings::Surroundings;
use super::volume::{Viewer, VolumeInputs, Volumes, pyramid_bounds};
use crate::projector::beam::Beam;
use crate::projector::framed_picture::{FramedPicture, FramingPlan, set_frame};
use crate::projector::source::{Picture, Source};
use crate::projector::state::{Framing, Occlusion, ProjectorState, Shading};
use crate::render::{Material, Program};

/// A light that flickers keeps its lit views. One that has been off for this many frames gives them up.
const PATIENCE: u32 = 30;

pub struct DirectLight {
    volumes: Volumes,
    lit: Option<LitLight>,
    frames_hidden: u32,
    framed: Option<FramedPicture>,
    texture: Rid,
}

impl DirectLight {
    pub fn new() -> Self {
        Self { volumes: Volumes::new(pyramid_mesh()), lit: None, frames_hidden: 0, framed: None, texture: Rid::Invalid }
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        let framing = &state.framing;
        // A user's viewport can change between refreshes, and can't be read while it is drawn into.
        let must_hold = matches!(&state.reading.source, Source::Viewport(viewport)
            if state.refresh != Refresh::EveryFrame || viewport.get_camera_3d().is_some());
        if must_hold || framing.nearest || framing.defocus > 0.0 || framing.shader_override.is_some() {
            FramedPicture::draw(&mut self.framed, &FramingPlan::frame(framing), framing, picture, parent);
        } else {
            self.framed = None;
        }
        self.texture = self.framed.as_ref().map_or(picture.texture, FramedPicture::texture);
    }

    pub fn hide(&mut self) {
        self.volumes.keep_showing(0);
        self.frames_hidden = self.frames_hidden.saturating_add(1);
        self.lit.take_if(|_| self.frames_hidden > PATIENCE);
        self.lit.iter_mut().for_each(LitLight::hide);
    }

    /// Call before `show`. Returns what that needs of a lens view.
    pub fn prepare(&mut self, state: &ProjectorState, surroundings: &Surroundings) -> Option<LensUse> {
        let wants_lit =
            state.shading == Shading::Full && state.occlusion == Occlusion::Live && LitLight::is_possible(surroundings);
        self.lit.take_if(|lit| !wants_lit || lit.scenario() != state.pose.scenario);
        if wants_lit && self.lit.is_none() {
            self.lit = LitLight::claim(state);
        }
        let all_are_lit = surroundings.knows_every_eye() && surroundings.eyes().iter().all(|eye| !eye.is_resting);
        if self.lit.is_some() && all_are_lit {
            (!LitLight::has_shadows(surroundings)).then_some(LensUse::Depth)
        } else {
            Some(LensUse::Colors)
        }
    }

    /// `shafts` is a beam whose shafts are to be drawn with the light.
    pub fn show(
        &mut self,
        state: &ProjectorState,
        surroundings: &Surroundings,
        lens: Option<&LensView>,
        shafts: Option<&Beam>,
    ) {
        self.frames_hidden = 0;
        // Those with a lit view come first, in the order of the views.
        let viewers = if let Some(lit) = &mut self.lit {
            let (resting, awake): (Vec<_>, Vec<_>) = surroundings.watching(state).partition(|eye| eye.is_resting);
            lit.draw(state, surroundings, &awake);
            let others = if surroundings.knows_every_eye() {
                resting.into_iter().map(Viewer::One).collect()
            } else {
                vec![Viewer::AnyoneButTheEditor]
            };
            awake.into_iter().map(Viewer::One).chain(others).collect()
        } else {
            Viewer::all(state, surroundings)
        };

        self.volumes.keep_showing(viewers.len());
        for (index, viewer) in viewers.into_iter().enumerate() {
            let lit = self.lit.as_ref().and_then(|lit| lit.view(index));
            let is_multisampled = match viewer {
                Viewer::One(eye) => eye.quality.msaa != ViewportMsaa::DISABLED,
                _ => surroundings.eyes().iter().any(|eye| eye.quality.msaa != ViewportMsaa::DISABLED),
            };
            let switches = [("matte", lit.is_none()), ("multisampled", is_multisampled)];
            let unused: Vec<_> = switches.into_iter().filter(|(_, is_on)| !is_on).map(|(name, _)| name).collect();
            let inputs = VolumeInputs {
                unused: &unused,
                program: Program(if state.options.negative {
                    "projector_direct_negative.gdshader"
                } else if shafts.is_some() {
                    "projector_direct_beam.gdshader"
                } else {
                    "projector_direct.gdshader"
                }),
                // A lit view holds what transparent things let through. Matte light has to go under them.
                priority: if lit.is_some() || surroundings.has_screen_reader() { 127 } else { -128 },
                bounds: pyramid_bounds(state),
                lens: lens.filter(|_| lit.is_none() || !LitLight::has_shadows(surroundings)),
            };
            let material = self.volumes.show(index, viewer, state, surroundings, &inputs);
            material.set("picture", self.texture);
            material.set("apex_setback", 0.0);
            shafts.into_iter().for_each(|beam| beam.describe(state, material));
            LitView::describe(lit, material);
            material.set("multisampled", is_multisampled);
            material.set("masked", state.pose.cull_mask & layers::GAME != layers::GAME);
            material
                .set("shadow_opacity", state.light_param(LightParam::SHADOW_OPACITY).unwrap_or(1.0).clamp(0.0, 1.0));
            describe_frame(&state.framing, self.framed.as_ref(), material);
        }
    }
}

fn describe_frame(framing: &Framing, framed: Option<&FramedPicture>, material: &mut Material) {
    material.set("picture_size", framed.map_or(framing.picture_size, FramedPicture::size));
    if framed.is_some() {
        // The framed picture has framed the picture already.
        material.set("lens_to_picture", Mat3::from_scale(Vec2::new(1.0, -1.0) / framing.frame.extent));
        material.set("proportions", Vec2::ONE);
        material.set("round_frame", false);
        material.set("softness", 0.0);
        material.set("evening", framing.edge_gain.to_vec2());
    } else {
        set_frame(material, framing, framing.edge_gain);
    }
}
