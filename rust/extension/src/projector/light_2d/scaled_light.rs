//! A hidden child that shines in a 2D light's place. The engine sizes a light by its texture and `texture_scale`, which
//! is the user's, so a texture with more or fewer texels than the picture needs a light of its own.

use std::rc::Rc;

use godot::classes::{ClassDb, PointLight2D};
use godot::prelude::*;

use super::texture::ShownTexture;
use crate::projector::real_light::LightTexture;
use crate::runtime::{Helper, is_in_tree};

/// The properties that it takes from the original.
const COPIED: [&str; 18] = [
    "enabled",
    "editor_only",
    "color",
    "energy",
    "blend_mode",
    "height",
    "offset",
    "range_z_min",
    "range_z_max",
    "range_layer_min",
    "range_layer_max",
    "range_item_cull_mask",
    "shadow_enabled",
    "shadow_color",
    "shadow_filter",
    "shadow_filter_smooth",
    "shadow_item_cull_mask",
    "texture_scale",
];

pub struct ScaledLight {
    shown: Option<ShownTexture>,
    light: Helper<PointLight2D>,
    /// For each of `COPIED`, its name as the engine wants it, and the value that was last set.
    copied: Vec<(StringName, Variant)>,
}

impl ScaledLight {
    pub fn new() -> Self {
        let copied = COPIED.map(|name| (name.into(), Variant::nil())).into();
        Self { shown: None, light: Helper::new(PointLight2D::new_alloc()), copied }
    }

    /// `factor` is the picture's texels for each unit. Users' signal handlers run during this.
    pub fn follow(&mut self, original: &Gd<PointLight2D>, picture: Rc<LightTexture>, factor: f32, shift: f32) {
        let Some(mut light) = self.light.get() else { return };
        let scale = original.get_texture_scale();
        for (property, (name, last)) in COPIED.into_iter().zip(&mut self.copied) {
            let value = match property {
                "texture_scale" => (scale / factor).to_variant(),
                "offset" => (original.get_texture_offset() + Vector2::splat(shift * scale)).to_variant(),
                _ => ClassDb::singleton().class_get_property(original, &*name),
            };
            if value != *last {
                light.set(&*name, &value);
                *last = value;
            }
        }
        if self.shown.as_ref().is_none_or(|shown| !shown.shows(Some(&picture), 1.0)) {
            let shown = ShownTexture::new(&light, Some(picture), 1.0);
            light.set_texture(&shown.texture());
            self.shown = Some(shown);
        }
        if light.get_parent().is_none() {
            Helper::attach(&light, &original.clone().upcast());
            // Without these it would shine at the origin for a frame.
            if is_in_tree(&light) {
                light.force_update_transform();
                light.reset_physics_interpolation();
            }
        }
    }
}
