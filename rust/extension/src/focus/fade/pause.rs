//! A scene change that begins in a paused game, as from a pause menu, opens on a running one.
//!
//! The pause is lifted as the change begins, and the old scene is frozen in its place. Any later pause is then the
//! game's own new wish, and stays.

use godot::prelude::*;

use crate::runtime::{run_deferred, scene_tree};

#[derive(Default)]
pub enum MenuPause {
    #[default]
    Untouched,
    /// It is lifted on the next tick, unless the game has done so itself by then.
    Due,
    /// The pause has been lifted from this scene.
    Lifted(Option<InstanceId>),
}

impl MenuPause {
    /// `replaced` is the node that goes, or `None` for the current scene.
    pub fn before_change(replaced: Option<InstanceId>) -> Self {
        let is_paused = scene_tree().is_some_and(|tree| tree.is_paused());
        // A node that runs while the game is paused is part of the menu, such as one of its pages.
        let replaced = replaced.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        let is_part_of_menu = replaced.is_some_and(|node| node.is_inside_tree() && node.can_process());
        if is_paused && !is_part_of_menu { Self::Due } else { Self::Untouched }
    }

    /// Call on each tick. Returns whether to unpause the tree now.
    pub fn lift(&mut self, scene: Option<InstanceId>) -> bool {
        if !matches!(self, Self::Due) {
            return false;
        }
        let is_paused = scene_tree().is_some_and(|tree| tree.is_paused());
        *self = if is_paused { Self::Lifted(scene) } else { Self::Untouched };
        is_paused
    }

    pub fn is_lifted(&self) -> bool {
        matches!(self, Self::Lifted(_))
    }

    /// Call when the change has ended or failed. If the old scene is still there, it gets its pause back.
    pub fn end(&mut self) {
        let Self::Lifted(Some(scene)) = std::mem::take(self) else { return };
        run_deferred(move || {
            if let Ok(scene) = Gd::<Node>::try_from_instance_id(scene)
                && scene.is_inside_tree()
            {
                scene.get_tree().set_pause(true);
            }
        });
    }
}
