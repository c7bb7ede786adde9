//! The one place where the engine's frames come in. A frame has these phases:
//!
//! - The tick comes before any `_process`, also while the game is paused or headless.
//! - The pre-draw comes after all motion, tweens included. It is left out when nothing is drawn.
//! - A physics tick comes before each physics step.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Weak;

use godot::classes::RenderingServer;
use godot::prelude::*;

use super::clock;
use super::engine::scene_tree;
use super::shared::{forget_phase, is_running, shared};

/// Something that has work on each frame. Each method may run users' code.
pub trait FrameListener {
    fn tick(&self);
    fn pre_draw(&self) {}
    fn physics_tick(&self) {}
}

/// Calls the listener on each frame from the next phase on, until it is dropped. The oldest listener is called first.
pub fn add_listener(listener: Weak<dyn FrameListener>) {
    let dispatcher = shared::<Dispatcher>();
    if dispatcher.connect() {
        dispatcher.listeners.borrow_mut().push(listener);
        dispatcher.pre_draw_last();
    }
}

/// Calls `step` on each tick, after the listeners, until it returns true. It is for work that must go on after a node
/// has left the tree or been freed. If the game quits first, it is dropped.
pub fn run_until_done(step: impl FnMut() -> bool + 'static) {
    if !is_running() {
        return;
    }
    let dispatcher = shared::<Dispatcher>();
    if dispatcher.connect() {
        dispatcher.tasks.borrow_mut().push(Box::new(step));
    }
}

/// Like `run_until_done`, for work that takes one step.
pub fn run_next_tick(work: impl FnOnce() + 'static) {
    let mut work = Some(work);
    run_until_done(move || {
        if let Some(work) = work.take() {
            work();
        }
        true
    });
}

/// Calls `work` when the engine next makes its deferred calls, which is later in this frame.
pub fn run_deferred(work: impl FnOnce() + 'static) {
    let mut work = Some(work);
    let call = Callable::from_fn("limelight_deferred", move |_| {
        if let Some(work) = work.take() {
            work();
        }
    });
    call.call_deferred(&[]);
}

/// Keeps the value alive until the end of the next tick. If no frame is to come, it goes at once.
pub fn keep_until_tick(value: Variant) {
    if !is_running() {
        return;
    }
    let dispatcher = shared::<Dispatcher>();
    if dispatcher.connect() {
        dispatcher.released.borrow_mut().push(value);
    }
}

/// Drops what `keep_until_tick` keeps, without waiting. Runs users' code.
pub fn drop_released() {
    if is_running() {
        shared::<Dispatcher>().drop_released();
    }
}

type Task = Box<dyn FnMut() -> bool>;

#[derive(Default)]
struct Dispatcher {
    listeners: RefCell<Vec<Weak<dyn FrameListener>>>,
    tasks: RefCell<Vec<Task>>,
    released: RefCell<Vec<Variant>>,
    receiver: Cell<Option<InstanceId>>,
    tree_is_gone: Cell<bool>,
}

impl Dispatcher {
    /// Connects to the engine on first use. Returns whether any frame is still to come.
    fn connect(&self) -> bool {
        if self.tree_is_gone.get() || !is_running() {
            return false;
        }
        if self.receiver.get().is_some() {
            return true;
        }
        let Some(tree) = scene_tree() else { return false };
        let receiver = Gd::from_object(LimelightFrameReceiver { is_connected: true });
        // The bound argument is the receiver's only reference, so the receiver goes when the tree does.
        tick_signal(&tree).connect(&receiver.callable("tick").bind(vslice![receiver]));
        Signal::from_object_signal(&tree, "physics_frame").connect(&receiver.callable("physics_tick"));
        pre_draw_signal().connect(&receiver.callable("pre_draw"));
        self.receiver.set(Some(receiver.instance_id()));
        true
    }

    /// Moves our pre-draw behind the handlers that the game has connected so far, since they may still move things.
    fn pre_draw_last(&self) {
        if let Some(method) = self.receiver_method("pre_draw") {
            pre_draw_signal().disconnect(&method);
            pre_draw_signal().connect(&method);
        }
    }

    fn receiver_method(&self, name: &str) -> Option<Callable> {
        let receiver = Gd::<RefCounted>::try_from_instance_id(self.receiver.get()?).ok()?;
        Some(receiver.callable(name))
    }

    fn call_listeners(&self, method: impl Fn(&dyn FrameListener)) {
        clock::begin_phase();
        forget_phase();
        // This is a copy, since a listener may add or drop others.
        let listeners = self.listeners.borrow().clone();
        for listener in listeners.iter().filter_map(Weak::upgrade) {
            // gdext logs a panic. Catching it keeps one node's fault from stopping the nodes after it.
            _ = catch_unwind(AssertUnwindSafe(|| method(&*listener)));
        }
        forget_phase();
    }

    fn tick(&self) {
        // A task that is added during this tick waits for the next.
        let mut tasks = self.tasks.take();
        self.listeners.borrow_mut().retain(|listener| listener.strong_count() > 0);
        self.call_listeners(|listener| listener.tick());
        tasks.retain_mut(|step| {
            let is_done = catch_unwind(AssertUnwindSafe(step)).unwrap_or(true);
            !is_done
        });
        tasks.append(&mut self.tasks.take());
        self.tasks.replace(tasks);
        self.drop_released();
    }

    /// One resource may release others as it goes, so this goes on until none is left.
    fn drop_released(&self) {
        while !self.released.borrow().is_empty() {
            drop(self.released.take());
        }
    }
}

impl Drop for Dispatcher {
    /// In a hot reload the tree lives on. Freeing the receiver ends its other connections too.
    fn drop(&mut self) {
        if let Some(method) = self.receiver_method("tick")
            && let Some(tree) = scene_tree()
        {
            tick_signal(&tree).disconnect(&method);
        }
    }
}

fn tick_signal(tree: &Gd<SceneTree>) -> Signal {
    Signal::from_object_signal(tree, "process_frame")
}

fn pre_draw_signal() -> Signal {
    Signal::from_object_signal(&RenderingServer::singleton(), "frame_pre_draw")
}

/// The object that the engine's signals are connected to. Its methods don't borrow it, because phases can nest: users'
/// code may call `force_draw()`.
#[derive(GodotClass)]
#[class(init, internal, tool, base = RefCounted)]
struct LimelightFrameReceiver {
    /// False for one that the editor makes to learn the class's defaults.
    is_connected: bool,
}

#[godot_api]
impl LimelightFrameReceiver {
    #[func(gd_self)]
    fn tick(_this: Gd<Self>, _keep_alive: Variant) {
        if let Some(mut tree) = scene_tree() {
            clock::advance(&mut tree);
            shared::<Dispatcher>().tick();
        }
    }

    #[func(gd_self)]
    fn pre_draw(_this: Gd<Self>) {
        shared::<Dispatcher>().call_listeners(|listener| listener.pre_draw());
    }

    #[func(gd_self)]
    fn physics_tick(_this: Gd<Self>) {
        shared::<Dispatcher>().call_listeners(|listener| listener.physics_tick());
    }
}

impl Drop for LimelightFrameReceiver {
    /// The tasks go with the tree. They may hold users' scripts, which must be freed while their language still runs.
    fn drop(&mut self) {
        if self.is_connected {
            let dispatcher = shared::<Dispatcher>();
            dispatcher.tree_is_gone.set(true);
            drop(dispatcher.tasks.take());
            dispatcher.drop_released();
        }
    }
}
