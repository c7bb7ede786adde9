//! What one of the game's canvas items does to the back buffer.

use godot::classes::back_buffer_copy::CopyMode;
use godot::classes::{BackBufferCopy, CanvasItem, ClassDb};
use godot::prelude::*;

use super::placement::is_group;
use crate::render::item_reads_screen;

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
