//! What a scanner finds on real film: many marks, most of them tiny, each on a single frame.

use super::damage_mark::{DamageMark, DamageShape};
use super::stock::Stock;
use super::timeline::{Part, Timeline};

pub const MAX_MARKS: usize = 64;

/// Each kind's share, and the least and greatest width of its quad in pixels of the reference height.
/// The shares are those of 12,136 marks that Ivanova and others labelled on scans (Eurographics 2023).
const KINDS: [(DamageShape, f32, f32, f32); 5] = [
    (DamageShape::Dust, 0.633, 4.5, 13.0),
    (DamageShape::Dirt, 0.221, 11.0, 40.0),
    (DamageShape::ShortHair, 0.111, 14.0, 46.0),
    (DamageShape::LongHair, 0.03, 70.0, 210.0),
    (DamageShape::ShortScratch, 0.005, 80.0, 340.0),
];

pub(super) fn marks(stock: &Stock, timeline: &Timeline, aspect: f32) -> Vec<DamageMark> {
    if stock.debris_strength == 0.0 {
        return Vec::new();
    }
    // Some lengths of a reel are dirtier than others.
    let density = stock.debris_density * f64::from(0.25 + 1.5 * timeline.glide(Part::DirtyStretch, 0.9));
    let mut random = timeline.stream(Part::Debris, timeline.frame);
    let mut marks = Vec::new();
    for _ in 0..MAX_MARKS {
        // Every mark takes its random numbers, shown or not, so more density only adds marks.
        let is_shown = random.chance(density / MAX_MARKS as f64);
        let (shape, least, greatest) = kind(random.unit());
        let width = (least + (greatest - least) * random.unit().powi(3)) * stock.debris_size as f32;
        let mut mark = DamageMark::scattered(shape, width, stock.debris_strength, aspect, &mut random);
        let flatness = random.between(0.5, 1.0);
        mark.size.y *= if shape == DamageShape::ShortScratch { 0.08 } else { flatness };
        mark.light = random.chance(stock.debris_light_share);
        if is_shown {
            marks.push(mark);
        }
    }
    marks
}

/// The shape, and its least and greatest width, for a random number from 0 to 1.
fn kind(mut roll: f32) -> (DamageShape, f32, f32) {
    for (shape, share, least, greatest) in KINDS {
        roll -= share;
        if roll < 0.0 {
            return (shape, least, greatest);
        }
    }
    // Rounding can leave the shares' sum a little under 1.
    let (shape, _, least, greatest) = KINDS[0];
    (shape, least, greatest)
}
