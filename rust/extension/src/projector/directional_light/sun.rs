//! Directional lights of our own. A script can't reach the engine's light inside a node, so the node is given one of
//! these in its place, and no property of the user's ever has to change.

use std::sync::OnceLock;

use godot::classes::light_3d::Param;
use godot::classes::rendering_server::{
    LightBakeMode, LightDirectionalShadowMode as ShadowMode, LightDirectionalSkyMode as SkyMode, LightParam,
};
use godot::classes::{ClassDb, DirectionalLight3D};
use godot::prelude::*;
use limelight_core::projector::{Cascades, Dither, SunShare};

use crate::render::{LastValue, Owned, server};
use crate::runtime::is_setting_on;

const PARAMS: usize = 21;
/// A shorter fade would show as an edge, since the picture ends everywhere at once and not only behind things.
const LATEST_FADE: f32 = 0.8;

/// All that a DirectionalLight3D tells its light.
#[derive(Clone, PartialEq)]
pub struct SunSettings {
    /// In the order of `LightParam`.
    params: [f32; PARAMS],
    /// In sRGB. With physical units it includes the colour temperature.
    pub color: Color,
    pub is_negative: bool,
    cull_mask: u32,
    pub has_shadows: bool,
    pub caster_mask: u32,
    reverse_cull: bool,
    pub bake_mode: LightBakeMode,
    shadow_mode: ShadowMode,
    blends_splits: bool,
    sky_mode: SkyMode,
}

impl SunSettings {
    pub fn of(light: &Gd<DirectionalLight3D>) -> Self {
        // The engine reads this setting only as it starts.
        static PHYSICAL_UNITS: OnceLock<bool> = OnceLock::new();
        let mut color = light.get_color();
        if *PHYSICAL_UNITS.get_or_init(|| is_setting_on("rendering/lights_and_shadows/use_physical_light_units")) {
            color = (color.srgb_to_linear() * light.get_correlated_color().srgb_to_linear()).linear_to_srgb();
        }
        // A mode is read as a number, since gdext panics on one that it doesn't know. ClassDB reads past any script.
        let mode = |name: &str| ClassDb::singleton().class_get_property(light, name).try_to().unwrap_or(0).clamp(0, 2);
        Self {
            params: std::array::from_fn(|index| light.get_param(Param::from_ord(index as i32))),
            color,
            is_negative: light.is_negative(),
            cull_mask: light.get_cull_mask(),
            has_shadows: light.has_shadow(),
            caster_mask: light.get_shadow_caster_mask(),
            reverse_cull: light.get_shadow_reverse_cull_face(),
            bake_mode: LightBakeMode::from_ord(mode("light_bake_mode")),
            shadow_mode: ShadowMode::from_ord(mode("directional_shadow_mode")),
            blends_splits: light.is_blend_splits_enabled(),
            sky_mode: SkyMode::from_ord(mode("sky_mode")),
        }
    }

    pub fn param(&self, param: LightParam) -> f32 {
        self.params[param.ord() as usize]
    }

    fn set_param(&mut self, param: LightParam, value: f32) {
        self.params[param.ord() as usize] = value;
    }

    pub fn lights_scene(&self) -> bool {
        self.sky_mode != SkyMode::SKY_ONLY && self.param(LightParam::ENERGY) != 0.0
    }

    pub fn cascades(&self) -> Cascades {
        let splits =
            [LightParam::SHADOW_SPLIT_1_OFFSET, LightParam::SHADOW_SPLIT_2_OFFSET, LightParam::SHADOW_SPLIT_3_OFFSET];
        let count = (1 << self.shadow_mode.ord()) - 1;
        Cascades {
            distance: self.param(LightParam::SHADOW_MAX_DISTANCE),
            splits: splits[..count].iter().map(|&split| self.param(split)).collect(),
            are_blended: self.blends_splits,
        }
    }

    /// What is left for the node's own light while others carry the picture: the sun in the sky, if it had one.
    pub fn for_sky(&self) -> Self {
        let mut sun = Self { has_shadows: false, bake_mode: LightBakeMode::DISABLED, ..self.clone() };
        if self.sky_mode == SkyMode::LIGHT_ONLY {
            sun.set_param(LightParam::ENERGY, 0.0);
            sun.cull_mask = 0;
        } else {
            sun.sky_mode = SkyMode::SKY_ONLY;
        }
        sun
    }

    /// The sun as it has to be to carry a picture.
    pub fn for_picture(&self, dither: Dither) -> Self {
        let mut sun = Self { has_shadows: true, sky_mode: SkyMode::LIGHT_ONLY, ..self.clone() };
        if !self.has_shadows {
            sun.caster_mask = 0;
        }
        // A penumbra grows with the distance from its caster, which would smear the picture into blotches.
        sun.set_param(LightParam::SIZE, 0.0);
        sun.set_param(LightParam::SHADOW_FADE_START, self.param(LightParam::SHADOW_FADE_START).min(LATEST_FADE));
        if let Dither::Bayer { radius } = dither {
            // Without this the engine shrinks its filter in the far cascades, and the dots show there.
            sun.blends_splits = true;
            let own_blur = self.param(LightParam::SHADOW_BLUR);
            let blur = own_blur.max(1.0) * radius;
            sun.set_param(LightParam::SHADOW_BLUR, blur);
            // The engine multiplies the bias by the blur.
            sun.set_param(LightParam::SHADOW_BIAS, self.param(LightParam::SHADOW_BIAS) * (own_blur / blur).max(1.0));
        }
        sun
    }

    /// Lets the picture's caster, which is on every layer, cast for a camera that sees these layers.
    pub fn admit_caster(&mut self, seen_layers: u32) {
        if self.caster_mask & seen_layers == 0 && seen_layers != 0 {
            // The last layer is the least likely to hold anything else.
            self.caster_mask |= 1 << seen_layers.ilog2();
        }
    }

    pub fn share(&self, share: SunShare) -> Self {
        let strength = share.light.max_element();
        let [r, g, b] = (share.light / strength).to_array();
        let mut sun = Self { color: self.color * Color::from_rgb(r, g, b), ..self.clone() };
        sun.set_param(LightParam::ENERGY, self.param(LightParam::ENERGY) * strength);
        sun
    }
}

/// A directional light in the rendering server.
pub struct Sun {
    light: Owned,
    settings: LastValue<SunSettings>,
}

impl Sun {
    pub fn new() -> Self {
        Self { light: Owned(server().directional_light_create()), settings: LastValue::default() }
    }

    pub fn rid(&self) -> Rid {
        self.light.0
    }

    pub fn set(&mut self, settings: &SunSettings) {
        if !self.settings.changes_to(settings) {
            return;
        }
        let (mut server, light) = (server(), self.rid());
        for (index, &value) in settings.params.iter().enumerate() {
            server.light_set_param(light, LightParam::from_ord(index as i32), value);
        }
        server.light_set_color(light, settings.color);
        server.light_set_negative(light, settings.is_negative);
        server.light_set_cull_mask(light, settings.cull_mask);
        server.light_set_shadow(light, settings.has_shadows);
        server.light_set_shadow_caster_mask(light, settings.caster_mask);
        server.light_set_reverse_cull_face_mode(light, settings.reverse_cull);
        server.light_set_bake_mode(light, settings.bake_mode);
        server.light_directional_set_shadow_mode(light, settings.shadow_mode);
        server.light_directional_set_blend_splits(light, settings.blends_splits);
        server.light_directional_set_sky_mode(light, settings.sky_mode);
    }
}

/// A sun in the node's own instance. So it moves and hides with the node, and keeps its number among a sky's lights.
pub struct NodeSun {
    pub sun: Sun,
    instance: Rid,
}

impl NodeSun {
    /// Drop it before the node frees its instance.
    pub fn new(node: &Gd<DirectionalLight3D>) -> Self {
        let (sun, instance) = (Sun::new(), node.get_instance());
        server().instance_set_base(instance, sun.rid());
        Self { sun, instance }
    }
}

impl Drop for NodeSun {
    fn drop(&mut self) {
        server().instance_set_base(self.instance, Rid::Invalid);
    }
}
