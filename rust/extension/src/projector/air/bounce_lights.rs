//! The bounce as two real lights, which follow the lamp that a shader has worked out.

use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::projector::BounceLamp;

use crate::projector::scene::layers;
use crate::projector::server_light::ServerLight;
use crate::projector::state::ProjectorState;
use crate::render::{LateReader, server, vector3};

/// The share of the way to its newest place that the lamp goes on each frame.
const EASING: f32 = 0.3;
/// The fill's share of the lamp's energy. It falls on the picture too, so it is faint, and stops growing at a
/// `bounce_energy` of 1.
const FILL_SHARE: f32 = 0.07;
/// The fill's distance from the lit surface, in radii of that.
const FILL_DISTANCE: f32 = 1.5;

pub struct BounceLights {
    /// It shines into the half of space in front of the lit surface, as a matte surface does.
    spot: ServerLight,
    /// It is what the room gives back in turn, and keeps the wall around the picture from staying black.
    fill: ServerLight,
    reader: LateReader,
    shown: Option<BounceLamp>,
}

impl BounceLights {
    pub fn new() -> Self {
        Self {
            spot: set_up(ServerLight::spot(), 1.0),
            fill: set_up(ServerLight::omni(), 0.0),
            reader: LateReader::default(),
            shown: None,
        }
    }

    pub fn hide(&mut self) {
        self.spot.instance.show(false);
        self.fill.instance.show(false);
        if self.shown.is_some() {
            self.shown = None;
            self.reader = LateReader::default();
        }
    }

    /// `lamp_texture` is what the shader draws the lamp into.
    pub fn show(&mut self, state: &ProjectorState, lamp_texture: Rid) {
        let Some(newest) = BounceLamp::decode(&self.reader.read(lamp_texture)) else { return };
        let lamp = self.shown.map_or(newest, |shown| shown.approach(newest, EASING));
        self.shown = Some(lamp);

        let bounce = state.settings.bounce;
        let lumens = state.light_param(LightParam::INTENSITY).unwrap_or(0.0);
        shine(&mut self.spot, state, &lamp, Shine { distance: 0.0, share: bounce, lumens });
        let fill = Shine {
            distance: FILL_DISTANCE * lamp.radius,
            share: bounce.min(1.0) * FILL_SHARE / lamp.radius,
            // The engine spreads an omni light's lumens four times as thinly as a spot light's.
            lumens: lumens * 4.0,
        };
        shine(&mut self.fill, state, &lamp, fill);
    }
}

fn set_up(light: ServerLight, attenuation: f32) -> ServerLight {
    let mut server = server();
    server.light_set_cull_mask(light.rid(), layers::GAME);
    server.light_set_param(light.rid(), LightParam::SPOT_ANGLE, 89.0);
    server.light_set_param(light.rid(), LightParam::SPOT_ATTENUATION, 1.0);
    server.light_set_param(light.rid(), LightParam::ATTENUATION, attenuation);
    server.light_set_param(light.rid(), LightParam::SPECULAR, 0.0);
    server.light_set_param(light.rid(), LightParam::VOLUMETRIC_FOG_ENERGY, 0.0);
    light
}

/// How one of the two lights differs from the other.
struct Shine {
    /// How far in front of the lamp it stands.
    distance: f32,
    /// Its share of the projector's energy.
    share: f32,
    lumens: f32,
}

fn shine(light: &mut ServerLight, state: &ProjectorState, lamp: &BounceLamp, own: Shine) {
    let (up, right) = lamp.direction.any_orthonormal_pair();
    let basis = Basis::from_cols(vector3(right), vector3(up), -vector3(lamp.direction));
    let place = Transform3D::new(basis, vector3(lamp.place + lamp.direction * own.distance));
    light.instance.place(state.pose.scenario, state.pose.transform * place, state.pose.layers);

    let color = Color::from_rgb(lamp.color.x, lamp.color.y, lamp.color.z) * state.color.srgb_to_linear();
    let brightest = color.r.max(color.g).max(color.b).max(1e-9);
    light.instance.show(brightest > 1e-6);
    server().light_set_color(light.rid(), (color * brightest.recip()).with_alpha(1.0).linear_to_srgb());
    light.set_params(vec![
        (LightParam::ENERGY, brightest * state.energy * own.share),
        (LightParam::RANGE, lamp.range),
        (LightParam::INTENSITY, own.lumens),
    ]);
    light.set_distance_fade(state.options.distance_fade);
}
