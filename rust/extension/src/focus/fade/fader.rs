//! The state of one node's fades and scene changes.

use godot::prelude::*;
use limelight_core::focus::transition::{Action, ChangeId, FadeEvent, Machine};

use super::clock::FadeClock;
use super::cover::{Cover, CoverSettings, CoverState};
use super::loading_screen::LoadingLayer;
use super::order::RunningChange;
use super::pause::MenuPause;
use super::settle::Settle;
use super::signals::{SignalNames, Signals};
use super::swap::current_scene;
use crate::property::Checks;
use crate::runtime::run_next_tick;

pub struct Fader {
    pub(super) machine: Machine,
    pub(super) signals: Signals,
    pub(super) change: Option<RunningChange>,
    pub(super) pause: MenuPause,
    pub(super) settle: Option<Settle>,
    pub(super) loading_layer: Option<LoadingLayer>,
    clock: Option<FadeClock>,
    cover: Cover,
}

/// The time of one tick.
pub(super) struct TickTime {
    pub seconds: f64,
    /// Until when to wait for a load.
    pub load_deadline_usec: u64,
}

impl Fader {
    pub fn new(base: &Base<Node>, intensity: f32, names: &'static SignalNames) -> Self {
        Self {
            machine: Machine::new(intensity),
            signals: Signals::new(base.to_init_gd().instance_id(), names),
            change: None,
            pause: MenuPause::default(),
            settle: None,
            loading_layer: None,
            clock: None,
            cover: Cover::default(),
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn needs_tick(&self, is_wipe: bool) -> bool {
        let holds_something = self.clock.is_some() || self.change.is_some() || self.loading_layer.is_some();
        !self.machine.is_idle() || holds_something || self.cover.is_active() || (is_wipe && self.machine.covers())
    }

    /// Sets the intensity at which the hole now has the held radius.
    pub fn fit_radius(&mut self, intensity: f32) {
        self.machine.handle(FadeEvent::MoveGoal(intensity));
    }

    pub fn hold(&mut self) {
        self.note_scene();
        self.machine.handle(FadeEvent::Hold);
    }

    pub fn release(&mut self, checks: &Checks) {
        if !self.machine.has_holds() {
            checks.warn_once("release", || {
                "release_scene_change() has no hold to end. Call it once for each hold_scene_change().".into()
            });
        }
        self.machine.handle(FadeEvent::Release);
    }

    pub fn enter_tree(&mut self) {
        self.machine.handle(FadeEvent::EnteredTree);
    }

    pub fn exit_tree(&mut self) {
        self.leave(FadeEvent::LeftTree);
    }

    /// Call last of all, as the node is freed.
    pub fn end(&mut self, node: &Gd<Object>) {
        self.leave(FadeEvent::Freed);
        self.signals.outlive(node);
    }

    fn leave(&mut self, event: FadeEvent) {
        self.machine.handle(event);
        if self.machine.is_in_tree() {
            return;
        }
        self.postpone_reports();
        self.clock = None;
        self.loading_layer = None;
        self.cover = Cover::default();
        self.pause.end();
        // Its scenes may hold the last reference to a scripted resource.
        if let Some(change) = self.change.take() {
            let scenes = (change.scene, change.order);
            run_next_tick(move || drop(scenes));
        }
    }

    /// `None` while there is nothing to do. The first tick has no time, since that passed before the work began.
    pub(super) fn read_clock(&mut self) -> Option<TickTime> {
        if self.machine.is_idle() {
            self.clock = None;
            return None;
        }
        let Some(clock) = &mut self.clock else {
            self.clock = Some(FadeClock::default());
            return Some(TickTime { seconds: 0.0, load_deadline_usec: 0 });
        };
        let seconds = clock.tick();
        let load_deadline_usec = if self.machine.waits_for_load() { clock.catch_up_usec(seconds) } else { 0 };
        Some(TickTime { seconds, load_deadline_usec })
    }

    pub(super) fn update_cover(&mut self, settings: Option<CoverSettings>) {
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
    pub(super) fn postpone_reports(&mut self) {
        while let Some(action) = self.machine.next_action() {
            if let Action::Report(report) = action {
                self.signals.postpone(report);
                self.machine.handle(FadeEvent::Reported);
            }
        }
    }

    pub(super) fn change_with(&mut self, id: ChangeId) -> Option<&mut RunningChange> {
        self.change.as_mut().filter(|change| change.id == id)
    }

    pub(super) fn running_change(&mut self) -> Option<&mut RunningChange> {
        self.change_with(self.machine.change()?)
    }

    /// The node that the running change replaces or has brought in, or else the current scene.
    pub(super) fn scene(&mut self) -> Option<Gd<Node>> {
        match self.running_change().and_then(|change| change.order.replaced) {
            Some(id) => Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree()),
            None => current_scene(),
        }
    }

    pub(super) fn note_scene(&mut self) {
        let scene = self.scene().map(|scene| scene.instance_id().to_i64() as u64);
        self.machine.handle(FadeEvent::Scene(scene));
    }
}
