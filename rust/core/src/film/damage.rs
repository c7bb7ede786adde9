//! Scratches, blotches, dust and hairs.

use std::f32::consts::TAU;

use glam::Vec2;

use super::damage_mark::{DamageMark, DamageShape};
use super::mask_layout::{MaskLayout, SCRATCH_WINDOW};
use super::stock::Stock;
use super::timeline::{Part, Timeline};
use crate::smoothstep;

const MAX_SCRATCHES: usize = 11;
const MAX_SPECKS: usize = 24;
const MAX_HAIRS: usize = 4;
pub const MAX_MARKS: usize = MAX_SCRATCHES + 1 + 2 * MAX_SPECKS + MAX_HAIRS;

pub(super) fn marks(stock: &Stock, timeline: &Timeline, mask: &MaskLayout, aspect: f32) -> Vec<DamageMark> {
    let mut marks = scratches(stock, timeline, mask, aspect);
    marks.extend(blotch(stock, timeline, mask, aspect));
    marks.extend(hairs(stock, timeline, aspect));
    for (part, light, opacity) in
        [(Part::DarkDust, false, stock.dust_dark_strength), (Part::LightDust, true, stock.dust_light_strength)]
    {
        let mut random = timeline.stream(part, timeline.frame);
        marks.extend((0..MAX_SPECKS).filter_map(|_| {
            // Every speck is rolled, shown or not, so more density only adds specks.
            let shown = random.chance(stock.dust_density / MAX_SPECKS as f64);
            let width = stock.dust_size as f32 * (0.35 + 0.65 * random.unit().powi(3));
            let speck = DamageMark::scattered(DamageShape::Speck, width, opacity, aspect, &mut random);
            shown.then_some(DamageMark { light, ..speck })
        }));
    }
    marks.retain(|mark| mark.opacity > 0.0);
    marks
}

fn scratches(stock: &Stock, timeline: &Timeline, mask: &MaskLayout, aspect: f32) -> Vec<DamageMark> {
    timeline
        .recent_events(Part::Scratch, stock.scratch_rate, stock.scratch_chance, stock.scratch_duration)
        .into_iter()
        .filter_map(|(slot, age, mut random)| {
            let life = age / (stock.scratch_duration as f32 * random.between(0.5, 1.0));
            let fade = smoothstep(-0.04, 0.1, life) * smoothstep(1.0, 0.6, life);
            let wander = random.between(-0.012, 0.012) * age
                + random.between(0.001, 0.006) * (age * random.between(1.0, 4.0) + random.unit() * TAU).sin();
            // A new length of film passes the same grit on every frame.
            let mut run = timeline.stream(Part::ScratchRun, timeline.frame ^ slot.rotate_left(32));
            let scratch = DamageMark {
                shape: DamageShape::Scratch,
                light: random.chance(stock.scratch_light_share),
                center: Vec2::new(random.between(-0.5, 0.5) * aspect + wander + run.between(-0.0004, 0.0004), 0.0),
                size: Vec2::new(SCRATCH_WINDOW, 1.01),
                angle: random.between(-0.004, 0.004),
                opacity: stock.scratch_strength as f32 * random.between(0.55, 1.0) * fade,
                variation: Vec2::new(random.pick(&mask.scratches)?, run.unit()),
            };
            (life < 1.0).then_some(scratch)
        })
        .take(MAX_SCRATCHES)
        .collect()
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
    timeline
        .recent_events(Part::Hair, RATE, stock.hair_frequency / RATE, f64::from(LONGEST_STAY))
        .into_iter()
        .filter_map(|(_, age, mut random)| {
            let stay = (LONGEST_STAY * random.unit().powi(5)).max(frame_length);
            let width = random.between(60.0, 150.0);
            let mut hair = DamageMark::scattered(DamageShape::Hair, width, stock.hair_strength, aspect, &mut random);
            hair.angle += (age * 37.0).sin() * 0.05;
            (age < stay).then_some(hair)
        })
        .take(MAX_HAIRS)
        .collect()
}
