//! What a canvas item's ancestors let through of it.

use glam::Vec2;
use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{CanvasItem, Control, Polygon2D};
use godot::prelude::*;
use limelight_core::focus::Area;

use super::canvas_item::drawn_transform;
use super::interpolation::Probes;
use super::lineage::lineage;
use crate::render::{Screen, vec2, vector2};

/// The renderer skips an item that is fainter.
const FAINTEST: f32 = 0.007;

/// The area in which the item can show, in the screen's UV. `None` if it is hidden.
pub fn window_of(item: &Gd<CanvasItem>, screen: &Screen, probes: &Probes) -> Option<Area> {
    let lineage = lineage(item.clone());
    let cull_mask = screen.viewport.get_canvas_cull_mask();
    let is_drawn = item.is_visible_in_tree()
        && lineage.iter().map(|link| link.get_modulate().a).product::<f32>() >= FAINTEST
        && lineage.iter().all(|link| link.get_visibility_layer() & cull_mask != 0);
    if !is_drawn {
        return None;
    }
    let mut window = Area::ALL;
    for ancestor in &lineage[1..] {
        if let Some(clip) = local_clip(ancestor) {
            let transform = drawn_transform(ancestor, screen, probes);
            window = window.held_to(clip.mapped(|corner| vec2(transform * vector2(corner) / screen.size)));
        }
    }
    Some(window)
}

/// Where `clip_children` masks by a shape, the box around the shape stands for it.
fn local_clip(item: &Gd<CanvasItem>) -> Option<Area> {
    let masks = item.get_clip_children_mode() != ClipChildrenMode::DISABLED;
    match item.clone().try_cast::<Control>() {
        Ok(control) if masks || control.is_clipping_contents() => Some(Area::new(Vec2::ZERO, vec2(control.get_size()))),
        Err(item) if masks => {
            let polygon = item.try_cast::<Polygon2D>().ok()?;
            Area::around(polygon.get_polygon().as_slice().iter().map(|&corner| vec2(corner + polygon.get_offset())))
        }
        _ => None,
    }
}
