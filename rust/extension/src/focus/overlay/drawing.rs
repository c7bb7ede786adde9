//! One frame's picture, as a value.

use glam::Vec2;
use limelight_core::focus::cover::Patch;
use limelight_core::focus::{MAX_TARGETS, TrackedTarget};

use crate::render::{Program, Uniform, Uniforms};

/// What an effect asks for.
pub struct Drawing {
    /// The one that `shader_override` replaces.
    pub main: Pass,
    /// Drawn first: a cheaper shader for the parts where that will do, or a preparation of the screen.
    pub backing: Option<Pass>,
    /// Whether the main shader's `LINEAR_2D` variant is needed to look the same in linear light.
    pub mixes: bool,
}

/// A shader, and where it runs.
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
