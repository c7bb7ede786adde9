//! Where one of the game's canvas items lies, as seen from a film that holds frames.

use godot::classes::{CanvasItem, Control};
use godot::prelude::*;

use crate::film::placement::rect_in_canvas;
use crate::runtime::TreeSearch;

/// A group with more nodes than this counts as covering the screen.
const LARGEST_GROUP: usize = 16;
/// How far shadows and outlines may reach beyond a Control, in the viewport's 2D units.
const GROUP_MARGIN: f32 = 6.0;

pub fn layer_of(item: &Gd<CanvasItem>) -> i32 {
    item.get_canvas_layer_node().map_or(0, |layer| layer.get_layer())
}

/// Whether the item is drawn after the film. If that can't be told, it counts as after.
pub fn is_above(item: &Gd<CanvasItem>, film: &Gd<CanvasItem>) -> bool {
    let (own_layer, film_layer) = (layer_of(item), layer_of(film));
    if own_layer != film_layer {
        return own_layer > film_layer;
    }
    item.get_z_index() > film.get_z_index() || item.is_greater_than(film)
}

/// What a group covers, in the viewport's 2D units. That is known only if it is a few Controls.
pub fn group_area(group: &Gd<CanvasItem>) -> Option<Rect2> {
    let mut items = Vec::new();
    let mut search = TreeSearch::under(&group.clone().upcast());
    search.advance(LARGEST_GROUP, |node| {
        items.extend(node.clone().try_cast::<CanvasItem>());
        true
    });
    if !search.is_done() {
        return None;
    }
    let mut area = rect_in_canvas(&group.clone().try_cast::<Control>().ok()?);
    for item in items {
        area = area.merge(rect_in_canvas(&item.try_cast::<Control>().ok()?));
    }
    area.is_finite().then(|| area.grow(GROUP_MARGIN))
}
