//! Holds a scene and the physics still, without touching `SceneTree.paused`, which is the game's.
//!
//! What a pause would stop is set to run only in the state that the tree is not in. Unlike `PROCESS_MODE_DISABLED`, that
//! leaves bodies in their space. Sound plays on.

use std::cell::{Cell, RefCell};

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::physics;
use crate::focus::lent_mode::{has_made_up_path, note_lent_mode};
use crate::runtime::{Helper, run_deferred, scene_tree, shared};

const AUDIO_PLAYERS: [&str; 3] = ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"];

/// One node's hold on the game. It ends when it is dropped.
pub struct Freeze {
    /// With none, only the physics stands still.
    scene: Option<InstanceId>,
}

#[derive(Default)]
struct Freezer {
    /// The scene of each `Freeze`.
    wanted: RefCell<Vec<Option<InstanceId>>>,
    frozen: RefCell<Vec<FrozenScene>>,
    has_stopped_physics: Cell<bool>,
    ear: RefCell<Option<Helper<LimelightPauseEar>>>,
    is_due: Cell<bool>,
}

struct FrozenScene {
    root: InstanceId,
    nodes: Vec<ChangedNode>,
}

struct ChangedNode {
    id: InstanceId,
    is_audio: bool,
    own_mode: ProcessMode,
    /// If its mode is no longer this, the game has set it, and it is left alone.
    given_mode: ProcessMode,
}

impl Freeze {
    /// It takes effect when deferred calls are next made, so that the scene first gets the releases of held keys.
    pub fn new(scene: Option<InstanceId>) -> Self {
        let freezer = shared::<Freezer>();
        freezer.wanted.borrow_mut().push(scene);
        freezer.update_soon();
        Self { scene }
    }

    pub fn scene(&self) -> Option<InstanceId> {
        self.scene
    }
}

impl Drop for Freeze {
    fn drop(&mut self) {
        let freezer = shared::<Freezer>();
        let mut wanted = freezer.wanted.borrow_mut();
        if let Some(place) = wanted.iter().position(|scene| *scene == self.scene) {
            wanted.remove(place);
        }
        freezer.update_soon();
    }
}

/// Gives the nodes their own modes back until deferred calls are next made. A signal's handler that saves the scene
/// then saves it unchanged. Runs users' code.
pub fn lift_for_a_moment() {
    let freezer = shared::<Freezer>();
    if !freezer.frozen.borrow().is_empty() {
        freezer.set_modes(|node, _| node.own_mode);
        freezer.update_soon();
    }
}

impl Freezer {
    fn update_soon(&self) {
        if !self.is_due.replace(true) && scene_tree().is_some() {
            run_deferred(|| shared::<Freezer>().update());
        }
    }

    /// Runs users' code.
    fn update(&self) {
        self.is_due.set(false);
        let Some(root) = scene_tree().and_then(|tree| tree.get_root()) else { return };
        let wanted = self.wanted.borrow().clone();
        if self.frozen.borrow().iter().any(|scene| !wanted.contains(&Some(scene.root))) {
            // The scenes may lie inside each other, so all are thawed and those that stay are frozen anew.
            self.set_modes(|node, _| node.own_mode);
            self.frozen.take();
        }
        for &id in wanted.iter().flatten() {
            let is_new = self.frozen.borrow().iter().all(|scene| scene.root != id);
            if is_new && let Ok(scene) = Gd::try_from_instance_id(id) {
                self.frozen.borrow_mut().push(FrozenScene { root: id, nodes: nodes_to_change(scene) });
            }
        }
        if wanted.is_empty() {
            self.ear.take();
        } else if self.ear.borrow().is_none() {
            let mut ear = LimelightPauseEar::new_alloc();
            ear.set_process_mode(ProcessMode::PAUSABLE);
            self.ear.replace(Some(Helper::new(ear.clone())));
            Helper::attach(&ear, &root.upcast());
        }
        self.follow_pause();
    }

    /// Runs users' code.
    fn follow_pause(&self) {
        let Some(tree) = scene_tree() else { return };
        self.set_modes(
            |node, is_paused| {
                if node.is_audio || is_paused { ProcessMode::PAUSABLE } else { ProcessMode::WHEN_PAUSED }
            },
        );
        let stops_physics = !self.wanted.borrow().is_empty();
        if self.has_stopped_physics.replace(stops_physics) || stops_physics {
            physics::set_active(!stops_physics && !tree.is_paused());
        }
    }

    /// `mode_of` is also told whether the tree is paused. Runs users' code, which may come back here.
    fn set_modes(&self, mode_of: impl Fn(&ChangedNode, bool) -> ProcessMode) {
        let counts: Vec<usize> = self.frozen.borrow().iter().map(|scene| scene.nodes.len()).collect();
        let mut places: Vec<(usize, usize)> = Vec::new();
        for (scene, count) in counts.into_iter().enumerate() {
            places.extend((0..count).map(|node| (scene, node)));
        }
        // Sound is spared first and given back last, so that it never stops in between.
        let goes_first = |&(scene, node): &(usize, usize)| {
            let node = &self.frozen.borrow()[scene].nodes[node];
            node.is_audio == (mode_of(node, false) != node.own_mode)
        };
        places.sort_by_key(|place| !goes_first(place));
        for (scene, node) in places {
            let is_paused = scene_tree().is_some_and(|tree| tree.is_paused());
            let mut frozen = self.frozen.borrow_mut();
            let Some(changed) = frozen.get_mut(scene).and_then(|scene| scene.nodes.get_mut(node)) else { continue };
            let Ok(mut node) = Gd::<Node>::try_from_instance_id(changed.id) else { continue };
            if node.get_process_mode() == changed.given_mode {
                let mode = mode_of(changed, is_paused);
                changed.given_mode = mode;
                // A copy of a sound's player works the same without the note.
                let is_noted = mode != changed.own_mode && !(changed.is_audio && has_made_up_path(&node));
                note_lent_mode(&mut node, changed.own_mode, is_noted);
                drop(frozen);
                node.set_process_mode(mode);
            } else {
                note_lent_mode(&mut node, changed.own_mode, false);
            }
        }
    }
}

/// The nodes that decide whether a pause stops a part of the scene, and the audio players that follow them.
fn nodes_to_change(scene: Gd<Node>) -> Vec<ChangedNode> {
    let lineage = std::iter::successors(Some(scene.clone()), |node| node.get_parent());
    let inherited = lineage.map(|node| node.get_process_mode()).find(|&mode| mode != ProcessMode::INHERIT);
    let root = scene.instance_id();
    let mut found = Vec::new();
    let mut pending = vec![(scene, inherited == Some(ProcessMode::PAUSABLE))];
    while let Some((node, is_parent_pausable)) = pending.pop() {
        let (id, own_mode) = (node.instance_id(), node.get_process_mode());
        let is_pausable = own_mode == ProcessMode::PAUSABLE || (own_mode == ProcessMode::INHERIT && is_parent_pausable);
        let is_audio = AUDIO_PLAYERS.contains(&node.get_class().to_string().as_str());
        if is_pausable && (is_audio || id == root || own_mode == ProcessMode::PAUSABLE) {
            found.push(ChangedNode { id, is_audio, own_mode, given_mode: own_mode });
        }
        for index in 0..node.get_child_count() {
            pending.extend(node.get_child(index).map(|child| (child, is_pausable)));
        }
    }
    found
}

/// Hears the game pause and unpause within the same call, so that a frozen scene doesn't run for the rest of the frame.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct LimelightPauseEar {
    base: Base<Node>,
}

#[godot_api]
impl INode for LimelightPauseEar {
    fn on_notification(&mut self, what: NodeNotification) {
        if matches!(what, NodeNotification::PAUSED | NodeNotification::UNPAUSED) {
            let _reentrant = self.base_mut();
            shared::<Freezer>().follow_pause();
        }
    }
}
