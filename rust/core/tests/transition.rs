//! Drives the transition's state machine as the extension does, with handlers that do anything at any depth.

use limelight_core::focus::transition::{Action, ChangeId, Easing, Event, Machine, Outcome, Pace, Plan, Report};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const FRAME: f64 = 1.0 / 60.0;
const DEEPEST_NESTING: u32 = 4;

#[derive(Clone, Copy, Debug)]
struct Overshoot;

impl Easing for Overshoot {
    fn at(self, progress: f32) -> f32 {
        progress * (4.0 - 3.0 * progress)
    }
}

fn pace(seconds: f32) -> Pace<Overshoot> {
    Pace { seconds, easing: Overshoot }
}

fn plan(seconds: f32) -> Plan<Overshoot> {
    Plan { pace: pace(seconds), closing_seconds: seconds, loads_under_cover: false, loading_screen_delay: Some(0.1) }
}

/// A game, and what it has seen.
struct Game {
    machine: Machine<Overshoot>,
    random: Pcg32,
    /// Whether handlers act, and loads and swaps fail.
    is_wild: bool,
    depth: u32,
    background_loads: Vec<ChangeId>,
    loaded: Vec<ChangeId>,
    swapped: Vec<ChangeId>,
    covered: Vec<ChangeId>,
    holds: u32,
    /// Holds taken during the running change, less any releases since.
    fresh_holds: (Option<ChangeId>, u32),
    fades: usize,
    changes: usize,
    reports: Vec<Report>,
    /// Where the last command to take effect leaves the screen.
    wanted: f32,
}

impl Game {
    fn new(seed: u64, is_wild: bool) -> Self {
        let mut machine = Machine::new(0.0);
        machine.handle(Event::EnteredTree);
        Self {
            machine,
            random: Pcg32::seed_from_u64(seed),
            is_wild,
            depth: 0,
            background_loads: Vec::new(),
            loaded: Vec::new(),
            swapped: Vec::new(),
            covered: Vec::new(),
            holds: 0,
            fresh_holds: (None, 0),
            fades: 0,
            changes: 0,
            reports: Vec::new(),
            wanted: 0.0,
        }
    }

    fn count(&self, is_counted: impl Fn(&Report) -> bool) -> usize {
        self.reports.iter().filter(|report| is_counted(report)).count()
    }

    fn send(&mut self, event: Event<Overshoot>) {
        let could_begin_opening = !self.machine.is_fading() && matches!(event, Event::Tick { .. } | Event::Swapped(..));
        self.machine.handle(event);
        let mut actions = 0;
        // An opening of no length begins and ends in one tick.
        let mut began_opening = could_begin_opening && self.machine.is_fading();
        self.fades += usize::from(began_opening);
        while let Some(action) = self.machine.next_action() {
            if action == Action::Report(Report::FadeCompleted) && could_begin_opening && !began_opening {
                (self.fades, began_opening) = (self.fades + 1, true);
            }
            actions += 1;
            assert!(actions < 1000, "the actions never end");
            self.act(action);
        }
        assert!((0.0..=1.0).contains(&self.machine.intensity()));
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Report(report) => {
                if report == Report::Covered {
                    assert_eq!(self.machine.intensity(), 1.0);
                    let id = self.machine.change().expect("a cover belongs to a change");
                    assert!(!self.covered.contains(&id));
                    self.covered.push(id);
                }
                self.reports.push(report);
                self.run_users_code();
            }
            Action::Load(id) => {
                assert_eq!((self.machine.intensity(), self.machine.change()), (1.0, Some(id)));
                self.run_users_code();
                self.finish_load(id);
            }
            Action::Swap(id) => {
                assert_eq!((self.machine.intensity(), self.machine.change()), (1.0, Some(id)));
                assert!(self.loaded.contains(&id) && self.covered.contains(&id) && !self.swapped.contains(&id));
                assert!(self.fresh_holds.0 != Some(id) || self.fresh_holds.1 == 0, "a held change was swapped");
                self.swapped.push(id);
                self.run_users_code();
                let result = self.result();
                self.send(Event::Swapped(id, result));
            }
            Action::Aim => assert!(self.machine.change().is_some_and(|id| self.swapped.contains(&id))),
        }
    }

    fn result(&mut self) -> Result<(), i32> {
        if self.is_wild && self.random.random_ratio(1, 6) { Err(7) } else { Ok(()) }
    }

    fn finish_load(&mut self, id: ChangeId) {
        let result = self.result();
        self.loaded.extend(result.ok().map(|()| id));
        self.send(Event::Loaded(id, result));
    }

    fn run_users_code(&mut self) {
        self.depth += 1;
        while self.is_wild && self.depth < DEEPEST_NESTING && self.random.random_ratio(1, 4) {
            self.command();
        }
        self.depth -= 1;
    }

    fn tick(&mut self) {
        let has_scene = !self.is_wild || self.random.random();
        if self.machine.is_in_tree() {
            self.send(Event::Tick { seconds: FRAME, has_scene });
        }
    }

    fn change(&mut self, plan: Plan<Overshoot>) {
        if !self.machine.is_busy() {
            self.send(Event::Interrupt);
        }
        let begins = self.machine.is_in_tree() && !self.machine.is_busy();
        self.machine.handle(Event::Change(plan));
        self.wanted = 0.0;
        if begins {
            (self.fades, self.changes) = (self.fades + 1, self.changes + 1);
            self.background_loads.extend(self.machine.change().filter(|_| !plan.loads_under_cover));
        }
    }

    fn hold(&mut self) {
        let change = self.machine.change();
        self.fresh_holds = (change, if self.fresh_holds.0 == change { self.fresh_holds.1 + 1 } else { 1 });
        self.holds += 1;
        self.send(Event::Hold);
    }

    fn release(&mut self) {
        assert_eq!(self.machine.has_holds(), self.holds > 0);
        (self.holds, self.fresh_holds.1) = (self.holds.saturating_sub(1), self.fresh_holds.1.saturating_sub(1));
        self.send(Event::Release);
    }

    fn command(&mut self) {
        let seconds = [0.0, 0.02, 0.1][self.random.random_range(0..3)];
        let level = [0.0, 0.4, 1.0][self.random.random_range(0..3)];
        let flag = self.random.random();
        match self.random.random_range(0..16) {
            0 => {
                self.wanted = level;
                self.send(Event::Set(level));
            }
            1 => {
                self.send(Event::Interrupt);
                (self.fades, self.wanted) = (self.fades + 1, level);
                self.send(Event::Fade { goal: level, pace: pace(seconds) });
            }
            2..=4 => self.change(Plan { loads_under_cover: flag, ..plan(seconds) }),
            5 if !self.machine.is_busy() => {
                if flag {
                    self.send(Event::Interrupt);
                    self.wanted = 0.0;
                }
                self.fades += usize::from(flag && self.machine.is_in_tree() && !self.machine.is_busy());
                self.changes += 1;
                self.send(Event::Refuse { error: 7, reopen: flag.then_some(pace(seconds)) });
            }
            6 => self.hold(),
            7 | 8 => self.release(),
            9 if !self.machine.is_busy() || flag => self.send(Event::LeftTree),
            10 | 11 => self.send(Event::EnteredTree),
            12 => self.send(Event::SceneEntered),
            13 if !self.background_loads.is_empty() => self.send(Event::Progress(self.background_loads[0], level)),
            14 if self.machine.change().is_none() => {
                self.wanted = level;
                self.send(Event::MoveGoal(level));
            }
            _ => self.finish_background_loads(),
        }
    }

    fn finish_background_loads(&mut self) {
        while let Some(id) = self.background_loads.pop() {
            self.finish_load(id);
        }
    }

    fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| self.tick());
    }
}

#[test]
fn any_order_of_events_ends_as_the_user_left_it_and_reports_everything_once() {
    let (mut swaps, mut failures) = (0, 0);
    for seed in 0..3000 {
        let mut game = Game::new(seed, true);
        for _ in 0..game.random.random_range(1..60) {
            game.command();
            let frames = game.random.random_range(0..12);
            game.ticks(frames);
        }
        game.is_wild = false;
        (0..game.holds).for_each(|_| game.release());
        game.finish_background_loads();
        game.ticks(60);

        assert!(game.machine.is_idle() && game.machine.loading_screen().is_none(), "seed {seed}");
        assert_eq!(game.machine.intensity(), game.wanted, "seed {seed}");
        assert_eq!(game.machine.covers(), game.wanted > 0.0, "seed {seed}");
        assert_eq!(game.count(|report| *report == Report::FadeFinished), game.fades, "seed {seed}");
        assert!(game.count(|report| *report == Report::FadeCompleted) <= game.fades, "seed {seed}");
        assert_eq!(game.count(|report| matches!(report, Report::ChangeFinished(_))), game.changes, "seed {seed}");
        assert!(game.count(|report| *report == Report::ChangeFinished(Outcome::Changed)) <= game.swapped.len());
        swaps += game.swapped.len();
        failures += game.count(|report| matches!(report, Report::ChangeFinished(Outcome::Failed(_))));
    }
    assert!(swaps > 1000 && failures > 1000, "the games reach too little: {swaps} swaps and {failures} failures");
}

#[test]
fn a_change_reports_in_order() {
    use Report::{ChangeFinished, Covered, FadeCompleted, FadeFinished, LoadProgress};
    let mut game = Game::new(0, false);
    game.change(Plan { loads_under_cover: true, ..plan(0.1) });
    game.ticks(30);
    let closing = [FadeCompleted, FadeFinished, Covered, LoadProgress(0.0), LoadProgress(1.0)];
    let opening = [FadeCompleted, FadeFinished, ChangeFinished(Outcome::Changed)];
    assert_eq!(game.reports, [closing.as_slice(), &opening].concat());
}

#[test]
fn a_second_takes_sixty_frames_after_the_first() {
    let mut game = Game::new(0, false);
    game.send(Event::Fade { goal: 1.0, pace: pace(1.0) });
    game.ticks(60);
    assert!(game.machine.is_fading());
    game.tick();
    assert!(!game.machine.is_fading());
}

#[test]
fn only_a_long_wait_gets_a_loading_screen_and_it_never_flashes() {
    for wait in 0..40 {
        let mut game = Game::new(0, false);
        game.change(plan(0.0));
        let mut shown = 0;
        for frame in 0..100 {
            if frame == wait {
                game.finish_background_loads();
            }
            game.tick();
            shown += usize::from(game.machine.loading_screen().is_some());
        }
        assert!(if wait < 8 { shown == 0 } else { wait < 10 || shown >= 24 }, "{shown} frames for a wait of {wait}");
        assert_eq!(game.swapped.len(), 1);
    }
}

#[test]
fn a_hold_on_an_abandoned_change_does_not_stop_the_next() {
    let mut game = Game::new(0, false);
    game.change(plan(0.0));
    game.hold();
    game.send(Event::Set(0.0));
    game.change(plan(0.0));
    game.finish_background_loads();
    game.ticks(10);
    assert_eq!((game.swapped.len(), game.machine.has_holds()), (1, true));
}
