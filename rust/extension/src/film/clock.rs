//! The film's time, and the cues that scripts have placed on it.

use std::collections::VecDeque;

use limelight_core::film::{Cue, Schedule};

/// The oldest are forgotten, so that a long game's list stays short.
const MAX_CUES: usize = 256;

#[derive(Default)]
pub struct FilmClock {
    time: f64,
    last_move: LastMove,
    /// Where the last tick left it.
    ticked: f64,
    /// The editor's own clock, so that previewing changes no property.
    preview: f64,
    cues: VecDeque<Cue>,
    /// The end of the burn that was last reported. Another frame rate moves its white, which is then no news.
    reported_until: Option<f64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum LastMove {
    /// Set and not drawn yet: a seek shows exactly the time that was asked for.
    Seek,
    #[default]
    DrawnSeek,
    Playback,
}

impl FilmClock {
    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn shown_time(&self) -> f64 {
        self.time + self.preview
    }

    pub fn was_reached_by_playing(&self) -> bool {
        self.last_move == LastMove::Playback
    }

    pub fn seek(&mut self, seconds: f64) {
        (self.time, self.preview, self.last_move) = (seconds, 0.0, LastMove::Seek);
    }

    pub fn note_drawn(&mut self) {
        if self.last_move == LastMove::Seek {
            self.last_move = LastMove::DrawnSeek;
        }
    }

    /// `None` returns to `time`.
    pub fn preview(&mut self, delta: Option<f64>) {
        self.preview = delta.map_or(0.0, |delta| self.preview + delta);
    }

    /// `delta` is `None` while the film stands still. Returns whether a burn has just turned all white.
    pub fn tick(&mut self, delta: Option<f64>, schedule: &Schedule) -> bool {
        self.reported_until.take_if(|_| self.time < self.ticked);
        let is_new = |&(white, _): &(f64, f64)| self.reported_until.is_none_or(|end| white > end);
        // An AnimationPlayer moves by seeking. A seek past the whole burn shows none of it.
        let mut burn = schedule.burn_through(self.ticked, self.time).filter(is_new).filter(|&(_, end)| self.time < end);
        if self.last_move == LastMove::Seek {
            self.last_move = LastMove::DrawnSeek;
        } else if let Some(delta) = delta.filter(|delta| (self.time + delta).is_finite()) {
            // However long the frame, it stops on a short event, and on the white, where the scene can change unseen.
            let goal = schedule.skipped_start(self.time, self.time + delta).unwrap_or(self.time + delta);
            let reached = schedule.burn_through(self.time, goal).filter(is_new);
            (self.time, self.last_move) = (reached.map_or(goal, |(white, _)| white), LastMove::Playback);
            burn = burn.or(reached);
        }
        self.ticked = self.time;
        self.reported_until = burn.map(|(_, end)| end).or(self.reported_until);
        burn.is_some()
    }

    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        self.cues.iter().copied()
    }

    pub fn add_cue(&mut self, cue: Cue) {
        if self.cues.len() == MAX_CUES {
            self.cues.pop_front();
        }
        self.cues.push_back(cue);
    }

    pub fn clear_cues(&mut self) {
        self.cues.clear();
        self.reported_until = None;
    }
}
