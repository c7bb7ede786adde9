//! One frame's picture, as a value.

use glam::{Vec2, Vec3, Vec4};
use godot::classes::Shader;
use godot::prelude::*;
use limelight_core::focus::cover::Patch;
use limelight_core::focus::{MAX_TARGETS, TrackedTarget};

use crate::render::{Program, vector2, vector3};

#[derive(PartialEq)]
pub struct FocusState {
    pub drawing: Drawing,
    pub shader_override: Option<Gd<Shader>>,
    /// The layer, and the place among canvases of the same layer.
    pub stacking: (i32, i32),
    /// From the coordinates of a CanvasLayer.
    pub to_pixels: Transform2D,
    /// Whether the viewport's 2D is in linear light.
    pub linear: bool,
}

/// What an effect asks for.
#[derive(PartialEq)]
pub struct Drawing {
    /// The one that `shader_override` replaces.
    pub main: Pass,
    /// Drawn first: a cheaper shader for the parts where that will do, or a preparation of the screen.
    pub backing: Option<Pass>,
    /// Whether the main shader's `LINEAR_2D` variant is needed to look the same in linear light.
    pub mixes: bool,
}

/// A shader, and where it runs.
#[derive(PartialEq)]
pub struct Pass {
    pub program: Program,
    pub uniforms: Uniforms,
    pub patches: Vec<Patch>,
    /// Whether it has to see what was drawn on its own canvas.
    pub copies_screen: bool,
}

impl Pass {
    pub fn new(shader: &'static str, uniforms: Uniforms, patches: Vec<Patch>) -> Self {
        Self { program: Program(shader), uniforms, patches, copies_screen: false }
    }
}

pub type Uniforms = Vec<(&'static str, Uniform)>;

#[derive(Clone, PartialEq)]
pub enum Uniform {
    Bool(bool),
    Int(i32),
    Float(f32),
    Vec2(Vec2),
    Vec4(Vec4),
    Color(Color),
    Texture(Rid),
    Floats(Vec<f32>),
    Vec2s(Vec<Vec2>),
    Vec3s(Vec<Vec3>),
    Vec4s(Vec<Vec4>),
}

impl Uniform {
    pub fn to_variant(&self) -> Variant {
        let vector4 = |vector: &Vec4| Vector4::from_array(vector.to_array());
        match self {
            Self::Bool(value) => value.to_variant(),
            Self::Int(value) => value.to_variant(),
            Self::Float(value) => value.to_variant(),
            Self::Vec2(value) => vector2(*value).to_variant(),
            Self::Vec4(value) => vector4(value).to_variant(),
            Self::Color(value) => value.to_variant(),
            Self::Texture(value) => value.to_variant(),
            Self::Floats(list) => PackedFloat32Array::from(list.as_slice()).to_variant(),
            Self::Vec2s(list) => list.iter().copied().map(vector2).collect::<PackedVector2Array>().to_variant(),
            Self::Vec3s(list) => list.iter().copied().map(vector3).collect::<PackedVector3Array>().to_variant(),
            Self::Vec4s(list) => list.iter().map(vector4).collect::<PackedVector4Array>().to_variant(),
        }
    }
}

/// What every effect is drawn around, and what the user's materials get: the uniforms of `focus.gdshaderinc`.
#[derive(Clone, PartialEq)]
pub struct Subject {
    /// Never empty. The strongest has a weight of 1; its fade is in `intensity`.
    pub targets: Vec<TrackedTarget>,
    pub intensity: f32,
    /// In pixels.
    pub screen_size: Vec2,
}

impl Subject {
    pub fn new(mut targets: Vec<TrackedTarget>, intensity: f32, screen_size: Vec2) -> Self {
        let strongest = targets.iter().map(|target| target.weight).fold(0.0, f32::max);
        targets.iter_mut().for_each(|target| target.weight /= strongest.max(f32::MIN_POSITIVE));
        Self { targets, intensity: intensity * strongest, screen_size }
    }

    /// In pixels.
    pub fn centers(&self) -> Vec<Vec2> {
        self.targets.iter().map(|target| target.center * self.screen_size).collect()
    }

    pub fn uniforms(&self) -> Uniforms {
        let mut uniforms = self.uniforms_without_lists();
        let unused = TrackedTarget { weight: 0.0, ..self.targets[self.targets.len() - 1] };
        let padded = || self.targets.iter().chain(std::iter::repeat(&unused)).take(MAX_TARGETS);
        uniforms.extend([
            ("targets", Uniform::Vec2s(padded().map(|target| target.center).collect())),
            ("target_sizes", Uniform::Vec2s(padded().map(|target| target.size).collect())),
            ("target_weights", Uniform::Floats(padded().map(|target| target.weight).collect())),
        ]);
        uniforms
    }

    /// The lists take longer to send than all the rest.
    pub fn uniforms_without_lists(&self) -> Uniforms {
        let mut uniforms = Vec::with_capacity(16);
        uniforms.extend([
            ("target", Uniform::Vec2(self.targets[0].center)),
            ("intensity", Uniform::Float(self.intensity)),
            ("target_count", Uniform::Int(self.targets.len() as i32)),
            ("screen_size", Uniform::Vec2(self.screen_size)),
        ]);
        uniforms
    }
}
