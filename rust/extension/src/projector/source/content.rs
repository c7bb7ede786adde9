//! An instance of `content_scene`, in a viewport of its own.

use std::ops::RangeInclusive;

use godot::classes::SubViewport;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::viewport::DefaultCanvasItemTextureFilter as Filter;
use godot::prelude::*;

use crate::node::Helper;

pub const SIDES: RangeInclusive<i32> = 2..=4096;
const HOSTED_SCENE: &str = "_limelight_scene";

pub struct Content {
    viewport: Helper<SubViewport>,
    /// Saving a scene in the editor keeps the resource, and gives it a new state.
    state: Option<InstanceId>,
}

impl Content {
    /// Why `light` can't host `scene`.
    pub fn fault(light: &Gd<Node>, scene: &Gd<PackedScene>) -> Option<&'static str> {
        let hosts_it =
            |node: Gd<Node>| node.has_meta(HOSTED_SCENE) && node.get_meta(HOSTED_SCENE) == scene.to_variant();
        if !scene.can_instantiate() {
            Some("Content Scene is empty. Choose a scene that has a root node.")
        } else if std::iter::successors(light.get_parent(), |node| node.get_parent()).any(hosts_it) {
            Some("Content Scene holds this projector, so it would never end. Choose a scene without it.")
        } else {
            None
        }
    }

    /// Empty until `fill`.
    pub fn new(scene: &Gd<PackedScene>, size: Vector2i) -> Self {
        let mut viewport = SubViewport::new_alloc();
        viewport.set_size(size);
        viewport.set_transparent_background(true);
        viewport.set_use_own_world_3d(true);
        viewport.set_disable_input(true);
        viewport.set_update_mode(UpdateMode::DISABLED);
        viewport.set_meta(HOSTED_SCENE, &scene.to_variant());
        Self { viewport: Helper::new(viewport), state: state_of(scene) }
    }

    /// Runs the scene's scripts.
    pub fn fill(mut viewport: Gd<SubViewport>, scene: &Gd<PackedScene>) {
        match scene.instantiate() {
            Some(root) if viewport.is_instance_valid() => viewport.add_child(&root),
            Some(mut root) => root.queue_free(),
            None => {}
        }
    }

    /// Runs the scene's scripts.
    pub fn configure(mut viewport: Gd<SubViewport>, size: Vector2i, nearest: bool) {
        viewport.set_default_canvas_item_texture_filter(if nearest { Filter::NEAREST } else { Filter::LINEAR });
        viewport.set_size(size);
    }

    pub fn is_older_than(&self, scene: &Gd<PackedScene>) -> bool {
        self.state != state_of(scene)
    }

    pub fn viewport(&self) -> Option<Gd<SubViewport>> {
        self.viewport.get()
    }
}

fn state_of(scene: &Gd<PackedScene>) -> Option<InstanceId> {
    scene.get_state().map(|state| state.instance_id())
}
