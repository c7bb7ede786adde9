//! A real spot light, whose projector texture is the framed picture.

use std::rc::Rc;
use std::sync::OnceLock;

use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::fitting_side;

use super::light_texture::{LightTexture, TexturePlan};
use super::shared_texture::{PictureKey, PictureShape, TextureUser};
use crate::projector::framed_picture::FramingPlan;
use crate::projector::server_light::ServerLight;
use crate::projector::source::Picture;
use crate::projector::state::{LightOptions, ProjectorState};
use crate::render::{LastValue, renderer, server, vector2};
use crate::runtime::is_setting_on;

/// Why the engine's light can show no picture in this game, if it can't.
pub fn engine_fault(has_shadow_atlas: bool) -> Option<&'static str> {
    // The engine reads this setting only as it starts.
    static FORCES_VERTEX_SHADING: OnceLock<bool> = OnceLock::new();
    if renderer() == Renderer::Compatibility {
        Some("on Compatibility")
    } else if *FORCES_VERTEX_SHADING.get_or_init(|| is_setting_on("rendering/shading/overrides/force_vertex_shading")) {
        Some("with Force Vertex Shading")
    } else if !has_shadow_atlas {
        Some("without a positional shadow atlas")
    } else {
        None
    }
}

pub struct RealLight {
    light: ServerLight,
    user: TextureUser,
    texture: Option<Rc<LightTexture>>,
    /// The colour, the cull mask and the options that were last sent.
    options: LastValue<(Color, u32, LightOptions)>,
}

impl RealLight {
    pub fn new() -> Self {
        let light = ServerLight::spot();
        // The engine projects through the shadow's matrix, so without shadows there is no picture.
        server().light_set_shadow(light.rid(), true);
        Self { light, user: TextureUser::default(), texture: None, options: LastValue::default() }
    }

    pub fn needs_frame(&self) -> bool {
        self.user.needs_frame()
    }

    /// Call it on each frame in which the light is seen. Returns whether to `draw_picture`.
    pub fn wants_picture(&mut self, state: &ProjectorState, is_due: bool) -> bool {
        let key = PictureKey::new(&state.reading, PictureShape::Cone(state.framing.clone().into()), state.refresh);
        self.user.claim(key, is_due)
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, parent: Rid) {
        let framing = &state.framing;
        let cone = FramingPlan::cone(framing);
        let mut lit_share = vector2(framing.frame.extent / framing.frame.cone_radius).coord_min(Vector2::ONE);
        if framing.options.shader_override.is_some() {
            // A user's shader may draw outside the frame.
            lit_share = Vector2::ONE;
        }
        let plan = |scale: f32| {
            let size = Vector2::from_array(cone.size().to_array().map(|side| fitting_side((side * scale).ceil())));
            let margin = (size * (Vector2::ONE - lit_share) / 2.0).floor();
            let lit = Rect2::new(margin, size - margin * 2.0);
            TexturePlan { size, quad: Rect2::new(Vector2::ZERO, size), lit, mipmaps: true }
        };
        self.user.draw(plan, parent, |material| cone.paint(material, framing, picture));
    }

    /// Call it on each frame in which nobody sees the light. See `TextureUser::rest` for `is_stale`.
    pub fn hide(&mut self, is_stale: bool) {
        self.light.instance.show(false);
        self.user.rest(is_stale);
        self.set_texture(self.user.texture());
    }

    pub fn show(&mut self, state: &ProjectorState) {
        let pose = &state.pose;
        self.light.instance.place(pose.scenario, pose.transform, pose.layers);
        self.set_texture(self.user.texture());
        self.light.instance.show(self.texture.is_some());
        self.light.set_params(params_of(state));

        let options = &state.options;
        if self.options.changes_to(&(state.color, pose.cull_mask, options.clone())) {
            let mut server = server();
            let light = self.light.rid();
            server.light_set_color(light, state.color);
            server.light_set_negative(light, options.negative);
            server.light_set_reverse_cull_face_mode(light, options.reverse_cull);
            server.light_set_cull_mask(light, pose.cull_mask);
            server.light_set_shadow_caster_mask(light, options.caster_mask);
            server.light_set_bake_mode(light, options.bake_mode);
            self.light.set_distance_fade(options.distance_fade);
        }
    }

    fn set_texture(&mut self, texture: Option<Rc<LightTexture>>) {
        if texture.as_ref().map(Rc::as_ptr) != self.texture.as_ref().map(Rc::as_ptr) {
            let rid = texture.as_ref().map_or(Rid::Invalid, |texture| texture.texture());
            server().light_set_projector(self.light.rid(), rid);
            self.texture = texture;
        }
    }
}

impl Drop for RealLight {
    fn drop(&mut self) {
        self.set_texture(None);
    }
}

fn params_of(state: &ProjectorState) -> Vec<(LightParam, f32)> {
    // The framed picture is dimmed in the middle to even the light out, and this gain makes up for it.
    let gain = state.framing.edge_gain.limit;
    let mut params = state.options.params.clone();
    // These ignore the picture, and get its light from `air`.
    params.extend([(LightParam::INDIRECT_ENERGY, 0.0), (LightParam::VOLUMETRIC_FOG_ENERGY, 0.0)]);
    params.push((LightParam::ENERGY, state.energy * gain));
    params.push((LightParam::ATTENUATION, state.attenuation));
    params.extend(state.cone_params());
    params
}
