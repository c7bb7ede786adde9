//! The state, and what each event does to it.

use std::collections::VecDeque;

use super::change::{Change, Load, Move, Step};
use super::fade::{Easing, Fade, Pace};
use super::{Action, ChangeId, Event, Outcome, Plan, Report};

#[derive(Debug)]
pub struct Machine<E> {
    intensity: f32,
    is_in_tree: bool,
    fade: Option<Fade<E>>,
    change: Option<Change<E>>,
    last_change: ChangeId,
    holds: u32,
    /// Holds on a change that ended early. They may be released, but stop no later change.
    spent_holds: u32,
    actions: VecDeque<Action>,
    /// Fades that a handler began and the running one replaced. They report when it ends, so as
    /// not to release its waiters early.
    replaced_fades: usize,
    /// Changes that report on the next tick, since their caller has yet to await them.
    ended_changes: Vec<Outcome>,
}

impl<E: Easing> Machine<E> {
    pub fn new(intensity: f32) -> Self {
        Self {
            intensity,
            is_in_tree: false,
            fade: None,
            change: None,
            last_change: ChangeId::default(),
            holds: 0,
            spent_holds: 0,
            actions: VecDeque::new(),
            replaced_fades: 0,
            ended_changes: Vec::new(),
        }
    }

    pub fn handle(&mut self, event: Event<E>) {
        match event {
            Event::Tick { seconds, has_scene } => self.tick(seconds, has_scene),
            Event::Interrupt => self.interrupt(),
            Event::Set(intensity) => {
                self.interrupt();
                self.intensity = intensity;
            }
            Event::Fade { goal, pace } => {
                self.replace_change();
                self.start_fade(goal, pace);
            }
            Event::MoveGoal(goal) => self.move_goal(goal),
            Event::Change(plan) => self.start_change(plan),
            Event::Refuse { error, reopen } => self.refuse(error, reopen),
            Event::Hold => self.holds = self.holds.saturating_add(1),
            Event::Release if self.holds > 0 => self.holds -= 1,
            Event::Release => self.spent_holds = self.spent_holds.saturating_sub(1),
            Event::Progress(id, ratio) => self.progress(id, ratio),
            Event::Loaded(id, result) => self.loaded(id, result),
            Event::Swapped(id, result) => self.swapped(id, result),
            Event::SceneEntered => {
                if let Some(Change { step: Step::Arriving { has_entered, .. }, .. }) = &mut self.change {
                    *has_entered = true;
                }
            }
            Event::EnteredTree => self.is_in_tree = true,
            Event::LeftTree => {
                self.is_in_tree = false;
                self.intensity = if self.change.is_some() { 0.0 } else { self.heading() };
                self.interrupt();
            }
        }
    }

    /// Take these until there are none, after every event.
    pub fn next_action(&mut self) -> Option<Action> {
        self.actions.pop_front().or_else(|| {
            let change = self.change.as_mut().filter(|change| change.step == Step::SwapDue)?;
            change.step = if self.holds == 0 { Step::Swapping } else { Step::Covered };
            (self.holds == 0).then_some(Action::Swap(change.id))
        })
    }

    pub fn intensity(&self) -> f32 {
        self.intensity
    }

    /// The intensity once the running fade is over.
    pub fn heading(&self) -> f32 {
        self.fade.as_ref().map_or(self.intensity, |fade| fade.goal)
    }

    pub fn is_in_tree(&self) -> bool {
        self.is_in_tree
    }

    pub fn is_fading(&self) -> bool {
        self.fade.is_some()
    }

    /// Whether a tick would do nothing.
    pub fn is_idle(&self) -> bool {
        self.fade.is_none() && self.change.is_none() && self.ended_changes.is_empty() && self.actions.is_empty()
    }

    /// Whether a wipe would cover any of the screen, or is about to.
    pub fn covers(&self) -> bool {
        self.intensity > 0.0 || self.fade.is_some()
    }

    pub fn change(&self) -> Option<ChangeId> {
        self.change.as_ref().map(|change| change.id)
    }

    /// Whether another change must be turned down: the running one has yet to bring in its scene.
    pub fn is_busy(&self) -> bool {
        self.change.as_ref().is_some_and(Change::is_before_arrival)
    }

    /// Whether the old scene has gone and the wipe is still shut.
    pub fn is_arriving(&self) -> bool {
        matches!(self.change, Some(Change { step: Step::Arriving { .. }, .. }))
    }

    /// Whether the wipe is shut and nothing is left to do but load.
    pub fn waits_for_load(&self) -> bool {
        matches!(self.change, Some(Change { step: Step::Covered, load: Load::Running, .. }))
    }

    /// The progress to show on the loading screen, while there should be one.
    pub fn loading_screen(&self) -> Option<f32> {
        self.change.as_ref().filter(|change| change.shows_loading_screen()).map(Change::progress)
    }

    /// Whether a `Release` would have a `Hold` to answer.
    pub fn has_holds(&self) -> bool {
        self.holds > 0 || self.spent_holds > 0
    }

    fn report(&mut self, report: Report) {
        self.actions.push_back(Action::Report(report));
    }

    fn tick(&mut self, seconds: f64, has_scene: bool) {
        self.report_ended_changes();
        if let Some(change) = self.change.as_mut().filter(|_| self.fade.is_none()) {
            match change.tick(seconds, has_scene, self.holds > 0) {
                Move::Stay => {}
                Move::AnnounceCover => self.report(Report::Covered),
                Move::Load => {
                    let id = change.id;
                    self.progress(id, 0.0);
                    self.actions.push_back(Action::Load(id));
                }
                Move::Arrive => {
                    self.actions.push_front(Action::Aim);
                    self.open(Outcome::Changed);
                }
                Move::Open(outcome) => self.open(outcome),
                Move::End => self.end_change(),
            }
        }
        let Some(fade) = &mut self.fade else { return };
        fade.advance(seconds);
        self.intensity = fade.intensity();
        if fade.is_over() {
            self.report(Report::FadeCompleted);
            self.end_fade();
        }
    }

    fn interrupt(&mut self) {
        self.end_fade();
        self.end_change();
    }

    fn start_fade(&mut self, goal: f32, pace: Pace<E>) {
        let fade = Fade::new(self.intensity, goal, pace);
        self.intensity = fade.intensity();
        self.replaced_fades += usize::from(self.fade.replace(fade).is_some());
        if !self.is_in_tree {
            self.intensity = goal;
            self.report(Report::FadeCompleted);
            self.end_fade();
        }
    }

    fn move_goal(&mut self, goal: f32) {
        if self.change.is_none() {
            self.intensity = self.fade.as_mut().map_or(goal, |fade| {
                fade.goal = goal;
                fade.intensity()
            });
        }
    }

    fn end_fade(&mut self) {
        if self.fade.take().is_some() {
            for _ in 0..=std::mem::take(&mut self.replaced_fades) {
                self.report(Report::FadeFinished);
            }
        }
    }

    fn start_change(&mut self, plan: Plan<E>) {
        if !self.is_in_tree {
            self.intensity = 0.0;
        } else if !self.is_busy() {
            self.replace_change();
            self.start_fade(1.0, Pace { seconds: plan.closing_seconds, ..plan.pace });
            self.last_change.0 += 1;
            self.change = Some(Change::new(self.last_change, plan));
        }
    }

    fn refuse(&mut self, error: i32, reopen: Option<Pace<E>>) {
        match reopen.filter(|_| self.is_in_tree && !self.is_busy()) {
            Some(pace) => {
                self.replace_change();
                self.last_change.0 += 1;
                let plan = Plan { pace, closing_seconds: 0.0, loads_under_cover: true, loading_screen_delay: None };
                self.change = Some(Change::new(self.last_change, plan));
                self.open(Outcome::Failed(error));
            }
            None if self.is_in_tree => self.ended_changes.push(Outcome::Failed(error)),
            None => {
                self.intensity = if reopen.is_some() { 0.0 } else { self.intensity };
                self.report(Report::ChangeFinished(Outcome::Failed(error)));
            }
        }
    }

    fn running(&mut self, id: ChangeId) -> Option<&mut Change<E>> {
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

    fn swapped(&mut self, id: ChangeId, result: Result<(), i32>) {
        let Some(change) = self.running(id).filter(|change| change.step == Step::Swapping) else { return };
        match result {
            Ok(()) => change.step = Step::Arriving { frames: 0, has_entered: false },
            Err(error) => self.open(Outcome::Failed(error)),
        }
    }

    fn open(&mut self, outcome: Outcome) {
        let Some(change) = &mut self.change else { return };
        change.step = Step::Opening(outcome);
        let pace = change.pace;
        self.spend_holds();
        self.start_fade(0.0, pace);
    }

    fn spend_holds(&mut self) {
        self.spent_holds = self.spent_holds.saturating_add(std::mem::take(&mut self.holds));
    }

    fn replace_change(&mut self) {
        let Some(change) = self.change.take() else { return };
        if !matches!(change.step, Step::Opening(_)) {
            self.spend_holds();
        }
        // Its loading and its cover are no longer news.
        self.actions.retain(|action| {
            !matches!(action, Action::Load(_) | Action::Report(Report::Covered | Report::LoadProgress(_)))
        });
        self.ended_changes.push(change.outcome());
    }

    fn end_change(&mut self) {
        self.replace_change();
        self.report_ended_changes();
    }

    fn report_ended_changes(&mut self) {
        let reports = self.ended_changes.drain(..).map(|outcome| Action::Report(Report::ChangeFinished(outcome)));
        self.actions.extend(reports);
    }
}
