//! Whether something else in the film's canvas may read the screen.

use godot::classes::{CanvasItem, CanvasLayer, ShaderMaterial, Viewport};
use godot::prelude::*;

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
