//! A real light of our own, and its place in the world.

use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::prelude::*;

use super::state::DistanceFade;
use crate::render::{Instance, LastValue, Owned, server};

pub struct ServerLight {
    pub instance: Instance,
    light: Owned,
    params: LastValue<Vec<(LightParam, f32)>>,
}

impl ServerLight {
    /// It takes no part in global illumination until its bake mode is set.
    pub fn spot() -> Self {
        Self::new(server().spot_light_create())
    }

    pub fn omni() -> Self {
        Self::new(server().omni_light_create())
    }

    fn new(light: Rid) -> Self {
        server().light_set_bake_mode(light, LightBakeMode::DISABLED);
        Self { instance: Instance::new(light), light: Owned(light), params: LastValue::default() }
    }

    pub fn rid(&self) -> Rid {
        self.light.0
    }

    /// Sets them in order, unless they are the same as at the last call.
    pub fn set_params(&mut self, params: Vec<(LightParam, f32)>) {
        if self.params.changes_to(&params) {
            for (param, value) in params {
                server().light_set_param(self.rid(), param, value);
            }
        }
    }

    /// Its shadow lasts as far as the light does.
    pub fn set_distance_fade(&self, fade: Option<DistanceFade>) {
        let distances = fade.unwrap_or_default();
        server().light_set_distance_fade(
            self.rid(),
            fade.is_some(),
            distances.begin,
            distances.end(),
            distances.length,
        );
    }
}
