//! An unseen Control above all others. The engine settles hover before any node sees the event,
//! so only a Control can keep it from those below.

use std::rc::Rc;

use godot::classes::control::LayoutDirection;
use godot::classes::node::ProcessMode;
use godot::classes::notify::{ControlNotification, NodeNotification};
use godot::classes::{BaseButton, CanvasLayer, Control, IControl, SubViewportContainer, Viewport};
use godot::prelude::*;

use super::rule::Rule;
use crate::node::{Helper, scene_tree};

const ABOVE_ALL: i32 = 1 << 30;

#[derive(GodotClass)]
#[class(init, internal, base = Control)]
struct LimelightHoverBlocker {
    rule: Rc<Rule>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for LimelightHoverBlocker {
    fn has_point(&self, point: Vector2) -> bool {
        self.base().get_viewport().is_some_and(|viewport| self.rule.stops_pointer_at(point, &viewport))
    }
}

pub struct HoverBlocker {
    layer: Helper<CanvasLayer>,
    rule: Rc<Rule>,
}

impl HoverBlocker {
    /// With the node to attach to the viewport.
    pub fn new(rule: Rc<Rule>) -> (Self, Gd<Node>) {
        let mut layer = CanvasLayer::new_alloc();
        layer.set_layer(ABOVE_ALL);
        layer.set_process_mode(ProcessMode::ALWAYS);
        let mut control = Gd::from_init_fn(|base| LimelightHoverBlocker { rule: rule.clone(), base });
        // In a right-to-left locale it would sit at the right edge, and `has_point` would get shifted points.
        control.set_layout_direction(LayoutDirection::LTR);
        layer.add_child(&control);
        refresh_hover(&rule);
        (Self { layer: Helper::new(layer.clone()), rule }, layer.upcast())
    }

    pub fn exists(&self) -> bool {
        self.layer.get().is_some()
    }
}

impl Drop for HoverBlocker {
    fn drop(&mut self) {
        refresh_hover(&self.rule);
    }
}

/// For a mouse at rest. With a button down, this would start the held Control's tooltip.
fn refresh_hover(rule: &Rule) {
    if let Some(mut root) = scene_tree().and_then(|tree| tree.get_root()).filter(|_| !rule.is_mouse_down()) {
        root.call_deferred("update_mouse_cursor_state", &[]);
    }
}

/// Calls off the click and the tooltip that are under way. These two notifications are the engine's only ways to.
pub fn call_off_pending(mut viewport: Gd<Viewport>, is_mouse_down: bool) {
    let hovered = viewport.gui_get_hovered_control();
    for control in hovered.iter().cloned().chain(viewport.gui_get_focus_owner()) {
        if let Ok(mut button) = control.try_cast::<BaseButton>() {
            button.call_deferred("notification", vslice![i32::from(ControlNotification::SCROLL_BEGIN)]);
        }
    }
    let Some(hovered) = hovered else { return };
    // With the mouse down there is no tooltip, and this would cost the Control its release.
    if !is_mouse_down {
        viewport.call_deferred("notification", vslice![i32::from(NodeNotification::WM_WINDOW_FOCUS_OUT)]);
    }
    if let Ok(container) = hovered.try_cast::<SubViewportContainer>() {
        for inner in container.get_children().iter_shared().filter_map(|child| child.try_cast().ok()) {
            call_off_pending(inner, is_mouse_down);
        }
    }
}
