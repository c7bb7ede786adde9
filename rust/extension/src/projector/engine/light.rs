//! A real spot light, whose projector texture is the framed picture.

use std::rc::Rc;

use godot::classes::rendering_server::LightParam;
use godot::prelude::*;

use limelight_core::projector::fitting_side;

use super::light_texture::{LightTexture, TexturePlan};
use super::shared_texture::{PictureKey, PictureShape, TextureUser};
use crate::projector::framed_picture::FramingPlan;
use crate::projector::instance::Instance;
use crate::projector::source::Picture;
use crate::projector::state::{DistanceFade, LightOptions, ProjectorState};
use crate::render::{LastValue, Owned, server, vector2};

pub struct EngineLight {
    instance: Instance,
    light: Owned,
    user: TextureUser,
    texture: Option<Rc<LightTexture>>,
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
            user: TextureUser::default(),
            texture: None,
            params: LastValue::default(),
            options: LastValue::default(),
        }
    }

    pub fn needs_frame(&self) -> bool {
        self.user.needs_frame()
    }

    /// Call on each frame in which the light is seen. Returns whether to `draw_picture`.
    pub fn wants_picture(&mut self, state: &ProjectorState, is_due: bool) -> bool {
        self.user
            .claim(PictureKey::new(&state.reading, PictureShape::Cone(state.framing.clone()), state.refresh), is_due)
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        let framing = &state.framing;
        let framed = FramingPlan::cone(framing);
        // A user's shader may draw outside the frame.
        let share = match framing.shader_override {
            Some(_) => Vector2::ONE,
            None => vector2(framing.frame.extent / framing.frame.cone_radius).coord_min(Vector2::ONE),
        };
        let plan = |scale: f32| {
            let size = Vector2::from_array(framed.size().to_array().map(|side| fitting_side((side * scale).ceil())));
            let (quad, margin) = (Rect2::new(Vector2::ZERO, size), (size * (Vector2::ONE - share) / 2.0).floor());
            TexturePlan { size, quad, lit: Rect2::new(margin, size - margin * 2.0), mipmaps: true }
        };
        self.user.draw(plan, parent, |material| framed.paint(material, framing, picture));
    }

    /// While nobody sees the light.
    pub fn rest(&mut self, stale: bool) {
        self.instance.show(false);
        self.user.rest(stale);
        self.hold(self.user.texture());
    }

    fn hold(&mut self, texture: Option<Rc<LightTexture>>) {
        if texture.as_ref().map(Rc::as_ptr) != self.texture.as_ref().map(Rc::as_ptr) {
            server()
                .light_set_projector(self.light.0, texture.as_ref().map_or(Rid::Invalid, |texture| texture.texture()));
            self.texture = texture;
        }
    }

    pub fn show(&mut self, state: &ProjectorState) {
        self.instance.place(&state.pose, state.pose.layers);
        self.hold(self.user.texture());
        self.instance.show(self.texture.is_some());

        let (mut server, light) = (server(), self.light.0);
        // The framed picture is dimmed in the middle to even the light out, and this makes up for it.
        let gain = state.framing.edge_gain.limit;
        let passed_on = state.options.params.iter().map(|&(param, value)| match param {
            // Fog ignores the picture, and would lay a plain cone over the beam.
            LightParam::VOLUMETRIC_FOG_ENERGY if state.beam.is_some() => (param, 0.0),
            LightParam::INDIRECT_ENERGY | LightParam::VOLUMETRIC_FOG_ENERGY => (param, value / gain),
            _ => (param, value),
        });
        let params: Vec<_> = passed_on
            .chain([
                (LightParam::ENERGY, state.energy * gain),
                (LightParam::RANGE, state.pose.range),
                (LightParam::ATTENUATION, state.attenuation),
                (LightParam::SPOT_ANGLE, state.framing.frame.cone_radius.atan().to_degrees()),
                // A hard rim: the framed picture draws the edge.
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
        self.hold(None);
    }
}
