//! The chain of canvas items that an item's transform and tint come from.

use godot::classes::CanvasItem;
use godot::prelude::*;

/// The item, then the ancestors that move it.
pub fn lineage(item: Gd<CanvasItem>) -> Vec<Gd<CanvasItem>> {
    let parent = |item: &Gd<CanvasItem>| {
        if item.is_set_as_top_level() { None } else { item.get_parent()?.try_cast().ok() }
    };
    std::iter::successors(Some(item), parent).collect()
}
