//! An instance of `content_scene`, in a viewport of its own.

use std::ops::RangeInclusive;

use godot::classes::SubViewport;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::viewport::DefaultCanvasItemTextureFilter as Filter;
use godot::prelude::*;

use crate::runtime::Helper;

pub const SIDES: RangeInclusive<i32> = 2..=4096;
/// The metadata in which the viewport names its scene.
const HOSTED_SCENE: &str = "_limelight_scene";

pub struct HostedScene {
    viewport: Helper<SubViewport>,
    /// The id of the scene's state. Saving a scene in the editor keeps the resource, and gives it a new state.
    state: Option<InstanceId>,
}

impl HostedScene {
    /// Why `light` can't host `scene`, if it can't.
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

    /// Its viewport is empty until `fill`.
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
        let Some(mut root) = scene.instantiate() else { return };
        if viewport.is_instance_valid() {
            viewport.add_child(&root);
        } else {
            root.queue_free();
        }
    }

    /// Runs the scene's scripts.
    pub fn configure(mut viewport: Gd<SubViewport>, size: Vector2i, is_nearest: bool) {
        viewport.set_default_canvas_item_texture_filter(if is_nearest { Filter::NEAREST } else { Filter::LINEAR });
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
