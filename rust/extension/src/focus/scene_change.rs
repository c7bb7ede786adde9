//! The steps of `change_scene()`: close, swap the scene under cover, open on the new target.

use godot::classes::ResourceLoader;
use godot::global::{Error, error_string};
use godot::prelude::*;

use super::effects::Effect;
use super::node::ScreenFocusController;
use crate::node::{ObjectList, WeakNode};

pub struct SceneChange {
    path: GString,
    next_target: NodePath,
    seconds: f32,
    step: Step,
    /// Whether the controller belonged to the old scene, and so goes when it is done.
    outlives_its_scene: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Closing,
    Swapping,
    Arriving,
    Opening(Error),
}

impl SceneChange {
    /// The controller leaves the tree for a moment during the swap.
    pub fn is_swapping(&self) -> bool {
        self.step == Step::Swapping
    }
}

impl ScreenFocusController {
    pub(super) fn begin_scene_change(mut this: Gd<Self>, path: GString, next_target: NodePath, seconds: f32) -> Error {
        if !this.is_inside_tree() || crate::node::in_editor() {
            godot_error!("ScreenFocusController: change_scene() needs a running game. Add the node to the tree first.");
            return Error::ERR_UNCONFIGURED;
        }
        let outlives_its_scene = match &mut this.bind_mut().scene_change {
            Some(change) if !matches!(change.step, Step::Opening(_)) => return Error::ERR_BUSY,
            Some(opening) => std::mem::take(&mut opening.outlives_its_scene),
            None => false,
        };
        this.bind_mut().interrupt();
        let Some(mut this) = Self::deliver(this) else { return Error::ERR_SKIP };

        let step = if may_be_a_scene(&path) { Step::Closing } else { refusal(&path, Error::ERR_FILE_NOT_FOUND) };
        let mut controller = this.bind_mut();
        if controller.effect != Effect::Wipe.into() {
            (controller.effect, controller.intensity) = (Effect::Wipe.into(), 0.0);
        }
        controller.start_fade(f32::from(step == Step::Closing), seconds);
        controller.scene_change = Some(SceneChange { path, next_target, seconds, step, outlives_its_scene });
        if let Step::Opening(error) = step { error } else { Error::OK }
    }

    /// Call once a frame, before the fade advances, so that a closed wipe has been drawn.
    pub(super) fn advance_scene_change(&mut self) {
        let Some(change) = self.scene_change.as_ref().filter(|_| self.fade.is_none()) else { return };
        let (path, next_target, seconds) = (change.path.clone(), change.next_target.clone(), change.seconds);
        let next_step = match change.step {
            Step::Closing => self.swap_scene(&path),
            Step::Swapping | Step::Arriving => {
                match self.base().get_tree_or_null().and_then(|tree| tree.get_current_scene()) {
                    Some(scene) => self.arrive(&scene, &next_target),
                    None => return,
                }
            }
            Step::Opening(result) => return self.end_scene_change(result),
        };
        let Some(change) = &mut self.scene_change else { return };
        change.step = next_step;
        if matches!(next_step, Step::Opening(_)) {
            self.start_fade(0.0, seconds);
        }
    }

    /// Ends a scene change early. If the scene has not been swapped yet, it stays.
    pub(super) fn abandon_scene_change(&mut self) {
        match self.scene_change.as_ref().map(|change| change.step) {
            Some(Step::Closing) => self.end_scene_change(Error::ERR_SKIP),
            Some(Step::Opening(result)) => self.end_scene_change(result),
            Some(Step::Swapping | Step::Arriving) => self.end_scene_change(Error::OK),
            None => {}
        }
    }

    fn end_scene_change(&mut self, result: Error) {
        if self.scene_change.take().is_some_and(|change| change.outlives_its_scene) {
            self.base_mut().queue_free();
        }
        self.outbox.post("scene_change_finished", &[result.ord().to_variant()]);
    }

    fn swap_scene(&mut self, path: &GString) -> Step {
        let scene = ResourceLoader::singleton().load(path).and_then(|resource| resource.try_cast::<PackedScene>().ok());
        let (Some(scene), Some(mut tree)) =
            (scene.filter(|scene| scene.can_instantiate()), self.base().get_tree_or_null())
        else {
            return refusal(path, Error::ERR_FILE_CORRUPT);
        };
        let controller = self.to_gd().upcast::<Node>();
        let is_in_scene = tree.get_current_scene().is_some_and(|current| current.is_ancestor_of(&controller));
        if let Some(change) = &mut self.scene_change {
            change.step = Step::Swapping;
            change.outlives_its_scene |= is_in_scene;
        }
        (self.target_node, self.extra_targets) = (WeakNode::default(), ObjectList::default());
        let mut node = self.base_mut();
        if let Some(root) = tree.get_root().filter(|_| is_in_scene) {
            node.set_owner(Gd::null_arg());
            node.reparent(&root);
        }
        match tree.change_scene_to_packed(&scene) {
            Error::OK => Step::Arriving,
            error => refusal(path, error),
        }
    }

    fn arrive(&mut self, scene: &Gd<Node>, next_target: &NodePath) -> Step {
        if !next_target.is_empty() {
            let target = scene.get_node_or_null(next_target);
            if target.is_none() {
                godot_warn!(
                    "ScreenFocusController: the new scene has no \"{next_target}\", so the wipe opens on fixed_point. \
                    Give a path from the scene's root."
                );
            }
            (self.target_node, self.follow_mouse) = (WeakNode::new(target.as_ref()), false);
        }
        self.tracker.restart();
        Step::Opening(Error::OK)
    }
}

/// Loading waits until the screen is covered, where its pause does not show.
fn may_be_a_scene(path: &GString) -> bool {
    let mut loader = ResourceLoader::singleton();
    !path.is_empty()
        && loader.exists_ex(path).type_hint("PackedScene").done()
        && loader.get_cached_ref(path).is_none_or(|loaded| loaded.is_class("PackedScene"))
}

fn refusal(path: &GString, error: Error) -> Step {
    let cause = error_string(error.ord().into());
    godot_error!("ScreenFocusController: can't change to \"{path}\": {cause}. Give the path of a scene file.");
    Step::Opening(error)
}
