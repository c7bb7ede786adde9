//! What the running step lets the player reach, as it was last drawn.

use godot::classes::{CanvasLayer, Control, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::tour::{Access, StepView};

use super::mouse::is_captured;
use crate::focus::input::transform_between;
use crate::focus::overlay::Lights;
use crate::runtime::WeakNode;

#[derive(Clone)]
pub struct Rules {
    pub view: StepView,
    /// The tour's viewport.
    pub viewport: WeakNode,
    /// The embedded window that the target is in, unless the tour is in that too.
    pub dialog: WeakNode,
    pub targets: Vec<InstanceId>,
    pub lights: Lights,
    pub shade_layer: i32,
    pub card_layer: i32,
    /// The actions that the step waits for.
    pub actions: Vec<StringName>,
    pub is_skippable: bool,
}

impl Rules {
    pub fn viewport(&self) -> Option<Gd<Viewport>> {
        self.viewport.get::<Viewport>().filter(|viewport| viewport.is_inside_tree())
    }

    /// Where the player's keys go: the target's dialog, or else the tour's viewport.
    pub fn key_viewport(&self) -> Option<Gd<Viewport>> {
        self.dialog.get::<Window>().map(Gd::upcast).or_else(|| self.viewport())
    }

    /// Whether a pointer at this point of `viewport` is in the dark of a step that lets the player act.
    pub fn is_dark(&self, point: Vector2, viewport: &Gd<Viewport>) -> bool {
        let Some(own) = self.viewport() else { return false };
        if self.view.access != Access::Target || is_captured() || self.frees_drag() {
            return false;
        }
        !self.lights.reach(transform_between(viewport, &own) * point)
    }

    /// Whether the shade keeps the pointer from everything under it. A step that waits for an action doesn't, since that
    /// may come from a click in the world or from a virtual stick.
    pub fn shields(&self, point: Vector2, viewport: &Gd<Viewport>) -> bool {
        self.actions.is_empty() && self.is_dark(point, viewport)
    }

    /// A step with one target doesn't say where that may be dropped, so it may be dropped anywhere.
    pub fn frees_drag(&self) -> bool {
        self.targets.len() == 1 && self.viewport().is_some_and(|viewport| viewport.gui_is_dragging())
    }

    /// Whether the Control is bright: it is in a target, in a light, or above the shade.
    pub fn is_lit(&self, control: &Gd<Control>) -> bool {
        let node = control.clone().upcast::<Node>();
        let mut lineage = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        if lineage.any(|node| self.targets.contains(&node.instance_id())) || self.is_above_shade(&node) {
            return true;
        }
        let middle = control.get_global_transform_with_canvas() * (control.get_size() / 2.0);
        control.get_viewport() == self.viewport() && self.lights.is_on_target(middle)
    }

    /// Whether the node is drawn on a higher CanvasLayer than the shade, or has one above it in the tree.
    pub fn is_above_shade(&self, node: &Gd<Node>) -> bool {
        if node.get_viewport() != self.viewport() {
            return false;
        }
        let mut lineage = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        let layer = lineage.find_map(|node| node.try_cast::<CanvasLayer>().ok());
        layer.map_or(0, |layer| layer.get_layer()) > self.shade_layer
    }
}
