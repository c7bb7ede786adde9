//! The bounce as two real lights, which follow the lamp that a shader has worked out.

use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::projector::BounceLamp;

use super::bounce_lamp::{LAMP_ANGLE, LampTexture, facing};
use crate::projector::scene::layers;
use crate::projector::server_light::ServerLight;
use crate::projector::state::ProjectorState;
use crate::render::{LastValue, LateReader, server};

/// The fill's share of the lamp's energy. It falls on the picture too, so it is faint, and stops growing at a
/// `bounce_energy` of 1.
const FILL_SHARE: f32 = 0.07;

/// Both have shadows, which keep them out of the next room.
pub struct BounceLights {
    /// It shines into the space in front of the lit surface, as a matte surface does.
    lamp: ServerLight,
    /// It is what the room gives back in turn, and keeps the wall around the picture from staying black.
    fill: ServerLight,
    reader: LateReader,
    shown: Option<BounceLamp>,
    caster_mask: LastValue<u32>,
}

impl BounceLights {
    pub fn new() -> Self {
        Self {
            lamp: new_light(1.0, 0.75),
            fill: new_light(0.0, 0.4),
            reader: LateReader::default(),
            shown: None,
            caster_mask: LastValue::default(),
        }
    }

    pub fn hide(&mut self) {
        self.lamp.instance.show(false);
        self.fill.instance.show(false);
        if self.shown.is_some() {
            self.shown = None;
            self.reader = LateReader::default();
        }
    }

    pub fn show(&mut self, state: &ProjectorState, texture: &LampTexture) {
        let Some(newest) = texture.decode(&self.reader.read(texture.texture())) else { return };
        let lamp = self.shown.map_or(newest, |shown| shown.approach(newest));
        self.shown = Some(lamp);

        let caster_mask = state.pose.cull_mask & state.options.caster_mask;
        if self.caster_mask.changes_to(&caster_mask) {
            server().light_set_shadow_caster_mask(self.lamp.rid(), caster_mask);
            server().light_set_shadow_caster_mask(self.fill.rid(), caster_mask);
        }
        let bounce = state.settings.bounce;
        shine(&mut self.lamp, state, &lamp, facing(lamp.place, lamp.direction), bounce);
        let fill = facing(lamp.fill_place, (lamp.place - lamp.fill_place).normalize_or(-lamp.direction));
        shine(&mut self.fill, state, &lamp, fill, bounce.min(1.0) * FILL_SHARE / lamp.radius);
    }
}

/// The arguments say how it fades with distance, and towards its rim.
fn new_light(attenuation: f32, rim_attenuation: f32) -> ServerLight {
    let light = ServerLight::spot();
    let mut server = server();
    server.light_set_cull_mask(light.rid(), layers::GAME);
    server.light_set_shadow(light.rid(), true);
    for (param, value) in [
        (LightParam::SPOT_ANGLE, LAMP_ANGLE),
        (LightParam::SPOT_ATTENUATION, rim_attenuation),
        (LightParam::ATTENUATION, attenuation),
        (LightParam::SPECULAR, 0.0),
        (LightParam::VOLUMETRIC_FOG_ENERGY, 0.0),
        // So wide a shadow has large texels, which would leave acne at the usual biases, and leak at the usual blur.
        (LightParam::SHADOW_NORMAL_BIAS, 4.0),
        (LightParam::SHADOW_BIAS, 0.05),
        (LightParam::SHADOW_BLUR, 0.4),
    ] {
        server.light_set_param(light.rid(), param, value);
    }
    light
}

/// `share` is its share of the projector's energy.
fn shine(light: &mut ServerLight, state: &ProjectorState, lamp: &BounceLamp, transform: Transform3D, share: f32) {
    light.instance.place(state.pose.scenario, transform, state.pose.layers);
    let brightest = light.set_linear_color(lamp.color * state.linear_color());
    light.instance.show(brightest > 1e-6);
    light.set_params(vec![
        (LightParam::ENERGY, brightest * state.energy * share),
        (LightParam::RANGE, lamp.range),
        (LightParam::INTENSITY, state.light_param(LightParam::INTENSITY).unwrap_or(0.0)),
    ]);
    light.set_distance_fade(state.options.distance_fade);
}
