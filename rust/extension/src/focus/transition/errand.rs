//! Work that must go on after the node has left the tree, or been freed.

use godot::classes::Engine;
use godot::prelude::*;

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// Calls `step` at the start of each frame until it returns true. If the game quits first, it is dropped.
pub fn run_until_done(step: impl FnMut() -> bool + 'static) {
    let errand = Gd::from_object(LimelightErrand { step: Some(Box::new(step)) });
    if let Some(mut tree) = scene_tree() {
        // The bound argument is what keeps the errand alive.
        tree.connect("process_frame", &errand.callable("take_step").bind(vslice![errand]));
    }
}

#[derive(GodotClass)]
#[class(init, internal, tool, base = RefCounted)]
struct LimelightErrand {
    step: Option<Box<dyn FnMut() -> bool>>,
}

#[godot_api]
impl LimelightErrand {
    #[func(gd_self)]
    fn take_step(mut this: Gd<Self>, _keep_alive: Variant) {
        let mut step = this.bind_mut().step.take();
        if step.as_mut().is_some_and(|step| !step()) {
            this.bind_mut().step = step;
        } else if let Some(mut tree) = scene_tree() {
            tree.disconnect("process_frame", &this.callable("take_step"));
        }
    }
}
