//! Something that a projector puts into the 3D world.

use godot::prelude::*;

use super::state::Pose;
use crate::node::engine_is_at_least;
use crate::render::{LastValue, Owned, server};

pub struct Instance {
    instance: Owned,
    place: LastValue<(Rid, Transform3D, u32)>,
    visible: LastValue<bool>,
}

impl Instance {
    pub fn new(base: Rid) -> Self {
        let instance = Owned(server().instance_create());
        server().instance_set_base(instance.0, base);
        // It is placed where it should be drawn. Godot 4.4 would interpolate that once more.
        if !engine_is_at_least(4, 5) {
            server().instance_set_interpolated(instance.0, false);
        }
        Self { instance, place: LastValue::default(), visible: LastValue::default() }
    }

    pub fn rid(&self) -> Rid {
        self.instance.0
    }

    pub fn place(&mut self, pose: &Pose, layers: u32) {
        let (old_scenario, _, _) = self.place.last().copied().unwrap_or((Rid::Invalid, pose.transform, 0));
        if self.place.changes_to(&(pose.scenario, pose.transform, layers)) {
            if old_scenario != pose.scenario {
                server().instance_set_scenario(self.instance.0, pose.scenario);
            }
            server().instance_set_transform(self.instance.0, pose.transform);
            server().instance_set_layer_mask(self.instance.0, layers);
        }
    }

    pub fn show(&mut self, visible: bool) {
        if self.visible.changes_to(&visible) {
            server().instance_set_visible(self.instance.0, visible);
        }
    }
}
