//! Properties of the label layout, over seeded random crowds with fonts from 6 to 70 pixels.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
const ICON: Vec2 = Vec2::splat(36.0);
const FRAME: f32 = 1.0 / 60.0;
const SIDES: &[Side] = &[Side::Below, Side::Above, Side::Right, Side::Left];

fn room() -> Room {
    Room::new(Area::new(Vec2::ZERO, SCREEN), vec![Area::new(Vec2::new(1050.0, 20.0), Vec2::new(1260.0, 230.0))])
}

fn label(center: Vec2, font: f32, letters: f32, distance: f32) -> Label {
    Label {
        icon: Area::centered(center, ICON),
        body: Area::centered(center, ICON),
        sides: SIDES,
        size: Vec2::new(letters * 0.55, 2.5) * font,
        short_size: Some(Vec2::new(2.4, 1.4) * font),
        gap: Label::gap_for(font),
        keeps_to_room: true,
        importance: Importance::Named,
        distance,
        state: LabelState::default(),
    }
}

fn point(random: &mut Pcg32) -> Vec2 {
    Vec2::new(random.random(), random.random())
}

fn crowd(random: &mut Pcg32) -> Vec<Label> {
    let (font, spread) = (random.random_range(6.0..70.0), random.random_range(0.05..1.0));
    let one = |index: usize, random: &mut Pcg32| {
        let center = SCREEN * (0.5 + (point(random) - 0.5) * spread);
        let importance =
            [Importance::Named, Importance::Named, Importance::Numbered, Importance::Unlabelled][index % 4];
        Label { importance, ..label(center, font, random.random_range(4.0..16.0), random.random_range(1.0..50.0)) }
    };
    (0..random.random_range(2..40)).map(|index| one(index, random)).collect()
}

fn put(label: &mut Label, center: Vec2) {
    label.icon = Area::centered(center, ICON);
    label.body = label.icon;
}

/// Plays frames, and checks on each that no two labels overlap. `place` is given a frame's and a label's number, and the
/// label's first place. Gives each label's spot on each frame.
fn play(
    labels: &mut [Label],
    frames: usize,
    mut place: impl FnMut(usize, usize, Vec2) -> Vec2,
) -> Vec<Vec<Option<Spot>>> {
    let room = room();
    let homes: Vec<_> = labels.iter().map(|label| label.icon.center()).collect();
    let mut histories = vec![Vec::new(); labels.len()];
    for frame in 0..frames {
        for (index, label) in labels.iter_mut().enumerate() {
            put(label, place(frame, index, homes[index]));
        }
        lay_out_labels(labels, &room, FRAME);
        let areas: Vec<_> = labels.iter().filter_map(|label| Some(label.area(label.state.spot?, &room))).collect();
        for (index, area) in areas.iter().enumerate() {
            assert!(!areas[..index].iter().any(|other| other.overlaps(*area)), "two overlap on frame {frame}");
        }
        for (history, label) in histories.iter_mut().zip(&*labels) {
            history.push(label.state.spot);
        }
    }
    histories
}

fn changes(history: &[Option<Spot>]) -> usize {
    history.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn a_still_crowd_shows_at_once_in_the_room_and_stays_as_it_is() {
    for seed in 0..200 {
        let mut labels = crowd(&mut Pcg32::seed_from_u64(seed));
        let histories = play(&mut labels, 120, |_, _, home| home);
        assert!(histories.iter().all(|history| changes(history) == 0), "seed {seed}");
        for label in &labels {
            let Some(spot) = label.state.spot else { continue };
            let area = label.area(spot, &room());
            assert!(label.state.alpha == 1.0 && room().has_clear(area), "seed {seed}");
            assert!(area.grown(label.gap).overlaps(label.icon), "seed {seed} has a label away from its icon");
            let is_covered = |other: &Label| area.encloses(Area::point(other.icon.center()));
            assert!(
                !labels.iter().any(|other| other.importance <= label.importance && is_covered(other)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn no_label_of_a_trembling_crowd_flickers() {
    for seed in 0..200 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut labels = crowd(&mut random);
        for history in play(&mut labels, 600, |_, _, home| home + point(&mut random) * 2.0 - 1.0) {
            assert!(changes(&history) <= 3, "seed {seed} has a label that changed {} times", changes(&history));
        }
    }
}

#[test]
fn in_a_milling_crowd_labels_change_seldom_and_hardly_ever_for_a_moment() {
    let (mut stays, mut brief_stays) = (0, 0);
    for seed in 0..100 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut labels = crowd(&mut random);
        let paces: Vec<_> = labels.iter().map(|_| point(&mut random) * 2.0 - 1.0).collect();
        let histories = play(&mut labels, 600, |frame, index, home| {
            home + (paces[index] * frame as f32 * FRAME).map(f32::sin) * 200.0
        });
        for history in histories {
            // Losing a place and finding another are two changes.
            assert!(
                changes(&history) <= 15,
                "seed {seed} has a label that changed {} times in 10 s",
                changes(&history)
            );
            let runs: Vec<_> = history.chunk_by(|a, b| a == b).collect();
            for run in runs[..runs.len() - 1].iter().skip(1).filter(|run| run[0].is_some()) {
                stays += 1;
                brief_stays += usize::from(run.len() < 20);
            }
        }
    }
    assert!(stays > 1000 && brief_stays * 50 < stays, "{brief_stays} of {stays} stays were under a third of a second");
}

#[test]
fn labels_never_overlap_while_icons_jump_and_texts_change() {
    for seed in 0..100 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut labels = crowd(&mut random);
        for _ in 0..20 {
            for label in &mut labels {
                label.size.x = label.size.y * random.random_range(0.5..6.0);
                label.sides = &SIDES[random.random_range(0..4)..];
            }
            play(&mut labels, 5, |frame, _, home| if frame == 2 { point(&mut random) * SCREEN } else { home });
        }
    }
}

#[test]
fn the_lesser_moves_then_shortens_then_goes_and_comes_back() {
    let middle = SCREEN / 2.0;
    let mut labels = [label(middle, 16.0, 14.0, 30.0), label(middle + Vec2::X * 60.0, 16.0, 14.0, 5.0)];
    let spot = |side, is_short| Some(Spot { side, is_short });
    let after_a_while = |labels: &mut [Label; 2], gap: f32| {
        put(&mut labels[1], middle + Vec2::X * gap);
        play(labels, 400, |_, _, home| home);
        assert_eq!(labels[1].state.spot, spot(Side::Below, false));
        labels[0].state.spot
    };
    assert_eq!(after_a_while(&mut labels, 60.0), spot(Side::Above, false));
    labels[0].sides = &[Side::Below];
    assert_eq!(after_a_while(&mut labels, 100.0), spot(Side::Below, true));
    assert_eq!(after_a_while(&mut labels, 40.0), None);
    assert_eq!(after_a_while(&mut labels, 300.0), spot(Side::Below, false));
}

#[test]
fn a_greater_label_that_comes_later_takes_the_place_of_a_lesser_one() {
    let only_below = |center, distance| Label { sides: &[Side::Below], ..label(center, 16.0, 14.0, distance) };
    let mut labels = vec![only_below(SCREEN / 2.0, 30.0)];
    play(&mut labels, 40, |_, _, home| home);
    labels.push(only_below(SCREEN / 2.0 + Vec2::X * 40.0, 5.0));
    play(&mut labels, 20, |_, _, home| home);
    assert_eq!([labels[0].state.spot.is_some(), labels[1].state.spot.is_some()], [false, true]);
}

#[test]
fn a_swarm_of_bare_icons_does_not_put_out_a_label() {
    let mut random = Pcg32::seed_from_u64(1);
    let bare = Label { importance: Importance::Unlabelled, ..label(Vec2::ZERO, 16.0, 8.0, 1.0) };
    let mut labels = vec![bare; 300];
    labels[0].importance = Importance::Named;
    let histories =
        play(&mut labels, 300, |_, index, _| if index == 0 { SCREEN / 2.0 } else { point(&mut random) * SCREEN });
    assert!(histories[0].iter().all(Option::is_some));
}

#[test]
fn a_lone_label_that_has_to_change_sides_again_and_again_never_waits() {
    let mut labels = [label(SCREEN / 2.0, 16.0, 8.0, 1.0)];
    for turn in 0..20 {
        labels[0].sides = if turn % 2 == 0 { &[Side::Above] } else { &[Side::Below] };
        assert!(play(&mut labels, 20, |_, _, home| home)[0].iter().all(Option::is_some), "turn {turn}");
    }
}
