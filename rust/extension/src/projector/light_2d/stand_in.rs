//! A hidden child that shines in a 2D light's place. The engine sizes a light by its texture and `texture_scale`, which
//! is the user's, so a texture with more or fewer texels than the picture needs a light of its own.

use std::rc::Rc;

use godot::classes::{ClassDb, PointLight2D};
use godot::prelude::*;

use super::texture::{LimelightLightTexture, Shown};
use crate::node::Helper;
use crate::projector::engine::LightTexture;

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

pub struct StandIn {
    shown: Option<Shown>,
    light: Helper<PointLight2D>,
    copied: Vec<(StringName, Variant)>,
}

impl StandIn {
    pub fn new() -> Self {
        let copied = COPIED.map(|name| (name.into(), Variant::nil())).into();
        Self { shown: None, light: Helper::new(PointLight2D::new_alloc()), copied }
    }

    /// `factor` is the picture's texels for each unit. Users' signal handlers run during this.
    pub fn follow(&mut self, original: &Gd<PointLight2D>, picture: Rc<LightTexture>, factor: f32) -> Option<()> {
        let mut light = self.light.get()?;
        for (name, last) in &mut self.copied {
            let value = match *name == "texture_scale" {
                true => (original.get_texture_scale() / factor).to_variant(),
                false => ClassDb::singleton().class_get_property(original, &*name),
            };
            if std::mem::replace(last, value.clone()) != value {
                light.set(&*name, &value);
            }
        }
        if self.shown.as_ref().is_none_or(|shown| !shown.texture.bind().shows(Some(&picture), 1.0)) {
            let texture = LimelightLightTexture::of(Some(picture), 1.0);
            light.set_texture(&texture);
            self.shown = Some(Shown { light: light.instance_id(), texture });
        }
        light.get_parent().is_none().then(|| Helper::attach(&light, &original.clone().upcast()))
    }
}
