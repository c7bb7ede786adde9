//! The shaders, embedded so that the addon works from any folder and in any export.

use godot::classes::{Engine, ResourceLoader, Shader, ShaderInclude};
use godot::prelude::*;
use include_dir::{Dir, include_dir};
use limelight_core::shader_source::{included_paths, specialized, with_includes};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shaders");
/// The engine's metadata with the id of the object that holds the resources of `kept`. A `Gd` in a static would leak at
/// exit, and so would one in that metadata: the editor's help copies it into defaults that outlast the library.
const KEPT: &str = "_limelight_kept";
const DEEPEST_INCLUDE: u8 = 4;

/// A shader, by its file name in `shaders/`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program(pub &'static str);

impl Program {
    pub fn shader(self) -> Gd<Shader> {
        self.variant(&[])
    }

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

/// One resource for all the nodes that use it, made on first use and kept until exit. A freed shader would have to be
/// compiled again.
pub fn kept<T: Inherits<Resource>>(key: &str, create: impl FnOnce() -> Gd<T>) -> Gd<T> {
    let holder = holder().unwrap_or_else(|| {
        let mut holder = Object::new_alloc();
        holder.set_meta(KEPT, &VarDictionary::new().to_variant());
        Engine::singleton().set_meta(KEPT, &holder.instance_id().to_variant());
        holder
    });
    let mut all: VarDictionary = holder.get_meta(KEPT).try_to().unwrap_or_default();
    let resource = all.get(key).and_then(|known| known.try_to().ok()).unwrap_or_else(create);
    all.set(key, &resource.to_variant());
    resource
}

/// Call while the rendering server still runs.
pub fn release_kept() {
    holder().into_iter().for_each(Gd::free);
    Engine::singleton().remove_meta(KEPT);
}

fn holder() -> Option<Gd<Object>> {
    let engine = Some(Engine::singleton()).filter(|engine| engine.has_meta(KEPT))?;
    Gd::try_from_instance_id(engine.get_meta(KEPT).try_to().ok()?).ok()
}

/// The engine does not say.
pub fn reads_screen(shader: &Gd<Shader>) -> bool {
    code_reads_screen(&shader.get_code().to_string(), &shader.get_path(), DEEPEST_INCLUDE)
}

/// An include that can't be found counts as reading it.
fn code_reads_screen(code: &str, own_path: &GString, depth: u8) -> bool {
    let include_reads = |path: &str| {
        let path = GString::from(path);
        let path =
            if path.is_relative_path() { own_path.get_base_dir().path_join(&path).simplify_path() } else { path };
        // A shader keeps what it includes loaded.
        let include =
            ResourceLoader::singleton().get_cached_ref(&path).and_then(|it| it.try_cast::<ShaderInclude>().ok());
        include
            .filter(|_| depth > 0)
            .is_none_or(|include| code_reads_screen(&include.get_code().to_string(), &path, depth - 1))
    };
    code.contains("hint_screen_texture") || included_paths(code).any(include_reads)
}
