//! The state, and what each event does to it.

use std::collections::VecDeque;

use super::change::{Change, ChangeMove, Load, LoadingScreen, Phase};
use super::fade::{Fade, Pace};
use super::holds::Holds;
use super::{Action, ChangeId, FadeEvent, FadeId, Goal, Outcome, Plan, Report, Stillness};

/// Handlers that cut short the fades that they start would recurse without end.
const DEEPEST_HANDLER: u32 = 16;
const MOST_NESTED_REPORTS: u32 = 1000;

#[derive(Debug, Default)]
pub struct Machine {
    intensity: f32,
    is_in_tree: bool,
    fade: Option<Fade>,
    /// That of the running fade, if there is one.
    last_fade: FadeId,
    /// The goal of the last fade, until anything else moves the intensity.
    goal: Option<Goal>,
    change: Option<Change>,
    last_change: ChangeId,
    holds: Holds,
    scene: Option<u64>,
    /// It outlasts a change that is interrupted in the middle of its swap.
    is_swapping: bool,
    has_outlived_its_scene: bool,
    actions: VecDeque<Action>,
    running_handlers: u32,
    nested_reports: u32,
    /// Fades that a handler began and the running one replaced. They report when it ends, so as
    /// not to release its waiters early.
    replaced_fades: Vec<FadeId>,
    /// Changes that report on the next tick, since their caller has yet to await them.
    ended_changes: Vec<Report>,
}

impl Machine {
    pub fn new(intensity: f32) -> Self {
        Self { intensity, ..Self::default() }
    }

    pub fn handle(&mut self, event: FadeEvent) {
        match event {
            FadeEvent::Tick(seconds) => self.tick(seconds),
            FadeEvent::Settled => {
                if let Some(fade) = &mut self.fade {
                    fade.is_settling = false;
                }
            }
            FadeEvent::Scene(scene) => self.follow_scene(scene),
            FadeEvent::Interrupt => self.interrupt(),
            FadeEvent::Set(intensity) => {
                self.interrupt();
                self.intensity = intensity;
                self.goal = None;
            }
            FadeEvent::Fade { goal, pace } => {
                self.replace_change();
                self.start_fade(goal, pace);
            }
            FadeEvent::MoveGoal(goal) => self.move_goal(goal),
            FadeEvent::Change(plan) => self.start_change(plan),
            FadeEvent::Refuse { error, reopen } => self.refuse(error, reopen),
            FadeEvent::Hold => self.holds.take(),
            FadeEvent::Release => self.holds.release(),
            FadeEvent::Progress(id, ratio) => self.progress(id, ratio),
            FadeEvent::Loaded(id, result) => self.loaded(id, result),
            FadeEvent::Swapped(id, result) => self.swapped(id, result),
            FadeEvent::SceneEntered => {
                if let Some(Change { phase: Phase::Arriving { has_entered, .. }, .. }) = &mut self.change {
                    *has_entered = true;
                }
            }
            FadeEvent::Reported => self.running_handlers = self.running_handlers.saturating_sub(1),
            FadeEvent::EnteredTree => self.is_in_tree = true,
            FadeEvent::LeftTree if self.is_swapping => {}
            FadeEvent::LeftTree | FadeEvent::Freed => {
                self.is_in_tree = false;
                self.has_outlived_its_scene = false;
                self.intensity = if self.change.is_some() { 0.0 } else { self.heading() };
                self.interrupt();
            }
        }
    }

    /// Take these until there are none, after every event.
    pub fn next_action(&mut self) -> Option<Action> {
        match self.actions.pop_front() {
            Some(Action::Report(report)) => Some(self.begin_report(report)),
            None => self.next_swap(),
            action => action,
        }
    }

    /// Counts the handlers that are about to run. `next_action` does so by itself.
    pub fn begin_report(&mut self, report: Report) -> Action {
        self.nested_reports = match self.running_handlers {
            0 => 0,
            1 => self.nested_reports,
            _ => self.nested_reports.saturating_add(1),
        };
        if self.is_in_tree && (!self.has_room_for_handlers() || self.nested_reports > MOST_NESTED_REPORTS) {
            return Action::WarnOfRecursion;
        }
        self.running_handlers += 1;
        Action::Report(report)
    }

    pub fn has_room_for_handlers(&self) -> bool {
        self.running_handlers < DEEPEST_HANDLER
    }

    pub fn intensity(&self) -> f32 {
        self.intensity
    }

    /// The intensity once the running fade is over.
    pub fn heading(&self) -> f32 {
        self.fade.as_ref().map_or(self.intensity, |fade| fade.goal)
    }

    /// The size of hole that a fade is making or has made.
    pub fn held_radius(&self) -> Option<f32> {
        if let Some(Goal::Radius(radius)) = self.goal { Some(radius) } else { None }
    }

    pub fn is_in_tree(&self) -> bool {
        self.is_in_tree
    }

    pub fn is_fading(&self) -> bool {
        self.fade.is_some()
    }

    /// Whether a tick would do nothing.
    pub fn is_idle(&self) -> bool {
        !self.is_at_work() && !self.has_outlived_its_scene
    }

    /// Whether a wipe would cover any of the screen, or is about to.
    pub fn covers(&self) -> bool {
        self.intensity > 0.0 || self.fade.is_some()
    }

    /// What has to stand still now, if the wipe is set to freeze the game.
    pub fn stillness(&self) -> Stillness {
        if !self.is_in_tree || !self.covers() || self.is_opening() {
            Stillness::Nothing
        } else if self.is_swapping || self.is_arriving() {
            Stillness::Physics
        } else {
            Stillness::SceneAndPhysics
        }
    }

    /// Whether an opening is waiting for `FadeEvent::Settled`.
    pub fn is_settling(&self) -> bool {
        self.fade.as_ref().is_some_and(|fade| fade.is_settling)
    }

    /// Whether the wipe is on its way to being wholly open, or is about to be.
    pub fn is_opening(&self) -> bool {
        self.goal == Some(Goal::Intensity(0.0))
    }

    pub fn change(&self) -> Option<ChangeId> {
        self.change.as_ref().map(|change| change.id)
    }

    /// The id of the last fade that began.
    pub fn last_fade(&self) -> FadeId {
        self.last_fade
    }

    /// The id of the last change that began or was refused.
    pub fn last_change(&self) -> ChangeId {
        self.last_change
    }

    /// Whether another change must be turned down: the running one has yet to bring in its scene.
    pub fn is_busy(&self) -> bool {
        self.change.as_ref().is_some_and(Change::is_before_arrival)
    }

    /// Whether the old scene has gone and the wipe is still shut.
    pub fn is_arriving(&self) -> bool {
        match self.change.as_ref().map(|change| change.phase) {
            Some(Phase::Arriving { .. }) => true,
            Some(Phase::Opening(Outcome::Changed)) => self.is_settling(),
            _ => false,
        }
    }

    /// Whether the wipe is shut and nothing is left to do but load.
    pub fn waits_for_load(&self) -> bool {
        matches!(self.change, Some(Change { phase: Phase::Covered, load: Load::Running, .. }))
    }

    pub fn loading_screen(&self) -> Option<LoadingScreen> {
        self.change.as_ref()?.loading_screen()
    }

    /// Whether a `Release` would have a `Hold` to answer.
    pub fn has_holds(&self) -> bool {
        self.holds.can_be_released()
    }

    fn is_at_work(&self) -> bool {
        self.fade.is_some() || self.change.is_some() || !self.ended_changes.is_empty() || !self.actions.is_empty()
    }

    fn report(&mut self, report: Report) {
        self.actions.push_back(Action::Report(report));
    }

    fn next_swap(&mut self) -> Option<Action> {
        let change = self.change.as_mut().filter(|change| change.phase == Phase::SwapDue)?;
        if self.holds.are_active() {
            change.phase = Phase::Covered;
            return None;
        }
        change.phase = Phase::Swapping;
        self.is_swapping = true;
        Some(Action::Swap(change.id))
    }

    /// Whoever held the change has probably gone with a scene that leaves by other means than our swap.
    fn follow_scene(&mut self, scene: Option<u64>) {
        if std::mem::replace(&mut self.scene, scene).is_some_and(|last| Some(last) != scene) && !self.is_swapping {
            self.holds.lapse();
        }
    }

    fn tick(&mut self, seconds: f64) {
        if !self.is_at_work() && std::mem::take(&mut self.has_outlived_its_scene) {
            self.actions.push_back(Action::FreeNode);
        }
        self.report_ended_changes();
        if self.fade.is_none()
            && let Some(change) = &mut self.change
        {
            if self.holds.wait(seconds) {
                self.actions.push_back(Action::WarnOfLongHold);
            }
            match change.tick(seconds, self.scene.is_some(), self.holds.are_active()) {
                ChangeMove::Stay => {}
                ChangeMove::AnnounceCover => self.report(Report::Covered),
                ChangeMove::Load => {
                    let id = change.id;
                    self.progress(id, 0.0);
                    self.actions.push_back(Action::Load(id));
                }
                ChangeMove::Arrive => {
                    self.actions.push_front(Action::Aim);
                    self.open(Outcome::Changed);
                }
                ChangeMove::Open(outcome) => self.open(outcome),
                ChangeMove::End => self.end_change(),
            }
        }
        let Some(fade) = &mut self.fade else { return };
        fade.advance(seconds);
        self.intensity = fade.intensity();
        if fade.is_over() {
            self.complete_fade();
        }
    }

    fn interrupt(&mut self) {
        self.end_fade();
        self.end_change();
    }

    fn start_fade(&mut self, goal: Goal, pace: Pace) {
        let level = match goal {
            Goal::Intensity(level) => level,
            Goal::Radius(_) => 0.0,
            Goal::Cover => 1.0,
        };
        let fade = Fade::new(self.intensity, level, pace);
        self.intensity = fade.intensity();
        self.goal = Some(goal);
        if self.fade.replace(fade).is_some() {
            self.replaced_fades.push(self.last_fade);
        }
        self.last_fade.0 += 1;
        if !self.is_in_tree {
            self.intensity = level;
            self.complete_fade();
        }
    }

    fn move_goal(&mut self, goal: f32) {
        if self.change.is_some() {
            return;
        }
        self.intensity = goal;
        if let Some(fade) = &mut self.fade {
            fade.goal = goal;
            self.intensity = fade.intensity();
        }
    }

    fn complete_fade(&mut self) {
        self.report(Report::FadeCompleted);
        if self.goal == Some(Goal::Cover) {
            self.report(Report::Covered);
        }
        self.end_fade();
    }

    fn end_fade(&mut self) {
        if self.fade.take().is_some() {
            for id in std::mem::take(&mut self.replaced_fades) {
                self.report(Report::FadeFinished(id));
            }
            self.report(Report::FadeFinished(self.last_fade));
        }
    }

    fn start_change(&mut self, plan: Plan) {
        if !self.is_in_tree {
            self.intensity = 0.0;
        } else if !self.is_busy() {
            let is_shut = plan.skips_needless_closing && self.intensity >= 1.0;
            self.replace_change();
            self.start_fade(
                Goal::Intensity(1.0),
                Pace { seconds: if is_shut { 0.0 } else { plan.pace.seconds }, ..plan.pace },
            );
            self.last_change.0 += 1;
            self.change = Some(Change::new(self.last_change, plan));
            self.scene = None;
        }
    }

    fn refuse(&mut self, error: i32, reopen: Option<Pace>) {
        self.last_change.0 += 1;
        let failure = Report::ChangeFinished(self.last_change, Outcome::Failed(error));
        if self.change.as_ref().is_none_or(Change::is_opening) {
            self.holds.lapse();
        }
        match reopen {
            Some(pace) if self.is_in_tree && !self.is_busy() => {
                self.replace_change();
                let plan =
                    Plan { pace, skips_needless_closing: true, loads_under_cover: true, loading_screen_delay: None };
                self.change = Some(Change::new(self.last_change, plan));
                self.open(Outcome::Failed(error));
            }
            _ if self.is_in_tree => self.ended_changes.push(failure),
            _ => {
                if reopen.is_some() {
                    self.intensity = 0.0;
                }
                self.report(failure);
            }
        }
    }

    fn running(&mut self, id: ChangeId) -> Option<&mut Change> {
        self.change.as_mut().filter(|change| change.id == id)
    }

    fn progress(&mut self, id: ChangeId, ratio: f32) {
        let loading = self.running(id).filter(|change| change.load == Load::Running);
        if let Some(ratio) = loading.and_then(|change| change.progress_to(ratio)) {
            self.report(Report::LoadProgress(ratio));
        }
    }

    fn loaded(&mut self, id: ChangeId, result: Result<(), i32>) {
        if result.is_ok() {
            self.progress(id, 1.0);
        }
        if let Some(change) = self.running(id).filter(|change| change.load == Load::Running) {
            change.load = Load::Done(result);
        }
    }

    fn swapped(&mut self, id: ChangeId, result: Result<bool, i32>) {
        self.is_swapping = false;
        self.scene = None;
        self.has_outlived_its_scene |= result == Ok(true);
        let Some(change) = self.running(id).filter(|change| change.phase == Phase::Swapping) else { return };
        match result {
            Ok(_) => change.phase = Phase::Arriving { frames: 0, has_entered: false },
            Err(error) => self.open(Outcome::Failed(error)),
        }
    }

    fn open(&mut self, outcome: Outcome) {
        let Some(change) = &mut self.change else { return };
        change.phase = Phase::Opening(outcome);
        let pace = change.pace;
        self.holds.lapse();
        self.start_fade(Goal::Intensity(0.0), pace);
    }

    fn replace_change(&mut self) {
        let Some(change) = self.change.take() else { return };
        if !change.is_opening() {
            self.holds.lapse();
        }
        // Its loading and its cover are no longer news.
        self.actions.retain(|action| {
            !matches!(action, Action::Load(_) | Action::Report(Report::Covered | Report::LoadProgress(_)))
        });
        self.ended_changes.push(Report::ChangeFinished(change.id, change.outcome()));
    }

    fn end_change(&mut self) {
        self.replace_change();
        self.report_ended_changes();
    }

    fn report_ended_changes(&mut self) {
        self.actions.extend(self.ended_changes.drain(..).map(Action::Report));
    }
}
