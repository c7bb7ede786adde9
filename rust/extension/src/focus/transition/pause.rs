//! Puts the tree into the state that core's `SharedPause` asks for.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::node::ProcessMode;
use godot::classes::{AudioServer, ClassDb, VideoStreamPlayer};
use godot::prelude::*;
use limelight_core::focus::transition::{Demand, GameState, SharedPause};

use crate::node::{TreeSearch, run_until_done, scene_tree};

struct Shared {
    pause: SharedPause,
    /// While the game runs silently, the players that a pause would stop, each with whether we have stopped it.
    players: Option<Vec<(InstanceId, bool)>>,
}

fn shared() -> MutexGuard<'static, Shared> {
    static SHARED: Mutex<Shared> = Mutex::new(Shared { pause: SharedPause::UNUSED, players: None });
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One wipe's demand.
#[derive(Default)]
pub struct PauseClaim(Demand);

impl PauseClaim {
    pub fn is_held(&self) -> bool {
        self.0 != Demand::Nothing
    }

    /// Returns whether to `apply`.
    pub fn set(&mut self, demand: Demand) -> bool {
        let was_held = self.is_held();
        shared().pause.replace(std::mem::replace(&mut self.0, demand), demand);
        was_held || self.is_held()
    }

    pub fn release_soon(&mut self) {
        let mut claim = std::mem::take(self);
        if claim.is_held() {
            run_until_done(move || claim.set(Demand::Nothing).then(apply).is_some());
        }
    }
}

/// Runs users' code.
pub fn apply() {
    let Some(mut tree) = scene_tree() else { return };
    let state = shared().pause.settle(tree.is_paused());
    if state != GameState::RunningSilently {
        let players = shared().players.take().unwrap_or_default();
        let stopped = players.into_iter().filter(|&(_, is_stopped)| is_stopped);
        // The engine resumes sound that is left stopped when the pause ends, but not video.
        stopped.filter_map(|(id, _)| Gd::<Node>::try_from_instance_id(id).ok()).for_each(|player| {
            if state == GameState::Running || player.is_class("VideoStreamPlayer") {
                set_stopped(player, false);
            }
        });
        return tree.set_pause(state == GameState::Paused);
    }
    if shared().players.is_none() {
        list_players(&mut tree);
    }
    // No sound is mixed between the tree's resuming the players and our stopping them.
    AudioServer::singleton().lock();
    tree.set_pause(false);
    stop_players();
    AudioServer::singleton().unlock();
}

/// Also those that enter the tree while the game runs silently.
fn list_players(tree: &mut Gd<SceneTree>) {
    shared().players = Some(Vec::new());
    let mut search = tree.get_root().map(|root| TreeSearch::under(&root.upcast())).unwrap_or_default();
    search.advance(usize::MAX, |node| {
        note_player(node);
        true
    });
    let on_added = Callable::from_fn("limelight_silence", |arguments| {
        if arguments.first().and_then(|node| node.try_to().ok()).is_some_and(|node| note_player(&node)) {
            stop_players();
            // Again after `_ready`, where it may be started.
            Callable::from_fn("limelight_silence", |_| stop_players()).call_deferred(&[]);
        }
    });
    let added = Signal::from_object_signal(tree, "node_added");
    added.connect(&on_added);
    run_until_done(move || shared().players.is_none().then(|| added.disconnect(&on_added)).is_some());
}

fn note_player(node: &Gd<Node>) -> bool {
    let classes = ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D", "VideoStreamPlayer"];
    let modes = std::iter::successors(Some(node.clone()), |node| node.get_parent()).map(|node| node.get_process_mode());
    let is_pausable = || modes.into_iter().find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::PAUSABLE);
    let counts = classes.contains(&node.get_class().to_string().as_str()) && is_pausable();
    counts.then(|| shared().players.iter_mut().for_each(|players| players.push((node.instance_id(), false)))).is_some()
}

fn stop_players() {
    for (id, is_stopped) in shared().players.iter_mut().flatten() {
        *is_stopped |= Gd::<Node>::try_from_instance_id(*id)
            .is_ok_and(|player| player.is_inside_tree() && set_stopped(player, true));
    }
}

/// Returns whether that changed anything. It goes past any script.
fn set_stopped(player: Gd<Node>, is_stopped: bool) -> bool {
    let property = if player.clone().try_cast::<VideoStreamPlayer>().is_ok() { "paused" } else { "stream_paused" };
    let changes = ClassDb::singleton().class_get_property(&player, property).booleanize() != is_stopped;
    changes.then(|| ClassDb::singleton().class_set_property(&player, property, &is_stopped.to_variant())).is_some()
}
