//! The rule for methods that are called on another thread, as from a sub-thread process group.
//!
//! Shared state and the rest of the scene belong to the main thread. A method that touches only its node's own fields
//! works anywhere. Any other begins with one of these two functions: an order is carried out later on the main thread,
//! and a method whose result is needed at once is refused.

use std::collections::BTreeSet;

use godot::init::is_main_thread;
use godot::prelude::*;

use super::shared::with_shared_across_threads;

/// The classes and methods whose refusal has been reported.
#[derive(Default)]
struct Refusals(BTreeSet<(&'static str, &'static str)>);

/// On another thread, has the main thread call the method later in this frame, and returns true.
pub fn defer_off_main_thread<T: Inherits<Object>>(object: &Gd<T>, method: &str, arguments: &[Variant]) -> bool {
    if is_main_thread() {
        return false;
    }
    object.clone().upcast::<Object>().call_deferred(method, arguments);
    true
}

/// On another thread, returns true. Each method's first refusal is reported, however many nodes it is called on.
pub fn refuse_off_main_thread(class: &'static str, method: &'static str) -> bool {
    if is_main_thread() {
        return false;
    }
    let is_first = with_shared_across_threads(|refusals: &mut Refusals| refusals.0.insert((class, method)));
    if is_first {
        godot_warn!(
            "{class}: {method}() is refused, since it was called on another thread. Call it on the main thread, as \
             from a node whose Thread Group is Main Thread."
        );
    }
    true
}
