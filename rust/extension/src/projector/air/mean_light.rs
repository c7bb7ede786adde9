//! A spot light in the picture's mean colour, for global illumination and uneven fog. They ignore a light's picture, so
//! the light that has it gives them nothing.

use std::f32::consts::PI;

use glam::Vec3;
use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::projector::mean_light;

use super::room::RoomNeeds;
use crate::projector::server_light::ServerLight;
use crate::projector::state::{LightOptions, ProjectorState};
use crate::render::{LastValue, LateReader, server};

/// Surfaces get this share of its energy, which is none to see. Lighting no layer instead would freeze its shadows.
const FAINTNESS: f32 = 1e-5;
/// A smaller change of colour is not passed on, since a VoxelGI lights all its cells again for each.
const LEAST_CHANGE: f32 = 0.04;

pub struct MeanLight {
    light: ServerLight,
    reader: LateReader,
    /// The picture's linear colour.
    color: Vec3,
    lights_fog: bool,
    options: LastValue<(u32, LightOptions)>,
}

impl MeanLight {
    pub fn new() -> Self {
        let light = ServerLight::spot();
        server().light_set_shadow(light.rid(), true);
        Self {
            light,
            reader: LateReader::default(),
            color: Vec3::ZERO,
            lights_fog: false,
            options: LastValue::default(),
        }
    }

    pub fn hide(&mut self) {
        self.light.instance.show(false);
    }

    /// Call it on each frame in which the light is seen. `colors` is the framed picture.
    pub fn read(&mut self, colors: Rid, needs: &RoomNeeds) {
        let newest = mean_light(&self.reader.read(colors));
        if (newest - self.color).abs().max_element() > LEAST_CHANGE * self.color.max_element() {
            self.color = newest;
        }
        self.lights_fog = needs.uneven_fog;
    }

    /// Call it on each frame in which the light is on, since the room is lit also while the picture is out of view.
    pub fn show(&mut self, state: &ProjectorState) {
        let (pose, options) = (&state.pose, &state.options);
        // Global illumination has shadows of its own, and needs no camera to see the light.
        self.light.instance.place(pose.scenario, pose.transform, if self.lights_fog { pose.layers } else { 0 });
        let brightest = self.light.set_linear_color(self.color * state.linear_color());
        self.light.instance.show(brightest > 1e-6);

        let boosted = |param| state.light_param(param).unwrap_or(0.0) / FAINTNESS;
        // Its round cone has the frame's area.
        let radius = (4.0 * state.framing.frame.extent.element_product() / PI).sqrt();
        let mut params = options.params.clone();
        params.extend(state.cone_params());
        params.extend([
            (LightParam::SPOT_ANGLE, radius.atan().to_degrees()),
            (LightParam::ENERGY, brightest * state.energy * FAINTNESS),
            (LightParam::ATTENUATION, state.attenuation),
            (LightParam::SPECULAR, 0.0),
            (LightParam::INDIRECT_ENERGY, boosted(LightParam::INDIRECT_ENERGY)),
            (LightParam::VOLUMETRIC_FOG_ENERGY, boosted(LightParam::VOLUMETRIC_FOG_ENERGY)),
        ]);
        self.light.set_params(params);
        if self.options.changes_to(&(pose.cull_mask, options.clone())) {
            let mut server = server();
            let light = self.light.rid();
            server.light_set_negative(light, options.negative);
            server.light_set_reverse_cull_face_mode(light, options.reverse_cull);
            server.light_set_shadow_caster_mask(light, pose.cull_mask & options.caster_mask);
            server.light_set_bake_mode(light, options.bake_mode);
            self.light.set_distance_fade(options.distance_fade);
        }
    }
}
