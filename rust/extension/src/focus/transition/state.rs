//! All that a controller's fades and scene changes own. Nothing here runs users' code: what would
//! is handed out as a `Task`.

use godot::classes::CanvasLayer;
use godot::prelude::*;
use limelight_core::focus::transition::{Action, ChangeId, Event, Machine, Report};

use super::clock::Clock;
use super::curve::Curve;
use super::errand::{run_until_done, scene_tree};
use super::loading_screen::LoadingScreen;
use super::pause::{HeadStart, PauseClaim};
use super::request::Request;
use super::signals::LateReports;

/// Handlers that cut short the fades that they start would recurse without end.
const DEEPEST_HANDLER: u32 = 16;
const MOST_NESTED_REPORTS: u32 = 1000;

pub enum Task {
    Act(Action),
    Pause,
    Unpause(PauseClaim),
    FillLoadingScreen(Gd<CanvasLayer>, Gd<PackedScene>),
    ShowProgress(Gd<CanvasLayer>, f32),
    /// Its scene may hold the last reference to a scripted resource.
    Discard(Box<Request>),
    WarnOfRecursion,
}

pub struct Transition {
    node: InstanceId,
    machine: Machine<Curve>,
    clock: Option<Clock>,
    request: Option<Request>,
    late: LateReports,
    pause: Option<PauseClaim>,
    head_start: Option<HeadStart>,
    loading_screen: Option<LoadingScreen>,
    /// The size of hole that `fade_to_radius` is making or keeping.
    radius: Option<f32>,
    /// The scene that was current when the last `fade_to` began.
    home_scene: Option<InstanceId>,
    is_being_rescued: bool,
    has_outlived_its_scene: bool,
    running_handlers: u32,
    nested_reports: u32,
}

impl Transition {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            node: base.to_init_gd().instance_id(),
            machine: Machine::new(1.0),
            clock: None,
            request: None,
            late: LateReports::default(),
            pause: None,
            head_start: None,
            loading_screen: None,
            radius: None,
            home_scene: None,
            is_being_rescued: false,
            has_outlived_its_scene: false,
            running_handlers: 0,
            nested_reports: 0,
        }
    }

    pub fn intensity(&self) -> f32 {
        self.machine.intensity()
    }

    /// The intensity once the running fade is over.
    pub fn heading(&self) -> f32 {
        self.machine.heading()
    }

    pub fn is_fading(&self) -> bool {
        self.machine.is_fading()
    }

    /// Whether a tick would find nothing to do, unless a pause is wanted.
    pub fn is_at_rest(&self) -> bool {
        let holds_something = self.request.is_some() || self.pause.is_some() || self.loading_screen.is_some();
        self.machine.is_idle() && self.clock.is_none() && !holds_something && !self.has_outlived_its_scene
    }

    /// Whether the effect shows, or is about to.
    pub fn is_showing(&self) -> bool {
        self.machine.covers()
    }

    pub fn held_radius(&self) -> Option<f32> {
        self.radius
    }

    /// Gives the intensity at which the hole now has the held radius.
    pub fn fit_radius(&mut self, intensity: f32) {
        self.machine.handle(Event::MoveGoal(intensity));
    }

    pub fn hold(&mut self) {
        self.machine.handle(Event::Hold);
    }

    /// Returns whether there was a hold.
    pub fn release(&mut self) -> bool {
        let was_held = self.machine.has_holds();
        self.machine.handle(Event::Release);
        was_held
    }

    pub fn enter_tree(&mut self) {
        self.machine.handle(Event::EnteredTree);
    }

    pub fn exit_tree(&mut self) {
        if self.is_being_rescued {
            return;
        }
        self.machine.handle(Event::LeftTree);
        self.post_reports();
        (self.clock, self.loading_screen, self.has_outlived_its_scene) = (None, None, false);
        if let Some(claim) = self.pause.take() {
            claim.release_soon();
        }
        if let Some(request) = self.request.take() {
            let mut scenes = Some((request.scene, request.settings));
            run_until_done(move || scenes.take().is_some());
        }
    }

    /// Call last of all, as the node is freed.
    pub fn die(&mut self, node: &Gd<Object>) {
        self.is_being_rescued = false;
        self.exit_tree();
        self.late.appoint_heir(node);
    }

    pub(super) fn machine(&self) -> &Machine<Curve> {
        &self.machine
    }

    pub(super) fn send(&mut self, event: Event<Curve>) {
        if matches!(
            event,
            Event::Set(_) | Event::Fade { .. } | Event::Change(_) | Event::Refuse { reopen: Some(_), .. }
        ) {
            self.radius = None;
        }
        if let Event::Fade { .. } = event {
            let tree = self.machine.is_in_tree().then(scene_tree).flatten();
            self.home_scene = tree.and_then(|tree| tree.get_current_scene()).map(|scene| scene.instance_id());
        }
        self.machine.handle(event);
    }

    pub(super) fn hold_radius(&mut self, radius: Option<f32>) {
        self.radius = radius;
    }

    /// Gives back the request before it.
    pub(super) fn begin(&mut self, request: Request) -> Option<Request> {
        (self.home_scene, self.loading_screen) = (None, None);
        self.request.replace(request)
    }

    pub(super) fn request(&mut self, id: Option<ChangeId>) -> Option<&mut Request> {
        self.request.as_mut().filter(|request| Some(request.id) == id)
    }

    pub(super) fn current_request(&mut self) -> Option<&mut Request> {
        self.request(self.machine.change())
    }

    /// The seconds since the last tick, and until when to wait for a load. `None` while there is nothing to do.
    pub(super) fn read_clock(&mut self) -> Option<(f64, u64)> {
        if self.machine.is_idle() {
            self.clock = None;
            return None;
        }
        let Some(clock) = &mut self.clock else {
            self.clock = scene_tree().as_mut().and_then(Clock::start);
            return Some((0.0, 0));
        };
        let seconds = clock.tick();
        Some((seconds, if self.machine.waits_for_load() { clock.catch_up_usec(seconds) } else { 0 }))
    }

    pub(super) fn has_outlived_its_scene(&self) -> bool {
        self.has_outlived_its_scene
    }

    pub(super) fn begin_swap(&mut self) {
        self.is_being_rescued = true;
    }

    pub(super) fn end_swap(&mut self, was_in_old_scene: bool, is_in_tree: bool) {
        self.is_being_rescued = false;
        self.has_outlived_its_scene |= was_in_old_scene;
        if !is_in_tree {
            self.exit_tree();
        }
    }

    pub(super) fn give_head_start(&mut self) {
        self.head_start = HeadStart::begin();
    }

    /// Whether the waiters of the last fade may be about to die with their scene.
    pub(super) fn is_home_scene_leaving(&self) -> bool {
        let scene = self.home_scene.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        scene.is_some_and(|scene| !scene.is_inside_tree() || scene.is_queued_for_deletion())
    }

    /// A node that is back in the tree owes these before it starts anything new.
    pub(super) fn take_late_report(&mut self) -> Option<Report> {
        (self.machine.is_in_tree() && self.running_handlers < DEEPEST_HANDLER).then(|| self.late.take()).flatten()
    }

    pub(super) fn enter_handlers(&mut self) {
        self.running_handlers += 1;
    }

    pub(super) fn leave_handlers(&mut self) {
        self.running_handlers = self.running_handlers.saturating_sub(1);
    }

    /// The pause and the loading screen come first, so that handlers find them as they should be.
    pub(super) fn next_task(&mut self, wants_pause: bool) -> Option<Task> {
        if !self.machine.is_in_tree() {
            self.post_reports();
            return None;
        }
        self.head_start.take_if(|head_start| !wants_pause || head_start.is_over());
        let wants_pause = wants_pause && self.head_start.is_none();
        if wants_pause != self.pause.is_some() {
            let released = std::mem::replace(&mut self.pause, wants_pause.then(PauseClaim::new));
            return Some(released.map_or(Task::Pause, Task::Unpause));
        }
        if let Some(request) = self.request.take_if(|request| Some(request.id) != self.machine.change()) {
            return Some(Task::Discard(Box::new(request)));
        }
        self.tend_loading_screen().or_else(|| self.next_action())
    }

    fn tend_loading_screen(&mut self) -> Option<Task> {
        let Some(progress) = self.machine.loading_screen() else {
            self.loading_screen = None;
            return None;
        };
        if let Some(screen) = &mut self.loading_screen {
            return screen.note_progress(progress).map(|layer| Task::ShowProgress(layer, progress));
        }
        let settings = &self.request.as_ref()?.settings;
        let scene = settings.loading_scene.clone()?;
        let (screen, layer) = LoadingScreen::new(settings.wipe_layer);
        self.loading_screen = Some(screen);
        Some(Task::FillLoadingScreen(layer, scene))
    }

    fn next_action(&mut self) -> Option<Task> {
        let action = self.machine.next_action()?;
        self.nested_reports = match self.running_handlers {
            0 => 0,
            1 => self.nested_reports,
            _ => self.nested_reports.saturating_add(1),
        };
        let is_runaway = self.running_handlers >= DEEPEST_HANDLER || self.nested_reports > MOST_NESTED_REPORTS;
        Some(if is_runaway && matches!(action, Action::Report(_)) { Task::WarnOfRecursion } else { Task::Act(action) })
    }

    fn post_reports(&mut self) {
        while let Some(action) = self.machine.next_action() {
            if let Action::Report(report) = action {
                self.late.post(self.node, report);
            }
        }
    }
}
