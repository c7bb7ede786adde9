//! A material that uploads only the uniforms that change.

use std::collections::HashMap;

use glam::{Mat2, Mat3, Vec2, Vec3};
use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use limelight_core::blur::BlurPlan;

use super::{Program, vector2, vector3};

/// The default has no shader until `choose`.
#[derive(Default)]
pub struct Material {
    material: Gd<ShaderMaterial>,
    uniforms: HashMap<&'static str, (StringName, Variant)>,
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

    pub fn set(&mut self, name: &'static str, value: impl ToUniform) {
        let value = value.to_uniform();
        let (name, sent) = self.uniforms.entry(name).or_insert_with(|| (name.into(), Variant::nil()));
        if *sent != value {
            self.material.set_shader_parameter(&*name, &value);
            *sent = value;
        }
    }

    /// The uniforms of `screen_blur.gdshaderinc`.
    pub fn set_blur(&mut self, plan: &BlurPlan) {
        self.set("level_variance", plan.level_variance);
        self.set("max_level", plan.max_level);
        self.set("mipmap_share", plan.mipmap_share);
        self.set("blur_arms", plan.arms.iter().copied().map(vector2).collect::<PackedVector2Array>());
        self.set("blur_arm_count", plan.arms.len() as i32);
    }
}

pub trait ToUniform {
    fn to_uniform(self) -> Variant;
}

macro_rules! uniforms_as_they_are {
    ($($type:ty),*) => {$(
        impl ToUniform for $type {
            fn to_uniform(self) -> Variant {
                self.to_variant()
            }
        }
    )*};
}
uniforms_as_they_are!(bool, i32, f32, f64, Rid, Color, Vector2, Vector3, Vector4, Variant);
uniforms_as_they_are!(PackedFloat32Array, PackedVector2Array, PackedVector3Array, PackedVector4Array);

impl ToUniform for Vec2 {
    fn to_uniform(self) -> Variant {
        vector2(self).to_variant()
    }
}

impl ToUniform for Vec3 {
    fn to_uniform(self) -> Variant {
        vector3(self).to_variant()
    }
}

impl ToUniform for Mat2 {
    fn to_uniform(self) -> Variant {
        Transform2D::from_cols(vector2(self.x_axis), vector2(self.y_axis), Vector2::ZERO).to_variant()
    }
}

impl ToUniform for Mat3 {
    fn to_uniform(self) -> Variant {
        Basis::from_cols(vector3(self.x_axis), vector3(self.y_axis), vector3(self.z_axis)).to_variant()
    }
}
