//! The volumes that add the picture's light to the scene.

use glam::{Mat3, Vec2};
use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::lit_light::LitLight;
use super::lit_view::LitView;
use super::reductions::Reductions;
use crate::projector::air::Beam;
use crate::projector::framed_picture::{FramedPicture, FramingPlan, set_frame};
use crate::projector::scene::{
    LensUse, LensView, SceneCamera, Surroundings, Viewer, VolumeInputs, Volumes, layers, priority, pyramid_bounds,
    pyramid_mesh,
};
use crate::projector::settings::{Occlusion, Shading};
use crate::projector::source::{DrawOrder, Picture, PictureSource};
use crate::projector::state::{Framing, ProjectorState};
use crate::render::{Material, Program};

/// A light that flickers keeps its lit views. One that has been off for this many frames gives them up.
const PATIENCE: u32 = 30;

pub struct DirectLight {
    volumes: Volumes,
    /// `None` shades every surface as matte.
    lit: Option<LitLight>,
    frames_hidden: u32,
    /// It is empty where the volumes can frame the source's picture themselves.
    framed: FramedPicture,
    texture: Rid,
    reductions: Option<Reductions>,
}

impl DirectLight {
    pub fn new() -> Self {
        Self {
            volumes: Volumes::new(pyramid_mesh()),
            lit: None,
            frames_hidden: 0,
            framed: FramedPicture::default(),
            texture: Rid::Invalid,
            reductions: None,
        }
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, order: &DrawOrder) {
        let framing = &state.framing;
        // A user's viewport can change between refreshes, and can't be read while it is drawn into.
        let needs_copy = match &state.reading.source {
            PictureSource::Viewport(viewport) => {
                state.refresh != Refresh::EveryFrame || viewport.get_camera_3d().is_some()
            }
            _ => false,
        };
        let options = &framing.options;
        if needs_copy || options.is_nearest || options.defocus > 0.0 || options.shader_override.is_some() {
            self.framed.draw(&FramingPlan::frame(framing), framing, picture, order.framed_parent());
        } else {
            self.framed.clear();
        }
        let shown = match self.framed.texture() {
            Some(texture) => Picture { texture, linear: false, ..picture },
            None => picture,
        };
        self.texture = shown.texture;
        let size = self.framed.size().unwrap_or(framing.picture_size);
        self.reductions.take_if(|old| !old.suit(size, framing.picture_size));
        let make = || Reductions::new(size, framing.picture_size, order.last_parent());
        self.reductions.get_or_insert_with(make).draw(shown);
    }

    pub fn hide(&mut self) {
        self.volumes.hide();
        self.frames_hidden = self.frames_hidden.saturating_add(1);
        if self.frames_hidden > PATIENCE {
            self.lit = None;
        }
        if let Some(lit) = &mut self.lit {
            lit.hide();
        }
    }

    /// Call it before `show`. Returns what that needs of a lens view.
    pub fn prepare(&mut self, state: &ProjectorState, surroundings: &Surroundings) -> Option<LensUse> {
        let wants_lit = state.settings.shading == Shading::Full
            && state.settings.occlusion == Occlusion::Live
            && LitLight::is_possible(surroundings);
        self.lit.take_if(|lit| !wants_lit || lit.scenario() != state.pose.scenario);
        if wants_lit && self.lit.is_none() {
            self.lit = LitLight::claim(state);
        }
        let any_is_matte = self.lit.is_none()
            || !surroundings.knows_every_camera()
            || surroundings.cameras().iter().any(|camera| camera.is_resting);
        if any_is_matte {
            Some(LensUse::Colors)
        } else if LitLight::has_shadows(surroundings) {
            None
        } else {
            Some(LensUse::Depth)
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
        let program = if state.options.negative {
            Program("projector_direct_negative.gdshader")
        } else if shafts.is_some() {
            Program("projector_direct_beam.gdshader")
        } else {
            Program("projector_direct.gdshader")
        };
        let shadow_opacity = state.light_param(LightParam::SHADOW_OPACITY).unwrap_or(1.0).clamp(0.0, 1.0);
        let viewers = self.draw_lit_views(state, surroundings, lens);
        self.volumes.hide_from(viewers.len());
        for (index, viewer) in viewers.into_iter().enumerate() {
            let lit = self.lit.as_ref().and_then(|lit| lit.view(index));
            let is_multisampled = match viewer {
                Viewer::One(camera) => camera.is_multisampled(),
                _ => surroundings.cameras().iter().any(SceneCamera::is_multisampled),
            };
            let mut unused = Vec::new();
            if lit.is_some() {
                unused.push("matte");
            }
            if !is_multisampled {
                unused.push("multisampled");
            }
            let has_engine_shadows = lit.is_some() && LitLight::has_shadows(surroundings);
            let inputs = VolumeInputs {
                program,
                unused: &unused,
                // A lit view holds what transparent things let through. Matte light has to go under them.
                priority: if lit.is_some() || surroundings.has_screen_reader() {
                    priority::LAST
                } else {
                    priority::FIRST
                },
                bounds: pyramid_bounds(state),
                lens: if has_engine_shadows { None } else { lens },
            };
            let material = self.volumes.show(index, viewer, state, surroundings, &inputs);
            material.set("picture", self.texture);
            material.set("multisampled", is_multisampled);
            material.set("masked", state.pose.cull_mask & layers::GAME != layers::GAME);
            material.set("shadow_opacity", shadow_opacity);
            match shafts {
                Some(beam) => beam.describe(state, material),
                None => Beam::describe_none(material),
            }
            if let Some(reductions) = &self.reductions {
                reductions.describe(material);
            }
            LitView::describe(lit, material);
            describe_frame(&state.framing, &self.framed, material);
        }
    }

    /// Returns the viewers. Those with a lit view come first, in the order of the views.
    fn draw_lit_views<'a>(
        &mut self,
        state: &ProjectorState,
        surroundings: &'a Surroundings,
        lens: Option<&LensView>,
    ) -> Vec<Viewer<'a>> {
        let cameras = surroundings.watching(state);
        let Some(lit) = &mut self.lit else { return Viewer::among(cameras, surroundings) };
        let (resting, awake): (Vec<_>, Vec<_>) = cameras.into_iter().partition(|camera| camera.is_resting);
        lit.draw(state, surroundings, &awake, lens);
        let mut viewers: Vec<_> = awake.into_iter().map(Viewer::One).collect();
        if surroundings.knows_every_camera() {
            viewers.extend(resting.into_iter().map(Viewer::One));
        } else {
            viewers.push(Viewer::AnyoneButTheEditor);
        }
        viewers
    }
}

fn describe_frame(framing: &Framing, framed: &FramedPicture, material: &mut Material) {
    let Some(framed_size) = framed.size() else {
        material.set("picture_size", framing.picture_size);
        set_frame(material, framing, framing.edge_gain);
        return;
    };
    // The picture has its frame already, so the volume only stretches it over the pyramid.
    material.set("picture_size", framed_size);
    material.set("lens_to_picture", Mat3::from_scale(Vec2::new(1.0, -1.0) / framing.frame.extent));
    material.set("proportions", Vec2::ONE);
    material.set("round_frame", false);
    material.set("softness", 0.0);
    material.set("evening", framing.edge_gain.to_vec2());
    material.set("screen_slope", framing.edge_gain.slope);
}
