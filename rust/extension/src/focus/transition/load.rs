//! Loads a scene file. Everything here may run users' code: scripts, resources and format loaders.

use godot::classes::resource_loader::ThreadLoadStatus;
use godot::classes::{Os, ResourceLoader, Time};
use godot::global::Error;
use godot::prelude::*;

use super::errand::run_until_done;

const POLL_USEC: i32 = 500;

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
        let request = || ResourceLoader::singleton().call("load_threaded_request", vslice![*path]);
        let has_started = !Os::singleton().has_feature("nothreads")
            && request().try_to().is_ok_and(|error: Error| error == Error::OK);
        has_started.then(|| Self { path: Some(path.to_variant()) })
    }

    /// Waits for the result until `deadline_usec` at the latest.
    pub fn poll(&mut self, deadline_usec: u64) -> Poll {
        let Some(path) = &self.path else { return Poll::Done(None) };
        while let Some(ratio) = progress(path) {
            if Time::singleton().get_ticks_usec() >= deadline_usec {
                return Poll::Running(ratio);
            }
            Os::singleton().delay_usec(POLL_USEC);
        }
        Poll::Done(self.path.take().as_ref().map(collect).and_then(usable))
    }
}

impl Drop for BackgroundLoad {
    /// A load can't be cancelled, and the engine keeps its result until someone collects it.
    fn drop(&mut self) {
        if let Some(path) = self.path.take() {
            run_until_done(move || progress(&path).is_none().then(|| collect(&path)).is_some());
        }
    }
}

/// `None` once it is over.
fn progress(path: &Variant) -> Option<f32> {
    let ratio = VarArray::new();
    let status = ResourceLoader::singleton().call("load_threaded_get_status", vslice![*path, ratio]);
    let is_running = status.try_to().is_ok_and(|status: ThreadLoadStatus| status == ThreadLoadStatus::IN_PROGRESS);
    is_running.then(|| ratio.front().and_then(|ratio| ratio.try_to().ok()).unwrap_or(0.0))
}

fn collect(path: &Variant) -> Variant {
    ResourceLoader::singleton().call("load_threaded_get", std::slice::from_ref(path))
}
