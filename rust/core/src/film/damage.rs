//! Scratches, blotches, dust and hairs.

use std::f32::consts::TAU;

use glam::Vec2;

use super::damage_mark::{DamageMark, DamageShape};
use super::mask_layout::{MaskLayout, SCRATCH_WINDOW};
use super::stock::Stock;
use super::timeline::{Part, RecentEvent, Timeline};
use crate::smoothstep;

const MAX_SCRATCHES: usize = 11;
const MAX_SPECKS: usize = 24;
const MAX_HAIRS: usize = 4;
pub const MAX_MARKS: usize = MAX_SCRATCHES + 1 + 2 * MAX_SPECKS + MAX_HAIRS;

pub(super) fn marks(stock: &Stock, timeline: &Timeline, mask: &MaskLayout, aspect: f32) -> Vec<DamageMark> {
    let mut marks = scratches(stock, timeline, mask, aspect);
    marks.extend(blotch(stock, timeline, mask, aspect));
    marks.extend(hairs(stock, timeline, aspect));
    marks.extend(specks(stock, timeline, aspect, false));
    marks.extend(specks(stock, timeline, aspect, true));
    marks.retain(|mark| mark.opacity > 0.0);
    marks
}

fn specks(stock: &Stock, timeline: &Timeline, aspect: f32, light: bool) -> Vec<DamageMark> {
    let (part, opacity) =
        if light { (Part::LightDust, stock.dust_light_strength) } else { (Part::DarkDust, stock.dust_dark_strength) };
    let mut random = timeline.stream(part, timeline.frame);
    let mut specks = Vec::new();
    for _ in 0..MAX_SPECKS {
        // Every speck takes its random numbers, shown or not, so more density only adds specks.
        let is_shown = random.chance(stock.dust_density / MAX_SPECKS as f64);
        let width = stock.dust_size as f32 * (0.35 + 0.65 * random.unit().powi(3));
        let speck = DamageMark::scattered(DamageShape::Speck, width, opacity, aspect, &mut random);
        if is_shown {
            specks.push(DamageMark { light, ..speck });
        }
    }
    specks
}

fn scratches(stock: &Stock, timeline: &Timeline, mask: &MaskLayout, aspect: f32) -> Vec<DamageMark> {
    let events =
        timeline.recent_events(Part::Scratch, stock.scratch_rate, stock.scratch_chance, stock.scratch_duration);
    events.into_iter().filter_map(|event| scratch(event, stock, timeline, mask, aspect)).take(MAX_SCRATCHES).collect()
}

/// `None` if it has faded by now, or the mask has no scratches.
fn scratch(
    event: RecentEvent,
    stock: &Stock,
    timeline: &Timeline,
    mask: &MaskLayout,
    aspect: f32,
) -> Option<DamageMark> {
    let RecentEvent { slot, age, mut random } = event;
    let life = age / (stock.scratch_duration as f32 * random.between(0.5, 1.0));
    if life >= 1.0 {
        return None;
    }
    let fade = smoothstep(-0.04, 0.1, life) * smoothstep(1.0, 0.6, life);
    let wander = random.between(-0.012, 0.012) * age
        + random.between(0.001, 0.006) * (age * random.between(1.0, 4.0) + random.unit() * TAU).sin();
    // A new length of film passes the same grit on every frame.
    let mut run = timeline.stream(Part::ScratchRun, timeline.frame ^ slot.rotate_left(32));
    Some(DamageMark {
        shape: DamageShape::Scratch,
        light: random.chance(stock.scratch_light_share),
        center: Vec2::new(random.between(-0.5, 0.5) * aspect + wander + run.between(-0.0004, 0.0004), 0.0),
        size: Vec2::new(SCRATCH_WINDOW, 1.01),
        angle: random.between(-0.004, 0.004),
        opacity: stock.scratch_strength as f32 * random.between(0.55, 1.0) * fade,
        variation: Vec2::new(random.pick(&mask.scratches)?, run.unit()),
    })
}

fn blotch(stock: &Stock, timeline: &Timeline, mask: &MaskLayout, aspect: f32) -> Option<DamageMark> {
    let mut random = timeline.event(Part::Blotch, stock.blotch_rate, stock.blotch_chance)?;
    let (shape, variation) = random.pick(&mask.blotches)?;
    let width = stock.blotch_size as f32 * random.between(0.4, 1.0);
    let mut mark = DamageMark::scattered(shape, width, stock.blotch_strength, aspect, &mut random);
    mark.size.y *= random.between(0.7, 1.0);
    Some(DamageMark { variation, ..mark })
}

fn hairs(stock: &Stock, timeline: &Timeline, aspect: f32) -> Vec<DamageMark> {
    const RATE: f64 = 4.0;
    const LONGEST_STAY: f32 = 2.0;
    let frame_length = (1.0 / stock.frame_rate) as f32;
    let events = timeline.recent_events(Part::Hair, RATE, stock.hair_frequency / RATE, f64::from(LONGEST_STAY));
    let mut hairs = Vec::new();
    for RecentEvent { age, mut random, .. } in events {
        let stay = (LONGEST_STAY * random.unit().powi(5)).max(frame_length);
        if age < stay && hairs.len() < MAX_HAIRS {
            let width = random.between(60.0, 150.0);
            let mut hair = DamageMark::scattered(DamageShape::Hair, width, stock.hair_strength, aspect, &mut random);
            hair.angle += (age * 37.0).sin() * 0.05;
            hairs.push(hair);
        }
    }
    hairs
}
