//! The first target, given as a node or as a path. Whichever was set last counts, and is the one saved.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::property::remove_usage;
use crate::runtime::{WeakNode, in_editor};

#[derive(Default)]
pub struct FirstTarget {
    node: WeakNode,
    /// It starts at the node that has the property, and is looked up again whenever there is no live node.
    path: Option<NodePath>,
    /// In the editor, what the other property held when this one was set. Undo only empties this one,
    /// which has to bring the other back.
    replaced: Option<Box<FirstTarget>>,
}

impl FirstTarget {
    /// Null leaves a path as it is.
    pub fn set_node(&mut self, node: Option<&Gd<Node>>) {
        self.set(false, Self { node: WeakNode::new(node), ..Self::default() });
    }

    /// An empty path leaves a node as it is.
    pub fn set_path(&mut self, path: NodePath, holder: &Gd<Node>) {
        self.set(true, Self { path: if path.is_empty() { None } else { Some(path) }, ..Self::default() });
        if godot::init::is_main_thread() {
            self.look_up(holder);
        }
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
        let unused = if self.is_path() { "target" } else { "target_path" };
        if property.property_name == unused {
            remove_usage(property, PropertyUsageFlags::STORAGE);
        }
    }

    pub fn is_path(&self) -> bool {
        self.path.is_some()
    }

    pub fn is_set(&self) -> bool {
        self.path.is_some() || self.node.0.is_some()
    }

    /// The node, if it was given as one.
    pub fn given_node(&self) -> Option<Gd<Node>> {
        if self.is_path() { None } else { self.node.get() }
    }

    /// The path, if it was given as one.
    pub fn given_path(&self) -> NodePath {
        self.path.clone().unwrap_or_default()
    }

    /// The node, however it was given.
    pub fn node(&self, holder: &Gd<Node>) -> Option<Gd<Node>> {
        self.node.get().or_else(|| {
            let path = self.path.as_ref().filter(|path| !path.is_absolute() || holder.is_inside_tree())?;
            holder.get_node_or_null(path)
        })
    }

    /// The path, however it was given.
    pub fn path(&self, holder: &Gd<Node>) -> NodePath {
        let top = |node: &Gd<Node>| std::iter::successors(Some(node.clone()), |node| node.get_parent()).last();
        match self.given_node() {
            Some(node) if top(&node) == top(holder) => holder.get_path_to(&node),
            _ => self.given_path(),
        }
    }

    pub fn look_up(&mut self, holder: &Gd<Node>) {
        if self.is_path()
            && let Some(node) = self.node(holder)
        {
            self.node = WeakNode::new(Some(&node));
        }
    }

    /// The path, if it has never led to a node.
    pub fn dead_end(&self) -> Option<&NodePath> {
        if self.node.0.is_none() { self.path.as_ref() } else { None }
    }

    fn set(&mut self, is_path: bool, mut new: Self) {
        let is_other_set = self.is_set() && self.is_path() != is_path;
        let old = std::mem::take(self);
        if !new.is_set() {
            *self = if is_other_set { old } else { old.replaced.map_or(new, |replaced| *replaced) };
            return;
        }
        new.replaced =
            if is_other_set && in_editor() { Some(Box::new(Self { replaced: None, ..old })) } else { old.replaced };
        *self = new;
    }
}
