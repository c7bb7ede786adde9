//! What a modal spotlight lets the player reach.

use godot::classes::{Control, Viewport};
use godot::prelude::*;

pub struct Opening {
    /// Each lit shape's centre, and its half size and corner radius, in the screen's pixels.
    lights: Vec<(glam::Vec2, glam::Vec3)>,
    /// From the viewport's 2D units.
    to_pixels: Transform2D,
    targets: Vec<InstanceId>,
    /// The callout, and then the exceptions.
    panels: Vec<InstanceId>,
}

impl Opening {
    /// `None` if there is nothing to reach, since the game must not be left deaf.
    pub fn new(
        lights: Vec<(glam::Vec2, glam::Vec3)>,
        to_pixels: Transform2D,
        targets: Vec<InstanceId>,
        callout: Option<InstanceId>,
        exceptions: Vec<InstanceId>,
    ) -> Option<Self> {
        let mut opening = Self { lights, to_pixels, targets, panels: callout.into_iter().collect() };
        let has_live_target = opening.targets.is_empty() || opening.targets().next().is_some();
        let has_way_on = opening.panels().next().is_some() || (has_live_target && !opening.lights.is_empty());
        opening.panels.extend(exceptions);
        has_way_on.then_some(opening)
    }

    /// `point` is in the viewport's 2D units.
    pub fn contains(&self, point: Vector2) -> bool {
        let pixel = crate::render::vec2(self.to_pixels * point);
        let is_lit = |&(center, shape): &(glam::Vec2, glam::Vec3)| {
            ((pixel - center).abs() - shape.truncate() + shape.z).max(glam::Vec2::ZERO).length() <= shape.z
        };
        self.lights.iter().any(is_lit) || self.panels().any(|panel| rect_of(&panel).contains_point(point))
    }

    /// The targets and then the panels: all that is under them may have the focus.
    pub fn owners(&self) -> impl Iterator<Item = Gd<Node>> {
        self.targets().chain(self.panels().map(Gd::upcast))
    }

    /// Whether it is under an owner, or stands in the light as a whole.
    pub fn admits(&self, control: &Gd<Control>, viewport: &Gd<Viewport>) -> bool {
        let node = control.clone().upcast::<Node>();
        if self.owners().any(|owner| owner == node || owner.is_ancestor_of(&node)) {
            return true;
        }
        let rect = rect_of(control);
        let half = rect.size * 0.49;
        let edges = [Vector2::LEFT, Vector2::RIGHT, Vector2::UP, Vector2::DOWN];
        control.get_viewport().as_ref() == Some(viewport)
            && edges.into_iter().all(|edge| self.contains(rect.center() + edge * half))
    }

    fn targets(&self) -> impl Iterator<Item = Gd<Node>> {
        self.targets
            .iter()
            .filter_map(|&id| Gd::<Node>::try_from_instance_id(id).ok())
            .filter(|node| node.is_inside_tree())
    }

    fn panels(&self) -> impl Iterator<Item = Gd<Control>> {
        let controls = self.panels.iter().filter_map(|&id| Gd::<Control>::try_from_instance_id(id).ok());
        controls.filter(|control| control.is_inside_tree() && control.is_visible_in_tree())
    }
}

fn rect_of(control: &Gd<Control>) -> Rect2 {
    control.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, control.get_size())
}
