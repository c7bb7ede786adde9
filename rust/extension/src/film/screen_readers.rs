//! Finds what else uses the viewport's back buffer.

use std::collections::HashMap;

use godot::classes::back_buffer_copy::CopyMode;
use godot::classes::{BackBufferCopy, CanvasItem, CanvasLayer, ClassDb, Control, Shader, ShaderMaterial, Viewport};
use godot::prelude::*;

use super::placement::is_group;
use crate::node::TreeSearch;
use crate::render::{ScreenReader, may_read_screen};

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
    nodes: TreeSearch,
    /// Also those that are hidden or idle, so that they count from the frame on which they wake.
    found: Vec<InstanceId>,
    shaders: Shaders,
}

impl ReaderSearch {
    /// The readers that are drawn now, of those that are known so far.
    pub fn search(&mut self, viewport: &Gd<Viewport>, film: InstanceId) -> Vec<Reader> {
        let Self { nodes, found, shaders } = self;
        if nodes.is_done() {
            (*nodes, *shaders) = (TreeSearch::under(&viewport.clone().upcast()), Shaders::default());
        }
        nodes.advance(NODES_A_FRAME, |node| {
            let id = node.instance_id();
            if id != film && !found.contains(&id) && usage(node, shaders).is_some() {
                found.push(id);
            }
            node.clone().try_cast::<Viewport>().is_err()
        });

        let overlay = Reader { canvas: Rid::Invalid, layer: 0, copies_on_demand: false };
        let mut readers = Vec::from_iter(ScreenReader::any_reads(viewport.instance_id()).then_some(overlay));
        found.retain(|&id| {
            let node = Gd::<Node>::try_from_instance_id(id).ok();
            let node = node.filter(|node| node.get_viewport().as_ref() == Some(viewport));
            node.and_then(|node| usage(&node, shaders)).map(|reader| readers.extend(reader)).is_some()
        });
        readers
    }
}

/// Whether each shader that was met on this round reads the screen.
type Shaders = HashMap<InstanceId, bool>;

/// `None` for a node that is no reader, and `Some(None)` for one that is at rest.
fn usage(node: &Gd<Node>, shaders: &mut Shaders) -> Option<Option<Reader>> {
    let item = node.clone().try_cast::<CanvasItem>().ok()?;
    // Past any script, which `get` would run.
    let is_on = || ClassDb::singleton().class_get_property(node, "intensity").try_to::<f64>().is_ok_and(|it| it > 0.0);
    let is_film = item.clone().try_cast::<Control>().is_ok() && item.is_class("FilmGrainRect");
    let copy = item.clone().try_cast::<BackBufferCopy>().ok();
    let asks_for_copy =
        is_film || is_group(&item) || copy.is_some_and(|copy| copy.get_copy_mode() != CopyMode::DISABLED);
    let shader = item.get_material().and_then(|material| material.try_cast::<ShaderMaterial>().ok()?.get_shader());
    let reads = |shader: Gd<Shader>| *shaders.entry(shader.instance_id()).or_insert_with(|| may_read_screen(&shader));
    (asks_for_copy || shader.is_some_and(reads)).then(|| {
        (item.is_visible_in_tree() && (!is_film || is_on())).then(|| Reader {
            canvas: item.get_canvas(),
            layer: canvas_layer_of(&item),
            copies_on_demand: !asks_for_copy,
        })
    })
}

pub fn canvas_layer_of<T: Inherits<CanvasItem>>(item: &Gd<T>) -> i32 {
    item.clone().upcast::<CanvasItem>().get_canvas_layer_node().map_or(0, |layer| layer.get_layer())
}
