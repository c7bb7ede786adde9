//! The one answer to "who reads the screen?". The engine does not say, so a shader's code is searched, with all that it
//! includes.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{CanvasItem, ResourceLoader, Shader, ShaderInclude, ShaderMaterial};
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::shader_source::included_paths;

use super::server::renderer;
use crate::runtime::shared;

/// Whether a shader gets a picture when it reads a render target of this size. On Compatibility a small one reads black.
pub fn can_read_screen(target_size: Vector2) -> bool {
    renderer() != Renderer::Compatibility || target_size.x.min(target_size.y) > 40.0
}

/// Whether the shader reads the screen. It is cheap enough to ask on every frame.
pub fn reads_screen(shader: &Gd<Shader>) -> bool {
    facts(shader).reads_screen
}

/// Whether the item's own material reads the screen.
pub fn item_reads_screen(item: &Gd<CanvasItem>) -> bool {
    let material = item.get_material().and_then(|material| material.try_cast::<ShaderMaterial>().ok());
    material.and_then(|material| material.get_shader()).is_some_and(|shader| reads_screen(&shader))
}

/// Whether a 3D shader sets `POSITION`, so that its mesh doesn't tell which pixels it covers.
pub fn writes_position(shader: &Gd<Shader>) -> bool {
    facts(shader).writes_position
}

/// Whether a 3D shader sets `ALPHA`, and so may be blended.
pub fn writes_alpha(shader: &Gd<Shader>) -> bool {
    facts(shader).writes_alpha
}

pub fn has_vertex_function(shader: &Gd<Shader>) -> bool {
    facts(shader).has_vertex_function
}

#[derive(Clone, Copy, Default)]
struct CodeFacts {
    reads_screen: bool,
    writes_position: bool,
    writes_alpha: bool,
    has_vertex_function: bool,
}

/// What was found in a shader, and the code that it was found in.
struct CodeSearch {
    facts: CodeFacts,
    code: GString,
    includes: Vec<(InstanceId, GString)>,
}

fn facts(shader: &Gd<Shader>) -> CodeFacts {
    let searches = shared::<RefCell<HashMap<InstanceId, CodeSearch>>>();
    let code = shader.get_code();
    if let Some(search) = searches.borrow().get(&shader.instance_id())
        && search.is_current(&code)
    {
        return search.facts;
    }
    let mut search = CodeSearch { facts: CodeFacts::default(), code: code.clone(), includes: Vec::new() };
    search.read(&code.to_string(), &shader.get_path());
    let facts = search.facts;
    let mut searches = searches.borrow_mut();
    searches.retain(|id, _| id.lookup_validity());
    searches.insert(shader.instance_id(), search);
    facts
}

impl CodeSearch {
    fn is_current(&self, code: &GString) -> bool {
        let is_unchanged = |(id, code): &(InstanceId, GString)| {
            Gd::<ShaderInclude>::try_from_instance_id(*id).is_ok_and(|include| include.get_code() == *code)
        };
        self.code == *code && self.includes.iter().all(is_unchanged)
    }

    fn read(&mut self, code: &str, own_path: &GString) {
        let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        self.facts.writes_alpha |= words.clone().any(|word| word == "ALPHA");
        self.facts.has_vertex_function |= words.clone().any(|word| word == "vertex");
        self.facts.writes_position |= words.any(|word| word == "POSITION");
        self.facts.reads_screen |= code.contains("hint_screen_texture");
        for path in included_paths(code) {
            let mut path = GString::from(path);
            if path.is_relative_path() {
                path = own_path.get_base_dir().path_join(&path).simplify_path();
            }
            self.read_include(&path);
        }
    }

    fn read_include(&mut self, path: &GString) {
        // A shader keeps what it includes loaded.
        let resource = ResourceLoader::singleton().get_cached_ref(path);
        let Some(include) = resource.and_then(|resource| resource.try_cast::<ShaderInclude>().ok()) else {
            // What can't be searched counts as reading the screen, which is the safe mistake.
            self.facts.reads_screen = true;
            return;
        };
        if self.includes.iter().all(|(id, _)| *id != include.instance_id()) {
            self.includes.push((include.instance_id(), include.get_code()));
            self.read(&include.get_code().to_string(), &include.get_path());
        }
    }
}

/// Lists one of our nodes that may read the screen from a canvas of its own, where no search of the tree would see it.
pub struct ScreenReader(InstanceId);

struct ListedReader {
    viewport: InstanceId,
    node: InstanceId,
    /// Given the node, it tells whether that reads the screen now.
    reads_now: fn(InstanceId) -> bool,
}

type ListedReaders = RefCell<Vec<ListedReader>>;

impl ScreenReader {
    pub fn new(viewport: InstanceId, node: InstanceId, reads_now: fn(InstanceId) -> bool) -> Self {
        shared::<ListedReaders>().borrow_mut().push(ListedReader { viewport, node, reads_now });
        Self(node)
    }

    /// Whether any listed node reads this viewport now. Each of them is borrowed for a moment.
    pub fn any_reads(viewport: InstanceId) -> bool {
        let readers = shared::<ListedReaders>();
        readers.borrow().iter().any(|reader| reader.viewport == viewport && (reader.reads_now)(reader.node))
    }
}

impl Drop for ScreenReader {
    fn drop(&mut self) {
        shared::<ListedReaders>().borrow_mut().retain(|reader| reader.node != self.0);
    }
}
