//! The film's time, and the cues that scripts have placed on it.

use std::collections::VecDeque;

use limelight_core::film::{Cue, Schedule};

/// Beyond this many cues the oldest are forgotten, so that a long game's list stays short.
const MAX_CUES: usize = 256;

#[derive(Default)]
pub struct FilmClock {
    time: f64,
    last_move: LastMove,
    /// The time at the end of the last tick. A seek since then makes `time` differ from it.
    ticked: f64,
    /// How far the editor's preview is ahead of `time`. It is kept apart, so that previewing changes no property.
    preview: f64,
    cues: VecDeque<Cue>,
    /// The end of the burn that was last reported. A change of frame rate moves the moment at which a burn is all white,
    /// so the clock may pass it again. Up to this time, that is not reported a second time.
    reported_until: Option<f64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum LastMove {
    /// The time was set and has not been drawn yet. It waits for that, so a seek shows exactly the time that was asked for.
    Seek,
    #[default]
    DrawnSeek,
    Playback,
}

/// The times at which a burn is all white, and at which it ends.
struct Burn {
    white: f64,
    end: f64,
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
        self.time = seconds;
        self.preview = 0.0;
        self.last_move = LastMove::Seek;
    }

    pub fn note_drawn(&mut self) {
        if self.last_move == LastMove::Seek {
            self.last_move = LastMove::DrawnSeek;
        }
    }

    pub fn advance_preview(&mut self, delta: f64) {
        self.preview += delta;
    }

    pub fn end_preview(&mut self) {
        self.preview = 0.0;
    }

    /// Moves on by `delta`, which is `None` while the film stands still. Returns whether a burn has just turned all white.
    pub fn tick(&mut self, delta: Option<f64>, schedule: &Schedule) -> bool {
        if self.time < self.ticked {
            self.reported_until = None;
        }
        // An AnimationPlayer moves the film by seeking. A seek past the whole burn shows none of it.
        let mut burn = self.new_burn(schedule, self.ticked, self.time).filter(|burn| self.time < burn.end);
        if self.last_move == LastMove::Seek {
            self.last_move = LastMove::DrawnSeek;
        } else if let Some(delta) = delta {
            let reached = self.play(delta, schedule);
            burn = burn.or(reached);
        }
        self.ticked = self.time;
        if let Some(burn) = &burn {
            self.reported_until = Some(burn.end);
        }
        burn.is_some()
    }

    /// However long the frame is, this stops on a short event, and on a burn's white, where the scene can change unseen.
    /// Returns the burn if it stopped on one.
    fn play(&mut self, delta: f64, schedule: &Schedule) -> Option<Burn> {
        let goal = self.time + delta;
        let goal = schedule.skipped_start(self.time, goal).unwrap_or(goal);
        let burn = self.new_burn(schedule, self.time, goal);
        self.time = burn.as_ref().map_or(goal, |burn| burn.white);
        self.last_move = LastMove::Playback;
        burn
    }

    /// The burn that turns all white between these times, unless it has been reported.
    fn new_burn(&self, schedule: &Schedule, from: f64, to: f64) -> Option<Burn> {
        let (white, end) = schedule.burn_through(from, to)?;
        let is_reported = self.reported_until.is_some_and(|reported_until| white <= reported_until);
        (!is_reported).then_some(Burn { white, end })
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
