//! Shares the tree's one pause switch between the game and any number of wipes.

/// What a wipe needs of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Demand {
    #[default]
    Nothing,
    Pause,
    /// A new scene has to run for a moment: to put its cameras in place, and to show whether it pauses itself.
    RunSilently,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameState {
    Running,
    /// Not paused, but sound that a pause would stop stays stopped.
    RunningSilently,
    Paused,
}

#[derive(Debug)]
pub struct SharedPause {
    pausing: u32,
    running_silently: u32,
    game_wants_pause: bool,
    /// What the switch was last set to, while any wipe has a demand.
    left_at: Option<bool>,
}

impl SharedPause {
    pub const UNUSED: Self = Self { pausing: 0, running_silently: 0, game_wants_pause: false, left_at: None };

    /// Changes one wipe's demand.
    pub fn replace(&mut self, old: Demand, new: Demand) {
        for (count, kind) in [(&mut self.pausing, Demand::Pause), (&mut self.running_silently, Demand::RunSilently)] {
            *count = (*count + u32::from(new == kind)).saturating_sub(u32::from(old == kind));
        }
    }

    /// The state to put the game in. A switch that is not where it was left tells what the game wants.
    pub fn settle(&mut self, is_paused: bool) -> GameState {
        if self.left_at != Some(is_paused) {
            self.game_wants_pause = is_paused;
        }
        let state = match (self.game_wants_pause || self.pausing > 0, self.running_silently > 0) {
            (true, _) => GameState::Paused,
            (false, true) => GameState::RunningSilently,
            (false, false) => GameState::Running,
        };
        self.left_at = (self.pausing + self.running_silently > 0).then_some(state == GameState::Paused);
        state
    }
}
