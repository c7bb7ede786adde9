//! The order of a tour's steps, and what the player may do in each: events in, reports out.
//!
//! Whatever the order of events, a running tour can be skipped and can be finished, and each run reports its
//! end once.

use std::collections::VecDeque;

/// In seconds. A dialog or a list takes a few frames to show a target.
const FINDING_TIME: f32 = 0.3;

/// A step as it is on one frame.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub target: Presence,
    pub is_interactive: bool,
    /// For a signal or an action.
    pub waits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    NoTarget,
    /// Not there yet, freed, hidden or out of view.
    Missing,
    Shown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// A running tour goes back to its first step.
    Start,
    Next,
    Back,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    StepChanged(usize),
    /// With whether the last step was passed.
    Finished(bool),
}

/// What of the game gets input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Nothing,
    Target,
    All,
}

/// What the running step shows and allows. Skipping is always allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub index: usize,
    pub count: usize,
    pub shows_card: bool,
    pub lights_target: bool,
    pub has_next: bool,
    pub access: Access,
}

#[derive(Debug)]
struct Running {
    id: u64,
    index: usize,
    seconds: f32,
    has_shown_target: bool,
}

#[derive(Debug, Default)]
pub struct Tour {
    steps: Vec<u64>,
    running: Option<Running>,
    reports: VecDeque<Report>,
}

impl Tour {
    /// The steps' ids, in order. If the running step has gone, the one in its place follows.
    pub fn set_steps(&mut self, steps: Vec<u64>) {
        let old = std::mem::replace(&mut self.steps, steps);
        let Some(running) = &mut self.running else { return };
        let place = |id: &u64| self.steps.iter().position(|other| other == id);
        match place(&running.id) {
            Some(index) => running.index = index,
            None => {
                let after_last_passed =
                    old.iter().take(running.index).rev().find_map(place).map_or(0, |index| index + 1);
                self.go_to(after_last_passed);
            }
        }
    }

    pub fn command(&mut self, command: Command) {
        match (command, self.index()) {
            (Command::Start, _) => self.go_to(0),
            (Command::Next, Some(index)) => self.go_to(index + 1),
            (Command::Back, Some(index @ 1..)) => self.go_to(index - 1),
            (Command::Skip, Some(_)) => self.finish(false),
            _ => {}
        }
    }

    pub fn index(&self) -> Option<usize> {
        self.running.as_ref().map(|running| running.index)
    }

    pub fn step_id(&self) -> Option<u64> {
        self.running.as_ref().map(|running| running.id)
    }

    /// How long the running step has been running.
    pub fn seconds(&self) -> f32 {
        self.running.as_ref().map_or(0.0, |running| running.seconds)
    }

    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    pub fn next_report(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    /// Call on each frame, with the running step as it is now.
    pub fn view(&mut self, step: Step, seconds: f32) -> Option<View> {
        let running = self.running.as_mut()?;
        running.seconds += seconds;
        running.has_shown_target |= step.target == Presence::Shown;
        let explains = !step.is_interactive && !step.waits;
        let is_missing = step.target == Presence::Missing;
        let is_finding = is_missing && !running.has_shown_target && running.seconds < FINDING_TIME;
        let access = match step.target {
            Presence::Missing if is_finding => Access::Nothing,
            // The player may have to play on for the target to come.
            Presence::Missing if !running.has_shown_target => Access::All,
            _ if explains => Access::Nothing,
            Presence::Shown => Access::Target,
            _ => Access::All,
        };
        let lights_target = step.target == Presence::Shown;
        Some(View {
            index: running.index,
            count: self.steps.len(),
            shows_card: !is_finding,
            lights_target,
            has_next: !step.waits || is_missing,
            access,
        })
    }

    fn go_to(&mut self, index: usize) {
        let Some(&id) = self.steps.get(index) else { return self.finish(true) };
        self.running = Some(Running { id, index, seconds: 0.0, has_shown_target: false });
        self.reports.push_back(Report::StepChanged(index));
    }

    fn finish(&mut self, is_complete: bool) {
        self.running = None;
        self.reports.push_back(Report::Finished(is_complete));
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn any_step(random: &mut Pcg32) -> Step {
        let target = *[Presence::NoTarget, Presence::Missing, Presence::Shown].choose(random).unwrap();
        Step { target, is_interactive: random.random(), waits: random.random() }
    }

    /// Gives the tour, and how many runs have begun.
    fn played(random: &mut Pcg32) -> (Tour, usize) {
        let (mut tour, mut runs) = (Tour::default(), 0);
        for _ in 0..random.random_range(1..40) {
            match random.random_range(0..8) {
                0 | 1 => tour.set_steps((0..6).filter(|_| random.random_ratio(3, 4)).collect()),
                2 => drop(tour.view(any_step(random), 0.1)),
                _ => {
                    let command = *[Command::Start, Command::Next, Command::Next, Command::Back, Command::Skip]
                        .choose(random)
                        .unwrap();
                    runs += usize::from(command == Command::Start && tour.index().is_none());
                    tour.command(command);
                }
            }
            assert_eq!(tour.index().map(|index| tour.steps[index]), tour.step_id());
        }
        (tour, runs)
    }

    fn ends(tour: &mut Tour) -> Vec<bool> {
        std::iter::from_fn(|| tour.next_report())
            .filter_map(|report| if let Report::Finished(it) = report { Some(it) } else { None })
            .collect()
    }

    #[test]
    fn after_any_events_it_can_be_skipped_and_each_run_ends_once() {
        for seed in 0..3000 {
            let (mut tour, runs) = played(&mut Pcg32::seed_from_u64(seed));
            let was_running = tour.index().is_some();
            (0..2).for_each(|_| tour.command(Command::Skip));
            let ends = ends(&mut tour);
            assert_eq!((ends.len(), tour.index()), (runs, None), "seed {seed}");
            assert!(!was_running || ends.last() == Some(&false), "seed {seed}");
        }
    }

    #[test]
    fn after_any_events_the_player_has_a_way_on_to_the_end() {
        let mut finished = 0;
        for seed in 0..3000 {
            let mut random = Pcg32::seed_from_u64(seed);
            let (mut tour, runs) = played(&mut random);
            let was_running = tour.index().is_some();
            for _ in 0..tour.steps.len() {
                let step = any_step(&mut random);
                let Some(view) = tour.view(step, FINDING_TIME) else { break };
                let can_do_what_it_waits_for = step.target != Presence::Missing && view.access != Access::Nothing;
                assert!(view.shows_card && (view.has_next || can_do_what_it_waits_for), "seed {seed}");
                tour.command(Command::Next);
            }
            let ends = ends(&mut tour);
            assert_eq!((ends.len(), tour.index()), (runs, None), "seed {seed}");
            assert!(!was_running || ends.last() == Some(&true), "seed {seed}");
            finished += usize::from(was_running);
        }
        assert!(finished > 500);
    }

    #[test]
    fn a_step_that_explains_lets_the_game_run_only_until_its_target_has_shown() {
        let mut tour = Tour::default();
        tour.set_steps(vec![1]);
        tour.command(Command::Start);
        let mut access = |target| tour.view(Step { target, is_interactive: false, waits: false }, 0.2).unwrap().access;
        let seen = [Presence::Missing, Presence::Missing, Presence::Shown, Presence::Missing].map(&mut access);
        assert_eq!(seen, [Access::Nothing, Access::All, Access::Nothing, Access::Nothing]);
    }

    #[test]
    fn a_removed_step_gives_way_to_the_next() {
        let mut tour = Tour::default();
        tour.set_steps(vec![1, 2, 3, 4]);
        [Command::Start, Command::Next, Command::Next].into_iter().for_each(|command| tour.command(command));
        tour.set_steps(vec![2, 4]);
        assert_eq!((tour.index(), tour.step_id()), (Some(1), Some(4)));
    }
}
