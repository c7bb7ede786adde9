//! Work that must go on after the node has left the tree, or been freed.

use godot::prelude::*;

/// Calls `step` at each emission of the signal until it returns true.
pub fn run_on(signal: Signal, step: impl FnMut() -> bool + 'static) -> Callable {
    let task = Gd::from_object(LimelightDeferredTask { step: Some(Box::new(step)) });
    let handler = task.callable("take_step");
    // The bound task is what keeps it alive.
    signal.connect(&handler.bind(vslice![task, signal]));
    handler
}

#[derive(GodotClass)]
#[class(init, internal, tool, base = RefCounted)]
struct LimelightDeferredTask {
    step: Option<Box<dyn FnMut() -> bool>>,
}

#[godot_api]
impl LimelightDeferredTask {
    #[func(gd_self)]
    fn take_step(mut this: Gd<Self>, _keep_alive: Variant, signal: Signal) {
        let mut step = this.bind_mut().step.take();
        if step.as_mut().is_some_and(|step| !step()) {
            this.bind_mut().step = step;
            return;
        }
        // An emission still calls a handler that was disconnected in the middle of it.
        let handler = this.callable("take_step");
        if signal.is_connected(&handler) {
            signal.disconnect(&handler);
        }
    }
}
