//! With physics interpolation, 2D has no getter for where an item is drawn. A probe under the item
//! keeps what the renderer keeps: its transform at the start of the physics tick.

use std::collections::HashMap;

use godot::classes::notify::NodeNotification;
use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;

use crate::node::Helper;

#[derive(Default)]
pub struct Probes(HashMap<InstanceId, Helper<LimelightMotionProbe>>);

impl Probes {
    /// Keeps a probe for each of `items`. Gives the new ones, with the parents to attach them to.
    pub fn watch(&mut self, items: &[Gd<CanvasItem>]) -> Vec<(Gd<Node>, Gd<Node>)> {
        self.0.retain(|id, probe| probe.get().is_some() && items.iter().any(|item| item.instance_id() == *id));
        let mut new = Vec::new();
        for item in items {
            self.0.entry(item.instance_id()).or_insert_with(|| {
                let probe = LimelightMotionProbe::new_alloc();
                new.push((probe.clone().upcast(), item.clone().upcast()));
                Helper::new(probe)
            });
        }
        new
    }

    /// The item's local transform as it is drawn.
    pub fn drawn_transform(&self, item: &Gd<CanvasItem>) -> Transform2D {
        let current = item.get_transform();
        let Some(mut probe) = self.0.get(&item.instance_id()).and_then(Helper::get) else { return current };
        let mut probe = probe.bind_mut();
        probe.last_seen = current;
        let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
        interpolate(probe.previous, current, fraction)
    }
}

fn interpolate(previous: Transform2D, current: Transform2D, fraction: f32) -> Transform2D {
    let origin = previous.origin.lerp(current.origin, fraction);
    // The renderer does not turn an item that was mirrored during the tick.
    let turns =
        previous.determinant() * current.determinant() > 0.0 && (previous.a, previous.b) != (current.a, current.b);
    Transform2D { origin, ..if turns { previous.interpolate_with(&current, fraction) } else { current } }
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct LimelightMotionProbe {
    previous: Transform2D,
    last_seen: Transform2D,
    base: Base<Node>,
}

#[godot_api]
impl INode for LimelightMotionProbe {
    fn on_notification(&mut self, what: NodeNotification) {
        if !matches!(what, NodeNotification::ENTER_TREE | NodeNotification::RESET_PHYSICS_INTERPOLATION) {
            return;
        }
        if let Some(item) = self.item() {
            (self.previous, self.last_seen) = (item.get_transform(), item.get_transform());
        }
        let on_tick = self.base().callable("_on_physics_frame");
        if let Some(mut tree) =
            self.base().get_tree_or_null().filter(|tree| !tree.is_connected("physics_frame", &on_tick))
        {
            tree.connect("physics_frame", &on_tick);
        }
    }
}

#[godot_api]
impl LimelightMotionProbe {
    #[func]
    fn _on_physics_frame(&mut self) {
        let Some(item) = self.item() else { return };
        // The physics server has moved its bodies by now, and that counts as this tick's motion.
        let is_simulated = item.is_class("RigidBody2D") || item.is_class("AnimatableBody2D");
        self.previous = if is_simulated { self.last_seen } else { item.get_transform() };
        self.last_seen = item.get_transform();
    }

    fn item(&self) -> Option<Gd<CanvasItem>> {
        self.base().get_parent()?.try_cast().ok()
    }
}
