//! Properties of the film timeline, over seeded random stocks.

use glam::Vec2;
use limelight_core::film::mask_layout::MaskLayout;
use limelight_core::film::{
    BUILT_IN_NAMES, Cue, DamageShape, EventFrame, EventKind, FilmFrame, FilmView, Grade, Schedule, Stock,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const VIEW: FilmView = FilmView {
    seed: 7,
    aspect: 4.0 / 3.0,
    pixel_height: 768.0,
    art_pixel: None,
    intensity: 1.0,
    limit_flashes: false,
    recent_event: false,
    steady: false,
};

fn frames(stock: &Stock, view: &FilmView, first: i64, count: i64) -> Vec<FilmFrame> {
    let mask = MaskLayout::built_in();
    (first..first + count).map(|number| FilmFrame::new(stock, view, &mask, number)).collect()
}

/// Half of the values are at their maximum, where the trouble is.
fn random_stock(random: &mut Pcg32) -> Stock {
    let mut stock = Stock::default();
    for (parameter, value) in stock.parameters() {
        *value = if random.random() { *parameter.range.end() } else { random.random_range(parameter.range) };
    }
    stock
}

fn is_blotch(shape: DamageShape) -> bool {
    matches!(shape, DamageShape::GreenBlotch | DamageShape::BlueBlotch)
}

#[test]
fn chance_means_chance_in_the_first_minute_and_the_hundredth_hour() {
    for first in [0, 100 * 3600 * 18] {
        for chance in [0.0, 0.2, 0.8, 1.0] {
            let stock = Stock {
                flicker_rate: 18.0,
                flicker_chance: chance,
                blotch_rate: 18.0,
                blotch_chance: chance,
                ..Stock::default()
            };
            let frames = frames(&stock, &VIEW, first, 3000);
            let share = |happens: fn(&&FilmFrame) -> bool| frames.iter().filter(happens).count() as f64 / 3000.0;
            assert!((share(|frame| frame.exposure.gain < 1.0) - chance).abs() < 0.025);
            assert!((share(|frame| frame.marks.iter().any(|mark| is_blotch(mark.shape))) - chance).abs() < 0.025);
        }
    }
}

#[test]
fn one_parts_amount_leaves_the_others_alone() {
    let mut random = Pcg32::seed_from_u64(1);
    for _ in 0..30 {
        let stock = random_stock(&mut random);
        let without = Stock { blotch_strength: 0.0, grain_strength: 0.0, ..stock.clone() };
        for (mut all, rest) in frames(&stock, &VIEW, 50, 40).into_iter().zip(frames(&without, &VIEW, 50, 40)) {
            all.marks.retain(|mark| !is_blotch(mark.shape));
            assert_eq!((all.marks, all.exposure), (rest.marks, rest.exposure));
        }
    }
}

#[test]
fn damage_lands_evenly_across_a_wide_picture() {
    let view = FilmView { aspect: 2.4, ..VIEW };
    let stock = Stock { scratch_rate: 4.0, blotch_chance: 1.0, dust_density: 1.0, ..Stock::default() };
    let frames = frames(&stock, &view, 0, 20_000);
    for shape in [DamageShape::Scratch, DamageShape::GreenBlotch, DamageShape::BlueBlotch, DamageShape::Speck] {
        let mut quarters = [0.0_f32; 4];
        for mark in frames.iter().flat_map(|frame| &frame.marks).filter(|mark| mark.shape == shape) {
            quarters[(((mark.center.x / 2.4 + 0.5) * 4.0) as usize).min(3)] += 1.0;
        }
        let total: f32 = quarters.iter().sum();
        assert!(quarters.iter().all(|count| (count / total - 0.25).abs() < 0.04), "{shape:?}: {quarters:?}");
    }
}

#[test]
fn weave_never_shows_past_the_pictures_edge() {
    for aspect in [0.4, 1.0, 2.4] {
        let stock = Stock { weave_strength: 1.0, ..Stock::default() };
        let corner = Vec2::new(aspect, 1.0) / 2.0;
        for frame in frames(&stock, &FilmView { aspect, ..VIEW }, 0, 2000) {
            assert!(
                (corner * frame.exposure.weave_scale + frame.exposure.weave_offset.abs()).cmple(corner + 1e-6).all()
            );
        }
    }
}

#[test]
fn the_ends_of_time_are_safe() {
    let mut random = Pcg32::seed_from_u64(2);
    for time in [f64::MAX, f64::MIN, -1.0, 1e17] {
        let stock = random_stock(&mut random);
        let frame = FilmFrame::new(&stock, &VIEW, &MaskLayout::built_in(), stock.frame_at(time));
        assert!((0.0..=1.0).contains(&frame.exposure.gain));
    }
}

#[test]
fn grain_changes_at_its_rate_and_chance() {
    for (grain_rate, grain_chance, expected) in
        [(120.0, 1.0, 1.0), (6.0, 1.0, 0.33), (18.0, 0.25, 0.25), (18.0, 0.0, 0.0)]
    {
        let frames = frames(&Stock { grain_rate, grain_chance, ..Stock::default() }, &VIEW, 0, 3000);
        let changes = frames.windows(2).filter(|pair| pair[0].exposure.grain_seed != pair[1].exposure.grain_seed);
        assert!((changes.count() as f64 / 3000.0 - expected).abs() < 0.025);
    }
}

#[test]
fn no_damage_comes_twice_in_an_hour() {
    let stock = Stock { blotch_rate: 18.0, blotch_chance: 1.0, dust_density: 1.0, ..Stock::default() };
    let mut seen = std::collections::HashSet::new();
    for mark in frames(&stock, &VIEW, 0, 3600 * 18).iter().flat_map(|frame| &frame.marks) {
        assert!(seen.insert([mark.center.x, mark.center.y, mark.angle, mark.variation.y].map(f32::to_bits)));
    }
}

/// An event's shapes, drawn larger and harsher than the shader does.
fn under_event(event: &EventFrame, point: Vec2, value: f32) -> f32 {
    let heat = event.spread * 2.0 - point.distance(event.place) - 0.2;
    match event.event {
        EventKind::Burn if event.spread == 1.0 => value + (1.0 - value) * event.opacity,
        EventKind::Burn if heat > -0.2 => f32::from(heat > 0.0),
        EventKind::CueMark if point.distance(event.place) < 0.05 => 0.0,
        EventKind::Splice if (point.y - event.place.y).abs() < 0.05 => f32::from(point.y < event.place.y),
        _ if event.roll > 0.0 && (0.5..event.pitch - 0.5).contains(&(point.y + event.roll)) => 0.0,
        _ => value,
    }
}

/// Relative luminance at a point, with every mark at its largest.
fn luminance(frame: &FilmFrame, event: Option<&EventFrame>, point: Vec2, background: f32, grain: f32) -> f32 {
    let mut value = background;
    for mark in &frame.marks {
        let offset = point - mark.center;
        if offset.x.abs() > mark.size.x.abs() {
            continue;
        }
        let local = Vec2::from_angle(-mark.angle).rotate(offset) / mark.size * 2.0;
        let covered = match mark.shape {
            // A scratch breaks up anew on every frame.
            DamageShape::Scratch => local.x.abs() < 0.25 && (mark.variation.y * 40.0 + local.y * 9.0).sin() > -0.5,
            DamageShape::Hair => local.x.abs() < 1.0 && (local.y * mark.size.y).abs() < 0.004,
            DamageShape::ShortHair | DamageShape::LongHair | DamageShape::ShortScratch => {
                local.x.abs() < 1.0 && (local.y * mark.size.y).abs() < 0.004
            }
            _ => local.length() < 1.0,
        };
        if covered {
            value += (f32::from(mark.light) - value) * mark.opacity;
        }
    }
    if let Some(leak) = &frame.exposure.leak {
        let glow = (-2.0 * ((point - leak.center) / leak.radius).length_squared()).exp();
        value += (1.0 - value) * (1.0 - (-3.2 * leak.color.x * glow).exp());
    }
    // What is left of the grain after averaging over one degree of view.
    let stock = &frame.stock;
    let response = stock.grain_shadows.max(stock.grain_midtones).max(stock.grain_highlights);
    let size = stock.grain_size * (1.0 + 1.3 * stock.grain_clumping);
    value = value * frame.exposure.gain + grain * (stock.grain_strength * response * size / 45.0) as f32;
    value = event.map_or(value, |event| under_event(event, point, value));
    ((value.clamp(0.0, 1.0) + 0.055) / 1.055).powf(2.4)
}

/// The frames on which a change in WCAG 2.3.1's sense ends. Two of them make a flash.
fn changes(luminances: &[f32]) -> Vec<usize> {
    let (mut low, mut high, mut rising) = (luminances[0], luminances[0], None);
    let mut changes = Vec::new();
    for (frame, &value) in luminances.iter().enumerate() {
        let rose = rising != Some(true) && value - low >= 0.1 && low < 0.8;
        let fell = rising != Some(false) && high - value >= 0.1 && value < 0.8;
        if rose || fell {
            changes.push(frame);
            (low, high, rising) = (value, value, Some(rose));
        }
        (low, high) = (low.min(value), high.max(value));
    }
    changes
}

/// The screen is sampled once in each cell of this grid. A third of it each way is a field of ten degrees.
const COLUMNS: usize = 36;
const ROWS: usize = 27;
/// A quarter of a field: 21,824 pixels of 1024x768.
const THRESHOLD: usize = COLUMNS * ROWS / 9 / 4;

/// The most cells that flash more than three times a second: on one frame anywhere on the screen,
/// or during one second within one field.
fn flashing_cells(stock: &Stock, events: &[EventKind], limit_flashes: bool, random: &mut Pcg32) -> usize {
    let view = FilmView { seed: random.random(), limit_flashes, ..VIEW };
    let second = stock.frame_rate.ceil() as usize;
    let first = random.random_range(0..1_000_000);
    let start = first as f64 / stock.frame_rate;
    let cues = events.iter().map(|&event| Cue { event, time: start + random.random_range(-1.0..3.0) });
    let schedule = Schedule::new(cues, stock.frame_rate, 0.5, limit_flashes);
    let mask = MaskLayout::built_in();
    let frame =
        |number| FilmFrame::new(stock, &FilmView { recent_event: schedule.is_recent(number), ..view }, &mask, number);
    let frames: Vec<_> = (first..).take(second * 3).map(frame).collect();
    let events: Vec<_> = (first..).take(frames.len()).map(|number| schedule.frame(number, &view)).collect();
    let mut worst = 0;
    for background in [1.0, 0.88, 0.5] {
        let mut at_once = vec![0; frames.len()];
        let mut by_field = vec![[0; 9]; frames.len()];
        for (column, row) in (0..COLUMNS * ROWS).map(|cell| (cell % COLUMNS, cell / COLUMNS)) {
            let place = Vec2::new(column as f32, row as f32) + Vec2::new(random.random(), random.random());
            let point = place / ROWS as f32 - Vec2::new(view.aspect, 1.0) / 2.0;
            let series: Vec<f32> = frames
                .iter()
                .zip(&events)
                .map(|(frame, event)| {
                    luminance(frame, event.as_ref(), point, background, random.random_range(-2.0..2.0))
                })
                .collect();
            let changes = changes(&series);
            for frame in 0..frames.len() {
                if changes.iter().filter(|&&change| change <= frame && frame < change + second).count() > 6 {
                    at_once[frame] += usize::from(changes.contains(&frame));
                    by_field[frame][row * 3 / ROWS * 3 + column * 3 / COLUMNS] += 1;
                }
            }
        }
        worst = at_once.into_iter().chain(by_field.into_iter().flatten()).fold(worst, usize::max);
    }
    worst
}

#[test]
fn no_stock_passes_the_flash_threshold_with_the_limit_on() {
    let mut random = Pcg32::seed_from_u64(3);
    for _ in 0..60 {
        let stock = random_stock(&mut random);
        let cells = flashing_cells(&stock, &[], true, &mut random);
        assert!(cells <= THRESHOLD, "{cells} cells flash with {stock:?}");
    }
}

#[test]
fn the_same_count_catches_harsh_flicker_and_harsh_blotches_with_the_limit_off() {
    let mut random = Pcg32::seed_from_u64(4);
    let blotched = Stock {
        frame_rate: 60.0,
        blotch_rate: 60.0,
        blotch_chance: 1.0,
        blotch_size: 600.0,
        blotch_strength: 1.0,
        ..Stock::default()
    };
    for harsh in [Stock { flicker_strength: 0.5, flicker_rate: 18.0, ..Stock::default() }, blotched] {
        assert!(flashing_cells(&harsh, &[], false, &mut random) > THRESHOLD);
        assert!(flashing_cells(&harsh, &[], true, &mut random) <= THRESHOLD);
    }
}

const EVENTS: [EventKind; 4] = [EventKind::Splice, EventKind::Slip, EventKind::CueMark, EventKind::Burn];

#[test]
fn no_stock_passes_the_flash_threshold_under_a_hail_of_events() {
    let mut random = Pcg32::seed_from_u64(5);
    let built_in = BUILT_IN_NAMES.map(|name| Stock::built_in(name).unwrap());
    let stocks: Vec<_> = (0..20).map(|_| random_stock(&mut random)).chain(built_in).collect();
    for stock in stocks {
        let kinds = random.random_range(1..=4);
        let events: Vec<_> = (0..random.random_range(1..30)).map(|_| EVENTS[random.random_range(0..kinds)]).collect();
        let cells = flashing_cells(&stock, &events, true, &mut random);
        assert!(cells <= THRESHOLD, "{cells} cells flash with {kinds} kinds and {stock:?}");
    }
    let fast = Stock { frame_rate: 24.0, ..Stock::default() };
    assert!(flashing_cells(&fast, &[EventKind::Splice; 60], false, &mut random) > THRESHOLD);
}

#[test]
fn every_cued_burn_is_followed_by_a_white_frame() {
    let mut random = Pcg32::seed_from_u64(6);
    for _ in 0..300 {
        let (frame_rate, duration) = (random.random_range(1.0..120.0), random.random_range(0.5..3.0));
        let cues: Vec<_> = (0..8)
            .map(|_| Cue { event: EVENTS[random.random_range(0..4)], time: random.random_range(0.0..12.0) })
            .collect();
        let schedule = Schedule::new(cues.iter().copied(), frame_rate, duration, random.random());
        for cue in cues.iter().filter(|cue| cue.event == EventKind::Burn) {
            let (white, _) = schedule.burn_through(cue.time, 1000.0).unwrap();
            assert!(white - cue.time < duration + 0.85 + 3.0 / frame_rate + 1e-6, "{cues:?}");
            let number = Stock { frame_rate, ..Stock::default() }.frame_at(white);
            let frame = schedule.frame(number, &FilmView { intensity: 0.3, ..VIEW }).unwrap();
            assert_eq!((frame.event, frame.spread, frame.opacity), (EventKind::Burn, 1.0, 1.0));
        }
    }
}

#[test]
fn debris_has_the_mix_of_real_scans_and_is_mostly_tiny() {
    let stock = Stock { debris_strength: 1.0, debris_density: 10.0, dust_dark_strength: 0.0, ..Stock::default() };
    let stock = Stock { scratch_strength: 0.0, blotch_strength: 0.0, ..stock };
    let marks: Vec<_> = frames(&stock, &VIEW, 0, 8000).into_iter().flat_map(|frame| frame.marks).collect();
    let share = |test: &dyn Fn(DamageShape, f32) -> bool| {
        marks.iter().filter(|mark| test(mark.shape, mark.size.x.abs() * 1080.0)).count() as f32 / marks.len() as f32
    };
    assert!((marks.len() as f32 / 8000.0 - 10.0).abs() < 0.6);
    for (kind, expected) in [
        (DamageShape::Dust, 0.63),
        (DamageShape::Dirt, 0.22),
        (DamageShape::ShortHair, 0.11),
        (DamageShape::LongHair, 0.03),
        (DamageShape::ShortScratch, 0.005),
    ] {
        assert!((share(&|shape, _| shape == kind) / expected - 1.0).abs() < 0.12, "{kind:?}");
    }
    assert!(share(&|_, width| width < 10.0) > 0.5);
}

/// The pass is skipped on the word of the parameters' list, so a wrong entry would hide a part.
#[test]
fn an_amount_that_needs_no_pass_changes_nothing_that_the_pass_draws() {
    let mut blank = Stock::default();
    let amounts: Vec<_> = blank.parameters().map(|(parameter, _)| parameter.name).collect();
    blank
        .parameters()
        .filter(|(parameter, _)| parameter.name.ends_with("_strength"))
        .for_each(|(_, value)| *value = 0.0);
    assert!(!blank.needs_pass(true));
    for name in amounts {
        let mut stock = blank.clone();
        stock
            .parameters()
            .filter(|(parameter, _)| parameter.name == name)
            .for_each(|(known, value)| *value = *known.range.end());
        let [frame, plain] = [&stock, &blank].map(|stock| frames(stock, &VIEW, 40, 1).remove(0));
        let is_plain = (frame.exposure.gain, frame.exposure.weave_scale, frame.exposure.leak) == (1.0, 1.0, None)
            && Grade::new(&frame.stock) == Grade::new(&plain.stock);
        assert!(is_plain || stock.needs_pass(true), "{name}");
    }
}
