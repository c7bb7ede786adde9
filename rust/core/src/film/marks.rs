//! Scratches, blotches, dust and hairs. Each is a small quad, so clean pixels pay nothing for them.

use std::f32::consts::TAU;

use glam::Vec2;

use super::mask_layout::{MaskLayout, SCRATCH_WINDOW};
use super::reel::{Dice, Part, Reel};
use super::{REFERENCE_HEIGHT, Stock};
use crate::smoothstep;

const MAX_SCRATCHES: usize = 11;
const MAX_SPECKS: usize = 24;
const MAX_HAIRS: usize = 4;
pub const MAX_MARKS: usize = MAX_SCRATCHES + 1 + 2 * MAX_SPECKS + MAX_HAIRS;

/// The numbers are the marks shader's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkShape {
    Scratch = 0,
    GreenBlotch = 1,
    BlueBlotch = 2,
    Speck = 3,
    Hair = 4,
}

/// Lengths are in picture heights, from the picture's centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub shape: MarkShape,
    /// Whether it is white rather than black.
    pub light: bool,
    pub center: Vec2,
    /// Negative on an axis that is mirrored.
    pub size: Vec2,
    pub angle: f32,
    pub opacity: f32,
    /// Where in the mask a scratch or blotch is; two random numbers for the other shapes.
    pub variation: Vec2,
}

impl Mark {
    /// Clockwise from the top left, before turning.
    pub fn corners(&self) -> [Vec2; 4] {
        let turn = Vec2::from_angle(self.angle);
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|corner| self.center + turn.rotate(Vec2::from(corner) * self.size))
    }

    fn scattered(shape: MarkShape, width: f32, opacity: f64, aspect: f32, dice: &mut Dice) -> Self {
        let mirror = if dice.chance(0.5) { 1.0 } else { -1.0 };
        Self {
            shape,
            light: false,
            center: Vec2::new(dice.between(-0.5, 0.5) * aspect, dice.between(-0.5, 0.5)),
            size: Vec2::new(mirror, 1.0) * width / REFERENCE_HEIGHT,
            angle: dice.unit() * TAU,
            opacity: opacity as f32 * dice.between(0.55, 1.0),
            variation: Vec2::new(dice.unit(), dice.unit()),
        }
    }
}

pub(super) fn marks(stock: &Stock, reel: &Reel, mask: &MaskLayout, aspect: f32) -> Vec<Mark> {
    let mut marks = scratches(stock, reel, mask, aspect);
    marks.extend(blotch(stock, reel, mask, aspect));
    marks.extend(hairs(stock, reel, aspect));
    for (part, light, opacity) in
        [(Part::DarkDust, false, stock.dust_dark_strength), (Part::LightDust, true, stock.dust_light_strength)]
    {
        let mut dice = reel.dice(part, reel.frame);
        marks.extend((0..MAX_SPECKS).filter_map(|_| {
            // Every speck is rolled, shown or not, so more density only adds specks.
            let shown = dice.chance(stock.dust_density / MAX_SPECKS as f64);
            let width = stock.dust_size as f32 * (0.35 + 0.65 * dice.unit().powi(3));
            let speck = Mark::scattered(MarkShape::Speck, width, opacity, aspect, &mut dice);
            shown.then_some(Mark { light, ..speck })
        }));
    }
    marks.retain(|mark| mark.opacity > 0.0);
    marks
}

fn scratches(stock: &Stock, reel: &Reel, mask: &MaskLayout, aspect: f32) -> Vec<Mark> {
    reel.recent_events(Part::Scratch, stock.scratch_rate, stock.scratch_chance, stock.scratch_duration)
        .into_iter()
        .filter_map(|(slot, age, mut dice)| {
            let life = age / (stock.scratch_duration as f32 * dice.between(0.5, 1.0));
            let fade = smoothstep(-0.04, 0.1, life) * smoothstep(1.0, 0.6, life);
            let wander = dice.between(-0.012, 0.012) * age
                + dice.between(0.001, 0.006) * (age * dice.between(1.0, 4.0) + dice.unit() * TAU).sin();
            // A new length of film passes the same grit on every frame.
            let mut run = reel.dice(Part::ScratchRun, reel.frame ^ slot.rotate_left(32));
            let scratch = Mark {
                shape: MarkShape::Scratch,
                light: dice.chance(stock.scratch_light_share),
                center: Vec2::new(dice.between(-0.5, 0.5) * aspect + wander + run.between(-0.0004, 0.0004), 0.0),
                size: Vec2::new(SCRATCH_WINDOW, 1.01),
                angle: dice.between(-0.004, 0.004),
                opacity: stock.scratch_strength as f32 * dice.between(0.55, 1.0) * fade,
                variation: Vec2::new(dice.pick(&mask.scratches)?, run.unit()),
            };
            (life < 1.0).then_some(scratch)
        })
        .take(MAX_SCRATCHES)
        .collect()
}

fn blotch(stock: &Stock, reel: &Reel, mask: &MaskLayout, aspect: f32) -> Option<Mark> {
    let mut dice = reel.event(Part::Blotch, stock.blotch_rate, stock.blotch_chance)?;
    let (shape, variation) = dice.pick(&mask.blotches)?;
    let width = stock.blotch_size as f32 * dice.between(0.4, 1.0);
    let mut mark = Mark::scattered(shape, width, stock.blotch_strength, aspect, &mut dice);
    mark.size.y *= dice.between(0.7, 1.0);
    Some(Mark { variation, ..mark })
}

fn hairs(stock: &Stock, reel: &Reel, aspect: f32) -> Vec<Mark> {
    const RATE: f64 = 4.0;
    const LONGEST_STAY: f32 = 2.0;
    let frame_length = (1.0 / stock.frame_rate) as f32;
    reel.recent_events(Part::Hair, RATE, stock.hair_frequency / RATE, f64::from(LONGEST_STAY))
        .into_iter()
        .filter_map(|(_, age, mut dice)| {
            let stay = (LONGEST_STAY * dice.unit().powi(5)).max(frame_length);
            let width = dice.between(60.0, 150.0);
            let mut hair = Mark::scattered(MarkShape::Hair, width, stock.hair_strength, aspect, &mut dice);
            hair.angle += (age * 37.0).sin() * 0.05;
            (age < stay).then_some(hair)
        })
        .take(MAX_HAIRS)
        .collect()
}
