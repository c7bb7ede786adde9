//! The user's `loading_scene`, on a layer of its own above the wipe.

use godot::classes::node::ProcessMode;
use godot::classes::{CanvasLayer, Range};
use godot::prelude::*;
use limelight_core::focus::transition::LoadingScreen;

use crate::render::{LastValue, server};
use crate::runtime::{Helper, UserCalls};

pub struct LoadingLayer {
    layer: Helper<CanvasLayer>,
    shown: LastValue<LoadingScreen>,
}

impl LoadingLayer {
    /// `fault` is logged if the scene can't be instantiated.
    pub fn new(
        scene: Gd<PackedScene>,
        wipe_layer: i32,
        parent: Gd<Node>,
        fault: String,
        calls: &mut UserCalls,
    ) -> Self {
        let mut layer = CanvasLayer::new_alloc();
        layer.set_layer(wipe_layer.saturating_add(1));
        layer.set_process_mode(ProcessMode::ALWAYS);
        calls.on(&layer, move |layer| {
            let content = if scene.can_instantiate() { scene.instantiate() } else { None };
            match content {
                Some(content) => fill(layer, content),
                None => godot_error!("{fault}"),
            }
        });
        calls.attach(&layer.clone().upcast(), &parent);
        Self { layer: Helper::new(layer), shown: LastValue::default() }
    }

    pub fn show(&mut self, screen: LoadingScreen, calls: &mut UserCalls) {
        let Some(layer) = self.layer.get() else { return };
        if !self.shown.changes_to(&screen) {
            return;
        }
        calls.on(&layer, move |layer| {
            let inner_layers = descendants::<CanvasLayer>(&layer, "CanvasLayer");
            for layer in inner_layers.iter().chain([&layer]) {
                server().canvas_set_modulate(layer.get_canvas(), Color::WHITE.with_alpha(screen.opacity));
            }
            if let Some(mut bar) = progress_bar(&layer) {
                bar.set_as_ratio(screen.progress.into());
            }
        });
    }
}

/// The Range that is named Progress, or else the first progress bar. A slider or a scroll bar counts only by its name.
fn progress_bar(layer: &Gd<CanvasLayer>) -> Option<Gd<Range>> {
    let ranges = descendants::<Range>(layer, "Range");
    let is_named = |range: &&Gd<Range>| range.get_name() == "Progress";
    let is_bar = |range: &&Gd<Range>| range.is_class("ProgressBar") || range.is_class("TextureProgressBar");
    let named_bar = ranges.iter().filter(is_named).find(is_bar);
    named_bar.or(ranges.iter().find(is_named)).or(ranges.iter().find(is_bar)).cloned()
}

fn fill(mut layer: Gd<CanvasLayer>, mut content: Gd<Node>) {
    if !layer.is_instance_valid() {
        return content.queue_free();
    }
    // So that a scene with a CanvasLayer for a root is not left under the wipe.
    if let Ok(mut own_layer) = content.clone().try_cast::<CanvasLayer>() {
        let number = own_layer.get_layer().max(layer.get_layer());
        own_layer.set_layer(number);
    }
    layer.add_child(&content);
}

fn descendants<T: Inherits<Node>>(layer: &Gd<CanvasLayer>, class: &str) -> Vec<Gd<T>> {
    layer
        .find_children_ex("*")
        .type_(class)
        .owned(false)
        .done()
        .iter_shared()
        .filter_map(|node| node.try_cast().ok())
        .collect()
}
