//! With physics interpolation, 2D has no getter for where an item is drawn. A probe under the item
//! keeps what the renderer keeps: its transform at the start of the physics tick.

use std::collections::HashMap;

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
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
                let mut node = probe.clone().upcast::<Node3D>();
                node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
                node.set_notify_transform(true);
                new.push((probe.clone().upcast(), item.clone().upcast()));
                Helper::new(probe)
            });
        }
        new
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The item's local transform as it is drawn.
    pub fn drawn_transform(&self, item: &Gd<CanvasItem>) -> Transform2D {
        let current = item.get_transform();
        let Some(probe) = self.0.get(&item.instance_id()).and_then(Helper::get) else { return current };
        let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
        let previous = probe.bind().previous;
        interpolate(previous.unwrap_or(current), current, fraction)
    }
}

fn interpolate(previous: Transform2D, current: Transform2D, fraction: f32) -> Transform2D {
    let origin = previous.origin.lerp(current.origin, fraction);
    // The renderer does not turn an item that was mirrored during the tick.
    let turns =
        previous.determinant() * current.determinant() > 0.0 && (previous.a, previous.b) != (current.a, current.b);
    Transform2D { origin, ..if turns { previous.interpolate_with(&current, fraction) } else { current } }
}

/// The renderer takes its copy before any signal or callback of the tick. Only one thing comes earlier: the
/// tree sends out pending transform notifications. So the probe always has one pending, and the first of a
/// new tick is its cue. It is a Node3D because moving a Node2D would ask for a new frame.
#[derive(GodotClass)]
#[class(init, internal, base = Node3D)]
pub struct LimelightMotionProbe {
    previous: Option<Transform2D>,
    tick: u64,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for LimelightMotionProbe {
    fn on_notification(&mut self, what: Node3DNotification) {
        let tick = Engine::singleton().get_physics_frames();
        let is_cue = match what {
            Node3DNotification::ENTER_TREE | Node3DNotification::RESET_PHYSICS_INTERPOLATION => true,
            Node3DNotification::TRANSFORM_CHANGED => tick != self.tick,
            _ => return,
        };
        if is_cue {
            let item = self.base().get_parent().and_then(|parent| parent.try_cast::<CanvasItem>().ok());
            (self.previous, self.tick) = (item.map(|item| item.get_transform()), tick);
        }
        // This notification is sent with the next batch, not with this one.
        self.base_mut().set_position(Vector3::ZERO);
    }
}
