//! Sends events to the machine and carries out what follows. It borrows the node only for short steps
//! that run no code of the user's, and a step gives `None` once a handler has freed the node.

use godot::global::Error;
use godot::init::is_main_thread;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use limelight_core::focus::transition::{Action, ChangeId, Event, Goal, LONG_HOLD, Pace, Plan, Report};

use super::clock::FadeClock;
use super::cover::CoverSettings;
use super::load::{self, BackgroundLoad, Poll};
use super::loading_screen::LoadingLayer;
use super::pause::MenuPause;
use super::request::{Destination, Order, Refusal, Request, TransitionSettings};
use super::settle::Settle;
use super::signals::Signals;
use super::{Transition, freeze, swap};
use crate::node::{Checks, UserCalls, in_editor, scene_tree, step};

/// What a transition needs of its node. None of it may run users' code.
pub trait Host: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    fn transition(&mut self) -> &mut Transition;
    fn checks(&self) -> &Checks;
    /// `seconds` replaces the node's own duration.
    fn transition_settings(&self, seconds: Option<f32>) -> TransitionSettings;
    /// `None` while its effect is not a wipe, or is hidden.
    fn cover_settings(&self) -> Option<CoverSettings>;
    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool);
    /// The wipe begins to open on a new scene, in which `next_target` has led to `node`.
    fn open_on(&mut self, next_target: &NodePath, node: Option<Gd<Node>>);

    fn is_wipe(&self) -> bool {
        true
    }

    fn switch_to_wipe(&mut self) {}
}

pub struct Driver<H: Host>(pub Gd<H>);

impl<H: Host> Driver<H> {
    pub fn set_intensity(&mut self, intensity: f32) {
        self.send(Event::Set(intensity));
    }

    /// Returns the signal to await.
    pub fn fade_to(&mut self, goal: Goal, seconds: Option<f32>) -> Signal {
        let finished = Signal::from_object_signal(&self.0, "fade_finished");
        self.interrupt();
        self.step(|host, _| {
            if let Goal::Radius(_) = goal {
                show_wipe(host);
            }
            let (pace, transition) = (host.transition_settings(seconds).pace, host.transition());
            transition.signals.note_fade(transition.machine.is_in_tree());
            transition.machine.handle(Event::Fade { goal, pace });
        });
        self.run();
        finished
    }

    /// Returns what is known at once, and a signal that gives this call's final Error.
    pub fn change_scene(&mut self, destination: Destination, mut order: Order) -> (Error, Signal) {
        let turned_down = |error| (error, Signals::result_soon(error));
        let node = self.node().filter(|node| node.is_inside_tree() && !node.is_queued_for_deletion());
        let Some(node) = node.filter(|_| !in_editor()) else {
            self.complain("a scene change needs a running game. Add the node to the tree first, and don't free it.");
            return turned_down(Error::ERR_UNCONFIGURED);
        };
        self.state(|state| state.scene().map(|_| state.machine.handle(Event::SceneEntered)));
        if self.is_busy() {
            return turned_down(Error::ERR_BUSY);
        }
        order.replaced.take_if(|&mut id| swap::current_scene().is_some_and(|scene| scene.instance_id() == id));
        let can_go = |old: Gd<Node>| old != node && old.is_inside_tree() && old.get_parent().is_some();
        let can_replace = order.replaced.is_none_or(|id| Gd::try_from_instance_id(id).is_ok_and(can_go));
        match if can_replace { destination.find() } else { Err(Refusal::of_node()) } {
            Ok((path, scene)) => {
                self.begin_change(path, scene, order).map_or_else(turned_down, |result| (Error::OK, result))
            }
            Err(Refusal(error, message)) => {
                self.complain(&message);
                self.refuse(error, order.seconds).map_or_else(|| turned_down(error), |result| (error, result))
            }
        }
    }

    pub fn tick(&mut self) -> Option<()> {
        let Some((seconds, load_deadline_usec)) = self.state(read_clock)? else { return self.run() };
        self.poll_load(load_deadline_usec);
        self.state(Transition::note_scene);
        self.lift_pause();
        self.settle(seconds);
        self.send(Event::Tick(seconds))
    }

    fn lift_pause(&mut self) -> Option<()> {
        let must_lift = self.state(|state| {
            let scene = state.scene().map(|scene| scene.instance_id());
            state.pause.lift(scene)
        })?;
        if must_lift {
            scene_tree()?.set_pause(false);
        }
        Some(())
    }

    fn settle(&mut self, seconds: f64) -> Option<()> {
        if !self.state(|state| state.machine.is_settling())? {
            return Some(());
        }
        let (settle, scene) = self.state(|state| (state.settle.take(), state.scene()))?;
        let (settle, has_settled) = match settle {
            Some(mut settle) => {
                let has_settled = settle.has_settled(seconds);
                (settle, has_settled)
            }
            None => (Settle::begin(&scene_tree()?.get_root()?.upcast(), scene), false),
        };
        self.state(|state| {
            state.settle = Some(settle);
            if has_settled {
                state.machine.handle(Event::Settled);
            }
        })
    }

    /// Does all that is due. The cover and the loading screen come first, so that handlers find them as they should
    /// be. On another thread it leaves it all to the next tick.
    fn run(&mut self) -> Option<()> {
        while is_main_thread() {
            self.step(|host, calls| {
                let (settings, state) = (host.cover_settings(), host.transition());
                state.update_cover(settings);
                // Its scene may hold the last reference to a scripted resource.
                let finished = state.request.take_if(|request| Some(request.id) != state.machine.change());
                finished.into_iter().for_each(|request| calls.add(|| drop(request)));
            })?;
            let node = self.node()?;
            self.step(|host, calls| show_loading_screen(host, &node, calls))?;
            let next = self.state(|state| {
                (!state.machine.is_in_tree()).then(|| state.postpone_reports());
                state.machine.next_action()
            });
            let Some(action) = next? else { break };
            self.perform(action);
        }
        Some(())
    }

    fn perform(&mut self, action: Action) -> Option<()> {
        let warning = match action {
            Action::Report(report) => {
                if !matches!(report, Report::LoadProgress(_)) {
                    freeze::lift_for_a_moment();
                }
                self.state(|state| state.signals.clone())?.emit(report);
                return self.state(|state| state.machine.handle(Event::Reported));
            }
            Action::Load(id) => {
                let path = self.state(|state| state.request(Some(id)).map(|request| request.path.clone()))??;
                return self.finish_load(id, load::load_now(&path));
            }
            Action::Swap(id) => return self.swap(id),
            Action::Aim => return self.step(|host, _| aim(host))?,
            Action::FreeNode => return self.node().map(|mut node| node.queue_free()),
            Action::WarnOfLongHold => {
                format!(
                    "a scene change has been held for {LONG_HOLD} s. Call release_scene_change() for each hold_scene_change()."
                )
            }
            Action::WarnOfRecursion => "its signals' handlers keep cutting short the fades that they start, so some \
                signals are left out. Start one fade in each handler."
                .into(),
        };
        let topic = if action == Action::WarnOfLongHold { "hold" } else { "recursion" };
        self.step(|host, _| host.checks().warn_once(topic, || warning))
    }

    fn step<R>(&mut self, work: impl FnOnce(&mut H, &mut UserCalls) -> R) -> Option<R> {
        step(&mut self.0, work)
    }

    fn state<R>(&mut self, work: impl FnOnce(&mut Transition) -> R) -> Option<R> {
        self.step(|host, _| work(host.transition()))
    }

    fn node(&self) -> Option<Gd<Node>> {
        self.0.is_instance_valid().then(|| self.0.clone().upcast())
    }

    fn send(&mut self, event: Event) -> Option<()> {
        self.state(|state| state.machine.handle(event))?;
        self.run()
    }

    fn is_busy(&mut self) -> bool {
        self.state(|state| state.machine.is_busy()) == Some(true)
    }

    fn complain(&mut self, message: &str) {
        self.step(|host, _| host.checks().signed(message)).into_iter().for_each(|message| godot_error!("{message}"));
    }

    /// A node that is back in the tree first emits what it still owes.
    fn interrupt(&mut self) -> Option<()> {
        let owed = |state: &mut Transition| {
            let may_emit = is_main_thread() && state.machine.is_in_tree() && state.machine.has_room_for_handlers();
            may_emit.then(|| state.signals.take_late())?.map(|report| state.machine.begin_report(report))
        };
        while let Some(action) = self.state(owed)? {
            self.perform(action);
        }
        self.send(Event::Interrupt)
    }

    fn refuse(&mut self, error: Error, seconds: Option<f32>) -> Option<Signal> {
        let reopen = self.step(|host, _| host.is_wipe().then(|| host.transition_settings(seconds).pace))?;
        if reopen.is_some() {
            self.interrupt()?;
        }
        let result = self.state(|state| {
            state.machine.handle(Event::Refuse { error: error.ord(), reopen });
            state.signals.result_of(state.machine.last_change())
        });
        if !self.is_busy() {
            self.run();
        }
        result
    }

    fn begin_change(&mut self, path: GString, scene: Option<Gd<PackedScene>>, order: Order) -> Result<Signal, Error> {
        let (waiters, is_redirect) = self
            .state(|state| {
                state.note_scene();
                let interrupts_fade = state.machine.is_fading() && is_main_thread();
                (
                    interrupts_fade.then(|| state.signals.set_waiters_aside(Report::FadeFinished)).flatten(),
                    state.machine.is_arriving(),
                )
            })
            .ok_or(Error::ERR_SKIP)?;
        self.interrupt();
        let settings = self.step(|host, _| host.transition_settings(order.seconds)).ok_or(Error::ERR_SKIP)?;
        let load = (scene.is_none() && settings.loads_in_background).then(|| BackgroundLoad::start(&path)).flatten();
        if self.is_busy() {
            return Err(Error::ERR_BUSY);
        }
        let result = self.step(|host, calls| {
            show_wipe(host);
            let state = host.transition();
            state.machine.handle(Event::Change(Plan {
                pace: Pace { settles: true, ..settings.pace },
                skips_needless_closing: settings.skips_needless_closing || is_redirect,
                loads_under_cover: scene.is_none() && load.is_none(),
                loading_screen_delay: settings.loading_scene.is_some().then_some(settings.loading_delay),
            }));
            let id = state.machine.change()?;
            if settings.lifts_pause && !state.pause.is_lifted() {
                state.pause = MenuPause::before_change(order.replaced);
            }
            let replaced = state.request.replace(Request { id, order, path, settings, load, scene, waiters });
            calls.add(|| drop(replaced));
            state.signals.note_fade(false);
            state.loading_layer = None;
            state.note_scene();
            Some(state.signals.result_of(id))
        });
        self.run();
        result.flatten().ok_or(Error::ERR_SKIP)
    }

    fn poll_load(&mut self, deadline_usec: u64) -> Option<()> {
        let (id, load, has_scene) = self.state(|state| {
            state.running_request().map(|request| (request.id, request.load.take(), request.scene.is_some()))
        })??;
        let Some(mut load) = load else {
            // A packed scene is announced from here, so that no handler runs inside the call that began the change.
            return if has_scene { self.send(Event::Loaded(id, Ok(()))) } else { Some(()) };
        };
        match load.poll(deadline_usec) {
            Poll::Running(ratio) => {
                self.state(|state| state.request(Some(id)).map(|request| request.load = Some(load)));
                self.send(Event::Progress(id, ratio))
            }
            Poll::Done(scene) => self.finish_load(id, scene),
        }
    }

    fn finish_load(&mut self, id: ChangeId, scene: Option<Gd<PackedScene>>) -> Option<()> {
        let path = self.state(|state| {
            let request = state.request(Some(id))?;
            request.scene.clone_from(&scene);
            Some(request.path.clone())
        })??;
        if scene.is_none() {
            self.complain(&Refusal::of_file(&path, Error::ERR_FILE_CORRUPT).1);
        }
        self.send(Event::Loaded(id, scene.map(drop).ok_or(Error::ERR_FILE_CORRUPT.ord())))
    }

    fn swap(&mut self, id: ChangeId) -> Option<()> {
        // The old scene may save itself as it leaves.
        freeze::lift_for_a_moment();
        let (node, checks) = (self.node()?, self.step(|host, _| host.checks().signer())?);
        let (scene, path, replaced, properties) = self.state(|state| {
            let Request { scene, path, order, .. } = state.request(Some(id))?;
            Some((scene.clone()?, path.clone(), order.replaced, std::mem::take(&mut order.properties)))
        })??;
        // Either scene's code may free the node from here on.
        let own_id = node.instance_id();
        let swapped = match replaced {
            Some(old) => swap::replace(old, &scene, node.clone()),
            None => swap::change_current(&scene, node.clone()),
        };
        match &swapped {
            Ok(swapped) => swapped.prepare(scene.get_path(), properties, checks, move |scene| {
                _ = Gd::try_from_instance_id(own_id).map(|this| Self(this).announce(id, scene));
            }),
            Err(Error::ERR_INVALID_PARAMETER) => self.complain(&Refusal::of_node().1),
            Err(error) => self.complain(&Refusal::of_file(&path, *error).1),
        }
        self.step(|host, _| {
            swapped.iter().for_each(|swapped| host.forget_targets(&|target| swapped.ends(target)));
            let state = host.transition();
            if let Some(request) = state.request(Some(id)) {
                let new_scene = swapped.as_ref().ok().and_then(|swapped| swapped.new_scene.as_ref());
                (request.waiters, request.order.replaced) = (None, new_scene.map(|(scene, _)| scene.instance_id()));
            }
            let result = swapped.as_ref().map(|swapped| swapped.ours_was_in_it).map_err(|error| error.ord());
            state.machine.handle(Event::Swapped(id, result));
            if !node.is_inside_tree() {
                state.exit_tree();
            }
        });
        self.run();
        swapped.ok().map(swap::Swapped::add_new_scene)
    }

    fn announce(&mut self, id: ChangeId, scene: Gd<Node>) -> Option<()> {
        self.state(|state| (state.machine.change() == Some(id)).then(|| state.machine.handle(Event::SceneEntered)))??;
        self.node()?.emit_signal("scene_entered", vslice![scene]);
        Some(())
    }
}

/// The seconds since the last tick, and until when to wait for a load. `None` while there is nothing to do.
fn read_clock(state: &mut Transition) -> Option<(f64, u64)> {
    if state.machine.is_idle() {
        state.clock = None;
        return None;
    }
    let Some(clock) = &mut state.clock else {
        state.clock = scene_tree().as_mut().and_then(FadeClock::start);
        return Some((0.0, 0));
    };
    let seconds = clock.tick();
    Some((seconds, if state.machine.waits_for_load() { clock.catch_up_usec(seconds) } else { 0 }))
}

/// Another effect gives way to an open wipe.
fn show_wipe(host: &mut impl Host) {
    if !host.is_wipe() {
        host.switch_to_wipe();
        host.transition().machine.handle(Event::MoveGoal(0.0));
    }
}

fn aim(host: &mut impl Host) -> Option<()> {
    let path = host.transition().running_request()?.order.next_target.clone();
    let target = host.transition().scene().filter(|_| !path.is_empty()).and_then(|scene| scene.get_node_or_null(&path));
    host.open_on(&path, target);
    Some(())
}

fn show_loading_screen(host: &mut impl Host, node: &Gd<Node>, calls: &mut UserCalls) -> Option<()> {
    let Some(screen) = host.transition().machine.loading_screen() else {
        return host.transition().loading_layer.take().map(drop);
    };
    if host.transition().loading_layer.is_none() {
        let fault =
            host.checks().signed("loading_scene can't be instantiated. Open it in the editor to see what is missing.");
        let state = host.transition();
        // The viewport that the node will be in after the swap.
        let parent = state.scene().filter(|scene| scene.is_ancestor_of(node)).and_then(|scene| scene.get_parent());
        let viewport = parent.as_ref().unwrap_or(node).get_viewport()?.upcast();
        let settings = &state.request.as_ref()?.settings;
        state.loading_layer =
            Some(LoadingLayer::new(settings.loading_scene.clone()?, settings.layer, viewport, fault, calls));
    }
    host.transition().loading_layer.as_mut().map(|layer| layer.show(screen, calls))
}
