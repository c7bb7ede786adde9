//! The user's `loading_scene`, on a layer of its own above the wipe.

use godot::classes::node::ProcessMode;
use godot::classes::{CanvasLayer, Range};
use godot::prelude::*;

use crate::node::Helper;

pub struct LoadingScreen {
    layer: Helper<CanvasLayer>,
    progress: Option<f32>,
}

impl LoadingScreen {
    /// Follow it with `fill`.
    pub fn new(wipe_layer: i32) -> (Self, Gd<CanvasLayer>) {
        let mut layer = CanvasLayer::new_alloc();
        layer.set_layer(wipe_layer.saturating_add(1));
        layer.set_process_mode(ProcessMode::ALWAYS);
        (Self { layer: Helper::new(layer.clone()), progress: None }, layer)
    }

    /// The layer to pass to `show_progress`, if this is news.
    pub fn note_progress(&mut self, ratio: f32) -> Option<Gd<CanvasLayer>> {
        self.layer.get().filter(|_| self.progress.replace(ratio) != Some(ratio))
    }
}

/// Runs users' code. Returns whether the scene could be instantiated.
pub fn fill(mut layer: Gd<CanvasLayer>, scene: &Gd<PackedScene>, parent: &Gd<Node>) -> bool {
    let Some(mut content) = scene.can_instantiate().then(|| scene.instantiate()).flatten() else { return false };
    if !layer.is_instance_valid() || !parent.is_instance_valid() {
        content.queue_free();
        return true;
    }
    // So that a scene with a CanvasLayer for a root is not left under the wipe.
    if let Ok(mut own_layer) = content.clone().try_cast::<CanvasLayer>() {
        let number = own_layer.get_layer().max(layer.get_layer());
        own_layer.set_layer(number);
    }
    layer.add_child(&content);
    if layer.is_instance_valid() && parent.is_instance_valid() {
        Helper::attach(&layer, parent);
    }
    true
}

/// Runs users' code.
pub fn show_progress(layer: &Gd<CanvasLayer>, ratio: f32) {
    if let Some(Ok(mut bar)) = layer.find_child_ex("Progress").owned(false).done().map(Gd::try_cast::<Range>) {
        bar.set_as_ratio(ratio.into());
    }
}
