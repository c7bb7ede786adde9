//! Turns the machine's reports into signals: the node's own, and one for each call that can be awaited.
//!
//! A script that is freed with its scene must not resume from an `await`, and one that outlives the scene must. So while
//! a scene is being torn down, a signal waits until that is over.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use godot::classes::Engine;
use godot::global::Error;
use godot::prelude::*;
use limelight_core::focus::transition::{ChangeId, FadeId, Outcome, Report};

use super::swap::current_scene;
use crate::focus::relay::{FRAMES_OF_TEARDOWN, relay_for, run_after_frames};
use crate::runtime::{run_next_tick, run_until_done};

/// Handlers that start several fades for each report, outside the tree, would fill the memory.
const MOST_LATE_REPORTS: usize = 256;
const ANSWER: &str = "finished";

/// The names of a class's signals.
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
    owed: Rc<RefCell<Owed>>,
}

/// What has yet to be emitted.
#[derive(Default)]
struct Owed {
    /// Reports from outside the tree, each with the frame on which it is due.
    late: VecDeque<(u64, Report)>,
    is_delivering: bool,
    /// It stands in for the node once that has been freed.
    relay: Option<Gd<RefCounted>>,
    changes: Vec<(ChangeId, Answer)>,
    fades: Vec<FadeAnswer>,
}

/// The signal of one call. It is emitted once.
struct Answer(Gd<RefCounted>);

struct FadeAnswer {
    fade: FadeId,
    answer: Answer,
    /// The scene that was current when the fade began, and that its caller probably belongs to.
    scene: Option<InstanceId>,
}

/// The answer of a fade that a scene change has cut short. It is given some frames after this is dropped.
pub struct CutFade(Option<Answer>);

impl Answer {
    fn new() -> (Self, Signal) {
        let mut sender = RefCounted::new_gd();
        sender.add_user_signal(ANSWER);
        let signal = Signal::from_object_signal(&sender, ANSWER);
        (Self(sender), signal)
    }

    /// Runs users' code.
    fn give(mut self, arguments: &[Variant]) {
        self.0.emit_signal(ANSWER, arguments);
    }
}

impl Drop for CutFade {
    fn drop(&mut self) {
        if let Some(answer) = self.0.take() {
            run_after_frames(FRAMES_OF_TEARDOWN, move || answer.give(&[]));
        }
    }
}

impl Signals {
    pub fn new(node: InstanceId, names: &'static SignalNames) -> Self {
        Self { node, names, owed: Rc::default() }
    }

    /// A signal that comes when this fade has ended.
    pub fn answer_for_fade(&self, fade: FadeId) -> Signal {
        let (answer, signal) = Answer::new();
        let scene = current_scene().map(|scene| scene.instance_id());
        self.owed.borrow_mut().fades.push(FadeAnswer { fade, answer, scene });
        signal
    }

    /// A signal that gives this change's Error.
    pub fn answer_for_change(&self, change: ChangeId) -> Signal {
        let (answer, signal) = Answer::new();
        self.owed.borrow_mut().changes.push((change, answer));
        signal
    }

    /// A signal that gives `error` on the next frame.
    pub fn answer_soon(error: Error) -> Signal {
        let (answer, signal) = Answer::new();
        run_next_tick(move || answer.give(vslice![error.ord()]));
        signal
    }

    /// Keeps the fade's caller waiting, since the scene change that cuts the fade short may free it.
    pub fn cut_fade(&self, fade: FadeId) -> CutFade {
        CutFade(self.take_fade(fade).map(|fade| fade.answer))
    }

    /// Runs users' code.
    pub fn emit(&self, report: Report) {
        let Some(name) = self.name_of(report) else { return };
        let argument = argument_of(report);
        if let Some(mut sender) = self.sender() {
            sender.emit_signal(name, argument.as_slice());
        }
        match report {
            Report::FadeFinished(fade) => self.answer_fade(fade),
            Report::ChangeFinished(change, _) => {
                let own = self.owed.borrow_mut().changes.extract_if(.., |(own, _)| *own == change).next();
                if let Some((_, answer)) = own {
                    answer.give(argument.as_slice());
                }
            }
            _ => {}
        }
    }

    pub fn postpone(&self, report: Report) {
        let mut owed = self.owed.borrow_mut();
        if owed.late.len() < MOST_LATE_REPORTS {
            owed.late.push_back((frame() + FRAMES_OF_TEARDOWN, report));
        }
        if !owed.is_delivering {
            owed.is_delivering = true;
            let signals = self.clone();
            run_until_done(move || signals.emit_due());
        }
    }

    /// The oldest postponed report, due or not.
    pub fn take_late(&self) -> Option<Report> {
        self.owed.borrow_mut().late.pop_front().map(|(_, report)| report)
    }

    /// Call as the node is freed.
    pub fn outlive(&self, node: &Gd<Object>) {
        let mut owed = self.owed.borrow_mut();
        let names = owed.late.iter().filter_map(|&(_, report)| self.name_of(report));
        owed.relay = Some(relay_for(node, names));
    }

    fn answer_fade(&self, fade: FadeId) {
        let Some(FadeAnswer { answer, scene, .. }) = self.take_fade(fade) else { return };
        let scene = scene.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        if scene.is_some_and(|scene| !scene.is_inside_tree() || scene.is_queued_for_deletion()) {
            run_after_frames(FRAMES_OF_TEARDOWN, move || answer.give(&[]));
        } else {
            answer.give(&[]);
        }
    }

    fn take_fade(&self, fade: FadeId) -> Option<FadeAnswer> {
        self.owed.borrow_mut().fades.extract_if(.., |own| own.fade == fade).next()
    }

    fn name_of(&self, report: Report) -> Option<&'static str> {
        match report {
            Report::FadeCompleted => self.names.fade_completed,
            Report::FadeFinished(_) => Some("fade_finished"),
            Report::LoadProgress(_) => Some(self.names.load_progress),
            Report::Covered => Some(self.names.covered),
            Report::ChangeFinished(..) => Some(self.names.change_finished),
        }
    }

    fn sender(&self) -> Option<Gd<Object>> {
        match &self.owed.borrow().relay {
            Some(relay) => Some(relay.clone().upcast()),
            None => Gd::try_from_instance_id(self.node).ok(),
        }
    }

    /// Returns whether no postponed report is left. Runs users' code.
    fn emit_due(&self) -> bool {
        loop {
            let mut owed = self.owed.borrow_mut();
            let Some((_, report)) = owed.late.pop_front_if(|(due, _)| *due <= frame()) else {
                owed.is_delivering = !owed.late.is_empty();
                return !owed.is_delivering;
            };
            drop(owed);
            self.emit(report);
        }
    }
}

fn argument_of(report: Report) -> Option<Variant> {
    match report {
        Report::LoadProgress(ratio) => Some(ratio.to_variant()),
        Report::ChangeFinished(_, Outcome::Changed) => Some(Error::OK.ord().to_variant()),
        Report::ChangeFinished(_, Outcome::Skipped) => Some(Error::ERR_SKIP.ord().to_variant()),
        Report::ChangeFinished(_, Outcome::Failed(error)) => Some(error.to_variant()),
        Report::FadeCompleted | Report::FadeFinished(_) | Report::Covered => None,
    }
}

fn frame() -> u64 {
    Engine::singleton().get_process_frames()
}
