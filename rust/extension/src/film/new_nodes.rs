//! The nodes that have lately entered the tree. A search of a large game looks at those first.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use godot::prelude::*;

/// Older ones than this many are left to the search.
const MOST_NODES: usize = 64;

pub struct NewNodes {
    newest_first: Rc<RefCell<VecDeque<InstanceId>>>,
    node_added: Signal,
    handler: Callable,
}

impl NewNodes {
    pub fn new(tree: &Gd<SceneTree>) -> Self {
        let newest_first = Rc::<RefCell<VecDeque<InstanceId>>>::default();
        let list = newest_first.clone();
        let handler = Callable::from_fn("limelight_node_added", move |arguments| {
            if let Some(id) = arguments.first().and_then(|node| node.object_id()) {
                let mut list = list.borrow_mut();
                list.truncate(MOST_NODES);
                list.push_front(id);
            }
        });
        let node_added = Signal::from_object_signal(tree, "node_added");
        node_added.connect(&handler);
        Self { newest_first, node_added, handler }
    }

    /// Takes up to `count` of the newest off the list.
    pub fn take(&self, count: usize) -> Vec<Gd<Node>> {
        let mut list = self.newest_first.borrow_mut();
        let count = count.min(list.len());
        list.drain(..count).filter_map(|id| Gd::try_from_instance_id(id).ok()).collect()
    }
}

impl Drop for NewNodes {
    fn drop(&mut self) {
        if self.node_added.object().is_some() {
            self.node_added.disconnect(&self.handler);
        }
    }
}
