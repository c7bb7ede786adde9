//! Turns reports into signals, at once or when a scene that is being torn down has gone.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::global::Error;
use godot::prelude::*;
use limelight_core::focus::transition::{ChangeId, Outcome, Report};

use super::swap::current_scene;
use crate::focus::relay::{FRAMES_OF_TEARDOWN, connections, move_connections, relay_for};
use crate::node::run_until_done;

/// Handlers that start several fades for each report, outside the tree, would fill the memory.
const MOST_LATE_REPORTS: usize = 256;
const RESULT: &str = "result";

/// A class's signals.
pub struct SignalNames {
    pub fade_completed: Option<&'static str>,
    pub load_progress: &'static str,
    pub covered: &'static str,
    pub change_finished: &'static str,
}

#[derive(Clone)]
pub struct Signals {
    node: InstanceId,
    names: &'static SignalNames,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    /// Each with the frame on which it is due.
    late: VecDeque<(u64, Report)>,
    is_delivering: bool,
    /// Once the node has been freed.
    relay: Option<Gd<RefCounted>>,
    /// For callers that await their own change.
    results: Vec<(ChangeId, Gd<RefCounted>)>,
    waiting: Vec<Weak<SetAside>>,
    /// The scene that was current when the last fade began.
    home_scene: Option<InstanceId>,
}

impl Signals {
    pub fn new(node: InstanceId, names: &'static SignalNames) -> Self {
        Self { node, names, state: Rc::default() }
    }

    pub fn note_fade(&self, is_users_own: bool) {
        self.state.borrow_mut().home_scene = current_scene().filter(|_| is_users_own).map(|scene| scene.instance_id());
    }

    /// A signal that gives this change's Error, once.
    pub fn result_of(&self, change: ChangeId) -> Signal {
        let (sender, signal) = new_sender(RESULT);
        self.state.borrow_mut().results.push((change, sender));
        signal
    }

    /// A signal that gives `error` on the next frame.
    pub fn result_soon(error: Error) -> Signal {
        let (mut sender, signal) = new_sender(RESULT);
        run_until_done(move || {
            sender.emit_signal(RESULT, vslice![error.ord()]);
            true
        });
        signal
    }

    /// Runs users' code.
    pub fn emit(&self, report: Report) {
        let Some(name) = self.name_of(report) else { return };
        let home_scene = self.state.borrow().home_scene.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        let is_of_fade = matches!(report, Report::FadeFinished | Report::FadeCompleted);
        if is_of_fade && home_scene.is_some_and(|scene| !scene.is_inside_tree() || scene.is_queued_for_deletion()) {
            drop(self.set_waiters_aside(report));
        }
        let argument = match report {
            Report::LoadProgress(ratio) => Some(ratio.to_variant()),
            Report::ChangeFinished(_, Outcome::Changed) => Some(Error::OK.ord().to_variant()),
            Report::ChangeFinished(_, Outcome::Skipped) => Some(Error::ERR_SKIP.ord().to_variant()),
            Report::ChangeFinished(_, Outcome::Failed(error)) => Some(error.to_variant()),
            _ => None,
        };
        let waiting = self.waiting().into_iter().filter(|waiters| waiters.signal == name).collect::<Vec<_>>();
        waiting.iter().for_each(|waiters| waiters.take_one_shots());
        if let Some(mut sender) = self.sender() {
            sender.emit_signal(name, argument.as_slice());
        }
        waiting.iter().for_each(|waiters| waiters.return_one_shots());

        let is_own = |(change, _): &mut (ChangeId, _)| matches!(report, Report::ChangeFinished(id, _) if id == *change);
        let result = self.state.borrow_mut().results.extract_if(.., is_own).next();
        result.into_iter().for_each(|(_, mut sender)| _ = sender.emit_signal(RESULT, argument.as_slice()));
    }

    pub fn postpone(&self, report: Report) {
        let mut state = self.state.borrow_mut();
        if state.late.len() < MOST_LATE_REPORTS {
            state.late.push_back((frame() + FRAMES_OF_TEARDOWN, report));
        }
        if !std::mem::replace(&mut state.is_delivering, true) {
            let signals = self.clone();
            run_until_done(move || signals.emit_due());
        }
    }

    /// The oldest postponed report, due or not.
    pub fn take_late(&self) -> Option<Report> {
        self.state.borrow_mut().late.pop_front().map(|(_, report)| report)
    }

    /// Call as the node is freed.
    pub fn outlive(&self, node: &Gd<Object>) {
        self.waiting().iter().for_each(|waiters| waiters.take_one_shots());
        let mut state = self.state.borrow_mut();
        let owed = state.late.iter().filter_map(|&(_, report)| self.name_of(report));
        state.relay = Some(relay_for(node, owed));
    }

    /// Those who wait for this report now get it late, counting from when the result is dropped.
    pub fn set_waiters_aside(&self, report: Report) -> Option<Waiters> {
        let (signal, node) = (self.name_of(report)?, Gd::<Object>::try_from_instance_id(self.node).ok()?);
        let (relay, _) = new_sender(signal);
        let is_await =
            |callable: &Callable| callable.object().is_some_and(|object| object.is_class("GDScriptFunctionState"));
        move_connections(&node, &relay.clone().upcast(), signal, is_await);
        let one_shots =
            connections(&node, signal).into_iter().filter(|(_, flags)| flags.is_set(ConnectFlags::ONE_SHOT));
        let waiters = Rc::new(SetAside {
            node: self.node,
            signal,
            relay,
            one_shots: one_shots.map(|(callable, _)| callable).collect(),
        });
        let mut state = self.state.borrow_mut();
        state.waiting.retain(|waiters| waiters.strong_count() > 0);
        state.waiting.push(Rc::downgrade(&waiters));
        Some(Waiters(waiters))
    }

    fn name_of(&self, report: Report) -> Option<&'static str> {
        Some(match report {
            Report::FadeCompleted => self.names.fade_completed?,
            Report::FadeFinished => "fade_finished",
            Report::LoadProgress(_) => self.names.load_progress,
            Report::Covered => self.names.covered,
            Report::ChangeFinished(..) => self.names.change_finished,
        })
    }

    fn sender(&self) -> Option<Gd<Object>> {
        self.state.borrow().relay.clone().map(Gd::upcast).or_else(|| Gd::try_from_instance_id(self.node).ok())
    }

    fn waiting(&self) -> Vec<Rc<SetAside>> {
        self.state.borrow().waiting.iter().filter_map(Weak::upgrade).collect()
    }

    /// Whether that was the last of them.
    fn emit_due(&self) -> bool {
        loop {
            let mut state = self.state.borrow_mut();
            let Some((_, report)) = state.late.pop_front_if(|(due, _)| *due <= frame()) else {
                state.is_delivering = !state.late.is_empty();
                return !state.is_delivering;
            };
            drop(state);
            self.emit(report);
        }
    }
}

pub struct Waiters(Rc<SetAside>);

/// An `await` moves to the relay. A one-shot connection stays on the node, so that it can still be disconnected,
/// and is on the relay only while the node emits.
struct SetAside {
    node: InstanceId,
    signal: &'static str,
    relay: Gd<RefCounted>,
    one_shots: Vec<Callable>,
}

impl SetAside {
    fn take_one_shots(&self) {
        if let Ok(node) = Gd::try_from_instance_id(self.node) {
            move_connections(&node, &self.relay.clone().upcast(), self.signal, |callable| {
                self.one_shots.contains(callable)
            });
        }
    }

    fn return_one_shots(&self) {
        if let Ok(node) = Gd::try_from_instance_id(self.node) {
            move_connections(&self.relay.clone().upcast(), &node, self.signal, |callable| {
                self.one_shots.contains(callable)
            });
        }
    }
}

impl Drop for Waiters {
    fn drop(&mut self) {
        let (waiters, due) = (self.0.clone(), frame() + FRAMES_OF_TEARDOWN);
        run_until_done(move || {
            if frame() >= due {
                waiters.take_one_shots();
                waiters.relay.clone().emit_signal(waiters.signal, &[]);
            }
            frame() >= due
        });
    }
}

fn frame() -> u64 {
    Engine::singleton().get_process_frames()
}

/// An object that has only this signal.
fn new_sender(name: &str) -> (Gd<RefCounted>, Signal) {
    let mut sender = RefCounted::new_gd();
    sender.add_user_signal(name);
    let signal = Signal::from_object_signal(&sender, name);
    (sender, signal)
}
