//! Sends events to the machine and carries out what follows. It borrows the node only for short steps that run no code
//! of the user's, and a step gives `None` once a handler has freed the node.

use godot::global::Error;
use godot::init::is_main_thread;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use limelight_core::focus::transition::{Action, ChangeId, FadeEvent, Goal, LONG_HOLD, Report};

use super::cover::CoverSettings;
use super::fader::Fader;
use super::load::{self, Poll};
use super::loading_screen::LoadingLayer;
use super::order::{FadeSettings, Refusal};
use super::settle::Settle;
use super::{freeze, swap};
use crate::property::Checks;
use crate::runtime::{UserCalls, scene_tree, step};

/// What a driver needs of its node. None of it may run users' code.
pub trait FadeHost: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    fn fader(&mut self) -> &mut Fader;
    fn checks(&self) -> &Checks;
    /// `seconds` replaces the node's own duration.
    fn fade_settings(&self, seconds: Option<f32>) -> FadeSettings;
    /// `None` while its effect is not a wipe, or is hidden.
    fn cover_settings(&self) -> Option<CoverSettings>;
    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool);
    /// The wipe begins to open on a new scene, in which `next_target` has led to `node`.
    fn open_on(&mut self, next_target: &NodePath, node: Option<Gd<Node>>);

    fn has_wipe(&self) -> bool {
        true
    }

    fn switch_to_wipe(&mut self) {}

    /// Another effect gives way to an open wipe.
    fn show_wipe(&mut self) {
        if !self.has_wipe() {
            self.switch_to_wipe();
            self.fader().machine.handle(FadeEvent::MoveGoal(0.0));
        }
    }
}

pub struct Driver<H: FadeHost>(pub Gd<H>);

impl<H: FadeHost> Driver<H> {
    pub fn set_intensity(&mut self, intensity: f32) {
        self.send(FadeEvent::Set(intensity));
    }

    /// Returns the signal to await. Call it on the main thread.
    pub fn fade_to(&mut self, goal: Goal, seconds: Option<f32>) -> Signal {
        let of_any_fade = any_fade_finished(&self.0);
        self.interrupt();
        let answer = self.step(|host, _| {
            if let Goal::Radius(_) = goal {
                host.show_wipe();
            }
            let pace = host.fade_settings(seconds).pace;
            let fader = host.fader();
            fader.machine.handle(FadeEvent::Fade { goal, pace });
            fader.signals.answer_for_fade(fader.machine.last_fade())
        });
        self.run();
        answer.unwrap_or(of_any_fade)
    }

    pub fn tick(&mut self) -> Option<()> {
        let Some(time) = self.with_fader(Fader::read_clock)? else { return self.run() };
        self.poll_load(time.load_deadline_usec);
        self.with_fader(Fader::note_scene);
        self.lift_pause();
        self.settle(time.seconds);
        self.send(FadeEvent::Tick(time.seconds))
    }

    /// Does all that is due. The cover and the loading screen come first, so that handlers find them as they should
    /// be. On another thread it leaves it all to the next tick.
    pub(super) fn run(&mut self) -> Option<()> {
        if !is_main_thread() {
            return Some(());
        }
        loop {
            self.step(follow_machine)?;
            let node = self.node()?;
            self.step(|host, calls| show_loading_screen(host, &node, calls))?;
            let next = self.with_fader(|fader| {
                if !fader.machine.is_in_tree() {
                    fader.postpone_reports();
                }
                fader.machine.next_action()
            });
            let Some(action) = next? else { return Some(()) };
            self.perform(action);
        }
    }

    pub(super) fn step<R>(&mut self, work: impl FnOnce(&mut H, &mut UserCalls) -> R) -> Option<R> {
        step(&mut self.0, work)
    }

    pub(super) fn with_fader<R>(&mut self, work: impl FnOnce(&mut Fader) -> R) -> Option<R> {
        self.step(|host, _| work(host.fader()))
    }

    pub(super) fn node(&self) -> Option<Gd<Node>> {
        if self.0.is_instance_valid() { Some(self.0.clone().upcast()) } else { None }
    }

    pub(super) fn complain(&mut self, message: &str) {
        if let Some(message) = self.step(|host, _| host.checks().signed(message)) {
            godot_error!("{message}");
        }
    }

    /// Ends what is running. A node that is back in the tree first emits what it still owes.
    pub(super) fn interrupt(&mut self) -> Option<()> {
        let next_owed = |fader: &mut Fader| {
            if !fader.machine.is_in_tree() || !fader.machine.has_room_for_handlers() {
                return None;
            }
            let report = fader.signals.take_late()?;
            Some(fader.machine.begin_report(report))
        };
        while let Some(action) = self.with_fader(next_owed)? {
            self.perform(action);
        }
        self.send(FadeEvent::Interrupt)
    }

    fn send(&mut self, event: FadeEvent) -> Option<()> {
        self.with_fader(|fader| fader.machine.handle(event))?;
        self.run()
    }

    fn perform(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Report(report) => self.report(report),
            Action::Load(id) => {
                let path = self.with_fader(|fader| Some(fader.change_with(id)?.path.clone()))??;
                self.finish_load(id, load::load_now(&path))
            }
            Action::Swap(id) => self.swap(id),
            Action::Aim => self.step(|host, _| aim(host))?,
            Action::FreeNode => {
                self.node()?.queue_free();
                Some(())
            }
            Action::WarnOfLongHold => {
                let fix = "Call release_scene_change() for each hold_scene_change().";
                self.warn_once("hold", format!("a scene change has been held for {LONG_HOLD} s. {fix}"))
            }
            Action::WarnOfRecursion => {
                let warning = "its signals' handlers keep cutting short the fades that they start, so some signals are \
                    left out. Start one fade in each handler.";
                self.warn_once("recursion", warning.into())
            }
        }
    }

    fn warn_once(&mut self, topic: &'static str, warning: String) -> Option<()> {
        self.step(|host, _| host.checks().warn_once(topic, || warning))
    }

    fn report(&mut self, report: Report) -> Option<()> {
        if !matches!(report, Report::LoadProgress(_)) {
            freeze::lift_for_a_moment();
        }
        self.with_fader(|fader| fader.signals.clone())?.emit(report);
        self.with_fader(|fader| fader.machine.handle(FadeEvent::Reported))
    }

    fn lift_pause(&mut self) -> Option<()> {
        let must_lift = self.with_fader(|fader| {
            let scene = fader.scene().map(|scene| scene.instance_id());
            fader.pause.lift(scene)
        })?;
        if must_lift {
            scene_tree()?.set_pause(false);
        }
        Some(())
    }

    fn settle(&mut self, seconds: f64) -> Option<()> {
        if !self.with_fader(|fader| fader.machine.is_settling())? {
            return Some(());
        }
        let (mut settle, scene) = self.with_fader(|fader| (fader.settle.take(), fader.scene()))?;
        let has_settled = settle.as_mut().is_some_and(|settle| settle.has_settled(seconds));
        if settle.is_none() {
            settle = Some(Settle::begin(&scene_tree()?.get_root()?.upcast(), scene));
        }
        self.with_fader(|fader| {
            fader.settle = settle;
            if has_settled {
                fader.machine.handle(FadeEvent::Settled);
            }
        })
    }

    fn poll_load(&mut self, deadline_usec: u64) -> Option<()> {
        let (id, load, has_scene) = self.with_fader(|fader| {
            let change = fader.running_change()?;
            Some((change.id, change.load.take(), change.scene.is_some()))
        })??;
        let Some(mut load) = load else {
            // A packed scene is announced from here, so that no handler runs inside the call that began the change.
            return if has_scene { self.send(FadeEvent::Loaded(id, Ok(()))) } else { Some(()) };
        };
        match load.poll(deadline_usec) {
            Poll::Running(ratio) => {
                self.with_fader(|fader| {
                    if let Some(change) = fader.change_with(id) {
                        change.load = Some(load);
                    }
                });
                self.send(FadeEvent::Progress(id, ratio))
            }
            Poll::Done(scene) => self.finish_load(id, scene),
        }
    }

    fn finish_load(&mut self, id: ChangeId, scene: Option<Gd<PackedScene>>) -> Option<()> {
        let path = self.with_fader(|fader| {
            let change = fader.change_with(id)?;
            change.scene.clone_from(&scene);
            Some(change.path.clone())
        })??;
        if scene.is_some() {
            return self.send(FadeEvent::Loaded(id, Ok(())));
        }
        self.complain(&Refusal::of_file(&path, Error::ERR_FILE_CORRUPT).message);
        self.send(FadeEvent::Loaded(id, Err(Error::ERR_FILE_CORRUPT.ord())))
    }

    fn swap(&mut self, id: ChangeId) -> Option<()> {
        // The old scene may save itself as it leaves.
        freeze::lift_for_a_moment();
        let node = self.node()?;
        let checks = self.step(|host, _| host.checks().signer())?;
        let (scene, path, replaced, properties) = self.with_fader(|fader| {
            let change = fader.change_with(id)?;
            let properties = std::mem::take(&mut change.order.properties);
            Some((change.scene.clone()?, change.path.clone(), change.order.replaced, properties))
        })??;
        // Either scene's code may free the node from here on.
        let own_id = node.instance_id();
        let swapped = match replaced {
            Some(old) => swap::replace(old, &scene, node.clone()),
            None => swap::change_current(&scene, node.clone()),
        };
        match &swapped {
            Ok(swapped) => swapped.prepare(scene.get_path(), properties, checks, move |scene| {
                if let Ok(this) = Gd::try_from_instance_id(own_id) {
                    Self(this).announce(id, scene);
                }
            }),
            Err(Error::ERR_INVALID_PARAMETER) => self.complain(&Refusal::of_node().message),
            Err(error) => self.complain(&Refusal::of_file(&path, *error).message),
        }
        self.step(|host, _| note_swap(host, id, &swapped, node.is_inside_tree()));
        self.run();
        swapped.ok()?.add_new_scene();
        Some(())
    }

    fn announce(&mut self, id: ChangeId, scene: Gd<Node>) -> Option<()> {
        if self.with_fader(|fader| fader.machine.change())? == Some(id) {
            self.with_fader(|fader| fader.machine.handle(FadeEvent::SceneEntered));
            self.node()?.emit_signal("scene_entered", vslice![scene]);
        }
        Some(())
    }
}

/// The node's own signal. A call returns it when its fade has yet to begin, and so has no signal.
pub fn any_fade_finished<H: FadeHost>(node: &Gd<H>) -> Signal {
    Signal::from_object_signal(node, "fade_finished")
}

fn follow_machine(host: &mut impl FadeHost, calls: &mut UserCalls) {
    let settings = host.cover_settings();
    let fader = host.fader();
    fader.update_cover(settings);
    // Its scene may hold the last reference to a scripted resource.
    if let Some(ended) = fader.change.take_if(|change| Some(change.id) != fader.machine.change()) {
        calls.add(|| drop(ended));
    }
}

fn note_swap(host: &mut impl FadeHost, id: ChangeId, swapped: &Result<swap::Swapped, Error>, is_in_tree: bool) {
    let mut new_scene = None;
    if let Ok(swapped) = swapped {
        host.forget_targets(&|target| swapped.ends(target));
        new_scene = swapped.new_scene.as_ref().map(|(scene, _)| scene.instance_id());
    }
    let fader = host.fader();
    if let Some(change) = fader.change_with(id) {
        change.cut_fade = None;
        change.order.replaced = new_scene;
    }
    let result = swapped.as_ref().map(|swapped| swapped.ours_was_in_it).map_err(|error| error.ord());
    fader.machine.handle(FadeEvent::Swapped(id, result));
    if !is_in_tree {
        fader.exit_tree();
    }
}

fn aim(host: &mut impl FadeHost) -> Option<()> {
    let path = host.fader().running_change()?.order.next_target.clone();
    let scene = if path.is_empty() { None } else { host.fader().scene() };
    host.open_on(&path, scene.and_then(|scene| scene.get_node_or_null(&path)));
    Some(())
}

fn show_loading_screen(host: &mut impl FadeHost, node: &Gd<Node>, calls: &mut UserCalls) -> Option<()> {
    let Some(screen) = host.fader().machine.loading_screen() else {
        host.fader().loading_layer = None;
        return Some(());
    };
    if host.fader().loading_layer.is_none() {
        let fault =
            host.checks().signed("loading_scene can't be instantiated. Open it in the editor to see what is missing.");
        let fader = host.fader();
        // It goes into the viewport that the node will be in after the swap.
        let parent = fader.scene().filter(|scene| scene.is_ancestor_of(node)).and_then(|scene| scene.get_parent());
        let viewport = parent.as_ref().unwrap_or(node).get_viewport()?.upcast();
        let settings = &fader.change.as_ref()?.settings;
        let scene = settings.loading_scene.get()?.clone();
        fader.loading_layer = Some(LoadingLayer::new(scene, settings.layer, viewport, fault, calls));
    }
    host.fader().loading_layer.as_mut()?.show(screen, calls);
    Some(())
}
