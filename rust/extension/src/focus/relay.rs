//! Lets a freed node's last signal still reach those who outlive it.
//!
//! A script that is freed with its scene must not resume, and one that outlives the scene must. So such a signal waits
//! until the scene has gone. The node has gone by then too, so its connections move to a relay object, from which the
//! engine removes those of freed objects.

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::runtime::run_until_done;

/// A scene that is replaced late in one frame is freed late in the next.
pub const FRAMES_OF_TEARDOWN: u64 = 2;
/// Comes after `PREDELETE`, and after the `EXIT_TREE` that freeing a node in the tree causes.
pub const NOTIFICATION_PREDELETE_CLEANUP: i32 = 3;

/// Calls `work` on a tick, once at least this many frames have passed.
pub fn run_after_frames(frames: u64, work: impl FnOnce() + 'static) {
    let due = Engine::singleton().get_process_frames() + frames;
    let mut work = Some(work);
    run_until_done(move || {
        if Engine::singleton().get_process_frames() >= due
            && let Some(work) = work.take()
        {
            work();
        }
        work.is_none()
    });
}

/// An object that has taken over the node's connections to these signals.
pub fn relay_for<'a>(node: &Gd<Object>, signals: impl IntoIterator<Item = &'a str>) -> Gd<RefCounted> {
    let mut relay = RefCounted::new_gd();
    for signal in signals {
        if !relay.has_user_signal(signal) {
            relay.add_user_signal(signal);
            for (handler, flags) in connections(node, signal) {
                relay.connect_flags(signal, &handler, flags);
            }
        }
    }
    relay
}

pub fn connections(sender: &Gd<Object>, signal: &str) -> Vec<(Callable, ConnectFlags)> {
    let read = |connection: VarDictionary| {
        let flags = ConnectFlags::from_ord(connection.get("flags")?.try_to::<u32>().ok()?.into());
        Some((connection.get("callable")?.try_to().ok().filter(Callable::is_valid)?, flags))
    };
    sender.get_signal_connection_list(signal).iter_shared().filter_map(read).collect()
}
