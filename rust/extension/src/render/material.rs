//! A material that uploads only the uniforms that change.

use std::collections::HashMap;

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use limelight_core::blur::BlurPlan;

use super::shaders::ShaderChoice;
use super::uniform::{Uniform, Uniforms};
use crate::runtime::Held;

/// The default has no shader.
#[derive(Default)]
pub struct Material {
    material: Gd<ShaderMaterial>,
    /// Each uniform's name as the engine wants it, and the value that was last sent.
    uniforms: HashMap<&'static str, (StringName, Uniform)>,
    shader: ShaderChoice,
    /// This keeps the engine's material from being the one that lets go of a user's shader.
    users_shader: Held<Shader>,
    priority: i32,
}

impl Material {
    pub fn new(shader: impl Into<ShaderChoice>) -> Self {
        let mut material = Self::default();
        material.set_shader(shader);
        material
    }

    pub fn rid(&self) -> Rid {
        self.material.get_rid()
    }

    /// Sets its place in the order in which transparent 3D things are drawn.
    pub fn set_priority(&mut self, priority: i32) {
        if priority != self.priority {
            self.priority = priority;
            self.material.set_render_priority(priority);
        }
    }

    pub fn set_shader(&mut self, choice: impl Into<ShaderChoice>) {
        let choice = choice.into();
        if choice == self.shader {
            return;
        }
        let shader = choice.shader();
        self.material.set_shader(shader.as_ref());
        self.users_shader = if matches!(choice, ShaderChoice::Users(_)) { shader.into() } else { Held::NONE };
        self.shader = choice;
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
        for (name, value) in uniforms {
            self.set(name, value);
        }
    }
}

/// The uniforms of `screen_levels.gdshaderinc`.
pub fn level_uniforms(plan: &BlurPlan) -> Uniforms {
    vec![
        ("level_variance", plan.level_variance.into()),
        ("max_level", plan.max_level.into()),
        ("mipmap_share", plan.mipmap_share.into()),
    ]
}

/// The uniforms of `screen_blur.gdshaderinc`.
pub fn blur_uniforms(plan: &BlurPlan) -> Uniforms {
    let mut uniforms = level_uniforms(plan);
    uniforms.push(("blur_arms", plan.arms.clone().into()));
    uniforms.push(("blur_arm_count", (plan.arms.len() as i32).into()));
    uniforms
}
