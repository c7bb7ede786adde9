//! A material that uploads only the uniforms that change.

use std::collections::HashMap;

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use limelight_core::blur::BlurPlan;

use super::{Program, Uniform, Uniforms};

/// The default has no shader until `choose`.
#[derive(Default)]
pub struct Material {
    material: Gd<ShaderMaterial>,
    uniforms: HashMap<&'static str, (StringName, Uniform)>,
    chosen: Option<(Program, Option<Gd<Shader>>)>,
}

impl Material {
    pub fn new(program: Program) -> Self {
        let mut material = Self::default();
        material.choose(program, None);
        material
    }

    pub fn rid(&self) -> Rid {
        self.material.get_rid()
    }

    pub fn set_priority(&mut self, priority: i32) {
        self.material.set_render_priority(priority);
    }

    pub fn choose(&mut self, program: Program, shader_override: Option<Gd<Shader>>) {
        let chosen = (program, shader_override);
        if Some(&chosen) != self.chosen.as_ref() {
            self.material.set_shader(&chosen.1.clone().unwrap_or_else(|| program.shader()));
            self.chosen = Some(chosen);
        }
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<Uniform>) {
        let value = value.into();
        let (name, sent) = self.uniforms.entry(name).or_insert_with(|| (name.into(), Variant::nil().into()));
        if *sent != value {
            self.material.set_shader_parameter(&*name, &value.to_variant());
            *sent = value;
        }
    }

    pub fn set_all(&mut self, uniforms: Uniforms) {
        uniforms.into_iter().for_each(|(name, value)| self.set(name, value));
    }
}

/// The uniforms of `screen_blur.gdshaderinc`.
pub fn blur_uniforms(plan: &BlurPlan) -> Uniforms {
    vec![
        ("level_variance", plan.level_variance.into()),
        ("max_level", plan.max_level.into()),
        ("mipmap_share", plan.mipmap_share.into()),
        ("blur_arms", plan.arms.clone().into()),
        ("blur_arm_count", (plan.arms.len() as i32).into()),
    ]
}
