//! The light that the lit surface gives back to the room.
//!
//! A shader works out one lamp from the picture and the lens view. Forward+ and Mobile read that back, a few frames late,
//! into real lights. Compatibility can't read back without waiting, so there another shader adds the lamp's light.

use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::BounceLamp;

use super::direct::{
    LensView, Surroundings, Viewer, VolumeInputs, Volumes, describe_light, layers, pyramid_bounds, quads_mesh,
};
use super::instance::Instance;
use super::state::{DistanceFade, Pose, ProjectorState};
use crate::render::{LateReader, Material, Offscreen, Owned, Program, renderer, server, vector3};

/// The share of the way to its newest place that the lamp goes on each frame.
const EASING: f32 = 0.3;
/// What the room gives back in turn, which keeps the wall around the picture from staying black. It falls on the picture
/// too, so it is faint, and stops growing at a `bounce_energy` of 1. Its distance is in radii of the lit surface.
const FILL_SHARE: f32 = 0.07;
const FILL_DISTANCE: f32 = 1.5;

pub struct Bounce {
    output: Output,
    material: Material,
    lamp: Offscreen,
}

enum Output {
    Lights(RealLights),
    Shader(Volumes),
}

struct RealLights {
    /// The lamp and the fill.
    lights: [(Instance, Owned); 2],
    reader: LateReader,
    shown: Option<BounceLamp>,
}

impl Bounce {
    /// It is worked out before the viewport `parent`.
    pub fn new(parent: Rid) -> Self {
        let lamp = Offscreen::new(Vector2::new(16.0, 2.0), parent);
        let material = Material::new(Program("projector_bounce_lamp.gdshader"));
        lamp.item.set_material(material.rid());
        lamp.item.cover(&[lamp.rect()]);
        let output = match renderer() {
            Renderer::Compatibility => Output::Shader(Volumes::new(quads_mesh("quad", 1))),
            _ => Output::Lights(RealLights::new()),
        };
        Self { output, material, lamp }
    }

    pub fn hide(&mut self) {
        match &mut self.output {
            Output::Lights(light) => light.hide(),
            Output::Shader(volumes) => volumes.keep_showing(0),
        }
    }

    /// `colors` is the framed picture.
    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, lens: &LensView, colors: Rid) {
        describe_light(state, &mut self.material);
        LensView::describe(Some(lens), &mut self.material);
        self.material.set("colors", colors);
        self.lamp.redraw();
        let volumes = match &mut self.output {
            Output::Lights(light) => return light.show(state, self.lamp.texture),
            Output::Shader(volumes) => volumes,
        };
        let viewers = Viewer::among(surroundings.within_reach(state), surroundings);
        let inputs = VolumeInputs {
            program: Program("projector_bounce.gdshader"),
            unused: &[],
            priority: if surroundings.has_screen_reader() { 126 } else { -128 },
            bounds: pyramid_bounds(state).grow(state.pose.range),
            lens: Some(lens),
        };
        volumes.keep_showing(viewers.len());
        for (index, viewer) in viewers.into_iter().enumerate() {
            let ambient = match viewer {
                Viewer::One(eye) => eye.environment.ambient(),
                _ => surroundings.usual_environment().ambient(),
            };
            let material = volumes.show(index, viewer, state, surroundings, &inputs);
            material.set("lamp", self.lamp.texture);
            material.set("bounce_energy", state.bounce);
            material.set("ambient", ambient);
        }
    }
}

impl RealLights {
    fn new() -> Self {
        let lights =
            [(server().spot_light_create(), 1.0), (server().omni_light_create(), 0.0)].map(|(light, attenuation)| {
                server().light_set_bake_mode(light, LightBakeMode::DISABLED);
                server().light_set_cull_mask(light, layers::GAME);
                // The spot shines into the half of space in front of the surface, as a matte surface does.
                let params = [
                    (LightParam::SPOT_ANGLE, 89.0),
                    (LightParam::SPOT_ATTENUATION, 1.0),
                    (LightParam::ATTENUATION, attenuation),
                    (LightParam::SPECULAR, 0.0),
                    (LightParam::VOLUMETRIC_FOG_ENERGY, 0.0),
                ];
                params.into_iter().for_each(|(param, value)| server().light_set_param(light, param, value));
                (Instance::new(light), Owned(light))
            });
        Self { lights, reader: LateReader::default(), shown: None }
    }

    fn hide(&mut self) {
        self.lights.iter_mut().for_each(|(instance, _)| instance.show(false));
        if self.shown.take().is_some() {
            self.reader = LateReader::default();
        }
    }

    fn show(&mut self, state: &ProjectorState, texture: Rid) {
        let Some(newest) = BounceLamp::decode(&self.reader.read(texture)) else { return };
        let lamp = *self.shown.insert(self.shown.map_or(newest, |shown| shown.approach(newest, EASING)));
        let color = Color::from_rgb(lamp.color.x, lamp.color.y, lamp.color.z) * state.color.srgb_to_linear();
        let brightest = color.r.max(color.g).max(color.b).max(1e-9);
        let (up, right) = lamp.direction.any_orthonormal_pair();
        let basis = Basis::from_cols(vector3(right), vector3(up), -vector3(lamp.direction));
        let (lumens, fade) = (state.light_param(LightParam::INTENSITY).unwrap_or(0.0), state.options.distance_fade);
        // The engine spreads an omni light's lumens four times as thinly as a spot light's.
        let parts = [
            (0.0, state.bounce, lumens),
            (FILL_DISTANCE, state.bounce.min(1.0) * FILL_SHARE / lamp.radius, lumens * 4.0),
        ];
        for ((instance, Owned(light)), (distance, share, lumens)) in self.lights.iter_mut().zip(parts) {
            let own = Transform3D::new(basis, vector3(lamp.place + lamp.direction * distance * lamp.radius));
            instance.place(&Pose { transform: state.pose.transform * own, ..state.pose.clone() }, state.pose.layers);
            instance.show(brightest > 1e-6);
            let (mut server, light) = (server(), *light);
            server.light_set_color(light, (color * brightest.recip()).with_alpha(1.0).linear_to_srgb());
            server.light_set_param(light, LightParam::ENERGY, brightest * state.energy * share);
            server.light_set_param(light, LightParam::RANGE, lamp.range);
            server.light_set_param(light, LightParam::INTENSITY, lumens);
            let DistanceFade { begin, length } = fade.unwrap_or(DistanceFade { begin: 0.0, length: 0.0 });
            server.light_set_distance_fade(light, fade.is_some(), begin, 0.0, length);
        }
    }
}
