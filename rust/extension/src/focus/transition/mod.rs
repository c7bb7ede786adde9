//! Carries out the actions of core's state machine: signals, loading, the swap and the pause.
//!
//! `Transition` holds the machine and the engine's objects, and lives in the node. A `Driver` works on it from
//! outside, so that users' code never runs while the node is borrowed.

mod clock;
mod driver;
mod load;
mod loading_screen;
mod pause;
mod request;
mod signals;
mod swap;

pub use driver::{Driver, Host};
use godot::prelude::*;
use limelight_core::focus::transition::{Action, ChangeId, Demand, Event, Machine};
pub use request::{Destination, Order, TransitionSettings, pace};
pub use signals::SignalNames;

use self::clock::FadeClock;
use self::loading_screen::LoadingLayer;
use self::pause::PauseClaim;
use self::request::Request;
use self::signals::Signals;
use crate::node::run_until_done;

/// Comes after `PREDELETE`, and after the `EXIT_TREE` that freeing a node in the tree causes.
pub const NOTIFICATION_PREDELETE_CLEANUP: i32 = 3;

pub struct Transition {
    machine: Machine,
    clock: Option<FadeClock>,
    request: Option<Request>,
    signals: Signals,
    pause: PauseClaim,
    loading_layer: Option<LoadingLayer>,
}

impl Transition {
    pub fn new(base: &Base<Node>, intensity: f32, names: &'static SignalNames) -> Self {
        Self {
            machine: Machine::new(intensity),
            clock: None,
            request: None,
            signals: Signals::new(base.to_init_gd().instance_id(), names),
            pause: PauseClaim::default(),
            loading_layer: None,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// `pauses` is whether the node is set to pause the game.
    pub fn needs_tick(&self, pauses: bool) -> bool {
        let holds_something = self.clock.is_some() || self.request.is_some() || self.loading_layer.is_some();
        !self.machine.is_idle()
            || holds_something
            || self.machine.pause_demand(pauses) != Demand::Nothing
            || self.pause.is_held()
    }

    /// Gives the intensity at which the hole now has the held radius.
    pub fn fit_radius(&mut self, intensity: f32) {
        self.machine.handle(Event::MoveGoal(intensity));
    }

    pub fn hold(&mut self) {
        self.note_scene();
        self.machine.handle(Event::Hold);
    }

    pub fn release(&mut self, checks: &crate::node::Checks) {
        if !self.machine.has_holds() {
            checks.warn_once("release", || {
                "release_scene_change() has no hold to end. Call it once for each hold_scene_change().".into()
            });
        }
        self.machine.handle(Event::Release);
    }

    pub fn enter_tree(&mut self) {
        self.machine.handle(Event::EnteredTree);
    }

    pub fn exit_tree(&mut self) {
        self.leave(Event::LeftTree);
    }

    /// Call last of all, as the node is freed.
    pub fn end(&mut self, node: &Gd<Object>) {
        self.leave(Event::Freed);
        self.signals.outlive(node);
    }

    fn leave(&mut self, event: Event) {
        self.machine.handle(event);
        if self.machine.is_in_tree() {
            return;
        }
        self.postpone_reports();
        (self.clock, self.loading_layer) = (None, None);
        self.pause.release_soon();
        // Its scenes may hold the last reference to a scripted resource.
        if let Some(request) = self.request.take() {
            let mut scenes = Some((request.scene, request.settings, request.order));
            run_until_done(move || scenes.take().is_some());
        }
    }

    /// Outside the tree, reports wait until a scene that is being freed has gone.
    fn postpone_reports(&mut self) {
        while let Some(action) = self.machine.next_action() {
            if let Action::Report(report) = action {
                self.signals.postpone(report);
                self.machine.handle(Event::Reported);
            }
        }
    }

    fn request(&mut self, id: Option<ChangeId>) -> Option<&mut Request> {
        self.request.as_mut().filter(|request| Some(request.id) == id)
    }

    fn running_request(&mut self) -> Option<&mut Request> {
        self.request(self.machine.change())
    }

    /// The node that the running change replaces or has brought in, or else the current scene.
    fn scene(&mut self) -> Option<Gd<Node>> {
        match self.running_request().and_then(|request| request.order.replaced) {
            Some(id) => Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree()),
            None => swap::current_scene(),
        }
    }

    fn note_scene(&mut self) {
        let scene = self.scene().map(|scene| scene.instance_id().to_i64() as u64);
        self.machine.handle(Event::Scene(scene));
    }
}
