//! Turns reports into signals, at once or when a scene that is being torn down has gone.
//!
//! A waiter that dies with its scene must not resume, and one that outlives it must. So a late
//! report waits until the scene is freed. By then the node may be gone too, and an heir has its
//! connections; the engine has removed those of the dead.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::global::Error;
use godot::prelude::*;
use limelight_core::focus::transition::{Outcome, Report};

use super::errand::run_until_done;

/// A scene that is replaced late in one frame is freed late in the next.
const FRAMES_OF_TEARDOWN: u64 = 2;
/// Handlers that start several fades for each report, outside the tree, would fill the memory.
const MOST_LATE_REPORTS: usize = 256;

fn signal_of(report: Report) -> &'static str {
    match report {
        Report::FadeCompleted => "fade_completed",
        Report::FadeFinished => "fade_finished",
        Report::LoadProgress(_) => "scene_load_progress",
        Report::Covered => "scene_covered",
        Report::ChangeFinished(_) => "scene_change_finished",
    }
}

/// Runs users' code.
pub fn emit(sender: &mut Gd<Object>, report: Report) {
    let argument = match report {
        Report::LoadProgress(ratio) => Some(ratio.to_variant()),
        Report::ChangeFinished(Outcome::Changed) => Some(Error::OK.ord().to_variant()),
        Report::ChangeFinished(Outcome::Skipped) => Some(Error::ERR_SKIP.ord().to_variant()),
        Report::ChangeFinished(Outcome::Failed(error)) => Some(error.to_variant()),
        _ => None,
    };
    sender.emit_signal(signal_of(report), argument.as_slice());
}

#[derive(Default)]
pub struct LateReports(Rc<RefCell<Queue>>);

#[derive(Default)]
struct Queue {
    /// Each with the frame on which it is due.
    reports: VecDeque<(u64, Report)>,
    heir: Option<Gd<RefCounted>>,
    has_errand: bool,
}

impl LateReports {
    pub fn post(&self, sender: InstanceId, report: Report) {
        let mut queue = self.0.borrow_mut();
        if queue.reports.len() < MOST_LATE_REPORTS {
            queue.reports.push_back((Engine::singleton().get_process_frames() + FRAMES_OF_TEARDOWN, report));
        }
        if !std::mem::replace(&mut queue.has_errand, true) {
            let late = Self(self.0.clone());
            run_until_done(move || late.emit_due(sender));
        }
    }

    /// The oldest, due or not.
    pub fn take(&self) -> Option<Report> {
        self.0.borrow_mut().reports.pop_front().map(|(_, report)| report)
    }

    /// Call as the sender is freed.
    pub fn appoint_heir(&self, sender: &Gd<Object>) {
        let signals: Vec<_> = self.0.borrow().reports.iter().map(|&(_, report)| signal_of(report)).collect();
        if !signals.is_empty() {
            self.0.borrow_mut().heir = Some(heir_of(sender, &signals, |_| true));
        }
    }

    /// Whether that was the last of them.
    fn emit_due(&self, sender: InstanceId) -> bool {
        let now = Engine::singleton().get_process_frames();
        loop {
            let mut queue = self.0.borrow_mut();
            let Some((_, report)) = queue.reports.pop_front_if(|(due, _)| *due <= now) else {
                queue.has_errand = !queue.reports.is_empty();
                return !queue.has_errand;
            };
            let sender = queue.heir.as_ref().map_or(sender, Gd::instance_id);
            drop(queue);
            if let Ok(mut sender) = Gd::try_from_instance_id(sender) {
                emit(&mut sender, report);
            }
        }
    }
}

/// Those who awaited a report, taken off the node. They get it late, counting from when this is dropped.
pub struct Waiters {
    heir: Gd<RefCounted>,
    report: Report,
}

impl Waiters {
    pub fn set_aside(sender: &Gd<Object>, report: Report) -> Self {
        let is_waiter = |flags: ConnectFlags| flags.is_set(ConnectFlags::ONE_SHOT);
        Self { heir: heir_of(sender, &[signal_of(report)], is_waiter), report }
    }
}

impl Drop for Waiters {
    fn drop(&mut self) {
        let late = LateReports::default();
        late.0.borrow_mut().heir = Some(self.heir.clone());
        late.post(self.heir.instance_id(), self.report);
    }
}

/// A new object that takes over the chosen connections to these signals.
fn heir_of(sender: &Gd<Object>, signals: &[&str], is_chosen: impl Fn(ConnectFlags) -> bool) -> Gd<RefCounted> {
    let (mut sender, mut heir) = (sender.clone(), RefCounted::new_gd());
    for &signal in signals {
        if heir.has_user_signal(signal) {
            continue;
        }
        heir.add_user_signal(signal);
        for connection in sender.get_signal_connection_list(signal).iter_shared() {
            let flags = connection.get("flags").and_then(|flags| flags.try_to::<u32>().ok().map(u64::from));
            let callable = connection.get("callable").and_then(|callable| callable.try_to::<Callable>().ok());
            if let (Some(flags), Some(callable)) = (flags.map(ConnectFlags::from_ord), callable)
                && is_chosen(flags)
                && callable.is_valid()
            {
                heir.connect_flags(signal, &callable, flags);
                sender.disconnect(signal, &callable);
            }
        }
    }
    heir
}
