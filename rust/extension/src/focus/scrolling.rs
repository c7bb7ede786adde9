//! Scrolls a new target into view.

use godot::classes::{Control, ScrollContainer};
use godot::prelude::*;

use super::tracking::lineage;

/// A list that was only just filled or shown takes a few frames to find its size.
const ROUNDS: usize = 4;

#[derive(Default)]
pub struct Scrolling {
    target: Option<InstanceId>,
    steps_taken: usize,
}

/// Carrying it out runs users' code.
pub struct Scroll(Gd<ScrollContainer>, Gd<Control>);

impl Scroll {
    pub fn carry_out(mut self) {
        self.0.ensure_control_visible(&self.1);
    }
}

impl Scrolling {
    /// Call once a frame. Nested containers take turns, since a child moves only at the end of the frame.
    /// Afterwards the player is free to scroll away.
    pub fn step(&mut self, target: Option<InstanceId>) -> Option<Scroll> {
        if target != self.target {
            *self = Self { target, steps_taken: 0 };
        }
        let control = Gd::<Control>::try_from_instance_id(target?).ok().filter(|it| it.is_visible_in_tree())?;
        let ancestors = lineage(control.clone().upcast()).into_iter().skip(1);
        let containers: Vec<Gd<ScrollContainer>> = ancestors.filter_map(|item| item.try_cast().ok()).collect();
        let container = containers.iter().cycle().take(containers.len() * ROUNDS).nth(self.steps_taken)?;
        self.steps_taken += 1;
        Some(Scroll(container.clone(), control))
    }
}
