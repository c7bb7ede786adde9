//! The engine back end: a real spot light, whose projector texture is the gate.

use godot::classes::rendering_server::LightParam;
use godot::prelude::*;

use crate::projector::gate::{Gate, GatePlan};
use crate::projector::instance::Instance;
use crate::projector::source::Picture;
use crate::projector::state::{DistanceFade, LightOptions, ProjectorState};
use crate::render::{LastValue, Owned, server};

pub struct EngineLight {
    instance: Instance,
    light: Owned,
    gate: Option<Gate>,
    /// A resized gate's forerunner, which the atlas reads until the new one has been drawn.
    retired: Option<Gate>,
    gate_is_newer: bool,
    has_picture: bool,
    params: LastValue<Vec<(LightParam, f32)>>,
    options: LastValue<(Color, u32, LightOptions)>,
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

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        self.retired = Gate::draw(&mut self.gate, &GatePlan::cone(&state.framing), &state.framing, picture, parent);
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

    pub fn show(&mut self, state: &ProjectorState) {
        self.instance.place(&state.pose, state.pose.layers);
        self.instance.show(self.has_picture);

        let (mut server, light) = (server(), self.light.0);
        // The gate is dimmed in the middle to even the light out, and this makes up for it.
        let gain = state.framing.edge_gain.limit;
        let passed_on = state.options.params.iter().map(|&(param, value)| match param {
            LightParam::INDIRECT_ENERGY | LightParam::VOLUMETRIC_FOG_ENERGY => (param, value / gain),
            _ => (param, value),
        });
        let params: Vec<_> = passed_on
            .chain([
                (LightParam::ENERGY, state.energy * gain),
                (LightParam::RANGE, state.pose.range),
                (LightParam::ATTENUATION, state.attenuation),
                (LightParam::SPOT_ANGLE, state.framing.frame.cone_radius.atan().to_degrees()),
                // A hard rim: the gate draws the edge.
                (LightParam::SPOT_ATTENUATION, 0.005),
            ])
            .collect();
        if self.params.changes_to(&params) {
            params.into_iter().for_each(|(param, value)| server.light_set_param(light, param, value));
        }

        let options = &state.options;
        if self.options.changes_to(&(state.color, state.pose.cull_mask, options.clone())) {
            server.light_set_color(light, state.color);
            server.light_set_negative(light, options.negative);
            server.light_set_reverse_cull_face_mode(light, options.reverse_cull);
            server.light_set_cull_mask(light, state.pose.cull_mask);
            server.light_set_shadow_caster_mask(light, options.caster_mask);
            server.light_set_bake_mode(light, options.bake_mode);
            // The picture goes with the shadow, so the shadow has to last as far as the light.
            let DistanceFade { begin, length } =
                options.distance_fade.unwrap_or(DistanceFade { begin: 0.0, length: 0.0 });
            server.light_set_distance_fade(light, options.distance_fade.is_some(), begin, begin + length, length);
        }
    }
}

impl Drop for EngineLight {
    fn drop(&mut self) {
        self.forget_picture();
    }
}
