//! Mishaps in the projector, at times that the user chooses. Like the rest of the film, what shows
//! depends on the list of cues and the frame's number, and not on the way that it was reached.

use std::cmp::Reverse;

use glam::Vec2;

use super::frame::FilmView;
use super::timeline::{Part, RandomStream, slot_at};
use crate::smoothstep;

/// A frame and the black line under it, in picture heights.
const FRAME_PITCH: f32 = 1.05;

/// The events' lengths, in seconds.
const SPLICE: f64 = 1.0 / 12.0;
const SLIP: f64 = 1.2;
const CUE_MARK: f64 = 1.0 / 6.0;
const BURN_WHITE: f64 = 0.25;
const BURN_CLEARING: f64 = 0.6;
/// The flash limit counts changes within a second, so this keeps any two events out of one count.
const REST: f64 = 1.0;

/// The events' shader knows each kind by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventKind {
    Splice = 0,
    Slip = 1,
    CueMark = 2,
    Burn = 3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub event: EventKind,
    /// In seconds of film.
    pub time: f64,
}

/// What an event draws on one frame. Lengths are in picture heights, from the picture's centre.
#[derive(Clone, Debug, PartialEq)]
pub struct EventFrame {
    pub event: EventKind,
    /// How far the film has moved up through the gate, from 0 to one frame and its line.
    pub roll: f32,
    /// The distance from one frame to the next.
    pub pitch: f32,
    /// The place of a splice's join, of a cue mark, or of the start of a burn.
    pub place: Vec2,
    pub opacity: f32,
    /// How far a burn has spread, from 0 to 1.
    pub spread: f32,
    /// A random number from 0 to 1.
    pub variation: f32,
}

/// An event's frames; `end` is the first without it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    event: EventKind,
    start: i64,
    end: i64,
}

/// The events that do happen, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    spans: Vec<Span>,
    frame_rate: f64,
    /// The frames from a burn's start until all is white.
    burn_frames: i64,
    /// The frames that the flash limit keeps free after an event.
    rest: i64,
}

impl Schedule {
    /// No events, for playing a film that has none. It can't tell when a new one could start.
    pub fn empty() -> Self {
        Self { spans: Vec::new(), frame_rate: 1.0, burn_frames: 0, rest: 0 }
    }

    pub fn new(cues: impl Iterator<Item = Cue>, frame_rate: f64, burn_duration: f64, limit_flashes: bool) -> Self {
        // Of events on one frame, a burn sorts first.
        let mut starts: Vec<_> = cues
            .filter(|cue| cue.time.abs() < 1e12)
            .map(|cue| (slot_at(cue.time, frame_rate), Reverse(cue.event)))
            .collect();
        starts.sort_unstable();
        starts.dedup();

        let mut schedule = Self { spans: Vec::new(), frame_rate, burn_frames: 0, rest: 0 };
        schedule.burn_frames = schedule.frames(burn_duration);
        if limit_flashes {
            schedule.rest = schedule.frames(REST);
        }
        for (cued, Reverse(event)) in starts {
            if let Some(start) = schedule.start_for(event, cued) {
                schedule.spans.push(Span { event, start, end: start + schedule.length(event) });
            }
        }
        schedule
    }

    /// The frame on which an event starts that is `cued` after all those so far. `None` if it is left out.
    fn start_for(&self, event: EventKind, cued: i64) -> Option<i64> {
        let Some(last) = self.spans.last() else { return Some(cued) };
        if event != EventKind::Burn {
            let is_too_soon = self.keeps_others_off(last) && cued < last.end + self.rest;
            return (!is_too_soon).then_some(cued);
        }
        if last.event != EventKind::Burn {
            return Some(cued);
        }
        // A game may be waiting for a burn, so it joins the one that is spreading, or else follows it.
        let joins_last = cued < last.start + self.burn_frames;
        (!joins_last).then_some(cued.max(last.end))
    }

    /// Under the flash limit every event does. Otherwise only a burn does.
    fn keeps_others_off(&self, span: &Span) -> bool {
        self.rest > 0 || span.event == EventKind::Burn
    }

    /// The time to cue an event at, so that all of it is seen. `None` if one like it is waiting already.
    pub fn first_chance(&self, event: EventKind, now: f64, is_running: bool) -> Option<f64> {
        if event == EventKind::Burn {
            return Some(now);
        }
        // In a running film, the frame that shows may be about to end.
        let next = slot_at(now, self.frame_rate).saturating_add(is_running.into());
        let mut start = next;
        for span in self.spans.iter().filter(|span| self.keeps_others_off(span)) {
            if span.start < start.saturating_add(self.length(event) + self.rest) && start < span.end + self.rest {
                // An animation that loops the film's time cues its events again, on or just after their first frames.
                let is_repeat = if is_running { span.start >= next } else { span.end > next };
                if span.event == event && is_repeat {
                    return None;
                }
                start = span.end + self.rest;
            }
        }
        Some(start as f64 / self.frame_rate)
    }

    /// The start of the first short event whose first frame a step from `from` to `to` would pass over.
    pub fn skipped_start(&self, from: f64, to: f64) -> Option<f64> {
        let skipped = slot_at(from, self.frame_rate).saturating_add(1)..slot_at(to, self.frame_rate);
        let mut short = self.spans.iter().filter(|span| matches!(span.event, EventKind::Splice | EventKind::CueMark));
        short.find(|span| skipped.contains(&span.start)).map(|span| span.start as f64 / self.frame_rate)
    }

    /// The first burn that turns all white after the frame at `from` and no later than that at `to`:
    /// the time at which it does, and the time at which it ends.
    pub fn burn_through(&self, from: f64, to: f64) -> Option<(f64, f64)> {
        let (from, to) = (slot_at(from, self.frame_rate), slot_at(to, self.frame_rate));
        let burns = self.spans.iter().filter(|span| span.event == EventKind::Burn);
        burns
            .map(|span| (span.start + self.burn_frames, span.end))
            .find(|&(white, _)| from < white && white <= to)
            .map(|(white, end)| (white as f64 / self.frame_rate, end as f64 / self.frame_rate))
    }

    pub fn is_burning(&self, time: f64) -> bool {
        let frame = slot_at(time, self.frame_rate);
        self.spans.iter().any(|span| span.event == EventKind::Burn && (span.start..span.end).contains(&frame))
    }

    /// Whether an event shows on this frame, or did within the last second.
    pub fn is_recent(&self, number: i64) -> bool {
        self.spans.iter().any(|span| (span.start..span.end + self.frames(REST)).contains(&number))
    }

    pub fn frame(&self, number: i64, view: &FilmView) -> Option<EventFrame> {
        let span = self.spans.iter().rfind(|span| span.start <= number).filter(|span| number < span.end)?;
        let age = number - span.start;
        let progress = (age as f32 + 0.5) / (span.end - span.start) as f32;
        let mut random = RandomStream::new(view.seed, Part::Event, span.start);
        let mut frame = EventFrame {
            event: span.event,
            roll: 0.0,
            pitch: FRAME_PITCH,
            place: Vec2::new(random.between(-0.22, 0.22) * view.aspect, random.between(-0.25, 0.25)),
            opacity: view.intensity,
            spread: 0.0,
            variation: random.unit(),
        };
        match span.event {
            // The thick join kicks the film up, and it lands a little low.
            EventKind::Splice if progress < 0.5 => frame.roll = random.between(0.06, 0.1) * view.intensity,
            EventKind::Splice => {
                frame.roll = FRAME_PITCH - random.between(0.015, 0.03) * view.intensity;
                frame.place.y = FRAME_PITCH * 2.0;
            }
            EventKind::Slip if view.steady => return None,
            // A weaker slip doesn't get far enough to be racked on, and is racked back.
            EventKind::Slip if view.intensity < 1.0 => {
                let shape = smoothstep(0.0, 0.14, progress) - smoothstep(0.58, 1.0, progress);
                frame.roll = random.between(0.3, 0.45) * shape * view.intensity * FRAME_PITCH;
            }
            // It drops out of frame, creeps, and is racked on to the next. It never turns back, so the
            // line passes each point once.
            EventKind::Slip => {
                let stuck = random.between(0.3, 0.45);
                let racked = (0.94 - stuck) * smoothstep(0.58, 1.0, progress);
                frame.roll = (stuck * smoothstep(0.0, 0.14, progress) + 0.06 * progress + racked) * FRAME_PITCH;
            }
            EventKind::CueMark => {
                let mut tremble = RandomStream::new(view.seed, Part::Jitter, number);
                frame.place = Vec2::new(view.aspect / 2.0 - 0.15 * view.aspect.min(1.0), -0.35)
                    + Vec2::new(tremble.between(-0.002, 0.002), tremble.between(-0.002, 0.002));
            }
            // A burn is whole at any intensity, since it has a change of scene to hide.
            EventKind::Burn => {
                let cleared = age + 1 - self.burn_frames - self.frames(BURN_WHITE);
                frame.spread = ((age + 1) as f32 / (self.burn_frames + 1) as f32).min(1.0);
                frame.opacity = 1.0 - cleared.max(0) as f32 / (self.frames(BURN_CLEARING) + 1) as f32;
            }
        }
        if view.steady {
            frame.roll = 0.0;
        }
        if let Some(pixel) = view.art_pixel {
            frame.roll = (frame.roll / pixel).round() * pixel;
            frame.pitch = (frame.pitch / pixel).round() * pixel;
        }
        Some(frame)
    }

    fn length(&self, event: EventKind) -> i64 {
        match event {
            EventKind::Splice => self.frames(SPLICE).max(2),
            EventKind::Slip => self.frames(SLIP),
            EventKind::CueMark => self.frames(CUE_MARK).max(2),
            EventKind::Burn => self.burn_frames + self.frames(BURN_WHITE) + self.frames(BURN_CLEARING),
        }
    }

    fn frames(&self, seconds: f64) -> i64 {
        ((seconds * self.frame_rate - 1e-6).ceil() as i64).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cue_waits_only_for_an_event_that_is_within_a_second_of_it() {
        let first_chance = |time| {
            let schedule = Schedule::new([Cue { event: EventKind::CueMark, time }].into_iter(), 24.0, 2.0, true);
            schedule.first_chance(EventKind::Splice, 10.0, true).map(|time| (time * 24.0).round())
        };
        assert_eq!([2.0, 20.0].map(first_chance), [Some(241.0); 2]);
        assert_eq!(first_chance(10.0), Some(240.0 + 4.0 + 24.0));
    }

    #[test]
    fn a_splice_kicks_the_film_in_proportion_to_the_intensity() {
        let schedule = Schedule::new([Cue { event: EventKind::Splice, time: 0.0 }].into_iter(), 24.0, 2.0, true);
        let view = |intensity| FilmView {
            seed: 1,
            aspect: 1.5,
            pixel_height: 720.0,
            art_pixel: None,
            intensity,
            limit_flashes: true,
            recent_event: false,
            steady: false,
        };
        let [whole, half] = [1.0, 0.5].map(|intensity| schedule.frame(0, &view(intensity)).unwrap().roll);
        assert!(whole > 0.0 && half == whole / 2.0);
    }
}
