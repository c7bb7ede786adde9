//! Sends an event to a viewport's Controls without the game's `_input` methods, which the engine calls first.
//!
//! The engine keeps the nodes that listen in a private group. If a later version renames it, they get the event.

use std::cell::{Cell, RefCell};

use godot::classes::{InputEvent, Viewport};
use godot::prelude::*;

use crate::runtime::shared;

const TAP: &str = "LimelightInputTap";

#[derive(Default)]
struct Push {
    /// Whether the event that is being pushed stops after the Controls. `None` while there is none.
    stops_after_controls: Cell<Option<bool>>,
    /// The nodes whose `_input` is turned off, each with its viewport.
    hidden: RefCell<Vec<(InstanceId, InstanceId)>>,
}

/// Pushes an event into the last of `path`, a list of viewports from the innermost outwards. In all of them, the nodes
/// that `keeps_listening` turns down don't get it. With `stops_after_controls`, there is no unhandled input either.
/// Runs users' code.
pub fn push_past(
    event: &Gd<InputEvent>,
    path: &[Gd<Viewport>],
    keeps_listening: impl Fn(&Gd<Node>) -> bool,
    stops_after_controls: bool,
) {
    let Some(mut outermost) = path.last().cloned() else { return };
    if !outermost.is_instance_valid() || !outermost.is_inside_tree() {
        return;
    }
    let push = shared::<Push>();
    for viewport in path {
        let group = format!("_vp_input{}", viewport.instance_id().to_i64() as u64);
        for mut node in viewport.get_tree().get_nodes_in_group(&group).iter_shared() {
            if !node.is_class(TAP) && !keeps_listening(&node) {
                node.set_process_input(false);
                push.hidden.borrow_mut().push((node.instance_id(), viewport.instance_id()));
            }
        }
    }
    let outer_push = push.stops_after_controls.replace(Some(stops_after_controls));
    outermost.push_input_ex(event).in_local_coords(true).done();
    push.stops_after_controls.set(outer_push);
    restore(&push, |_| true);
}

/// Call as an event reaches a viewport's tap. Returns whether it is one that `push_past` sends.
///
/// The engine has listed the listeners by then. So they are turned on again here, before any Control's handler could
/// turn one off for a reason of its own.
pub(super) fn is_pushed_past(viewport: InstanceId) -> bool {
    let push = shared::<Push>();
    restore(&push, |home| home == viewport);
    push.stops_after_controls.get().is_some()
}

pub(super) fn stops_after_controls() -> bool {
    shared::<Push>().stops_after_controls.get() == Some(true)
}

fn restore(push: &Push, is_due: impl Fn(InstanceId) -> bool) {
    for (id, _) in push.hidden.borrow_mut().extract_if(.., |(_, home)| is_due(*home)) {
        if let Ok(mut node) = Gd::<Node>::try_from_instance_id(id) {
            node.set_process_input(true);
        }
    }
}
