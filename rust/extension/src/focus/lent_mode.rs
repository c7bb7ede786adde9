//! Keeps a `process_mode` that we have given to a user's node out of the copies of that node.
//!
//! The engine tells no one that a scene is being packed or duplicated. So the node carries a connection that is saved with
//! it, and gives a copy its own mode back. The node itself has been ready already, so only a copy gets that signal.

use godot::classes::node::ProcessMode;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// Call it whenever the node gets a mode of ours, or no longer has one.
pub fn note_lent_mode(node: &mut Gd<Node>, own_mode: ProcessMode, is_lent: bool) {
    let restore = node.callable("set_process_mode").bind(vslice![own_mode.ord()]);
    let is_connected = node.is_connected("ready", &restore);
    if is_lent && !is_connected {
        node.connect_flags("ready", &restore, ConnectFlags::PERSIST | ConnectFlags::ONE_SHOT);
    } else if !is_lent && is_connected {
        node.disconnect("ready", &restore);
    }
}

/// Whether the engine named the node or one above it. A copy gets another name, and the engine then logs an error for
/// each connection that it can't carry over.
pub fn has_made_up_path(node: &Gd<Node>) -> bool {
    node.is_inside_tree() && node.get_path().to_string().contains('@')
}
