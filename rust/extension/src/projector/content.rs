//! Hosts `content_scene`.

use std::ops::RangeInclusive;

use godot::classes::SubViewport;
use godot::classes::sub_viewport::UpdateMode;
use godot::prelude::*;

use crate::node::Helper;

pub const SIDES: RangeInclusive<i32> = 2..=4096;
const HOSTED_SCENE: &str = "_limelight_scene";

pub struct Content(Helper<SubViewport>);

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

    pub fn new(scene: &Gd<PackedScene>, size: Vector2i) -> (Self, Gd<SubViewport>) {
        let mut viewport = SubViewport::new_alloc();
        viewport.set_size(size);
        viewport.set_transparent_background(true);
        viewport.set_use_own_world_3d(true);
        viewport.set_disable_input(true);
        viewport.set_update_mode(UpdateMode::DISABLED);
        viewport.set_meta(HOSTED_SCENE, &scene.to_variant());
        (Self(Helper::new(viewport.clone())), viewport)
    }

    pub fn fill(mut viewport: Gd<SubViewport>, scene: &Gd<PackedScene>) {
        if let Some(root) = scene.instantiate() {
            viewport.add_child(&root);
        }
    }

    pub fn viewport(&self) -> Option<Gd<SubViewport>> {
        self.0.get()
    }

    pub fn root(&self) -> Option<Gd<Node>> {
        self.viewport()?.get_children().front()
    }
}
