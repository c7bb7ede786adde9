//! The shaders, embedded so that the addon works from any folder and in any export.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use godot::classes::Shader;
use godot::prelude::*;
use include_dir::{Dir, include_dir};
use limelight_core::shader_source::with_includes;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shaders");

/// A shader, by its file name in `shaders/`.
#[derive(Clone, Copy, PartialEq)]
pub struct Program(pub &'static str);

impl Program {
    pub fn shader(self) -> Gd<Shader> {
        shared(self.0, || {
            let mut shader = Shader::new_gd();
            shader.set_code(&self.code());
            shader
        })
    }

    /// With its includes written out.
    pub fn code(self) -> String {
        let source = |file: &str| SOURCES.get_file(file)?.contents_utf8();
        debug_assert!(source(self.0).is_some(), "shaders/{} is missing", self.0);
        with_includes(source(self.0).unwrap_or_default(), &source)
    }
}

/// One resource for all the nodes that use it, for as long as one does. Only its id is kept here,
/// since a `Gd` in a static leaks at exit.
pub fn shared<T: Inherits<Resource>>(key: &'static str, create: impl FnOnce() -> Gd<T>) -> Gd<T> {
    static LIVE: Mutex<BTreeMap<&str, InstanceId>> = Mutex::new(BTreeMap::new());
    let mut live = LIVE.lock().unwrap_or_else(PoisonError::into_inner);
    let resource = live.get(key).and_then(|&id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(create);
    live.insert(key, resource.instance_id());
    resource
}

/// The engine does not say, and an included file might.
pub fn may_read_screen(shader: &Gd<Shader>) -> bool {
    let code = shader.get_code();
    code.contains("hint_screen_texture") || code.contains("#include")
}
