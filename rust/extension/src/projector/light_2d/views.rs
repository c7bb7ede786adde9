//! Whether any viewport may show a 2D light.

use std::collections::BTreeMap;

use godot::classes::{PointLight2D, Viewport};
use godot::prelude::*;

use crate::node::in_editor;
use crate::projector::source::rounds::PerRound;
use crate::render::all_viewports;

/// A share of the view. It wakes the light before a moving camera reaches it.
const MARGIN: f32 = 0.25;

/// From a canvas to a viewport, and the part of that which counts as seen.
struct View(Transform2D, Rect2);

pub fn is_seen(light: &Gd<PointLight2D>, picture_size: Vector2) -> bool {
    static BY_CANVAS: PerRound<BTreeMap<Rid, Vec<View>>> = PerRound::new();
    let shown = light.is_enabled() && light.is_visible_in_tree() && (in_editor() || !light.is_editor_only());
    let Some(own) = light.get_viewport().filter(|_| shown && light.get_energy() != 0.0) else { return false };
    // A layer may be drawn in any viewport, and not where its transform says.
    if in_editor() || light.get_canvas_layer_node().is_some() {
        return true;
    }
    let (middle, half) = (light.get_texture_offset(), picture_size * light.get_texture_scale() / 2.0);
    let corners = [half, Vector2::new(half.x, -half.y)];
    let reach = corners.map(|corner| light.get_global_transform().basis_xform(corner).length());
    let (middle, reach) = (light.get_global_transform() * middle, reach.into_iter().fold(0.0, f32::max));
    let sees = |View(to_view, seen): &View| {
        let middle = *to_view * middle;
        let gap = (seen.position - middle).coord_max(middle - seen.end());
        gap.x.max(gap.y) <= reach * to_view.a.length().max(to_view.b.length())
    };
    BY_CANVAS.read(|| survey(&own), |views| views.get(&light.get_canvas()).is_some_and(|views| views.iter().any(sees)))
}

fn survey(one: &Gd<Viewport>) -> BTreeMap<Rid, Vec<View>> {
    let mut views = BTreeMap::<_, Vec<_>>::new();
    for viewport in all_viewports(one) {
        let Some(world) = viewport.find_world_2d() else { continue };
        let (to_view, rect) =
            (viewport.get_global_canvas_transform() * viewport.get_canvas_transform(), viewport.get_visible_rect());
        let seen = Rect2::new(rect.position - rect.size * MARGIN, rect.size * (1.0 + 2.0 * MARGIN));
        views.entry(world.get_canvas()).or_default().push(View(to_view, seen));
    }
    views
}
