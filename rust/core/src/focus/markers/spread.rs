//! How the icons of things in view make room for each other: those that would overlap stand side by side.

use super::room::Room;
use crate::focus::Area;

/// More icons than this are a crowd, which moving them would only stir.
pub const MOST_SPREAD: usize = 64;
/// An icon moves at most this many of its widths, so that it stays by its thing. That is enough for four in one place.
const FARTHEST: f32 = 1.5;
/// Two icons stand wholly apart once they share this much of their height. So they part gradually as one sinks past another.
const SHARED_HEIGHT: f32 = 0.25;
/// The share of its last shift by which an icon keeps its place in the order.
const ORDER_STICKINESS: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct SpreadIcon {
    /// Where it would be if it were alone.
    pub area: Area,
    /// One that can't move is still kept clear by the others.
    pub can_move: bool,
    /// How far it has been moved to the right.
    pub shift: f32,
}

/// Two icons at about one height, which may meet.
struct Pair {
    left: usize,
    right: usize,
    /// By how much the right one's shift has to be the greater. It is negative while there is space between them.
    lack: f32,
}

/// Brings each icon's shift up to date.
pub fn spread(icons: &mut [SpreadIcon], room: &Room) {
    let pairs = pairs(icons);
    let shifts = if pairs.iter().any(|pair| pair.lack > 0.0) { shifts(icons, &pairs, room) } else { Vec::new() };
    for (index, icon) in icons.iter_mut().enumerate() {
        icon.shift = shifts.get(index).copied().unwrap_or_default();
    }
}

/// They are sorted from left to right.
fn pairs(icons: &[SpreadIcon]) -> Vec<Pair> {
    let rank = |index: usize| icons[index].area.center().x + icons[index].shift * ORDER_STICKINESS;
    let mut pairs = Vec::new();
    for (second, SpreadIcon { area: other, .. }) in icons.iter().enumerate() {
        for (first, SpreadIcon { area: one, .. }) in icons[..second].iter().enumerate() {
            let shared = one.far.y.min(other.far.y) - one.near.y.max(other.near.y);
            let width = (one.size().x + other.size().x) / 2.0;
            if shared > 0.0 && (one.center().x - other.center().x).abs() < width * (1.0 + 2.0 * FARTHEST) {
                let (left, right) = if rank(first) <= rank(second) { (first, second) } else { (second, first) };
                let share = (shared / (one.size().y.min(other.size().y) * SHARED_HEIGHT)).min(1.0);
                let distance = icons[right].area.center().x - icons[left].area.center().x;
                pairs.push(Pair { left, right, lack: width * share - distance });
            }
        }
    }
    pairs.sort_by(|a, b| rank(a.left).total_cmp(&rank(b.left)).then(a.left.cmp(&b.left)));
    pairs
}

/// Takes the mean of pushing all to the right and all to the left, and then makes up for those that couldn't move so far.
fn shifts(icons: &[SpreadIcon], pairs: &[Pair], room: &Room) -> Vec<f32> {
    let limits: Vec<_> = icons.iter().map(|icon| limits(icon, room)).collect();
    let push_right = |shifts: &mut [f32]| {
        for &Pair { left, right, lack } in pairs {
            shifts[right] = shifts[right].max(shifts[left] + lack);
        }
    };
    let push_left = |shifts: &mut [f32]| {
        for &Pair { left, right, lack } in pairs.iter().rev() {
            shifts[left] = shifts[left].min(shifts[right] - lack);
        }
    };
    let (mut rightwards, mut leftwards) = (vec![0.0; icons.len()], vec![0.0; icons.len()]);
    push_right(&mut rightwards);
    push_left(&mut leftwards);
    let mut shifts: Vec<f32> = rightwards.iter().zip(&leftwards).map(|(one, other)| (one + other) / 2.0).collect();
    let hold = |shifts: &mut [f32]| {
        for (shift, &(least, most)) in shifts.iter_mut().zip(&limits) {
            *shift = shift.max(least).min(most);
        }
    };
    hold(&mut shifts);
    push_right(&mut shifts);
    hold(&mut shifts);
    push_left(&mut shifts);
    hold(&mut shifts);
    shifts
}

/// The least and the greatest shift that keep an icon by its thing, in the room and off the obstacles.
fn limits(&SpreadIcon { area, can_move, .. }: &SpreadIcon, room: &Room) -> (f32, f32) {
    let reach = if can_move { area.size().x * FARTHEST } else { 0.0 };
    let mut to_left = reach.min(area.near.x - room.area.near.x);
    let mut to_right = reach.min(room.area.far.x - area.far.x);
    for obstacle in room.obstacles.iter().filter(|it| it.near.y < area.far.y - 0.5 && area.near.y + 0.5 < it.far.y) {
        if obstacle.center().x < area.center().x {
            to_left = to_left.min(area.near.x - obstacle.far.x);
        } else {
            to_right = to_right.min(obstacle.near.x - area.far.x);
        }
    }
    (-to_left.max(0.0), to_right.max(0.0))
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    const SIZE: f32 = 40.0;

    fn room() -> Room {
        let map = Area::new(Vec2::new(1000.0, 20.0), Vec2::new(1200.0, 220.0));
        Room::new(Area::new(Vec2::ZERO, Vec2::new(1280.0, 720.0)), vec![map])
    }

    fn icon(x: f32, y: f32) -> SpreadIcon {
        SpreadIcon { area: Area::centered(Vec2::new(x, y), Vec2::splat(SIZE)), can_move: true, shift: 0.0 }
    }

    fn spread_shifts<const COUNT: usize>(mut icons: [SpreadIcon; COUNT]) -> [f32; COUNT] {
        spread(&mut icons, &room());
        icons.map(|icon| icon.shift)
    }

    #[test]
    fn up_to_four_in_a_heap_come_clear_and_do_not_swap_as_they_tremble() {
        for seed in 0..500 {
            let mut random = Pcg32::seed_from_u64(seed);
            let mut near = |middle: f32, reach: f32| middle + random.random_range(-reach..reach);
            let homes: Vec<_> = (0..seed % 3 + 2).map(|_| (near(600.0, 30.0), near(400.0, 14.0))).collect();
            let mut icons: Vec<_> = homes.iter().map(|&(x, y)| icon(x, y)).collect();
            for frame in 0..20 {
                let before = icons.clone();
                for (one, &(x, y)) in icons.iter_mut().zip(&homes) {
                    one.area = icon(near(x, 0.5), near(y, 0.5)).area;
                }
                spread(&mut icons, &room());
                let drawn = |one: &SpreadIcon| one.area.moved(Vec2::X * one.shift).grown(-0.01);
                for (index, one) in icons.iter().enumerate() {
                    assert!(icons[..index].iter().all(|other| !drawn(other).overlaps(drawn(one))), "seed {seed}");
                    assert!(frame == 0 || (one.shift - before[index].shift).abs() < 3.0, "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn two_share_the_way_unless_one_cannot_move_or_has_no_room() {
        let pinned = SpreadIcon { can_move: false, ..icon(500.0, 100.0) };
        assert_eq!(spread_shifts([icon(500.0, 100.0), icon(510.0, 100.0), icon(700.0, 100.0)]), [-15.0, 15.0, 0.0]);
        assert_eq!(spread_shifts([icon(500.0, 100.0), icon(500.0, 141.0)]), [0.0, 0.0]);
        assert_eq!(spread_shifts([pinned, icon(510.0, 100.0)]), [0.0, 30.0]);
        assert_eq!(spread_shifts([pinned, icon(490.0, 100.0)]), [0.0, -30.0]);
        assert_eq!(spread_shifts([icon(20.0, 100.0), icon(30.0, 100.0)]), [0.0, 30.0]);
        assert_eq!(spread_shifts([icon(970.0, 100.0), icon(975.0, 100.0)]), [-30.0, 5.0]);
    }

    #[test]
    fn in_a_large_heap_each_stays_by_its_thing() {
        assert!(spread_shifts([icon(500.0, 400.0); 20]).iter().all(|shift| shift.abs() <= SIZE * FARTHEST));
    }
}
