//! Finds what else uses the viewport's back buffer.

use godot::classes::back_buffer_copy::CopyMode;
use godot::classes::{BackBufferCopy, CanvasItem, CanvasLayer, ClassDb, Control, Shader, ShaderMaterial, Viewport};
use godot::prelude::*;

use super::placement::is_group;
use crate::render::is_linear;

/// A larger tree is searched over several frames.
const NODES_A_FRAME: usize = 256;
/// Searching a larger canvas on every frame would cost more than the copy.
const MAX_NODES: i32 = 64;

/// The engine copies the screen once a canvas. A shader that read that copy after the film would erase
/// the film, so the film copies the screen again, unless it is sure that nobody reads it.
pub fn may_share_canvas(film: Gd<Node>) -> bool {
    let ancestors = std::iter::successors(film.get_parent(), |node| node.get_parent());
    let mut pending: Vec<_> = ancestors.filter(begins_a_canvas).take(1).collect();
    let mut budget = MAX_NODES;
    while let Some(node) = pending.pop() {
        budget -= node.get_child_count();
        if budget < 0 || has_shader(&node) {
            return true;
        }
        pending.extend(node.get_children().iter_shared().filter(|child| !begins_a_canvas(child)));
    }
    false
}

fn begins_a_canvas(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CanvasLayer>().is_ok() || node.clone().try_cast::<Viewport>().is_ok()
}

fn has_shader(node: &Gd<Node>) -> bool {
    let material = node.clone().try_cast::<CanvasItem>().ok().and_then(|item| item.get_material());
    material.is_some_and(|material| material.try_cast::<ShaderMaterial>().is_ok())
}

pub struct Reader {
    pub canvas: Rid,
    pub layer: i32,
    /// It gets the copy that the engine makes for a canvas's first such shader, and asks for no other.
    pub copies_on_demand: bool,
}

/// Goes round and round a viewport's nodes.
#[derive(Default)]
pub struct ReaderSearch {
    pending: Vec<InstanceId>,
    /// Also those that are hidden or idle, so that they count from the frame on which they wake.
    found: Vec<InstanceId>,
    /// Whether each shader that was met on this round reads the screen.
    shaders: Vec<(InstanceId, bool)>,
}

impl ReaderSearch {
    /// The readers that are drawn now, of those that are known so far.
    pub fn search(&mut self, viewport: &Gd<Viewport>, film: InstanceId) -> Vec<Reader> {
        if self.pending.is_empty() {
            self.shaders.clear();
            self.push_children(viewport.upcast_ref());
        }
        for _ in 0..NODES_A_FRAME {
            let Some(id) = self.pending.pop() else { break };
            let Ok(node) = Gd::<Node>::try_from_instance_id(id) else { continue };
            if node.clone().try_cast::<Viewport>().is_ok() {
                continue;
            }
            self.push_children(&node);
            if id != film && !self.found.contains(&id) && self.usage(&node, viewport).is_some() {
                self.found.push(id);
            }
        }

        let mut readers = Vec::new();
        for id in std::mem::take(&mut self.found) {
            let node = Gd::<Node>::try_from_instance_id(id).ok();
            let node = node.filter(|node| node.get_viewport().as_ref() == Some(viewport));
            if let Some(reader) = node.and_then(|node| self.usage(&node, viewport)) {
                self.found.push(id);
                readers.extend(reader);
            }
        }
        readers
    }

    fn push_children(&mut self, node: &Node) {
        let children = node.get_children_ex().include_internal(true).done();
        self.pending.extend(children.iter_shared().map(|child| child.instance_id()));
    }

    /// `None` for a node that is no reader, and `Some(None)` for one that is at rest.
    fn usage(&mut self, node: &Gd<Node>, viewport: &Gd<Viewport>) -> Option<Option<Reader>> {
        // Past any script, which `get` would run.
        let property = |name: &str| ClassDb::singleton().class_get_property(node, name);
        let is_on = || property("intensity").try_to::<f64>().is_ok_and(|intensity| intensity > 0.0);
        let Ok(item) = node.clone().try_cast::<CanvasItem>() else {
            const FOCUS: &str = "ScreenFocusController";
            if node.clone().try_cast::<Node3D>().is_ok() || !node.is_class(FOCUS) {
                return None;
            }
            let is_effect =
                |name| property("effect") == ClassDb::singleton().class_get_integer_constant(FOCUS, name).to_variant();
            let reads = ["EFFECT_BLUR", "EFFECT_SPOTLIGHT"].into_iter().any(is_effect)
                || is_linear(viewport)
                || property("shader_override").try_to().is_ok_and(|shader| self.reads_screen(&shader));
            return Some((reads && is_on()).then_some(Reader {
                canvas: Rid::Invalid,
                layer: 0,
                copies_on_demand: false,
            }));
        };

        let is_film = item.clone().try_cast::<Control>().is_ok() && item.is_class("FilmGrainRect");
        let copy = item.clone().try_cast::<BackBufferCopy>().ok();
        let asks_for_copy =
            is_film || is_group(&item) || copy.is_some_and(|copy| copy.get_copy_mode() != CopyMode::DISABLED);
        let shader = item.get_material().and_then(|material| material.try_cast::<ShaderMaterial>().ok()?.get_shader());
        (asks_for_copy || shader.is_some_and(|shader| self.reads_screen(&shader))).then(|| {
            (item.is_visible_in_tree() && (!is_film || is_on())).then(|| Reader {
                canvas: item.get_canvas(),
                layer: canvas_layer_of(&item),
                copies_on_demand: !asks_for_copy,
            })
        })
    }

    fn reads_screen(&mut self, shader: &Gd<Shader>) -> bool {
        let id = shader.instance_id();
        self.shaders.iter().find(|(known, _)| *known == id).map(|&(_, reads)| reads).unwrap_or_else(|| {
            // The engine does not say, and an included file might.
            let code = shader.get_code();
            let reads = code.contains("hint_screen_texture") || code.contains("#include");
            self.shaders.push((id, reads));
            reads
        })
    }
}

pub fn canvas_layer_of<T: Inherits<CanvasItem>>(item: &Gd<T>) -> i32 {
    item.clone().upcast::<CanvasItem>().get_canvas_layer_node().map_or(0, |layer| layer.get_layer())
}
