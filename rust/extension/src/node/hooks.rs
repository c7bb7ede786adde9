//! Gives a node its two calls a frame, whatever a script that extends it overrides or turns off.
//!
//! `_limelight_tick` comes before `_process`, also while paused or headless. `_limelight_pre_draw` comes after
//! all motion, tweens included. Either may run users' code, with the node unborrowed.

use godot::classes::RenderingServer;
use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::runtime::Lifecycle;

/// Call with every notification. A hot reload counts as a start: it resets the node's fields.
pub fn lifecycle<T: WithBaseField + Inherits<Node>>(node: &T, notification: i32) -> Option<Lifecycle> {
    let starting = match NodeNotification::from(notification) {
        NodeNotification::ENTER_TREE | NodeNotification::EXTENSION_RELOADED => true,
        NodeNotification::EXIT_TREE => false,
        _ => return None,
    };
    // Not earlier: `to_gd` panics during the notifications of construction and deletion.
    let node = node.to_gd().upcast::<Node>();
    let hooks = [
        (node.get_tree_or_null()?.upcast::<Object>(), "process_frame", "_limelight_tick"),
        (RenderingServer::singleton().upcast(), "frame_pre_draw", "_limelight_pre_draw"),
    ];
    for (mut source, signal, method) in hooks {
        let callable = node.callable(method);
        match (starting, source.is_connected(signal, &callable)) {
            (true, false) => drop(source.connect(signal, &callable)),
            (false, true) => source.disconnect(signal, &callable),
            _ => {}
        }
    }
    Some(if starting { Lifecycle::Start } else { Lifecycle::Stop })
}
