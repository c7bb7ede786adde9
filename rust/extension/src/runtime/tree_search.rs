//! Goes through a tree of any size, a few nodes on each frame. It calls nothing that a script can override.

use godot::prelude::*;

#[derive(Default)]
pub struct TreeSearch {
    /// Each ancestor of the next node, with the index of its next child.
    path: Vec<(InstanceId, i32)>,
}

impl TreeSearch {
    pub fn under(root: &Gd<Node>) -> Self {
        Self { path: vec![(root.instance_id(), 0)] }
    }

    pub fn is_done(&self) -> bool {
        self.path.is_empty()
    }

    /// Visits up to `count` more nodes, parents first. `visit` returns whether to go on to the node's children.
    pub fn advance(&mut self, count: usize, mut visit: impl FnMut(&Gd<Node>) -> bool) {
        for _ in 0..count {
            let Some(node) = self.next_node() else { return };
            if visit(&node) {
                self.path.push((node.instance_id(), 0));
            }
        }
    }

    fn next_node(&mut self) -> Option<Gd<Node>> {
        loop {
            let (parent, index) = self.path.last_mut()?;
            if let Some(child) = child_of(*parent, *index) {
                *index += 1;
                return Some(child);
            }
            self.path.pop();
        }
    }
}

/// `None` if the parent has been freed, or has no child at this index.
fn child_of(parent: InstanceId, index: i32) -> Option<Gd<Node>> {
    let parent = Gd::<Node>::try_from_instance_id(parent).ok()?;
    if index >= parent.get_child_count_ex().include_internal(true).done() {
        return None;
    }
    parent.get_child_ex(index).include_internal(true).done()
}
