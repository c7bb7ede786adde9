//! Whether something else in the film's canvas may read the screen.
//!
//! The engine copies the screen once for each canvas. A shader that read that copy after the film would erase the film,
//! so the film copies the screen again, unless it is sure that nobody reads it.

use godot::classes::{CanvasLayer, Control, Viewport};
use godot::prelude::*;

use crate::render::item_reads_screen;

/// A canvas with more nodes counts as having a reader. Searching it on every frame would cost more than the copy.
const MAX_NODES: i32 = 64;

pub fn may_exist(film: &Gd<Control>) -> bool {
    let mut ancestors = std::iter::successors(film.get_parent(), |node| node.get_parent());
    let mut pending = Vec::from_iter(ancestors.find(begins_a_canvas));
    let mut count = 0;
    while let Some(node) = pending.pop() {
        count += node.get_child_count();
        if count > MAX_NODES || node.clone().try_cast().is_ok_and(|item| item_reads_screen(&item)) {
            return true;
        }
        pending.extend(node.get_children().iter_shared().filter(|child| !begins_a_canvas(child)));
    }
    false
}

fn begins_a_canvas(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CanvasLayer>().is_ok() || node.clone().try_cast::<Viewport>().is_ok()
}
