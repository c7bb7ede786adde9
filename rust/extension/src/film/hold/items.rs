//! What one of the game's canvas items means to a film that holds frames.

use godot::classes::back_buffer_copy::CopyMode;
use godot::classes::{BackBufferCopy, CanvasItem, ClassDb, Control};
use godot::prelude::*;

use crate::film::placement::{is_group, rect_in_canvas};
use crate::render::item_reads_screen;
use crate::runtime::TreeSearch;

/// A group with more nodes than this counts as covering the screen.
const LARGEST_GROUP: usize = 16;
/// How far shadows and outlines may reach beyond a Control, in the viewport's 2D units.
const GROUP_MARGIN: f32 = 6.0;

/// How an item overwrites the back buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum BufferUse {
    /// Its shader reads the screen, so the engine makes a copy for its canvas.
    Shader,
    /// Its children are drawn into its own part of the buffer.
    Group,
    /// It makes a copy of its own.
    Copy,
}

pub fn buffer_use(item: &Gd<CanvasItem>) -> Option<BufferUse> {
    let is_copy =
        item.clone().try_cast::<BackBufferCopy>().is_ok_and(|copy| copy.get_copy_mode() != CopyMode::DISABLED);
    if is_copy || is_film(item) {
        return Some(BufferUse::Copy);
    }
    match (is_group(item), item_reads_screen(item)) {
        (true, true) => Some(BufferUse::Copy),
        (true, false) => Some(BufferUse::Group),
        (false, true) => Some(BufferUse::Shader),
        (false, false) => None,
    }
}

fn is_film(item: &Gd<CanvasItem>) -> bool {
    item.is_class("FilmGrainRect")
}

pub fn is_drawn(item: &Gd<CanvasItem>) -> bool {
    if !item.is_visible_in_tree() {
        return false;
    }
    // ClassDB reads the property past any script, which `get` would run.
    let intensity = || ClassDb::singleton().class_get_property(item, "intensity").try_to::<f64>().unwrap_or(0.0);
    !is_film(item) || intensity() > 0.0
}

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
