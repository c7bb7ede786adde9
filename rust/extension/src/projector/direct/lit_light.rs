//! A real spot light that only its lit views see. There is one of those for each camera.

use std::f32::consts::PI;

use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::light_slot::{LightSlot, lights_linger};
use super::lit_view::LitView;
use crate::projector::scene::{LensView, LitMeshes, SceneCamera, ShadowAtlas, Surroundings, exposure, layers};
use crate::projector::server_light::ServerLight;
use crate::projector::state::ProjectorState;
use crate::render::{LastValue, renderer, server};
use crate::runtime::engine_is_at_least;

/// The size of an atlas whose shadows are never seen.
const TOKEN_ATLAS_SIZE: i32 = 256;
/// The light stands this far behind the lens. Forward+ loses a narrow light whose tip is exactly at the camera, as a
/// torch's is.
const SETBACK: f32 = 0.002;

pub struct LitLight {
    views: Vec<LitView>,
    light: ServerLight,
    slot: LightSlot,
    shadows: LastValue<ShadowOptions>,
    meshes: LitMeshes,
}

#[derive(Clone, PartialEq)]
struct ShadowOptions {
    has_shadows: bool,
    reverse_cull: bool,
    cull_mask: u32,
    caster_mask: u32,
}

impl LitLight {
    pub fn is_possible(surroundings: &Surroundings) -> bool {
        // Before 4.6, Mobile's colours end at 2 even in an HDR viewport.
        let has_range = renderer() != Renderer::Mobile || engine_is_at_least(4, 6);
        has_range && !surroundings.has_headset() && !surroundings.has_camera_on_lit_layers()
    }

    /// Whether the engine draws its shadows. On Compatibility, meshes that a shadowed light has touched vanish from every
    /// later view that doesn't see that light.
    pub fn has_shadows(surroundings: &Surroundings) -> bool {
        renderer() != Renderer::Compatibility && surroundings.all_have_shadow_atlas()
    }

    /// `None` while other lights hold all of the world's slots.
    pub fn claim(state: &ProjectorState) -> Option<Self> {
        let slot = LightSlot::claim(state.pose.scenario)?;
        Some(Self {
            views: Vec::new(),
            light: ServerLight::spot(),
            slot,
            shadows: LastValue::default(),
            meshes: LitMeshes::default(),
        })
    }

    pub fn scenario(&self) -> Rid {
        self.slot.scenario()
    }

    pub fn view(&self, index: usize) -> Option<&LitView> {
        self.views.get(index)
    }

    pub fn hide(&mut self) {
        self.light.instance.show(false);
    }

    pub fn draw(
        &mut self,
        state: &ProjectorState,
        surroundings: &Surroundings,
        cameras: &[&SceneCamera],
        lens: Option<&LensView>,
    ) {
        let transform = state.pose.transform.translated_local(Vector3::BACK * SETBACK);
        self.light.instance.place(state.pose.scenario, transform, self.slot.layer());
        self.light.instance.show(!cameras.is_empty());
        self.light.set_params(params_of(state));
        self.set_shadows(state, Self::has_shadows(surroundings));

        // The game's lights linger too, and spoil a later lit view unless it takes them in as well.
        let is_whole = lights_linger() && (!self.slot.is_alone() || cameras.len() > 1);
        let meshes = lens.and_then(|lens| self.meshes.find(state, lens, surroundings.seen_layers()));
        self.views.resize_with(cameras.len(), || LitView::new(state, &self.slot, surroundings.lit_parent()));
        for (view, camera) in self.views.iter_mut().zip(cameras) {
            view.draw(state, camera, &self.slot, atlas_for(camera, surroundings), is_whole, meshes.as_deref());
        }
    }

    fn set_shadows(&mut self, state: &ProjectorState, has_shadows: bool) {
        let options = ShadowOptions {
            has_shadows,
            reverse_cull: state.options.reverse_cull,
            cull_mask: state.pose.cull_mask & layers::GAME,
            caster_mask: state.pose.cull_mask & state.options.caster_mask,
        };
        if self.shadows.changes_to(&options) {
            let mut server = server();
            let light = self.light.rid();
            server.light_set_shadow(light, options.has_shadows);
            server.light_set_reverse_cull_face_mode(light, options.reverse_cull);
            server.light_set_cull_mask(light, options.cull_mask);
            server.light_set_shadow_caster_mask(light, options.caster_mask);
        }
    }
}

fn params_of(state: &ProjectorState) -> Vec<(LightParam, f32)> {
    let mut params = state.options.params.clone();
    params.extend(state.cone_params());
    params.extend([
        (LightParam::ENERGY, exposure::boost() / exposure::of_camera(state.options.physical_units)),
        // This makes it as bright with physical units as without.
        (LightParam::INTENSITY, PI * PI),
        (LightParam::INDIRECT_ENERGY, 0.0),
        (LightParam::VOLUMETRIC_FOG_ENERGY, 0.0),
        // The volume dims the light with distance, which keeps the view's values within a narrow range.
        (LightParam::ATTENUATION, 0.0),
    ]);
    params
}

/// The shadow atlas of the camera's lit view. It has a small one even where that draws no shadow of ours, because
/// Compatibility leaves out the meshes around a light that has a shadow in some views but not in all.
fn atlas_for(camera: &SceneCamera, surroundings: &Surroundings) -> Option<ShadowAtlas> {
    if !surroundings.all_have_shadow_atlas() {
        return None;
    }
    let mut atlas = camera.shadow_atlas?;
    if !LitLight::has_shadows(surroundings) {
        atlas.size = TOKEN_ATLAS_SIZE;
    }
    Some(atlas)
}
