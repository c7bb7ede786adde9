//! Our shaders, and the choice of one to draw with. They are embedded, so the addon works from any folder and in any
//! export.

use godot::classes::Shader;
use godot::prelude::*;
use include_dir::{Dir, include_dir};
use limelight_core::shader_source::{specialized, with_includes};

use super::kept::kept;
use crate::runtime::Held;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shaders");

/// One of our shaders, by its file name in `shaders/`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program(pub &'static str);

impl Program {
    /// Each option is a macro to define, in capitals, or a uniform that is always zero or false.
    pub fn variant(self, options: &[&str]) -> Gd<Shader> {
        kept(&format!("{} {}", self.0, options.join(" ")), || {
            let source = |file: &str| SOURCES.get_file(file)?.contents_utf8();
            debug_assert!(source(self.0).is_some(), "shaders/{} is missing", self.0);
            let mut shader = Shader::new_gd();
            shader.set_code(&specialized(with_includes(source(self.0).unwrap_or_default(), &source), options));
            shader
        })
    }
}

/// A shader to draw with. The same value goes to `Material::set_shader` and to `warm_up::ask`, so that what is compiled
/// in advance is what is drawn.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShaderChoice {
    /// The engine's own, which draws an item that has no material.
    #[default]
    Engines,
    /// One of ours, with the options of its variant.
    Ours(Program, Vec<&'static str>),
    Users(InstanceId),
}

impl ShaderChoice {
    /// The user's shader if there is one, and otherwise this.
    pub fn overridden_by(self, shader_override: &Held<Shader>) -> Self {
        shader_override.id().map_or(self, Self::Users)
    }

    pub(super) fn shader(&self) -> Option<Gd<Shader>> {
        match self {
            Self::Engines => None,
            Self::Ours(program, options) => Some(program.variant(options)),
            Self::Users(id) => Gd::try_from_instance_id(*id).ok(),
        }
    }
}

impl From<Program> for ShaderChoice {
    fn from(program: Program) -> Self {
        Self::Ours(program, Vec::new())
    }
}

impl From<&'static str> for ShaderChoice {
    fn from(file: &'static str) -> Self {
        Program(file).into()
    }
}
