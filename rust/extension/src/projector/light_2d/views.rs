//! Whether any viewport may show a 2D light.

use std::collections::BTreeMap;

use godot::classes::{PointLight2D, Viewport};
use godot::prelude::*;

use crate::render::all_viewports;
use crate::runtime::{in_editor, shared_for_phase};

/// This share of a view around it counts as seen too, which wakes the light before a moving camera reaches it.
const MARGIN: f32 = 0.25;

/// What one viewport shows of a canvas.
struct CanvasView {
    to_viewport: Transform2D,
    /// The part of the viewport's plane that counts as seen.
    seen: Rect2,
}

impl CanvasView {
    fn sees_circle(&self, middle: Vector2, radius: f32) -> bool {
        let middle = self.to_viewport * middle;
        let zoom = self.to_viewport.a.length().max(self.to_viewport.b.length());
        let gap = (self.seen.position - middle).coord_max(middle - self.seen.end());
        gap.x.max(gap.y) <= radius * zoom
    }
}

pub fn is_on(light: &Gd<PointLight2D>) -> bool {
    let is_shown = light.is_enabled() && light.is_visible_in_tree() && (in_editor() || !light.is_editor_only());
    is_shown && light.get_energy() != 0.0
}

pub fn is_seen(light: &Gd<PointLight2D>, picture_size: Vector2) -> bool {
    if !is_on(light) {
        return false;
    }
    // A layer may be drawn in any viewport, and not where its transform says.
    if in_editor() || light.get_canvas_layer_node().is_some() {
        return true;
    }
    let Some(own_viewport) = light.get_viewport() else { return false };
    let transform = light.get_global_transform();
    let half = picture_size * light.get_texture_scale() / 2.0;
    let radius =
        transform.basis_xform(half).length().max(transform.basis_xform(Vector2::new(half.x, -half.y)).length());
    let middle = transform * light.get_texture_offset();
    let views = shared_for_phase(|| views_by_canvas(&own_viewport));
    views.get(&light.get_canvas()).is_some_and(|views| views.iter().any(|view| view.sees_circle(middle, radius)))
}

/// `any` is any viewport in the tree.
fn views_by_canvas(any: &Gd<Viewport>) -> BTreeMap<Rid, Vec<CanvasView>> {
    let mut views = BTreeMap::<_, Vec<_>>::new();
    for viewport in all_viewports(any) {
        let Some(world) = viewport.find_world_2d() else { continue };
        let rect = viewport.get_visible_rect();
        views.entry(world.get_canvas()).or_default().push(CanvasView {
            to_viewport: viewport.get_global_canvas_transform() * viewport.get_canvas_transform(),
            seen: Rect2::new(rect.position - rect.size * MARGIN, rect.size * (1.0 + 2.0 * MARGIN)),
        });
    }
    views
}
