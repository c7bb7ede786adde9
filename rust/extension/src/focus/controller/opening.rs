//! What a modal spotlight lets the player reach.

use godot::classes::control::MouseFilter;
use godot::classes::{Control, Viewport};
use godot::prelude::*;

use crate::focus::overlay::Lights;
use crate::runtime::TreeSearch;

/// How many nodes are looked at under one target or panel.
const MOST_NODES: usize = 4096;

/// What is under a point.
#[derive(PartialEq)]
pub enum Hit {
    Dark,
    /// It can be seen, but whatever would take a press there is dimmed.
    Nothing,
    Target,
    /// A Control of the callout's or an exception's.
    Panel,
}

pub struct Opening {
    lights: Lights,
    targets: Vec<InstanceId>,
    /// The callout, and then the exceptions.
    panels: Vec<InstanceId>,
}

impl Opening {
    /// `None` if there is nothing to reach, since the game must not be left deaf.
    pub fn new(
        lights: Lights,
        targets: Vec<InstanceId>,
        callout: Option<InstanceId>,
        exceptions: Vec<InstanceId>,
    ) -> Option<Self> {
        let mut opening = Self { lights, targets, panels: callout.into_iter().collect() };
        let has_live_target = opening.targets.is_empty() || opening.targets().next().is_some();
        let has_way_on = opening.panels().next().is_some() || (has_live_target && !opening.lights.is_empty());
        opening.panels.extend(exceptions);
        if has_way_on { Some(opening) } else { None }
    }

    /// `point` is in the viewport's 2D units.
    pub fn hit(&self, point: Vector2, viewport: &Gd<Viewport>) -> Hit {
        let takes_it = |control: &Gd<Control>| {
            control.get_mouse_filter() != MouseFilter::IGNORE
                && control.get_viewport().as_ref() == Some(viewport)
                && rect_of(control).contains_point(point)
        };
        let has_receiver = |root: Gd<Node>| controls_under(&root).iter().any(takes_it);
        let mut panels = self.panels().filter(|panel| rect_of(panel).contains_point(point)).peekable();
        let is_on_panel = panels.peek().is_some();
        let is_lit = self.lights.reach(point);
        if panels.any(|panel| has_receiver(panel.upcast())) {
            Hit::Panel
        } else if self.lights.is_on_target(point) || (is_lit && self.targets().any(has_receiver)) {
            Hit::Target
        } else if is_on_panel || is_lit {
            Hit::Nothing
        } else {
            Hit::Dark
        }
    }

    /// The targets and then the panels: all that is under them may have the focus.
    pub fn owners(&self) -> impl Iterator<Item = Gd<Node>> {
        self.targets().chain(self.panels().map(Gd::upcast))
    }

    pub fn owns(&self, control: &Gd<Control>) -> bool {
        self.owners().any(|owner| owner.instance_id() == control.instance_id() || owner.is_ancestor_of(control))
    }

    /// Whether it is under an owner, or wholly within a target's own shape.
    pub fn admits(&self, control: &Gd<Control>, viewport: &Gd<Viewport>) -> bool {
        self.owns(control) || self.surrounds(control, viewport)
    }

    pub fn surrounds(&self, control: &Gd<Control>, viewport: &Gd<Viewport>) -> bool {
        let rect = rect_of(control);
        let edges = [Vector2::LEFT, Vector2::RIGHT, Vector2::UP, Vector2::DOWN]
            .map(|edge| rect.center() + edge * rect.size * 0.49);
        edges.into_iter().all(|point| self.lights.is_on_target(point))
            && control.get_viewport().as_ref() == Some(viewport)
    }

    fn targets(&self) -> impl Iterator<Item = Gd<Node>> {
        let nodes = self.targets.iter().filter_map(|&id| Gd::<Node>::try_from_instance_id(id).ok());
        nodes.filter(|node| node.is_inside_tree())
    }

    fn panels(&self) -> impl Iterator<Item = Gd<Control>> {
        let controls = self.panels.iter().filter_map(|&id| Gd::<Control>::try_from_instance_id(id).ok());
        controls.filter(|control| control.is_inside_tree() && control.is_visible_in_tree())
    }
}

/// The Controls that show among a node and its descendants, in the tree's order.
pub fn controls_under(root: &Gd<Node>) -> Vec<Gd<Control>> {
    let mut found = Vec::new();
    // It returns whether to look under the node too.
    let mut visit = |node: &Gd<Node>| match node.clone().try_cast::<Control>() {
        Ok(control) if control.is_visible_in_tree() => {
            found.push(control);
            true
        }
        Ok(_) => false,
        Err(node) => node.try_cast::<Node3D>().is_err(),
    };
    if visit(root) {
        TreeSearch::under(root).advance(MOST_NODES, visit);
    }
    found
}

fn rect_of(control: &Gd<Control>) -> Rect2 {
    control.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, control.get_size())
}
