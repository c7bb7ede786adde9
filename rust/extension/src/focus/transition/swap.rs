//! Replaces the current scene, and saves a controller that was part of it. It all runs users' code.

use godot::classes::node::ProcessMode;
use godot::global::Error;
use godot::prelude::*;

pub struct Swapped {
    /// Out of the tree, and freed later in this frame.
    old_scene: Option<InstanceId>,
    controller: InstanceId,
    pub controller_was_in_it: bool,
}

impl Swapped {
    /// Whether the node goes with the old scene, or has gone already.
    pub fn ends(&self, id: InstanceId) -> bool {
        let node = |id| Gd::<Node>::try_from_instance_id(id).ok();
        let (Some(target), old_scene) = (node(id), self.old_scene.and_then(node)) else { return true };
        id != self.controller && old_scene.is_some_and(|old| old == target || old.is_ancestor_of(&target))
    }
}

pub fn swap(mut tree: Gd<SceneTree>, scene: &Gd<PackedScene>, controller: Gd<Node>) -> Result<Swapped, Error> {
    let (id, old_scene) = (controller.instance_id(), tree.get_current_scene().map(|scene| scene.instance_id()));
    let is_scene_root = old_scene == Some(id);
    let was_inside = tree.get_current_scene().is_some_and(|scene| scene.is_ancestor_of(&controller));
    if is_scene_root {
        tree.set_current_scene(Gd::null_arg());
    }
    let error = tree.change_scene_to_packed(scene);
    if let (true, Some(root)) = (controller.is_instance_valid(), tree.get_root().map(Gd::upcast::<Node>)) {
        match (error == Error::OK, is_scene_root) {
            (true, true) => empty(controller),
            (true, false) if was_inside && !controller.is_inside_tree() => rescue(controller, root),
            (false, true) if controller.get_parent() == Some(root) => tree.set_current_scene(&controller),
            _ => {}
        }
    }
    match error {
        Error::OK => Ok(Swapped { old_scene, controller: id, controller_was_in_it: was_inside || is_scene_root }),
        error => Err(error),
    }
}

fn rescue(mut controller: Gd<Node>, mut root: Gd<Node>) {
    controller.set_owner(Gd::null_arg());
    if let Some(mut parent) = controller.get_parent() {
        parent.remove_child(&controller);
    }
    if controller.is_instance_valid() && controller.get_parent().is_none() {
        root.add_child(&controller);
    }
}

/// A controller that is the scene's root stays, without the scene's nodes, its processing or its name.
fn empty(mut controller: Gd<Node>) {
    controller.get_children().iter_shared().for_each(|mut child| child.queue_free());
    controller.set_process_mode(ProcessMode::DISABLED);
    if controller.is_instance_valid() {
        let name = format!("Former{}", controller.get_name());
        controller.set_name(&name);
    }
}
