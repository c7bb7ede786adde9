//! Drives the transition's state machine as the extension does, with handlers that do anything at any depth.

use limelight_core::focus::transition::{
    Action, ChangeId, Easing, FadeEvent, Goal, LONG_HOLD, Machine, Outcome, Pace, Plan, Report, Stillness,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const FRAME: f64 = 1.0 / 60.0;
const DEEPEST_NESTING: u32 = 4;

fn pace(seconds: f32) -> Pace {
    Pace { seconds, easing: Easing(|progress, _| progress * (4.0 - 3.0 * progress), [0; 2]), settles: true }
}

fn plan(seconds: f32) -> Plan {
    Plan {
        pace: pace(seconds),
        skips_needless_closing: false,
        loads_under_cover: false,
        loading_screen_delay: Some(0.1),
    }
}

/// A game, and what it has seen.
struct Game {
    machine: Machine,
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
    frame: u64,
    scene: u64,
    is_swapping: bool,
    long_holds: usize,
}

impl Game {
    fn new(seed: u64, is_wild: bool) -> Self {
        let mut machine = Machine::new(0.0);
        machine.handle(FadeEvent::EnteredTree);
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
            frame: 0,
            scene: 0,
            is_swapping: false,
            long_holds: 0,
        }
    }

    fn count(&self, is_counted: impl Fn(&Report) -> bool) -> usize {
        self.reports.iter().filter(|report| is_counted(report)).count()
    }

    fn send(&mut self, event: FadeEvent) {
        let is_shut = |machine: &Machine| !machine.is_fading() && machine.intensity() == 1.0;
        let could_open = is_shut(&self.machine) && matches!(event, FadeEvent::Tick(_) | FadeEvent::Swapped(..));
        self.machine.handle(event);
        self.fades += usize::from(could_open && !is_shut(&self.machine));
        let mut actions = 0;
        while let Some(action) = self.next_action() {
            actions += 1;
            assert!(actions < 1000, "the actions never end");
            self.act(action);
        }
        assert!((0.0..=1.0).contains(&self.machine.intensity()));
    }

    fn next_action(&mut self) -> Option<Action> {
        let (machine, stillness) = (&self.machine, self.machine.stillness());
        assert!(machine.covers() || stillness == Stillness::Nothing, "an open wipe holds the game still");
        assert!(!machine.is_settling() || (machine.intensity() == 1.0 && stillness == Stillness::Nothing));
        assert!(!machine.is_busy() || !machine.covers() || stillness != Stillness::Nothing, "the old scene runs");
        self.machine.next_action()
    }

    /// By other means than the machine, and with whoever was holding.
    fn lose_scene(&mut self) {
        self.scene += 1;
        (self.holds, self.fresh_holds) = (0, (None, 0));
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
                self.machine.handle(FadeEvent::Reported);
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
                assert_eq!(self.machine.stillness(), Stillness::Physics, "the old scene goes while it is frozen");
                self.is_swapping = true;
                self.run_users_code();
                let result = self.result();
                (self.is_swapping, self.scene) = (false, self.scene + u64::from(result.is_ok()));
                self.send(FadeEvent::Swapped(id, result.map(|()| false)));
                self.send(FadeEvent::Scene(Some(self.scene)));
            }
            Action::Aim => assert!(self.machine.change().is_some_and(|id| self.swapped.contains(&id))),
            Action::WarnOfLongHold => self.long_holds += 1,
            Action::FreeNode | Action::WarnOfRecursion => panic!("nothing here calls for {action:?}"),
        }
    }

    fn result(&mut self) -> Result<(), i32> {
        if self.is_wild && self.random.random_ratio(1, 6) { Err(7) } else { Ok(()) }
    }

    fn finish_load(&mut self, id: ChangeId) {
        let result = self.result();
        self.loaded.extend(result.ok().map(|()| id));
        self.send(FadeEvent::Loaded(id, result));
    }

    fn run_users_code(&mut self) {
        self.depth += 1;
        while self.is_wild && self.depth < DEEPEST_NESTING && self.random.random_ratio(1, 4) {
            self.command();
        }
        self.depth -= 1;
    }

    fn tick(&mut self) {
        self.frame += 1;
        if self.machine.is_in_tree() {
            self.machine.handle(FadeEvent::Scene(Some(self.scene)));
            if self.machine.is_settling() && self.frame.is_multiple_of(4) {
                self.send(FadeEvent::Settled);
            }
            self.send(FadeEvent::Tick(FRAME));
        }
    }

    fn change(&mut self, plan: Plan) {
        if !self.machine.is_busy() {
            self.send(FadeEvent::Interrupt);
        }
        let begins = self.machine.is_in_tree() && !self.machine.is_busy();
        self.machine.handle(FadeEvent::Scene(Some(self.scene)));
        self.machine.handle(FadeEvent::Change(plan));
        self.machine.handle(FadeEvent::Scene(Some(self.scene)));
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
        self.machine.handle(FadeEvent::Scene(Some(self.scene)));
        self.send(FadeEvent::Hold);
    }

    fn release(&mut self) {
        assert!(self.machine.has_holds() || self.holds == 0);
        (self.holds, self.fresh_holds.1) = (self.holds.saturating_sub(1), self.fresh_holds.1.saturating_sub(1));
        self.send(FadeEvent::Release);
    }

    fn command(&mut self) {
        let seconds = [0.0, 0.02, 0.1][self.random.random_range(0..3)];
        let level = [0.0, 0.4, 1.0][self.random.random_range(0..3)];
        let flag = self.random.random();
        match self.random.random_range(0..17) {
            0 => {
                self.wanted = level;
                self.send(FadeEvent::Set(level));
            }
            1 => {
                self.send(FadeEvent::Interrupt);
                (self.fades, self.wanted) = (self.fades + 1, level);
                self.send(FadeEvent::Fade { goal: Goal::Intensity(level), pace: pace(seconds) });
            }
            2..=4 => self.change(Plan { loads_under_cover: flag, ..plan(seconds) }),
            5 if !self.machine.is_busy() => {
                if flag {
                    self.send(FadeEvent::Interrupt);
                    self.wanted = 0.0;
                }
                self.fades += usize::from(flag && self.machine.is_in_tree() && !self.machine.is_busy());
                self.changes += 1;
                // Whoever held this change gives up.
                if self.machine.change().is_none() {
                    self.holds = 0;
                }
                self.send(FadeEvent::Refuse { error: 7, reopen: flag.then_some(pace(seconds)) });
            }
            6 => self.hold(),
            7 | 8 => self.release(),
            9 if !self.machine.is_busy() || flag => self.send(FadeEvent::LeftTree),
            10 | 11 => self.send(FadeEvent::EnteredTree),
            12 => self.send(FadeEvent::SceneEntered),
            13 if !self.background_loads.is_empty() => self.send(FadeEvent::Progress(self.background_loads[0], level)),
            14 if self.machine.change().is_none() => {
                self.wanted = level;
                self.send(FadeEvent::MoveGoal(level));
            }
            15 if !self.is_swapping => self.lose_scene(),
            _ => self.finish_background_loads(),
        }
    }

    fn finish_background_loads(&mut self) {
        while let Some(id) = self.background_loads.pop() {
            self.finish_load(id);
        }
    }

    fn ticks(&mut self, count: usize) {
        for _ in 0..count {
            self.tick();
        }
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
        for _ in 0..game.holds {
            game.release();
        }
        game.finish_background_loads();
        game.ticks(90);

        assert!(game.machine.is_idle() && game.machine.loading_screen().is_none(), "seed {seed}");
        assert_eq!(game.machine.intensity(), game.wanted, "seed {seed}");
        assert_eq!(game.machine.covers(), game.wanted > 0.0, "seed {seed}");
        assert_eq!(game.count(|report| matches!(report, Report::FadeFinished(_))), game.fades, "seed {seed}");
        assert!(game.count(|report| *report == Report::FadeCompleted) <= game.fades, "seed {seed}");
        assert_eq!(game.count(|report| matches!(report, Report::ChangeFinished(..))), game.changes, "seed {seed}");
        assert!(
            game.count(|report| matches!(report, Report::ChangeFinished(_, Outcome::Changed))) <= game.swapped.len()
        );
        swaps += game.swapped.len();
        failures += game.count(|report| matches!(report, Report::ChangeFinished(_, Outcome::Failed(_))));
    }
    assert!(swaps > 1000 && failures > 1000, "the games reach too little: {swaps} swaps and {failures} failures");
}

#[test]
fn a_change_reports_in_order() {
    use Report::{ChangeFinished, Covered, FadeCompleted, FadeFinished, LoadProgress};
    let mut game = Game::new(0, false);
    game.change(Plan { loads_under_cover: true, ..plan(0.1) });
    let first_fade = game.machine.last_fade();
    game.ticks(30);
    let closing = [FadeCompleted, FadeFinished(first_fade), Covered, LoadProgress(0.0), LoadProgress(1.0)];
    let opening = [
        FadeCompleted,
        FadeFinished(game.machine.last_fade()),
        ChangeFinished(game.machine.last_change(), Outcome::Changed),
    ];
    assert_eq!(game.reports, [closing.as_slice(), &opening].concat());
}

#[test]
fn a_second_takes_sixty_frames_after_the_first() {
    let mut game = Game::new(0, false);
    game.send(FadeEvent::Fade { goal: Goal::Intensity(1.0), pace: pace(1.0) });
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
    game.send(FadeEvent::Set(0.0));
    game.change(plan(0.0));
    game.finish_background_loads();
    game.ticks(10);
    assert_eq!((game.swapped.len(), game.machine.has_holds()), (1, true));
}

#[test]
fn a_long_hold_gets_one_warning_and_keeps_its_cover() {
    let mut game = Game::new(0, false);
    game.change(plan(0.0));
    game.hold();
    game.finish_background_loads();
    game.ticks((LONG_HOLD * 0.9 / FRAME) as usize);
    assert_eq!(game.long_holds, 0);
    game.ticks((LONG_HOLD * 3.0 / FRAME) as usize);
    assert_eq!((game.long_holds, game.machine.intensity()), (1, 1.0));
}

#[test]
fn a_loading_screen_fades_in_and_out_under_cover() {
    let mut game = Game::new(0, false);
    game.change(plan(0.1));
    let mut opacities = vec![0.0];
    for frame in 0..120 {
        if frame == 50 {
            game.finish_background_loads();
        }
        game.tick();
        opacities.push(game.machine.loading_screen().map_or(0.0, |screen| screen.opacity));
        assert!(game.machine.loading_screen().is_none() || game.machine.intensity() == 1.0);
    }
    assert!(opacities.contains(&1.0) && opacities.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.12));
}
