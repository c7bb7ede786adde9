//! Sends events to the machine and carries out what follows. It borrows the node only for short steps
//! that run no code of the user's, and a step gives `None` once a handler has freed the node.

use godot::global::{Error, error_string};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use limelight_core::focus::transition::{Action, ChangeId, Event, Pace, Plan, Report};

use super::curve::Curve;
use super::errand::scene_tree;
use super::load::{self, BackgroundLoad, Poll};
use super::request::{ArrivalWatch, Destination, LoadSettings, Request};
use super::signals::{self, Waiters};
use super::state::{Task, Transition};
use super::{loading_screen, pause, swap};
use crate::node::{Checks, in_editor};

/// What a transition needs of its node. None of it may run users' code.
pub trait Host: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    fn transition(&mut self) -> &mut Transition;
    fn checks(&self) -> &Checks;
    /// Negative `seconds` stands for the node's own duration.
    fn pace(&self, seconds: f32) -> Pace<Curve>;
    fn load_settings(&self) -> LoadSettings;
    fn is_wipe(&self) -> bool;
    fn switch_to_wipe(&mut self);
    /// Called after every step. Returns whether the game should be paused.
    fn follow_transition(&mut self) -> bool;
    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool);
    fn aim_at(&mut self, target: Option<&Gd<Node>>);
    /// Puts the focus on its targets at once, with no smoothing.
    fn restart_tracking(&mut self);
}

pub struct Driver<H: Host>(pub Gd<H>);

/// The scene of a request, or where to load it from.
struct Source {
    path: GString,
    scene: Option<Gd<PackedScene>>,
}

struct Refusal(Error, String);

impl<H: Host> Driver<H> {
    pub fn set_intensity(&mut self, intensity: f32) {
        self.send(Event::Set(intensity));
    }

    /// With a `radius` it shows the wipe, and the node then keeps the goal fitted.
    pub fn fade_to(&mut self, intensity: f32, radius: Option<f32>, seconds: f32) -> Option<()> {
        self.interrupt()?;
        self.step(|host| {
            if radius.is_some() {
                show_wipe(host);
            }
            let event = Event::Fade { goal: host.checks().intensity(intensity), pace: host.pace(seconds) };
            host.transition().send(event);
            host.transition().hold_radius(radius);
        })?;
        self.run()
    }

    pub fn change_scene(&mut self, destination: Destination, next_target: &GString, seconds: f32) -> Error {
        if !self.node().is_some_and(|node| node.is_inside_tree() && !node.is_queued_for_deletion()) || in_editor() {
            self.complain("a scene change needs a running game. Add the node to the tree first, and don't free it.");
            return Error::ERR_UNCONFIGURED;
        }
        if current_scene().is_some() {
            self.state(|state| state.send(Event::SceneEntered));
        }
        if self.is_busy() {
            return Error::ERR_BUSY;
        }
        match find(destination) {
            Ok(source) => self.begin_change(source, next_target.into(), seconds).unwrap_or(Error::ERR_SKIP),
            Err(Refusal(error, message)) => {
                self.complain(&message);
                self.refuse(error, seconds);
                error
            }
        }
    }

    pub fn tick(&mut self) -> Option<()> {
        let (time, is_spent) = self.state(|state| (state.read_clock(), state.has_outlived_its_scene()))?;
        let Some((seconds, load_deadline_usec)) = time else {
            if is_spent {
                self.node()?.queue_free();
            }
            return self.run();
        };
        let (has_request, is_arriving) =
            self.state(|state| (state.current_request().is_some(), state.machine().is_arriving()))?;
        if has_request {
            self.poll_load(load_deadline_usec);
        }
        self.send(Event::Tick { seconds, has_scene: is_arriving && current_scene().is_some() })
    }

    /// Call when a child of the tree's root has entered the tree.
    pub fn node_entered_root(&mut self, node: Gd<Node>) -> Option<()> {
        current_scene().filter(|scene| *scene == node)?;
        self.state(|state| state.current_request()?.arrival.take().map(|_| state.send(Event::SceneEntered)))??;
        self.node()?.emit_signal("scene_entered", vslice![node]);
        Some(())
    }

    /// Does all that is due.
    fn run(&mut self) -> Option<()> {
        while let Some(task) = self.step(|host| {
            let wants_pause = host.follow_transition();
            host.transition().next_task(wants_pause)
        })? {
            self.perform(task);
        }
        Some(())
    }

    fn step<R>(&mut self, step: impl FnOnce(&mut H) -> R) -> Option<R> {
        self.0.is_instance_valid().then(|| step(&mut self.0.bind_mut()))
    }

    fn state<R>(&mut self, step: impl FnOnce(&mut Transition) -> R) -> Option<R> {
        self.step(|host| step(host.transition()))
    }

    fn node(&self) -> Option<Gd<Node>> {
        self.0.is_instance_valid().then(|| self.0.clone().upcast())
    }

    fn send(&mut self, event: Event<Curve>) -> Option<()> {
        self.state(|state| state.send(event))?;
        self.run()
    }

    fn is_busy(&mut self) -> bool {
        self.state(|state| state.machine().is_busy()) == Some(true)
    }

    fn complain(&mut self, message: &str) {
        if let Some(message) = self.step(|host| host.checks().signed(message)) {
            godot_error!("{message}");
        }
    }

    fn interrupt(&mut self) -> Option<()> {
        while let Some(report) = self.state(Transition::take_late_report)? {
            self.report(report);
        }
        self.send(Event::Interrupt)
    }

    fn refuse(&mut self, error: Error, seconds: f32) -> Option<()> {
        let reopen = self.step(|host| host.is_wipe().then(|| host.pace(seconds)))?;
        if reopen.is_some() {
            self.interrupt()?;
        }
        self.state(|state| state.send(Event::Refuse { error: error.ord(), reopen }))?;
        if self.is_busy() { Some(()) } else { self.run() }
    }

    fn begin_change(&mut self, source: Source, next_target: NodePath, seconds: f32) -> Option<Error> {
        let (is_fading, is_redirect) = self.state(|state| (state.is_fading(), state.machine().is_arriving()))?;
        let node = self.node()?.upcast();
        let waiters = is_fading.then(|| Waiters::set_aside(&node, Report::FadeFinished));
        self.interrupt()?;

        let settings = self.step(|host| host.load_settings())?;
        let load =
            (source.scene.is_none() && settings.in_background).then(|| BackgroundLoad::start(&source.path)).flatten();
        if self.is_busy() {
            return Some(Error::ERR_BUSY);
        }
        let begun = self.step(|host| {
            show_wipe(host);
            let pace = host.pace(seconds);
            let state = host.transition();
            state.send(Event::Change(Plan {
                pace,
                closing_seconds: if is_redirect && state.intensity() >= 1.0 { 0.0 } else { pace.seconds },
                loads_under_cover: source.scene.is_none() && load.is_none(),
                loading_screen_delay: settings.loading_scene.is_some().then_some(settings.loading_delay),
            }));
            let Source { path, scene } = source;
            let id = state.machine().change()?;
            Some(state.begin(Request { id, path, next_target, settings, load, scene, waiters, arrival: None }))
        })?;
        self.run();
        begun.map(|_replaced| Error::OK)
    }

    fn poll_load(&mut self, deadline_usec: u64) -> Option<()> {
        let (id, load, has_scene) = self.state(|state| {
            state.current_request().map(|request| (request.id, request.load.take(), request.scene.is_some()))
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
            self.complain(&failure(&path, Error::ERR_FILE_CORRUPT, "Open it in the editor to see what is missing."));
        }
        self.send(Event::Loaded(id, scene.map(drop).ok_or(Error::ERR_FILE_CORRUPT.ord())))
    }

    fn perform(&mut self, task: Task) -> Option<()> {
        match task {
            Task::Act(Action::Report(report)) => self.report(report)?,
            Task::Act(Action::Load(id)) => {
                let path = self.state(|state| state.request(Some(id)).map(|request| request.path.clone()))??;
                self.finish_load(id, load::load_now(&path))?;
            }
            Task::Act(Action::Swap(id)) => self.swap(id)?,
            Task::Act(Action::Aim) => self.aim()?,
            Task::Pause => pause::apply(),
            Task::Unpause(claim) => claim.release(),
            Task::FillLoadingScreen(layer, scene) => {
                if !loading_screen::fill(layer, &scene, &self.lasting_viewport()?) {
                    self.complain("loading_scene can't be instantiated. Open it in the editor to see what is missing.");
                }
            }
            Task::ShowProgress(layer, ratio) => loading_screen::show_progress(&layer, ratio),
            Task::Discard(request) => drop(request),
            Task::WarnOfRecursion => self.step(|host| {
                host.checks().warn_once("recursion", || {
                    "its signals' handlers keep cutting short the fades that they start, so some signals are left \
                    out. Start one fade in each handler."
                        .into()
                });
            })?,
        }
        Some(())
    }

    fn report(&mut self, report: Report) -> Option<()> {
        let mut node = self.node()?.upcast();
        let is_of_fade = matches!(report, Report::FadeFinished | Report::FadeCompleted);
        if is_of_fade && self.state(|state| state.is_home_scene_leaving())? {
            drop(Waiters::set_aside(&node, report));
        }
        self.state(Transition::enter_handlers);
        signals::emit(&mut node, report);
        self.state(Transition::leave_handlers)
    }

    /// The viewport that the node will be in after the swap.
    fn lasting_viewport(&self) -> Option<Gd<Node>> {
        let node = self.node()?;
        let is_in_scene = current_scene().is_some_and(|scene| scene.is_ancestor_of(&node));
        if is_in_scene { scene_tree()?.get_root().map(Gd::upcast) } else { node.get_viewport().map(Gd::upcast) }
    }

    fn swap(&mut self, id: ChangeId) -> Option<()> {
        let (node, tree) = (self.node()?, scene_tree()?);
        let (scene, path) = self.state(|state| {
            let request = state.request(Some(id))?;
            let found = (request.scene.clone()?, request.path.clone());
            state.begin_swap();
            Some(found)
        })??;
        let swapped = swap::swap(tree.clone(), &scene, node);

        let (node, root) = (self.node()?, tree.get_root()?.upcast());
        self.step(|host| {
            if let Ok(swapped) = &swapped {
                host.forget_targets(&|target| swapped.ends(target));
            }
            let state = host.transition();
            state.end_swap(swapped.as_ref().is_ok_and(|swapped| swapped.controller_was_in_it), node.is_inside_tree());
            if let Some(request) = state.request(Some(id)) {
                (request.waiters, request.arrival) = (None, swapped.is_ok().then(|| ArrivalWatch::new(&root, &node)));
            }
        });
        if let Err(error) = swapped {
            self.complain(&failure(&path, error, "Open it in the editor to see what is missing."));
        }
        self.send(Event::Swapped(id, swapped.map(drop).map_err(|error| error.ord())))
    }

    fn aim(&mut self) -> Option<()> {
        self.step(|host| {
            let request = host.transition().current_request()?;
            request.arrival = None;
            let path = request.next_target.clone();
            if !path.is_empty() {
                let target = current_scene().and_then(|scene| scene.get_node_or_null(&path));
                if target.is_none() {
                    let message = format!(
                        "the new scene has no \"{path}\", so the wipe opens on fixed_point. \
                        Give a path from the scene's root."
                    );
                    godot_warn!("{}", host.checks().signed(&message));
                }
                host.aim_at(target.as_ref());
            }
            host.restart_tracking();
            host.transition().give_head_start();
            Some(())
        })?
    }
}

/// Another effect gives way to an open wipe.
fn show_wipe(host: &mut impl Host) {
    if !host.is_wipe() {
        host.switch_to_wipe();
        host.transition().send(Event::MoveGoal(0.0));
    }
}

fn current_scene() -> Option<Gd<Node>> {
    scene_tree()?.get_current_scene()
}

fn find(destination: Destination) -> Result<Source, Refusal> {
    let path = match destination {
        Destination::Packed(Some(scene)) if scene.can_instantiate() => {
            return Ok(Source { path: scene.get_path(), scene: Some(scene) });
        }
        Destination::Packed(scene) => {
            let (error, kind) =
                scene.map_or((Error::ERR_INVALID_PARAMETER, "a null"), |_| (Error::ERR_CANT_CREATE, "an empty"));
            return Err(Refusal(error, format!("can't change to {kind} scene. Give a PackedScene with nodes in it.")));
        }
        Destination::CurrentScene => {
            let path = current_scene().map(|scene| scene.get_scene_file_path()).filter(|path| !path.is_empty());
            let message = "can't reload a current scene that came from no file. Use change_scene_to_packed().";
            path.ok_or_else(|| Refusal(Error::ERR_UNCONFIGURED, message.into()))?
        }
        Destination::Path(path) => path,
    };
    if load::may_be_a_scene(&path) {
        return Ok(Source { path, scene: None });
    }
    Err(Refusal(Error::ERR_FILE_NOT_FOUND, failure(&path, Error::ERR_FILE_NOT_FOUND, "Give the path of a scene file.")))
}

fn failure(path: &GString, error: Error, fix: &str) -> String {
    let scene = if path.is_empty() && error != Error::ERR_FILE_NOT_FOUND {
        "the packed scene".into()
    } else {
        format!("\"{path}\"")
    };
    format!("can't change to {scene}: {}. {fix}", error_string(error.ord().into()))
}
