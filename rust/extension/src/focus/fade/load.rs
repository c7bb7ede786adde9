//! Loads a scene file. Everything here may run users' code: scripts, resources and format loaders.

use godot::classes::resource_loader::ThreadLoadStatus;
use godot::classes::{Os, ResourceLoader, Time};
use godot::global::Error;
use godot::prelude::*;

use crate::runtime::{run_until_done, scene_tree};

const POLL_USEC: i32 = 500;
const MOST_HANDOVER_POLLS: usize = 40;
const PATIENCE_AT_QUIT_USEC: u64 = 5_000_000;
/// Nothing shows when the worker has let go, and on a busy machine it may be held up. At quit there is time to spare.
const HANDOVER_AT_QUIT_USEC: i32 = 50_000;

pub fn may_be_a_scene(path: &GString) -> bool {
    let mut loader = ResourceLoader::singleton();
    !path.is_empty()
        && loader.exists_ex(path).type_hint("PackedScene").done()
        && loader.get_cached_ref(path).is_none_or(|loaded| loaded.is_class("PackedScene"))
}

pub fn load_now(path: &GString) -> Option<Gd<PackedScene>> {
    usable(ResourceLoader::singleton().load(path).to_variant())
}

fn usable(resource: Variant) -> Option<Gd<PackedScene>> {
    resource.try_to::<Gd<PackedScene>>().ok().filter(|scene| scene.can_instantiate())
}

/// A load on the engine's worker threads. It is called by name, since gdext leaves those methods out
/// of a build without threads.
pub struct BackgroundLoad {
    /// `None` once the result has been collected.
    path: Option<Variant>,
}

pub enum Poll {
    Running(f32),
    Done(Option<Gd<PackedScene>>),
}

impl BackgroundLoad {
    /// `None` where there are no threads.
    pub fn start(path: &GString) -> Option<Self> {
        if Os::singleton().has_feature("nothreads") {
            return None;
        }
        let error = ResourceLoader::singleton().call("load_threaded_request", vslice![*path]);
        if error == Error::OK.to_variant() { Some(Self { path: Some(path.to_variant()) }) } else { None }
    }

    /// Waits for the result until `deadline_usec` at the latest.
    pub fn poll(&mut self, deadline_usec: u64) -> Poll {
        let Some(path) = &self.path else { return Poll::Done(None) };
        if let Some(ratio) = wait_for(path, deadline_usec) {
            return Poll::Running(ratio);
        }
        Poll::Done(self.path.take().as_ref().map(collect).and_then(usable))
    }
}

impl Drop for BackgroundLoad {
    /// A load can't be cancelled. The engine keeps its result until someone collects it, and fails
    /// noisily if the game quits in the middle of it.
    fn drop(&mut self) {
        let (Some(path), Some(root)) = (self.path.take(), scene_tree().and_then(|tree| tree.get_root())) else {
            return;
        };
        let (quitting, awaited) = (Signal::from_object_signal(&root, "tree_exiting"), path.clone());
        let waiting_at_quit = Callable::from_fn("limelight_wait_for_load", move |_| {
            if wait_for(&awaited, Time::singleton().get_ticks_usec() + PATIENCE_AT_QUIT_USEC).is_none() {
                Os::singleton().delay_usec(HANDOVER_AT_QUIT_USEC);
                collect(&awaited);
            }
        });
        quitting.connect(&waiting_at_quit);
        run_until_done(move || {
            let is_over = progress(&path).is_none();
            if is_over {
                collect(&path);
                quitting.disconnect(&waiting_at_quit);
            }
            is_over
        });
    }
}

/// The progress, if the load is still running at the deadline.
fn wait_for(path: &Variant, deadline_usec: u64) -> Option<f32> {
    loop {
        let ratio = progress(path)?;
        if Time::singleton().get_ticks_usec() >= deadline_usec {
            return Some(ratio);
        }
        Os::singleton().delay_usec(POLL_USEC);
    }
}

/// `None` once it is over.
fn progress(path: &Variant) -> Option<f32> {
    let ratio = VarArray::new();
    let status = ResourceLoader::singleton().call("load_threaded_get_status", vslice![*path, ratio]);
    if status != ThreadLoadStatus::IN_PROGRESS.to_variant() {
        return None;
    }
    Some(ratio.front().and_then(|ratio| ratio.try_to().ok()).unwrap_or(0.0))
}

/// The engine calls a load done before its worker has cached it and let go. Collected in between, it leaks.
fn collect(path: &Variant) -> Variant {
    for _ in 0..MOST_HANDOVER_POLLS {
        let is_cached = ResourceLoader::singleton().has_cached(&path.stringify());
        Os::singleton().delay_usec(POLL_USEC);
        if is_cached {
            break;
        }
    }
    ResourceLoader::singleton().call("load_threaded_get", std::slice::from_ref(path))
}
