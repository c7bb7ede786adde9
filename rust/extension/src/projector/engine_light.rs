//! The engine back end: a real spot light, whose projector texture is the gate.

use std::sync::OnceLock;

use godot::classes::light_3d::Param;
use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::classes::{ProjectSettings, SpotLight3D};
use godot::prelude::*;

use super::feed::Picture;
use super::gate::{Gate, GatePlan};
use super::instance::Instance;
use super::shot::Shot;
use crate::render::{LastValue, Owned, server};

const COPIED: [Param; 13] = [
    Param::INDIRECT_ENERGY,
    Param::VOLUMETRIC_FOG_ENERGY,
    Param::SPECULAR,
    Param::SIZE,
    Param::SHADOW_MAX_DISTANCE,
    Param::SHADOW_FADE_START,
    Param::SHADOW_NORMAL_BIAS,
    Param::SHADOW_BIAS,
    Param::SHADOW_PANCAKE_SIZE,
    Param::SHADOW_OPACITY,
    Param::SHADOW_BLUR,
    Param::TRANSMITTANCE_BIAS,
    Param::INTENSITY,
];

pub struct EngineLight {
    instance: Instance,
    light: Owned,
    gate: Option<Gate>,
    /// A resized gate's forerunner, which the atlas reads until the new one has been drawn.
    retired: Option<Gate>,
    gate_is_newer: bool,
    has_picture: bool,
    params: LastValue<Vec<(LightParam, f32)>>,
    options: LastValue<Options>,
}

#[derive(Clone, PartialEq)]
struct Options {
    color: Color,
    negative: bool,
    reverse_cull: bool,
    cull_mask: u32,
    caster_mask: u32,
    bake_mode: i32,
    distance_fade: (bool, f32, f32, f32),
}

impl EngineLight {
    pub fn new() -> Self {
        let light = Owned(server().spot_light_create());
        // The engine projects through the shadow's matrix, so without shadows there is no picture.
        server().light_set_shadow(light.0, true);
        Self {
            instance: Instance::new(light.0),
            light,
            gate: None,
            retired: None,
            gate_is_newer: false,
            has_picture: false,
            params: LastValue::default(),
            options: LastValue::default(),
        }
    }

    pub fn needs_frame(&self) -> bool {
        self.gate_is_newer
    }

    /// The atlas is rebuilt before viewports draw, so it can only take the last frame's gate. It
    /// copies a texture again only when nothing was using it, which is why each light has its own.
    pub fn take_last_frames_picture(&mut self) {
        if let Some(gate) = self.gate.as_ref().filter(|_| self.gate_is_newer) {
            server().light_set_projector(self.light.0, Rid::Invalid);
            server().light_set_projector(self.light.0, gate.texture());
            (self.retired, self.gate_is_newer, self.has_picture) = (None, false, true);
        }
    }

    pub fn draw_picture(&mut self, shot: &Shot, picture: Picture, parent: Rid) {
        self.retired = Gate::draw(&mut self.gate, &GatePlan::cone(&shot.framing), &shot.framing, picture, parent);
        self.gate_is_newer = true;
    }

    fn forget_picture(&mut self) {
        if std::mem::take(&mut self.has_picture) {
            server().light_set_projector(self.light.0, Rid::Invalid);
        }
    }

    /// While nobody sees the light. A dark frame on waking is better than a `stale` picture, and
    /// other lights' rebuilds needn't copy it.
    pub fn rest(&mut self, stale: bool) {
        self.instance.show(false);
        if stale {
            self.forget_picture();
            self.gate_is_newer = false;
        }
    }

    pub fn show(&mut self, shot: &Shot) {
        self.instance.place(&shot.pose, shot.pose.layers);
        self.instance.show(self.has_picture);

        let (mut server, light) = (server(), self.light.0);
        // The gate is dimmed in the middle to even the light out, and this makes up for it.
        let gain = shot.framing.evening.1;
        let params: Vec<(LightParam, f32)> = COPIED
            .map(|param| match (param, shot.light.get_param(param)) {
                (Param::INDIRECT_ENERGY | Param::VOLUMETRIC_FOG_ENERGY, value) => (param, value / gain),
                copied => copied,
            })
            .into_iter()
            .filter(|(_, value)| value.is_finite())
            .chain([
                (Param::ENERGY, shot.energy * gain),
                (Param::RANGE, shot.pose.range),
                (Param::ATTENUATION, shot.attenuation),
                (Param::SPOT_ANGLE, shot.framing.frame.cone_radius.atan().to_degrees()),
                // A hard rim: the gate draws the edge.
                (Param::SPOT_ATTENUATION, 0.005),
            ])
            .map(|(param, value)| (LightParam::from_ord(param.ord()), value))
            .collect();
        if self.params.changes_to(&params) {
            params.into_iter().for_each(|(param, value)| server.light_set_param(light, param, value));
        }

        let options = Options::of(&shot.light, shot.color);
        if self.options.changes_to(&options) {
            let (fades, begin, shadow, length) = options.distance_fade;
            server.light_set_color(light, options.color);
            server.light_set_negative(light, options.negative);
            server.light_set_reverse_cull_face_mode(light, options.reverse_cull);
            server.light_set_cull_mask(light, options.cull_mask);
            server.light_set_shadow_caster_mask(light, options.caster_mask);
            server.light_set_bake_mode(light, LightBakeMode::from_ord(options.bake_mode.clamp(0, 2)));
            server.light_set_distance_fade(light, fades, begin, shadow, length);
        }
    }
}

/// The setting takes effect only on a restart.
fn uses_physical_units() -> bool {
    static USES: OnceLock<bool> = OnceLock::new();
    let setting = "rendering/lights_and_shadows/use_physical_light_units";
    *USES.get_or_init(|| ProjectSettings::singleton().get_setting(setting).booleanize())
}

impl Options {
    fn of(light: &Gd<SpotLight3D>, color: Color) -> Self {
        let (begin, length) = (light.get_distance_fade_begin(), light.get_distance_fade_length());
        Self {
            color: if uses_physical_units() {
                (color.srgb_to_linear() * light.get_correlated_color().srgb_to_linear()).linear_to_srgb()
            } else {
                color
            },
            negative: light.is_negative(),
            reverse_cull: light.get_shadow_reverse_cull_face(),
            cull_mask: light.get_cull_mask(),
            caster_mask: light.get_shadow_caster_mask(),
            bake_mode: light.get_bake_mode().ord(),
            // The picture goes with the shadow, so the shadow has to last as far as the light.
            distance_fade: (light.is_distance_fade_enabled(), begin, begin + length, length),
        }
    }
}

impl Drop for EngineLight {
    fn drop(&mut self) {
        self.forget_picture();
    }
}
