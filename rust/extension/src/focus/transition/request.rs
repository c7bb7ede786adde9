//! What was asked of the running scene change, and what it holds meanwhile.

use godot::prelude::*;
use limelight_core::focus::transition::ChangeId;

use super::load::BackgroundLoad;
use super::signals::Waiters;

pub enum Destination {
    Path(GString),
    Packed(Option<Gd<PackedScene>>),
    CurrentScene,
}

#[derive(Clone)]
pub struct LoadSettings {
    pub in_background: bool,
    pub loading_scene: Option<Gd<PackedScene>>,
    pub loading_delay: f32,
    pub wipe_layer: i32,
}

pub struct Request {
    pub id: ChangeId,
    pub path: GString,
    pub next_target: NodePath,
    pub settings: LoadSettings,
    pub load: Option<BackgroundLoad>,
    pub scene: Option<Gd<PackedScene>>,
    /// Of a fade that this change cut short. They may be about to die with the old scene.
    pub waiters: Option<Waiters>,
    pub arrival: Option<ArrivalWatch>,
}

/// Calls the node's `_limelight_node_entered_root` for as long as it lives.
pub struct ArrivalWatch {
    signal: Signal,
    handler: Callable,
}

impl ArrivalWatch {
    pub fn new(root: &Gd<Node>, controller: &Gd<Node>) -> Self {
        let signal = Signal::from_object_signal(root, "child_entered_tree");
        let handler = controller.callable("_limelight_node_entered_root");
        if !signal.is_connected(&handler) {
            signal.connect(&handler);
        }
        Self { signal, handler }
    }
}

impl Drop for ArrivalWatch {
    fn drop(&mut self) {
        if self.signal.object().is_some() && self.handler.is_valid() && self.signal.is_connected(&self.handler) {
            self.signal.disconnect(&self.handler);
        }
    }
}
