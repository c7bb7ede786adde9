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
        // An AnimationPlayer moves by seeking. A seek past the whole burn shows none of it.
        let mut burned = schedule.burn_through(self.ticked, self.time).is_some_and(|(_, end)| self.time < end);
        if self.last_move == LastMove::Seek {
            self.last_move = LastMove::DrawnSeek;
        } else if let Some(delta) = delta.filter(|delta| (self.time + delta).is_finite()) {
            // However long the frame, it stops on the white, where the scene can change unseen.
            let white = schedule.burn_through(self.time, self.time + delta).map(|(white, _)| white);
            burned |= white.is_some();
            (self.time, self.last_move) = (white.unwrap_or(self.time + delta), LastMove::Playback);
        }
        self.ticked = self.time;
        burned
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
    }
}
