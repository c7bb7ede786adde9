//! Scrolls a target into view.

use godot::classes::{Control, ScrollContainer};
use godot::prelude::*;

use super::lineage::lineage;
use crate::runtime::UserCalls;

/// How often each container is scrolled. A list that was only just filled or shown takes a few frames to find its size.
const TRIES: usize = 4;

#[derive(Default)]
pub struct Scrolling {
    /// The target, if it is scrolled to when it is new.
    target: Option<InstanceId>,
    steps_taken: usize,
}

impl Scrolling {
    /// Call once a frame. After the first few, the player may scroll away, unless it is told to go on `regardless`.
    /// Nested containers take turns, since a child moves only at the end of the frame.
    pub fn step(&mut self, target: Option<InstanceId>, when_new: bool, regardless: bool, calls: &mut UserCalls) {
        let wanted = if when_new { target } else { None };
        if wanted != self.target {
            *self = Self { target: wanted, steps_taken: 0 };
        }
        if !when_new && !regardless {
            return;
        }
        let control = target.and_then(|id| Gd::<Control>::try_from_instance_id(id).ok());
        let Some(control) = control.filter(|control| control.is_visible_in_tree()) else { return };
        let ancestors = lineage(control.clone().upcast()).into_iter().skip(1);
        let containers: Vec<Gd<ScrollContainer>> = ancestors.filter_map(|item| item.try_cast().ok()).collect();
        if !containers.is_empty() && (regardless || self.steps_taken < containers.len() * TRIES) {
            calls.on(&containers[self.steps_taken % containers.len()], move |mut container| {
                if control.is_instance_valid() && container.is_ancestor_of(&control) {
                    container.ensure_control_visible(&control);
                }
            });
            self.steps_taken += 1;
        }
    }
}
