//! What only a browser needs. Its classes are called by name, since the other libraries don't bind them.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;

use crate::runtime::shared;

/// JavaScript's handle on the function. It can be called only for as long as this is kept.
#[derive(Default)]
struct Callback(RefCell<Variant>);

/// Calls `work` as soon as the browser's running handler has returned, before any other event or frame.
/// Every call must pass the same function.
pub fn after_this_event(work: fn()) {
    let Some(mut bridge) = Engine::singleton().get_singleton("JavaScriptBridge") else { return };
    let callback = shared::<Callback>();
    if callback.0.borrow().is_nil() {
        let handler = Callable::from_fn("limelight_after_event", move |_| work());
        callback.0.replace(bridge.call("create_callback", vslice![handler]));
    }
    if let Ok(mut window) = bridge.call("get_interface", vslice!["window"]).try_to::<Gd<RefCounted>>() {
        window.call("queueMicrotask", &[callback.0.borrow().clone()]);
    }
}
