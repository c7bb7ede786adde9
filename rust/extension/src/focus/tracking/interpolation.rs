//! With physics interpolation, 2D has no getter for where an item is drawn, and Godot 4.4's getter for 3D misses a
//! teleport. A probe under the node keeps what the renderer keeps: its transform at the start of the physics tick.

use std::collections::HashMap;

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;

use super::lineage::lineage;
use super::probe::{LimelightMotionProbe, LimelightMotionProbe2D, TickStart};
use crate::runtime::{Helper, UserCalls, engine_is_at_least, has_3d};

#[derive(Default)]
pub struct Probes(HashMap<InstanceId, (Helper<Node>, TickStart)>);

impl Probes {
    /// Keeps a probe under each interpolated node that moves one of `targets`.
    pub fn watch(&mut self, targets: impl Iterator<Item = InstanceId>, calls: &mut UserCalls) {
        let movers = |target: Gd<Node>| match target.try_cast::<CanvasItem>() {
            Ok(item) => lineage(item).into_iter().map(Gd::upcast).collect(),
            Err(node) if node.is_class("Node3D") && !engine_is_at_least(4, 5) => vec![node],
            Err(_) => Vec::new(),
        };
        let mut old = std::mem::take(&mut self.0);
        let nodes = targets.filter_map(|id| Gd::try_from_instance_id(id).ok()).flat_map(movers);
        for node in nodes.filter(|node| node.is_physics_interpolated_and_enabled()) {
            let kept = old.remove(&node.instance_id()).filter(|(probe, _)| probe.get().is_some());
            self.0.entry(node.instance_id()).or_insert_with(|| kept.unwrap_or_else(|| new_probe(&node, calls)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The item's local transform as it is drawn.
    pub fn drawn_transform(&self, item: &Gd<CanvasItem>) -> Transform2D {
        let current = item.get_transform();
        let previous = self.0.get(&item.instance_id()).and_then(|(_, start)| start.local_2d());
        previous.map_or(current, |previous| interpolate(previous, current, fraction()))
    }

    /// The node's global transform as it is drawn.
    pub fn drawn_transform_3d(&self, node: &Gd<Node3D>) -> Transform3D {
        let drawn = node.clone().get_global_transform_interpolated();
        let Some(previous) = self.0.get(&node.instance_id()).and_then(|(_, start)| start.global_3d()) else {
            return drawn;
        };
        let current = node.get_global_transform();
        let basis = if previous.basis == current.basis { current.basis } else { drawn.basis };
        Transform3D::new(basis, previous.origin.lerp(current.origin, fraction()))
    }
}

fn new_probe(parent: &Gd<Node>, calls: &mut UserCalls) -> (Helper<Node>, TickStart) {
    let start = TickStart::default();
    let mut probe =
        if has_3d() { LimelightMotionProbe::create(&start) } else { LimelightMotionProbe2D::create(&start) };
    probe.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    calls.attach(&probe, parent);
    (Helper::new(probe), start)
}

fn fraction() -> f32 {
    Engine::singleton().get_physics_interpolation_fraction() as f32
}

fn interpolate(previous: Transform2D, current: Transform2D, fraction: f32) -> Transform2D {
    let origin = previous.origin.lerp(current.origin, fraction);
    // The renderer does not turn an item that was mirrored during the tick.
    let turns =
        previous.determinant() * current.determinant() > 0.0 && (previous.a, previous.b) != (current.a, current.b);
    let turned = if turns { previous.interpolate_with(&current, fraction) } else { current };
    Transform2D { origin, ..turned }
}
