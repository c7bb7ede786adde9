//! Random numbers that depend only on a seed, a part of the film and a slot of time. So seeking is free, and the parts
//! never disturb each other.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The parts of a film that each have random numbers of their own. Their values decide what a seed looks like, so they
/// never change.
#[derive(Clone, Copy)]
pub enum Part {
    Grain = 1,
    Flicker = 2,
    Drift = 3,
    Scratch = 4,
    ScratchRun = 5,
    Blotch = 6,
    DarkDust = 7,
    LightDust = 8,
    Hair = 9,
    WeaveX = 10,
    WeaveY = 11,
    Jitter = 12,
    Leak = 13,
    Mask = 14,
    GrainChange = 15,
    Debris = 16,
    DirtyStretch = 17,
    Event = 18,
}

pub struct RandomStream(Pcg32);

impl RandomStream {
    pub fn new(seed: i64, part: Part, slot: i64) -> Self {
        let scramble = |value: u64| Pcg32::seed_from_u64(value).random::<u64>();
        let key = scramble(scramble(seed as u64) ^ part as u64);
        Self(Pcg32::seed_from_u64(key ^ slot as u64))
    }

    pub fn unit(&mut self) -> f32 {
        self.0.random()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        f64::from(self.unit()) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get((self.unit() * items.len() as f32) as usize).copied()
    }
}

/// One frame's place on the film.
pub struct Timeline {
    seed: i64,
    pub frame: i64,
    /// When the frame begins, in seconds.
    pub time: f64,
}

/// Something that began earlier, and may still show.
pub struct RecentEvent {
    pub slot: i64,
    /// In seconds.
    pub age: f32,
    pub random: RandomStream,
}

/// How many whole periods of `rate` have passed. The margin keeps `n / rate` in period `n`.
pub fn slot_at(time: f64, rate: f64) -> i64 {
    (time * rate + 1e-6).floor() as i64
}

impl Timeline {
    pub fn new(seed: i64, frame: i64, frame_rate: f64) -> Self {
        Self { seed, frame, time: frame as f64 / frame_rate }
    }

    pub fn stream(&self, part: Part, slot: i64) -> RandomStream {
        RandomStream::new(self.seed, part, slot)
    }

    /// The stream of the current slot, if its event happens.
    pub fn event(&self, part: Part, rate: f64, chance: f64) -> Option<RandomStream> {
        let mut random = self.stream(part, slot_at(self.time, rate));
        (rate > 0.0 && random.chance(chance)).then_some(random)
    }

    /// The slot of the last event so far, or 0 if there has been none for very long.
    pub fn last_event(&self, part: Part, rate: f64, chance: f64) -> i64 {
        const MEMORY: i64 = 2000;
        if chance <= 0.0 {
            return 0;
        }
        let now = slot_at(self.time, rate);
        let mut newest_first = (now.saturating_sub(MEMORY)..=now).rev();
        newest_first.find(|&slot| self.stream(part, slot).chance(chance)).unwrap_or(0)
    }

    /// Of events that may begin `rate` times a second, those that began within the last `lifetime` seconds, oldest first.
    pub fn recent_events(&self, part: Part, rate: f64, chance: f64, lifetime: f64) -> Vec<RecentEvent> {
        let mut events = Vec::new();
        if rate <= 0.0 {
            return events;
        }
        for slot in slot_at(self.time - lifetime, rate)..=slot_at(self.time, rate) {
            let mut random = self.stream(part, slot);
            if random.chance(chance) {
                let age = (self.time - slot as f64 / rate).max(0.0) as f32;
                events.push(RecentEvent { slot, age, random });
            }
        }
        events
    }

    /// Glides between random values from 0 to 1, reaching a new one `rate` times a second.
    pub fn glide(&self, part: Part, rate: f64) -> f32 {
        let slot = slot_at(self.time, rate);
        let progress = crate::smoothstep(0.0, 1.0, (self.time * rate - slot as f64) as f32);
        let from = self.stream(part, slot).unit();
        from + (self.stream(part, slot.wrapping_add(1)).unit() - from) * progress
    }
}
