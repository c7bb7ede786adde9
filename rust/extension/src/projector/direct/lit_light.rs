//! A real spot light that only its lit views see: one for each camera.

use std::f32::consts::PI;

use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::layers;
use super::light_slot::{LightSlot, lights_linger};
use super::lit_view::{LitView, boost, camera_exposure};
use super::surroundings::Surroundings;
use crate::node::engine_is_at_least;
use crate::projector::eyes::{Eye, ShadowAtlas};
use crate::projector::instance::Instance;
use crate::projector::state::{Pose, ProjectorState};
use crate::render::{LastValue, Owned, renderer, server};

/// For an atlas whose shadows are never seen.
const TOKEN_ATLAS_SIZE: i32 = 256;

/// Forward+ loses a narrow light whose tip is exactly at the camera, as a torch's is.
const SETBACK: f32 = 0.002;

pub struct LitLight {
    views: Vec<LitView>,
    instance: Instance,
    light: Owned,
    slot: LightSlot,
    params: LastValue<Vec<(LightParam, f32)>>,
    /// Shadows, reverse culling, the cull mask and the caster mask.
    options: LastValue<(bool, bool, u32, u32)>,
}

impl LitLight {
    pub fn is_possible(surroundings: &Surroundings) -> bool {
        // Before 4.6, Mobile's colours end at 2 even in an HDR viewport.
        let has_range = renderer() != Renderer::Mobile || engine_is_at_least(4, 6);
        has_range && !surroundings.has_headset() && !surroundings.has_eye_on_lit_layers()
    }

    /// Whether the engine draws its shadows. On Compatibility, meshes that a shadowed light has
    /// touched vanish from every later view that doesn't see that light.
    pub fn has_shadows(surroundings: &Surroundings) -> bool {
        renderer() != Renderer::Compatibility && all_have_atlas(surroundings)
    }

    /// `None` while other lights hold all of the world's slots.
    pub fn claim(state: &ProjectorState) -> Option<Self> {
        let slot = LightSlot::claim(&state.pose)?;
        let light = Owned(server().spot_light_create());
        server().light_set_bake_mode(light.0, LightBakeMode::DISABLED);
        Some(Self {
            views: Vec::new(),
            instance: Instance::new(light.0),
            light,
            slot,
            params: LastValue::default(),
            options: LastValue::default(),
        })
    }

    pub fn scenario(&self) -> Rid {
        self.slot.scenario()
    }

    pub fn view(&self, index: usize) -> Option<&LitView> {
        self.views.get(index)
    }

    pub fn hide(&mut self) {
        self.instance.show(false);
    }

    pub fn draw(&mut self, state: &ProjectorState, surroundings: &Surroundings, eyes: &[&Eye]) {
        let has_shadows = Self::has_shadows(surroundings);
        let transform = state.pose.transform.translated_local(Vector3::BACK * SETBACK);
        self.instance.place(&Pose { transform, ..state.pose.clone() }, self.slot.layer());
        self.instance.show(!eyes.is_empty());
        self.configure(state, has_shadows);

        // The game's lights linger too, and spoil a later lit view unless it takes them in as well.
        let whole = lights_linger() && (self.slot.has_company() || eyes.len() > 1);
        self.views.resize_with(eyes.len(), || LitView::new(state, &self.slot, surroundings.lit_parent()));
        for (view, eye) in self.views.iter_mut().zip(eyes) {
            // Compatibility leaves out the meshes round a light that has a shadow in some views but not in all.
            let atlas = (eye.shadow_atlas.filter(|_| all_have_atlas(surroundings)))
                .map(|atlas| if has_shadows { atlas } else { ShadowAtlas { size: TOKEN_ATLAS_SIZE, ..atlas } });
            view.draw(state, eye, &self.slot, atlas, whole);
        }
    }

    fn configure(&mut self, state: &ProjectorState, has_shadows: bool) {
        let (mut server, light) = (server(), self.light.0);
        let own = [
            (LightParam::ENERGY, boost() / camera_exposure(state)),
            // As bright with physical units as without.
            (LightParam::INTENSITY, PI * PI),
            (LightParam::INDIRECT_ENERGY, 0.0),
            (LightParam::VOLUMETRIC_FOG_ENERGY, 0.0),
            (LightParam::RANGE, state.pose.range),
            // The volume dims the light with distance, which keeps the view's values within a narrow range.
            (LightParam::ATTENUATION, 0.0),
            (LightParam::SPOT_ANGLE, state.framing.frame.cone_radius.atan().to_degrees()),
            // A hard rim: the frame draws the edge.
            (LightParam::SPOT_ATTENUATION, 0.005),
        ];
        let params: Vec<_> = state.options.params.iter().copied().chain(own).collect();
        if self.params.changes_to(&params) {
            params.into_iter().for_each(|(param, value)| server.light_set_param(light, param, value));
        }
        let (reverse_cull, cull_mask) = (state.options.reverse_cull, state.pose.cull_mask);
        let casters = cull_mask & state.options.caster_mask;
        if self.options.changes_to(&(has_shadows, reverse_cull, cull_mask, casters)) {
            server.light_set_shadow(light, has_shadows);
            server.light_set_reverse_cull_face_mode(light, reverse_cull);
            server.light_set_cull_mask(light, cull_mask & layers::GAME);
            server.light_set_shadow_caster_mask(light, casters);
        }
    }
}

fn all_have_atlas(surroundings: &Surroundings) -> bool {
    surroundings.eyes().iter().all(|eye| eye.shadow_atlas.is_some())
}
