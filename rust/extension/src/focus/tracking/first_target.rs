//! The first target, given as a node or as a path. Whichever was set last counts, and is the one saved.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::node::WeakNode;

#[derive(Default)]
pub struct FirstTarget {
    node: WeakNode,
    /// From the controller. It is looked up again whenever there is no live node.
    path: Option<NodePath>,
}

impl FirstTarget {
    pub fn of_node(node: Option<&Gd<Node>>) -> Self {
        Self { node: WeakNode::new(node), path: None }
    }

    pub fn of_path(path: NodePath, controller: &Gd<Node>) -> Self {
        let mut target = Self { node: WeakNode::default(), path: Some(path).filter(|path| !path.is_empty()) };
        target.look_up(controller);
        target
    }

    /// Follows this node for as long as it lives. A path stays, for after that.
    pub fn aim_at(&mut self, node: Option<&Gd<Node>>) {
        self.node = WeakNode::new(node);
    }

    pub fn forget_if(&mut self, is_gone: impl Fn(InstanceId) -> bool) {
        self.node.0.take_if(|&mut id| is_gone(id));
    }

    /// The node may have been freed.
    pub fn id(&self) -> Option<InstanceId> {
        self.node.0
    }

    /// Keeps whichever of `target` and `target_path` was not set last out of the scene's file.
    pub fn save_only_one(&self, property: &mut PropertyInfo) {
        if property.property_name == if self.is_path() { "target" } else { "target_path" } {
            property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::STORAGE.ord());
        }
    }

    pub fn is_path(&self) -> bool {
        self.path.is_some()
    }

    pub fn node(&self, controller: &Gd<Node>) -> Option<Gd<Node>> {
        self.node.get().or_else(|| {
            let path = self.path.as_ref().filter(|path| !path.is_absolute() || controller.is_inside_tree())?;
            controller.get_node_or_null(path)
        })
    }

    pub fn path(&self, controller: &Gd<Node>) -> NodePath {
        let top = |node: &Gd<Node>| std::iter::successors(Some(node.clone()), |node| node.get_parent()).last();
        let of_node =
            || self.node.get().filter(|node| top(node) == top(controller)).map(|node| controller.get_path_to(&node));
        self.path.clone().or_else(of_node).unwrap_or_default()
    }

    pub fn look_up(&mut self, controller: &Gd<Node>) {
        if let Some(node) = self.is_path().then(|| self.node(controller)).flatten() {
            self.node = WeakNode::new(Some(&node));
        }
    }

    /// The path, if it has never led to a node.
    pub fn dead_end(&self) -> Option<&NodePath> {
        self.path.as_ref().filter(|_| self.node.0.is_none())
    }
}
