//! The order of a tour's steps, and what the player may do in each: events in, reports out.
//!
//! Whatever the order of events, a running tour can be skipped and can be finished, and each run reports its
//! end once.

use std::collections::VecDeque;

/// How many seconds a target has to show up in. A dialog or a list takes a few frames to show a target.
const FINDING_TIME: f32 = 0.3;
/// How many more seconds the player has to bring a target from the screen's edge into full view.
const ARRIVING_TIME: f32 = 1.0;

/// A step as it is on one frame.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub target: Presence,
    pub is_interactive: bool,
    /// Whether it waits for a signal or an action.
    pub waits: bool,
    /// Whether what it waits for can't come, as from a source that was freed.
    pub is_stuck: bool,
}

/// What the game is doing on one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Game {
    /// Whether a wipe covers the screen.
    pub is_covered: bool,
    pub is_paused: bool,
    /// Whether the player has begun something outside the light, such as a drag or a menu.
    pub needs_whole_screen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    NoTarget,
    /// Not there yet, freed, hidden or out of view.
    Missing,
    /// A thing in the world that shows, but only at the screen's edge.
    AtEdge,
    Shown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Waits for its turn, and then begins at this step. A running tour goes there at once.
    Start(usize),
    Next,
    Back,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourReport {
    StepChanged(usize),
    /// The tour has ended. The value is whether its last step was passed.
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
pub struct StepView {
    pub index: usize,
    pub count: usize,
    pub shows_card: bool,
    pub lights_target: bool,
    pub has_next: bool,
    pub access: Access,
    /// Whether it has stepped aside for a wipe or a pause menu. Nothing of it shows then.
    pub is_away: bool,
}

#[derive(Debug)]
struct Running {
    id: u64,
    index: usize,
    seconds: f32,
    has_shown_target: bool,
    /// How long a target that came late has been at the screen's edge.
    seconds_at_edge: f32,
    /// Whether the target showed on the last frame.
    was_lit: bool,
    /// Whether the game's pause is part of the step: it came before the step did, or brought the target.
    expects_pause: Option<bool>,
}

#[derive(Debug, Default)]
pub struct Tour {
    steps: Vec<u64>,
    running: Option<Running>,
    /// The step to begin at, while it waits for its turn.
    waiting: Option<usize>,
    /// Whether the last view kept all input from the game.
    was_shut: bool,
    reports: VecDeque<TourReport>,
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
            (Command::Start(step), Some(_)) => self.go_to(step),
            (Command::Start(step), None) => self.waiting = Some(step),
            (Command::Skip, None) if self.waiting.is_some() => self.finish(false),
            (Command::Next, Some(index)) => self.go_to(index + 1),
            (Command::Back, Some(index @ 1..)) => self.go_to(index - 1),
            (Command::Skip, Some(_)) => self.finish(false),
            _ => {}
        }
    }

    /// Begins a tour that is waiting.
    pub fn take_turn(&mut self) {
        if let Some(step) = self.waiting.take() {
            self.go_to(step);
        }
    }

    /// Ends the wait with no report.
    pub fn stop_waiting(&mut self) {
        self.waiting = None;
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn is_on_last_step(&self) -> bool {
        self.index().is_some_and(|index| index + 1 == self.steps.len())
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

    pub fn peek_report(&self) -> Option<TourReport> {
        self.reports.front().copied()
    }

    pub fn next_report(&mut self) -> Option<TourReport> {
        self.reports.pop_front()
    }

    /// Call on each frame, with the running step as it is now.
    pub fn view(&mut self, mut step: Step, game: Game, seconds: f32) -> Option<StepView> {
        let running = self.running.as_mut()?;
        let explains = !step.is_interactive && !step.waits;
        if step.target == Presence::AtEdge {
            // Shutting input now would stop a player who is turning to the target while only half of it shows.
            let is_arriving = explains && !running.has_shown_target && running.seconds >= FINDING_TIME;
            running.seconds_at_edge += seconds;
            let waits = is_arriving && running.seconds_at_edge < ARRIVING_TIME;
            step.target = if waits { Presence::Missing } else { Presence::Shown };
        }
        let lights_target = step.target == Presence::Shown;
        if !game.is_covered {
            running.seconds += seconds;
        }
        if running.expects_pause.is_none() || !game.is_paused || (lights_target && !running.was_lit) {
            running.expects_pause = Some(game.is_paused);
        }
        running.was_lit = lights_target;
        running.has_shown_target |= lights_target;

        let is_missing = step.target == Presence::Missing;
        let is_awaited = is_missing && !running.has_shown_target;
        let is_finding = is_awaited && running.seconds < FINDING_TIME;
        let access = match step.target {
            // Between two steps that explain, the game gets no moment of input.
            _ if is_finding && explains && self.was_shut => Access::Nothing,
            // The player may have to play on for the target to come.
            _ if is_awaited => Access::All,
            _ if explains => Access::Nothing,
            Presence::Shown if !game.needs_whole_screen => Access::Target,
            _ => Access::All,
        };
        let has_paused = game.is_paused && running.expects_pause == Some(false) && access != Access::Nothing;
        let is_away = game.is_covered || has_paused;
        let access = if is_away { Access::All } else { access };
        self.was_shut = access == Access::Nothing;
        Some(StepView {
            index: running.index,
            count: self.steps.len(),
            shows_card: !is_finding && !is_away,
            lights_target,
            has_next: !step.waits || step.is_stuck || is_missing,
            access,
            is_away,
        })
    }

    fn go_to(&mut self, index: usize) {
        let Some(&id) = self.steps.get(index) else { return self.finish(true) };
        self.running = Some(Running {
            id,
            index,
            seconds: 0.0,
            has_shown_target: false,
            seconds_at_edge: 0.0,
            was_lit: false,
            expects_pause: None,
        });
        self.reports.push_back(TourReport::StepChanged(index));
    }

    fn finish(&mut self, is_complete: bool) {
        self.running = None;
        self.waiting = None;
        self.was_shut = false;
        self.reports.push_back(TourReport::Finished(is_complete));
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn any_step(random: &mut Pcg32) -> Step {
        let target =
            *[Presence::NoTarget, Presence::Missing, Presence::AtEdge, Presence::Shown].choose(random).unwrap();
        Step { target, is_interactive: random.random(), waits: random.random(), is_stuck: random.random_ratio(1, 4) }
    }

    fn any_game(random: &mut Pcg32) -> Game {
        Game { is_covered: random.random(), is_paused: random.random(), needs_whole_screen: random.random() }
    }

    fn started(steps: Vec<u64>) -> Tour {
        let mut tour = Tour::default();
        tour.set_steps(steps);
        tour.command(Command::Start(0));
        tour.take_turn();
        tour
    }

    fn step(target: Presence, is_interactive: bool) -> Step {
        Step { target, is_interactive, waits: false, is_stuck: false }
    }

    /// Gives the tour, and how many runs have begun.
    fn played(random: &mut Pcg32) -> (Tour, usize) {
        let (mut tour, mut runs) = (Tour::default(), 0);
        for _ in 0..random.random_range(1..40) {
            match random.random_range(0..11) {
                0 | 1 => tour.set_steps((0..6).filter(|_| random.random_ratio(3, 4)).collect()),
                2 => drop(tour.view(any_step(random), any_game(random), 0.1)),
                3 | 4 => tour.take_turn(),
                _ => {
                    let start = Command::Start(random.random_range(0..3));
                    let command =
                        *[start, Command::Next, Command::Next, Command::Back, Command::Skip].choose(random).unwrap();
                    runs += usize::from(command == start && tour.index().is_none() && !tour.is_waiting());
                    tour.command(command);
                }
            }
            assert_eq!(tour.index().map(|index| tour.steps[index]), tour.step_id());
        }
        (tour, runs)
    }

    fn ends(tour: &mut Tour) -> Vec<bool> {
        std::iter::from_fn(|| tour.next_report())
            .filter_map(|report| if let TourReport::Finished(it) = report { Some(it) } else { None })
            .collect()
    }

    #[test]
    fn a_late_target_at_the_edge_shuts_input_once_it_is_in_full_view_or_has_stayed_there() {
        let last_access = |targets: &[Presence]| {
            let mut tour = started(vec![0]);
            let mut access = None;
            for &target in targets {
                access = tour.view(step(target, false), Game::default(), 0.4).map(|view| view.access);
            }
            access.unwrap()
        };
        use Presence::{AtEdge, Missing, Shown};
        assert_eq!(last_access(&[AtEdge]), Access::Nothing);
        assert_eq!(last_access(&[Missing, AtEdge, AtEdge]), Access::All);
        assert_eq!(last_access(&[Missing, AtEdge, AtEdge, AtEdge]), Access::Nothing);
        assert_eq!(last_access(&[Missing, AtEdge, Shown, AtEdge]), Access::Nothing);
    }

    #[test]
    fn after_any_events_it_can_be_skipped_and_each_run_ends_once() {
        for seed in 0..3000 {
            let (mut tour, runs) = played(&mut Pcg32::seed_from_u64(seed));
            let was_running = tour.index().is_some() || tour.is_waiting();
            tour.command(Command::Skip);
            tour.command(Command::Skip);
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
            tour.take_turn();
            let was_running = tour.index().is_some();
            for _ in 0..tour.steps.len() {
                let step = any_step(&mut random);
                let Some(view) = tour.view(step, Game::default(), FINDING_TIME) else { break };
                let can_do_what_it_waits_for =
                    step.target != Presence::Missing && !step.is_stuck && view.access != Access::Nothing;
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
        let mut tour = started(vec![1]);
        let mut access = |target| tour.view(step(target, false), Game::default(), 0.2).unwrap().access;
        let seen = [Presence::Missing, Presence::Missing, Presence::Shown, Presence::Missing].map(&mut access);
        assert_eq!(seen, [Access::All, Access::All, Access::Nothing, Access::Nothing]);
    }

    #[test]
    fn a_step_that_lets_the_player_act_steps_aside_for_a_pause_that_is_not_its_own() {
        let is_away = |frames: &[(Presence, bool)]| {
            let mut tour = started(vec![1]);
            let mut view = None;
            for &(target, is_paused) in frames {
                view = tour.view(step(target, true), Game { is_paused, ..Game::default() }, 0.2);
            }
            view.unwrap().is_away
        };
        assert!(is_away(&[(Presence::Shown, false), (Presence::Shown, true)]));
        assert!(!is_away(&[(Presence::Shown, true), (Presence::Shown, true)]));
        assert!(!is_away(&[(Presence::Missing, false), (Presence::Missing, true), (Presence::Shown, true)]));
    }

    #[test]
    fn a_removed_step_gives_way_to_the_next() {
        let mut tour = started(vec![1, 2, 3, 4]);
        tour.command(Command::Next);
        tour.command(Command::Next);
        tour.set_steps(vec![2, 4]);
        assert_eq!((tour.index(), tour.step_id()), (Some(1), Some(4)));
    }
}
