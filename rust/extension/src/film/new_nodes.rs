//! The nodes that have lately entered the tree. A search of a large game looks at those first.

use std::cell::RefCell;
use std::collections::VecDeque;

use godot::prelude::*;

/// Older ones than this many are left to the search.
const MOST_NODES: usize = 64;

/// The connection ends with the receiver. A closure in its place would not survive a hot reload.
pub struct NewNodes(Gd<LimelightNewNodes>);

impl NewNodes {
    pub fn new(tree: &Gd<SceneTree>) -> Self {
        let receiver = LimelightNewNodes::new_gd();
        Signal::from_object_signal(tree, "node_added").connect(&receiver.callable("_note"));
        Self(receiver)
    }

    /// Takes up to `count` of the newest off the list.
    pub fn take(&self, count: usize) -> Vec<Gd<Node>> {
        let receiver = self.0.bind();
        let mut list = receiver.newest_first.borrow_mut();
        let count = count.min(list.len());
        list.drain(..count).filter_map(|id| Gd::try_from_instance_id(id).ok()).collect()
    }
}

#[derive(GodotClass)]
#[class(init, internal, tool)]
struct LimelightNewNodes {
    newest_first: RefCell<VecDeque<InstanceId>>,
}

#[godot_api]
impl LimelightNewNodes {
    #[func]
    fn _note(&self, node: Variant) {
        if let Some(id) = node.object_id() {
            let mut list = self.newest_first.borrow_mut();
            list.truncate(MOST_NODES);
            list.push_front(id);
        }
    }
}
