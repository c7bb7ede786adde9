//! Gives a node its two calls on each frame for as long as it is in the tree. They come from the dispatcher, because a
//! script that extends the node would replace its `_process`, or turn it off.

use std::cell::RefCell;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::dispatcher::{FrameListener, add_listener};
use super::shared::shared;

/// Each method gets a node that is in the tree and is not borrowed, so it may run users' code.
pub trait FrameNode: WithBaseField + Inherits<Node> {
    fn tick(this: Gd<Self>);
    fn pre_draw(this: Gd<Self>);
}

pub enum Lifecycle {
    Start,
    Stop,
}

/// Starts and stops the node's calls. Call it with every notification. A hot reload counts as a start, because it resets
/// the node's fields.
pub fn follow_tree<T: FrameNode>(node: &T, notification: i32) -> Option<Lifecycle> {
    match NodeNotification::from(notification) {
        NodeNotification::ENTER_TREE | NodeNotification::EXTENSION_RELOADED => {
            let node = node.to_gd().upcast::<Node>();
            if !node.is_inside_tree() {
                return None;
            }
            let listener: Rc<dyn FrameListener> = Rc::new(NodeListener::<T>(node.instance_id(), PhantomData));
            add_listener(Rc::downgrade(&listener));
            shared::<NodeListeners>().borrow_mut().insert(node.instance_id(), listener);
            Some(Lifecycle::Start)
        }
        NodeNotification::EXIT_TREE => {
            shared::<NodeListeners>().borrow_mut().remove(&node.to_gd().instance_id());
            Some(Lifecycle::Stop)
        }
        _ => None,
    }
}

/// Whether the node is still alive and in the tree. Ask after users' code has run.
pub fn is_in_tree<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref::<Node>().is_inside_tree()
}

/// The listeners of the nodes that are in the tree.
type NodeListeners = RefCell<HashMap<InstanceId, Rc<dyn FrameListener>>>;

struct NodeListener<T>(InstanceId, PhantomData<T>);

impl<T: FrameNode> FrameListener for NodeListener<T> {
    fn tick(&self) {
        if let Ok(node) = Gd::try_from_instance_id(self.0) {
            T::tick(node);
        }
    }

    fn pre_draw(&self) {
        if let Ok(node) = Gd::try_from_instance_id(self.0) {
            T::pre_draw(node);
        }
    }
}
