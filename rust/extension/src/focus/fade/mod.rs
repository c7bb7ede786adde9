//! Carries out the actions of core's state machine: signals, loading, the swap, and holding the game still.
//!
//! `Transition` holds the machine and the engine's objects, and lives in the node. A `Driver` works on it from
//! outside, so that users' code never runs while the node is borrowed.

mod clock;
mod cover;
mod driver;
mod freeze;
mod load;
mod loading_screen;
mod pause;
mod physics;
mod request;
mod settle;
mod signals;
mod swap;

pub use cover::{CoverSettings, is_covered};
pub use driver::{Driver, Host};
use godot::prelude::*;
use limelight_core::focus::transition::{Action, ChangeId, Event, Machine};
pub use request::{Destination, Order, TransitionSettings, pace};
pub use signals::SignalNames;

use self::clock::FadeClock;
use self::cover::{Cover, CoverState};
use self::loading_screen::LoadingLayer;
use self::pause::MenuPause;
use self::request::Request;
use self::settle::Settle;
use self::signals::Signals;
use crate::node::run_until_done;

pub struct Transition {
    machine: Machine,
    clock: Option<FadeClock>,
    request: Option<Request>,
    signals: Signals,
    cover: Cover,
    pause: MenuPause,
    settle: Option<Settle>,
    loading_layer: Option<LoadingLayer>,
}

impl Transition {
    pub fn new(base: &Base<Node>, intensity: f32, names: &'static SignalNames) -> Self {
        Self {
            machine: Machine::new(intensity),
            clock: None,
            request: None,
            signals: Signals::new(base.to_init_gd().instance_id(), names),
            cover: Cover::default(),
            pause: MenuPause::default(),
            settle: None,
            loading_layer: None,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// `affects_game` is whether the node is set to block input or to freeze the game.
    pub fn needs_tick(&self, affects_game: bool) -> bool {
        let holds_something = self.clock.is_some() || self.request.is_some() || self.loading_layer.is_some();
        !self.machine.is_idle() || holds_something || self.cover.is_active() || (affects_game && self.machine.covers())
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
        self.cover = Cover::default();
        self.pause.end();
        // Its scenes may hold the last reference to a scripted resource.
        if let Some(request) = self.request.take() {
            let mut scenes = Some((request.scene, request.settings, request.order));
            run_until_done(move || scenes.take().is_some());
        }
    }

    fn update_cover(&mut self, settings: Option<CoverSettings>) {
        if self.machine.change().is_none() || self.machine.is_opening() {
            self.pause.end();
        }
        if !self.machine.is_settling() {
            self.settle = None;
        }
        let state = CoverState {
            scene: self.scene().map(|scene| scene.instance_id()),
            has_lifted_pause: self.pause.is_lifted(),
            is_world_running: self.settle.is_some(),
        };
        self.cover.update(settings, &self.machine, state);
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
