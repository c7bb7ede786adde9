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
    pub fn follow(
        &mut self,
        original: &Gd<PointLight2D>,
        picture: Rc<LightTexture>,
        factor: f32,
        shift: f32,
    ) -> Option<()> {
        let mut light = self.light.get()?;
        for (title, (name, last)) in COPIED.iter().zip(&mut self.copied) {
            let value = match *title {
                "texture_scale" => (original.get_texture_scale() / factor).to_variant(),
                "offset" => {
                    (original.get_texture_offset() + Vector2::ONE * shift * original.get_texture_scale()).to_variant()
                }
                _ => ClassDb::singleton().class_get_property(original, &*name),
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
        if light.get_parent().is_none() {
            Helper::attach(&light, &original.clone().upcast());
            // Or it would shine at the origin for a frame.
            self.light.get().filter(|light| light.is_inside_tree())?.force_update_transform();
            self.light.get()?.reset_physics_interpolation();
        }
        Some(())
    }
}
