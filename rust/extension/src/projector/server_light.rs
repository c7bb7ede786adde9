//! A real light of our own, and its place in the world.

use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::prelude::*;

use super::state::DistanceFade;
use crate::render::{Instance, Owned, server};

pub struct ServerLight {
    pub instance: Instance,
    light: Owned,
    params: Vec<(LightParam, f32)>,
}

impl ServerLight {
    /// It takes no part in global illumination until its bake mode is set.
    pub fn spot() -> Self {
        let light = server().spot_light_create();
        server().light_set_bake_mode(light, LightBakeMode::DISABLED);
        Self { instance: Instance::new(light), light: Owned(light), params: Vec::new() }
    }

    pub fn rid(&self) -> Rid {
        self.light.0
    }

    /// Of two values for one parameter, the later counts. Only changes are sent, since some have its shadow drawn again.
    pub fn set_params(&mut self, params: Vec<(LightParam, f32)>) {
        for (index, &(param, value)) in params.iter().enumerate() {
            let is_final = params[index + 1..].iter().all(|later| later.0 != param);
            let sent = self.params.iter().rfind(|sent| sent.0 == param);
            if is_final && sent != Some(&(param, value)) {
                server().light_set_param(self.rid(), param, value);
            }
        }
        self.params = params;
    }

    /// Gives it this hue at full brightness, and returns the factor that is left for its energy.
    pub fn set_linear_color(&self, color: glam::Vec3) -> f32 {
        let brightest = color.max_element().max(1e-9);
        let hue = color / brightest;
        server().light_set_color(self.rid(), Color::from_rgb(hue.x, hue.y, hue.z).linear_to_srgb());
        brightest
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
