//! Where the renderer draws a CanvasItem. The engine's getters leave out interpolation, snapping,
//! a layer's `follow_viewport_scale` and parallax repeats, so this follows the renderer's own steps.

use std::sync::OnceLock;

use godot::classes::{CanvasItem, ClassDb, Control};
use godot::prelude::*;
use limelight_core::focus::nearest_repeat;

use super::interpolation::Probes;
use super::lineage::lineage;
use crate::render::Screen;
use crate::runtime::in_editor;

/// From the item to the screen's pixels.
pub fn drawn_transform(item: &Gd<CanvasItem>, screen: &Screen, probes: &Probes) -> Transform2D {
    let snaps = screen.viewport.is_snap_2d_transforms_to_pixel_enabled();
    let mut transform = canvas_transform(item, screen, snaps);
    let mut parallax = None;
    for link in lineage(item.clone()).into_iter().rev() {
        let mut local = probes.drawn_transform(&link);
        if let Ok(control) = link.clone().try_cast::<Control>() {
            if snaps_as_gui(&control, screen) {
                local.origin = nearest_pixel(local.origin);
            }
            if let Some(offset) = visual_offset(&control) {
                local = local * offset;
            }
        }
        if snaps {
            local.origin = nearest_pixel(local.origin);
            transform.origin = nearest_pixel(transform.origin);
        }
        transform = transform * local;
        if link.is_class("Parallax2D") {
            parallax = Some((link, transform));
        }
    }
    if let Some((layer, to_pixels)) = parallax.filter(|(_, to_pixels)| to_pixels.determinant() != 0.0) {
        let gap = to_pixels.affine_inverse().basis_xform(screen.size / 2.0 - transform.origin);
        let period: Vector2 = engine_property(&layer, "repeat_size").try_to().unwrap_or_default();
        let times = engine_property(&layer, "repeat_times").try_to().unwrap_or(1);
        let step = Vector2::new(nearest_repeat(gap.x, period.x, times), nearest_repeat(gap.y, period.y, times));
        transform.origin += to_pixels.basis_xform(step);
    }
    transform
}

/// From the coordinates that the item's position is in, to the screen's pixels.
pub fn parent_transform(item: &Gd<CanvasItem>, screen: &Screen, probes: &Probes) -> Transform2D {
    match lineage(item.clone()).get(1) {
        Some(parent) => drawn_transform(parent, screen, probes),
        None => canvas_transform(item, screen, screen.viewport.is_snap_2d_transforms_to_pixel_enabled()),
    }
}

/// From Godot 4.7, a Control may be drawn away from where `get_transform` has it.
fn visual_offset(control: &Gd<Control>) -> Option<Transform2D> {
    static EXISTS: OnceLock<bool> = OnceLock::new();
    if !EXISTS.get_or_init(|| ClassDb::singleton().class_has_method("Control", "is_offset_transform_enabled")) {
        return None;
    }
    let read = |name: &str| engine_property(&control.clone().upcast(), &format!("offset_transform_{name}"));
    if !read("enabled").booleanize() || !read("visual_only").booleanize() {
        return None;
    }
    let vector = |name: &str| read(name).try_to::<Vector2>().ok();
    let point = |name: &str| Some(vector(name)? + vector(&format!("{name}_ratio"))? * control.get_size());
    let turned = Transform2D::from_angle(read("rotation").try_to().ok()?).scaled_local(vector("scale")?);
    Some(turned.translated(point("pivot")? + point("position")?).translated_local(-point("pivot")?))
}

/// Unlike `get`, this never asks the item's script. Nil if this version of the engine has no such property.
fn engine_property(item: &Gd<CanvasItem>, name: &str) -> Variant {
    ClassDb::singleton().class_get_property(item, name)
}

fn nearest_pixel(point: Vector2) -> Vector2 {
    (point + Vector2::splat(0.5)).floor()
}

fn snaps_as_gui(control: &Gd<Control>, screen: &Screen) -> bool {
    screen.viewport.is_snap_controls_to_pixels_enabled() && (control.get_rotation() * 4.0).sin().abs() < 1e-5
}

fn canvas_transform(item: &Gd<CanvasItem>, screen: &Screen, snaps: bool) -> Transform2D {
    let snapped = |mut transform: Transform2D, scale: f32| {
        if snaps {
            let bias = Vector2::from_array(screen.size.to_array().map(|side| side % 2.0 / 2.0 - 0.5));
            transform.origin = (transform.origin * scale + bias).ceil() / scale;
        }
        transform
    };
    let camera = screen.viewport.get_canvas_transform();
    let Some(layer) = item.get_canvas_layer_node().filter(|layer| layer.get_viewport() == item.get_viewport()) else {
        return screen.to_pixels * snapped(camera, 1.0);
    };
    let own = snapped(layer.get_transform(), 1.0);
    if !layer.is_following_viewport() {
        return screen.to_pixels * own;
    }
    let scale = if in_editor() { 1.0 } else { layer.get_follow_viewport_scale() };
    let followed = screen.to_pixels * snapped(camera, scale) * own;
    followed.translated(-screen.size / 2.0).scaled(Vector2::splat(scale)).translated(screen.size / 2.0)
}
