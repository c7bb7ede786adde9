//! One frame's picture, as a value.

use glam::Vec2;
use limelight_core::focus::cover::Patch;
use limelight_core::focus::{MAX_TARGETS, TrackedTarget};

use crate::render::{CopiedPart, Program, ShaderChoice, Uniform, Uniforms};

/// The variant that looks the same in linear light. It reads the screen, so it can't be a branch of the usual shader:
/// that would cost every game a copy.
const LINEAR_VARIANT: &str = "LINEAR_2D";

/// The shaders of a `Drawing`'s two passes. Warming up and drawing both take them from here.
pub struct EffectShaders {
    pub main: ShaderChoice,
    pub backing: Option<Program>,
}

impl EffectShaders {
    /// `mixes_in_linear_light` is whether the shader blends with a screen that is in linear light.
    pub fn new(file: &'static str, mixes_in_linear_light: bool) -> Self {
        let options = if mixes_in_linear_light { vec![LINEAR_VARIANT] } else { Vec::new() };
        Self { main: ShaderChoice::Ours(Program(file), options), backing: None }
    }

    pub fn backed_by(self, file: &'static str) -> Self {
        Self { backing: Some(Program(file)), ..self }
    }
}

/// What an effect asks for.
pub struct Drawing {
    /// The pass whose shader `shader_override` replaces.
    pub main: PassPlan,
    /// It is drawn first: a cheaper shader for the parts where that will do, or a preparation of the screen.
    pub backing: Option<PassPlan>,
    /// The copy that the passes read in place of the engine's, where that would lose the screen's alpha.
    pub alpha_copy: Option<CopiedPart>,
}

impl Drawing {
    pub fn of_one_pass(uniforms: Uniforms, patches: Vec<Patch>) -> Self {
        Self { main: PassPlan::new(uniforms, patches), backing: None, alpha_copy: None }
    }
}

/// What a shader is given, and where it runs.
pub struct PassPlan {
    pub uniforms: Uniforms,
    pub patches: Vec<Patch>,
    /// Whether it has to see what was drawn on its own canvas.
    pub copies_screen: bool,
}

impl PassPlan {
    pub fn new(uniforms: Uniforms, patches: Vec<Patch>) -> Self {
        Self { uniforms, patches, copies_screen: false }
    }
}

/// What every effect is drawn around, and what the user's materials get: the uniforms of `focus.gdshaderinc`.
#[derive(Clone, PartialEq)]
pub struct Subject {
    /// There is at least one. The strongest has a weight of 1, and its fade is in `intensity`.
    pub targets: Vec<TrackedTarget>,
    pub intensity: f32,
    /// In pixels.
    pub screen_size: Vec2,
}

impl Subject {
    pub fn new(mut targets: Vec<TrackedTarget>, intensity: f32, screen_size: Vec2) -> Self {
        let strongest = targets.iter().map(|target| target.weight).fold(0.0, f32::max);
        for target in &mut targets {
            target.weight /= strongest.max(f32::MIN_POSITIVE);
        }
        Self { targets, intensity: intensity * strongest, screen_size }
    }

    /// In pixels.
    pub fn centers(&self) -> Vec<Vec2> {
        self.targets.iter().map(|target| target.center * self.screen_size).collect()
    }

    pub fn uniforms(&self) -> Uniforms {
        let mut targets = self.targets.clone();
        let unused = TrackedTarget { weight: 0.0, ..targets[targets.len() - 1] };
        targets.resize(MAX_TARGETS, unused);
        let mut uniforms = self.uniforms_without_lists();
        uniforms.extend([
            ("targets", Uniform::Vec2s(targets.iter().map(|target| target.center).collect())),
            ("target_sizes", Uniform::Vec2s(targets.iter().map(|target| target.size).collect())),
            ("target_weights", Uniform::Floats(targets.iter().map(|target| target.weight).collect())),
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
