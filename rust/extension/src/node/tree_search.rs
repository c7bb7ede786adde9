//! Goes through a tree of any size, a few nodes on each frame. It calls nothing that a script can override.

use godot::prelude::*;

/// Each ancestor of the next node, with the index of its next child.
#[derive(Default)]
pub struct TreeSearch(Vec<(InstanceId, i32)>);

impl TreeSearch {
    pub fn under(root: &Gd<Node>) -> Self {
        Self(vec![(root.instance_id(), 0)])
    }

    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// Visits up to `count` more nodes, parents first. `visit` returns whether to go on to the node's children.
    pub fn advance(&mut self, count: usize, mut visit: impl FnMut(&Gd<Node>) -> bool) {
        let mut left = count;
        while let Some((parent, index)) = self.0.last_mut().filter(|_| left > 0) {
            let parent = Gd::<Node>::try_from_instance_id(*parent).ok();
            let parent = parent.filter(|parent| *index < parent.get_child_count_ex().include_internal(true).done());
            let Some(child) = parent.and_then(|parent| parent.get_child_ex(*index).include_internal(true).done())
            else {
                self.0.pop();
                continue;
            };
            (*index, left) = (*index + 1, left - 1);
            if visit(&child) {
                self.0.push((child.instance_id(), 0));
            }
        }
    }
}
