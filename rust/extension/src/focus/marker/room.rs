//! The part of a screen that is left for markers by a phone's notch and by the HUD.

use glam::Vec2;
use godot::classes::{Control, DisplayServer, Os, Viewport};
use godot::prelude::*;
use limelight_core::focus::Area;
use limelight_core::focus::markers::beside;

use crate::render::{BlackBars, Screen, vec2};

/// Markers at the edge keep off the Controls in this group.
const HUD_GROUP: &str = "limelight_hud";

/// In the screen's pixels.
pub fn room_in(screen: &Screen) -> Area {
    let viewport = &screen.viewport;
    let mut room = Area::new(Vec2::ZERO, vec2(screen.size));
    let own_to_window = to_window(viewport);
    if !own_to_window.determinant().is_normal() {
        return room;
    }
    let from_window = |rect: Rect2| {
        let rect = screen.to_pixels * own_to_window.affine_inverse() * rect;
        Area::new(vec2(rect.position), vec2(rect.end()))
    };
    if Os::singleton().has_feature("mobile") {
        room = room.held_to(from_window(DisplayServer::singleton().get_display_safe_area().to_rect2()));
    }
    for node in viewport.get_tree().get_nodes_in_group(HUD_GROUP).iter_shared() {
        if let Ok(control) = node.try_cast()
            && let Some(rect) = rect_in_window(&control, viewport)
        {
            room = beside(room, from_window(rect));
        }
    }
    for bar in BlackBars::all() {
        if bar.viewport == viewport.instance_id() {
            room = beside(room, Area::new(vec2(bar.rect.position), vec2(bar.rect.end())));
        }
    }
    room
}

/// `None` unless the Control shows, and is in this viewport or in one around it.
fn rect_in_window(control: &Gd<Control>, viewport: &Gd<Viewport>) -> Option<Rect2> {
    let own = control.get_viewport()?;
    if !control.is_visible_in_tree() || !(own == *viewport || own.is_ancestor_of(viewport)) {
        return None;
    }
    Some(to_window(&own) * control.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, control.get_size()))
}

/// Whether the viewport shows on the screen by itself, and not only through its texture.
pub fn is_placed(viewport: &Gd<Viewport>) -> bool {
    viewport.is_class("Window") || viewport.get_parent().is_some_and(|parent| parent.is_class("SubViewportContainer"))
}

/// From a viewport's 2D units to its window's pixels. For one that is only drawn into a texture, to that texture's.
fn to_window(viewport: &Gd<Viewport>) -> Transform2D {
    let mut outward = std::iter::successors(Some(viewport.clone()), |inner| inner.get_parent()?.get_viewport());
    if outward.all(|one| is_placed(&one)) { viewport.get_screen_transform() } else { viewport.get_final_transform() }
}
