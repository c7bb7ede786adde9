//! Replaces a scene, and saves a node of ours that was part of it. It all runs users' code.

use std::cell::Cell;

use godot::builtin::VariantOperator;
use godot::classes::node::ProcessMode;
use godot::global::Error;
use godot::prelude::*;

use crate::property::Checks;
use crate::runtime::{run_next_tick, scene_tree};

pub struct Swapped {
    /// It is out of the tree, and is freed later in this frame.
    old_scene: Option<InstanceId>,
    ours: InstanceId,
    pub ours_was_in_it: bool,
    /// Where the new scene enters the tree.
    pub parent: Gd<Node>,
    /// The new scene and its index, if it is for us to add. The engine adds a current scene later in this frame.
    pub new_scene: Option<(Gd<Node>, i32)>,
}

pub fn current_scene() -> Option<Gd<Node>> {
    scene_tree()?.get_current_scene()
}

impl Swapped {
    /// Whether the node goes with the old scene, or has gone already.
    pub fn ends(&self, id: InstanceId) -> bool {
        let node = |id| Gd::<Node>::try_from_instance_id(id).ok();
        let (Some(target), old_scene) = (node(id), self.old_scene.and_then(node)) else { return true };
        id != self.ours && old_scene.is_some_and(|old| old == target || old.is_ancestor_of(&target))
    }

    /// Gives the new scene its properties as it enters the tree, whatever has become of the change by then.
    pub fn prepare(
        &self,
        path: GString,
        properties: VarDictionary,
        checks: Checks,
        entered: impl Fn(Gd<Node>) + 'static,
    ) {
        let (new_scene, is_awaited) = (self.new_scene.as_ref().map(|(scene, _)| scene.instance_id()), Cell::new(true));
        let on_entered = Callable::from_fn("limelight_scene_entered", move |arguments| {
            let Some(node) = arguments.first().and_then(|node| node.try_to::<Gd<Node>>().ok()) else { return };
            let expected = new_scene.or_else(|| Some(current_scene()?.instance_id()));
            if expected == Some(node.instance_id()) && is_awaited.take() {
                // The game may have gone to another scene by itself in the meantime.
                if path.is_empty() || node.get_scene_file_path().is_empty() || node.get_scene_file_path() == path {
                    set_properties(node.clone(), &properties, &checks);
                }
                if node.is_instance_valid() {
                    entered(node);
                }
            }
        });
        let signal = Signal::from_object_signal(&self.parent, "child_entered_tree");
        signal.connect(&on_entered);
        run_next_tick(move || {
            if signal.object().is_some() {
                signal.disconnect(&on_entered);
            }
        });
    }

    pub fn add_new_scene(mut self) {
        let Some((mut scene, index)) = self.new_scene.filter(|(scene, _)| scene.is_instance_valid()) else { return };
        if !self.parent.is_instance_valid() {
            return scene.queue_free();
        }
        self.parent.add_child(&scene);
        if scene.is_instance_valid()
            && self.parent.is_instance_valid()
            && scene.get_parent().as_ref() == Some(&self.parent)
        {
            let last = self.parent.get_child_count() - 1;
            self.parent.move_child(&scene, index.min(last));
        }
    }
}

fn set_properties(mut scene: Gd<Node>, properties: &VarDictionary, checks: &Checks) {
    for (name, value) in properties.iter_shared() {
        let exists = || name.evaluate(&scene.to_variant(), VariantOperator::IN).is_some_and(|is_in| is_in.booleanize());
        if !scene.is_instance_valid() {
            return;
        } else if exists() {
            scene.set(&StringName::from(&name.stringify()), &value);
        } else {
            let message = format!(
                "the scene \"{}\" has no property \"{name}\". Declare it in the root's script.",
                scene.get_name()
            );
            godot_warn!("{}", checks.signed(&message));
        }
    }
}

pub fn change_current(scene: &Gd<PackedScene>, ours: Gd<Node>) -> Result<Swapped, Error> {
    let mut tree = scene_tree().ok_or(Error::ERR_UNCONFIGURED)?;
    let root = tree.get_root().ok_or(Error::ERR_UNCONFIGURED)?.upcast::<Node>();
    let (id, old_scene) = (ours.instance_id(), tree.get_current_scene().map(|scene| scene.instance_id()));
    let is_scene_root = old_scene == Some(id);
    let was_inside = tree.get_current_scene().is_some_and(|scene| scene.is_ancestor_of(&ours));
    if is_scene_root {
        tree.set_current_scene(Gd::null_arg());
    }
    let error = tree.change_scene_to_packed(scene);
    if ours.is_instance_valid() {
        match (error == Error::OK, is_scene_root) {
            (true, true) => empty(ours),
            (true, false) if was_inside && !ours.is_inside_tree() => rescue(ours, root.clone()),
            (false, true) if ours.get_parent().as_ref() == Some(&root) => tree.set_current_scene(&ours),
            _ => {}
        }
    }
    let swapped =
        Swapped { old_scene, ours: id, ours_was_in_it: was_inside || is_scene_root, parent: root, new_scene: None };
    if error == Error::OK { Ok(swapped) } else { Err(error) }
}

/// `ERR_INVALID_PARAMETER` if the node has left the tree.
pub fn replace(old: InstanceId, scene: &Gd<PackedScene>, ours: Gd<Node>) -> Result<Swapped, Error> {
    let (id, mut new) = (ours.instance_id(), scene.instantiate().ok_or(Error::ERR_CANT_CREATE)?);
    let old = Gd::<Node>::try_from_instance_id(old).ok().filter(|old| old.is_inside_tree());
    let Some((mut parent, mut old)) = old.and_then(|old| Some((old.get_parent()?, old))) else {
        new.queue_free();
        return Err(Error::ERR_INVALID_PARAMETER);
    };
    let (old_scene, index) = (Some(old.instance_id()), old.get_index());
    let ours_was_in_it = ours.is_instance_valid() && old.is_ancestor_of(&ours);
    old.queue_free();
    parent.remove_child(&old);
    if ours_was_in_it && ours.is_instance_valid() && !ours.is_inside_tree() && parent.is_instance_valid() {
        rescue(ours, parent.clone());
    }
    Ok(Swapped { old_scene, ours: id, ours_was_in_it, parent, new_scene: Some((new, index)) })
}

fn rescue(mut ours: Gd<Node>, mut new_parent: Gd<Node>) {
    ours.set_owner(Gd::null_arg());
    if let Some(mut parent) = ours.get_parent() {
        parent.remove_child(&ours);
    }
    if ours.is_instance_valid() && ours.get_parent().is_none() {
        new_parent.add_child(&ours);
    }
}

/// A node of ours that is the scene's root stays, without the scene's nodes, its processing or its name.
fn empty(mut ours: Gd<Node>) {
    for mut child in ours.get_children().iter_shared() {
        child.queue_free();
    }
    ours.set_process_mode(ProcessMode::DISABLED);
    if ours.is_instance_valid() {
        let name = format!("Former{}", ours.get_name());
        ours.set_name(&name);
    }
}
