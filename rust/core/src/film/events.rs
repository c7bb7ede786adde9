//! Mishaps in the projector, at times that the user chooses. Like the rest of the film, what shows
//! depends on the list of cues and the frame's number, and not on the way that it was reached.

use glam::Vec2;

use super::frame::View;
use super::timeline::{Part, RandomStream, slot_at};
use crate::smoothstep;

/// A frame and the black line under it, in picture heights.
const FRAME_PITCH: f32 = 1.05;

/// In seconds.
const SPLICE: f64 = 1.0 / 12.0;
const SLIP: f64 = 1.2;
const CUE_MARK: f64 = 1.0 / 6.0;
const BURN_WHITE: f64 = 0.25;
const BURN_CLEARING: f64 = 0.6;
/// The flash limit counts changes within a second, so this keeps any two events out of one count.
const REST: f64 = 1.0;

/// The numbers are the events shader's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Splice = 0,
    Slip = 1,
    CueMark = 2,
    Burn = 3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub event: Event,
    /// In seconds of film.
    pub time: f64,
}

/// What an event draws on one frame. Lengths are in picture heights, from the picture's centre.
#[derive(Clone, Debug, PartialEq)]
pub struct EventFrame {
    pub event: Event,
    /// How far the film has moved up through the gate, from 0 to one frame and its line.
    pub roll: f32,
    /// From one frame to the next.
    pub pitch: f32,
    /// Of a splice's join, a cue mark or the start of a burn.
    pub place: Vec2,
    pub opacity: f32,
    /// How far a burn has spread, from 0 to 1.
    pub spread: f32,
    /// From 0 to 1.
    pub variation: f32,
}

/// An event's frames; `end` is the first without it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    event: Event,
    start: i64,
    end: i64,
}

/// The events that do happen, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    spans: Vec<Span>,
    frame_rate: f64,
    /// From a burn's start until all is white.
    burn_frames: i64,
    /// The frames that the flash limit keeps free after an event.
    rest: i64,
}

impl Schedule {
    pub fn new(cues: impl Iterator<Item = Cue>, frame_rate: f64, burn_duration: f64, limit_flashes: bool) -> Self {
        let mut starts: Vec<_> = cues
            .filter(|cue| cue.time.abs() < 1e12)
            .map(|cue| (slot_at(cue.time, frame_rate), std::cmp::Reverse(cue.event)))
            .collect();
        starts.sort_unstable();
        starts.dedup();

        let mut schedule = Self { spans: Vec::new(), frame_rate, burn_frames: 0, rest: 0 };
        schedule.burn_frames = schedule.frames(burn_duration);
        let rest = if limit_flashes { schedule.frames(REST) } else { 0 };
        schedule.rest = rest;
        for (mut start, std::cmp::Reverse(event)) in starts {
            match (schedule.spans.last(), event) {
                // A game may be waiting for a burn, so it joins the one that is spreading, or follows it.
                (Some(last), Event::Burn) if last.event == Event::Burn => {
                    if start < last.start + schedule.burn_frames {
                        continue;
                    }
                    start = start.max(last.end);
                }
                (_, Event::Burn) => {}
                (Some(last), _) if (limit_flashes || last.event == Event::Burn) && start < last.end + rest => continue,
                _ => {}
            }
            schedule.spans.push(Span { event, start, end: start + schedule.length(event) });
        }
        schedule
    }

    /// The time to cue an event at, so that all of it is seen. `None` if one like it is waiting already.
    pub fn first_chance(&self, event: Event, now: f64, is_running: bool) -> Option<f64> {
        if !is_running || event == Event::Burn {
            return Some(now);
        }
        // The frame that shows may be about to end.
        let next = slot_at(now, self.frame_rate).saturating_add(1);
        let mut start = next;
        for span in self.spans.iter().filter(|span| self.rest > 0 || span.event == Event::Burn) {
            if span.start < start.saturating_add(self.length(event) + self.rest) && start < span.end + self.rest {
                if span.event == event && span.start >= next {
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
        let mut short = self.spans.iter().filter(|span| matches!(span.event, Event::Splice | Event::CueMark));
        short.find(|span| skipped.contains(&span.start)).map(|span| span.start as f64 / self.frame_rate)
    }

    /// The first burn that turns all white after the frame at `from` and no later than that at `to`:
    /// the time at which it does, and the time at which it ends.
    pub fn burn_through(&self, from: f64, to: f64) -> Option<(f64, f64)> {
        let (from, to) = (slot_at(from, self.frame_rate), slot_at(to, self.frame_rate));
        let burns = self.spans.iter().filter(|span| span.event == Event::Burn);
        burns
            .map(|span| (span.start + self.burn_frames, span.end))
            .find(|&(white, _)| from < white && white <= to)
            .map(|(white, end)| (white as f64 / self.frame_rate, end as f64 / self.frame_rate))
    }

    /// Whether an event shows on this frame, or did within the last second.
    pub fn is_recent(&self, number: i64) -> bool {
        self.spans.iter().any(|span| (span.start..span.end + self.frames(REST)).contains(&number))
    }

    pub fn frame(&self, number: i64, view: &View) -> Option<EventFrame> {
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
            Event::Splice if progress < 0.5 => frame.roll = random.between(0.06, 0.1) * view.intensity,
            Event::Splice => {
                frame.roll = FRAME_PITCH - random.between(0.015, 0.03) * view.intensity;
                frame.place.y = FRAME_PITCH * 2.0;
            }
            Event::Slip if view.steady => return None,
            // A weaker slip doesn't get far enough to be racked on, and is racked back.
            Event::Slip if view.intensity < 1.0 => {
                let shape = smoothstep(0.0, 0.14, progress) - smoothstep(0.58, 1.0, progress);
                frame.roll = random.between(0.3, 0.45) * shape * view.intensity * FRAME_PITCH;
            }
            // It drops out of frame, creeps, and is racked on to the next. It never turns back, so the
            // line passes each point once.
            Event::Slip => {
                let stuck = random.between(0.3, 0.45);
                let racked = (0.94 - stuck) * smoothstep(0.58, 1.0, progress);
                frame.roll = (stuck * smoothstep(0.0, 0.14, progress) + 0.06 * progress + racked) * FRAME_PITCH;
            }
            Event::CueMark => {
                let mut tremble = RandomStream::new(view.seed, Part::Jitter, number);
                frame.place = Vec2::new(view.aspect / 2.0 - 0.15 * view.aspect.min(1.0), -0.35)
                    + Vec2::new(tremble.between(-0.002, 0.002), tremble.between(-0.002, 0.002));
            }
            // Whole at any intensity, since it has a change of scene to hide.
            Event::Burn => {
                let cleared = age + 1 - self.burn_frames - self.frames(BURN_WHITE);
                frame.spread = ((age + 1) as f32 / (self.burn_frames + 1) as f32).min(1.0);
                frame.opacity = 1.0 - cleared.max(0) as f32 / (self.frames(BURN_CLEARING) + 1) as f32;
            }
        }
        if view.steady {
            frame.roll = 0.0;
        }
        if let Some(pixel) = view.art_pixel {
            [frame.roll, frame.pitch] = [frame.roll, frame.pitch].map(|length| (length / pixel).round() * pixel);
        }
        Some(frame)
    }

    fn length(&self, event: Event) -> i64 {
        match event {
            Event::Splice => self.frames(SPLICE).max(2),
            Event::Slip => self.frames(SLIP),
            Event::CueMark => self.frames(CUE_MARK).max(2),
            Event::Burn => self.burn_frames + self.frames(BURN_WHITE) + self.frames(BURN_CLEARING),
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
            let schedule = Schedule::new([Cue { event: Event::CueMark, time }].into_iter(), 24.0, 2.0, true);
            schedule.first_chance(Event::Splice, 10.0, true).map(|time| (time * 24.0).round())
        };
        assert_eq!([2.0, 20.0].map(first_chance), [Some(241.0); 2]);
        assert_eq!(first_chance(10.0), Some(240.0 + 4.0 + 24.0));
    }

    #[test]
    fn a_splice_kicks_the_film_in_proportion_to_the_intensity() {
        let schedule = Schedule::new([Cue { event: Event::Splice, time: 0.0 }].into_iter(), 24.0, 2.0, true);
        let view = |intensity| View {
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
