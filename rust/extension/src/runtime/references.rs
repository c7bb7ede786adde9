//! References to nodes that may be freed at any time.

use godot::classes::node::InternalMode;
use godot::prelude::*;

/// The metadata in which a helper keeps its own id. A copy of it has another id, which gives it away.
const ORIGINAL: &str = "_limelight_helper";

/// A user's node. It remembers having been set after the node is gone.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct WeakNode(pub Option<InstanceId>);

impl WeakNode {
    pub fn new<T: GodotClass>(node: Option<&Gd<T>>) -> Self {
        Self(node.map(Gd::instance_id))
    }

    pub fn get<T: Inherits<Node>>(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }
}

/// A node of ours: never saved, duplicated or listed among its parent's children, and freed with this.
pub struct Helper<T: Inherits<Node>>(Gd<T>);

impl<T: Inherits<Node>> Helper<T> {
    pub fn new(node: Gd<T>) -> Self {
        node.clone().upcast::<Node>().set_meta(ORIGINAL, &node.instance_id().to_variant());
        Self(node)
    }

    /// Makes the helper an internal child of `parent`. Users' signal handlers run during this.
    pub fn attach(node: &Gd<T>, parent: &Gd<Node>) {
        parent.clone().add_child_ex(&node.clone().upcast::<Node>()).internal(InternalMode::BACK).done();
    }

    pub fn get(&self) -> Option<Gd<T>> {
        self.0.is_instance_valid().then(|| self.0.clone())
    }
}

impl<T: Inherits<Node>> Drop for Helper<T> {
    fn drop(&mut self) {
        if let Some(node) = self.get() {
            node.upcast::<Node>().queue_free();
        }
    }
}

/// Frees the copies of helpers that Godot 4.4's `duplicate()` makes. Call it before the children of `parent` enter the tree.
pub fn discard_copied_helpers(parent: &Gd<Node>) {
    for mut child in parent.get_children().iter_shared() {
        if child.has_meta(ORIGINAL) && child.get_meta(ORIGINAL) != child.instance_id().to_variant() {
            child.queue_free();
            parent.clone().remove_child(&child);
        }
    }
}
