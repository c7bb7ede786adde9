//! What happens to a whole frame: the lamp, the gate's sway and stray light.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::stock::Stock;
use super::timeline::{Part, Timeline};

const MAX_WEAVE: f32 = 0.01;
/// Drift and leaks stay slow at any setting; the flash limit relies on that.
const DRIFT_RATE: f64 = 0.4;
const LEAK_PERIOD: f64 = 6.0;

/// Lengths are in picture heights, from the picture's centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Exposure {
    /// It multiplies sRGB values, and is never above 1.
    pub gain: f32,
    pub grain_seed: i32,
    /// The point `p` shows the picture at `p * weave_scale + weave_offset`.
    pub weave_offset: Vec2,
    pub weave_scale: f32,
    pub leak: Option<Leak>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    pub center: Vec2,
    pub radius: Vec2,
    pub color: Vec3,
}

impl Exposure {
    pub(super) fn new(stock: &Stock, timeline: &Timeline, aspect: f32) -> Self {
        let flicker = timeline
            .event(Part::Flicker, stock.flicker_rate, stock.flicker_chance)
            .map_or(0.0, |mut random| random.between(0.2, 1.0) * stock.flicker_strength as f32);
        let drift = timeline.glide(Part::Drift, DRIFT_RATE) * stock.drift_strength as f32;

        let mut jitter = timeline.stream(Part::Jitter, timeline.frame);
        let sway = Vec2::new(timeline.glide(Part::WeaveX, 1.7), timeline.glide(Part::WeaveY, 2.9));
        // The claw lands each frame a little high or low; sideways the film only sways.
        let place = sway + (Vec2::new(jitter.unit(), jitter.unit()) - sway) * Vec2::new(0.12, 0.35);
        let reach = stock.weave_strength as f32 * MAX_WEAVE * aspect.min(1.0);
        let grain_slot = timeline.last_event(Part::GrainChange, stock.grain_rate, stock.grain_chance);

        Self {
            gain: (1.0 - flicker) * (1.0 - drift),
            grain_seed: (timeline.stream(Part::Grain, grain_slot).unit() * (1 << 24) as f32) as i32,
            weave_offset: (place * 2.0 - 1.0) * reach,
            weave_scale: 1.0 - 2.0 * reach / aspect.min(1.0),
            leak: leak(stock, timeline, aspect),
        }
    }

    /// Makes the weave move by whole pixels of this side, and stops it from enlarging the picture.
    pub(super) fn snap_weave(&mut self, pixel: f32) {
        self.weave_offset = (self.weave_offset / pixel).round() * pixel;
        self.weave_scale = 1.0;
    }
}

fn leak(stock: &Stock, timeline: &Timeline, aspect: f32) -> Option<Leak> {
    let mut random = timeline.event(Part::Leak, 1.0 / LEAK_PERIOD, stock.leak_chance)?;
    let length = random.between(2.5, 4.5);
    let start = random.between(0.0, LEAK_PERIOD as f32 - length);
    let progress = (timeline.time.rem_euclid(LEAK_PERIOD) as f32 - start) / length;
    if stock.leak_strength == 0.0 || !(0.0..1.0).contains(&progress) {
        return None;
    }
    let side = if random.chance(0.5) { 1.0 } else { -1.0 };
    let brightness = (progress * PI).sin().powi(2) * random.between(0.7, 1.0) * stock.leak_strength as f32;
    Some(Leak {
        center: Vec2::new(
            side * aspect * random.between(0.46, 0.54),
            random.between(-0.35, 0.35) + (progress - 0.5) * 0.3,
        ),
        radius: Vec2::new(random.between(0.3, 0.6), random.between(0.7, 1.5)),
        color: Vec3::new(1.0, random.between(0.3, 0.6), random.between(0.08, 0.2)) * brightness,
    })
}
