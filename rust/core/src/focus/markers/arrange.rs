//! How the markers at the edge make room for each other: alike ones merge, and the rest slide apart.

use std::collections::BTreeMap;

/// These are in units of the merging distance. The gap between the two keeps a pair from merging and parting by turns.
const LEADERS_MERGE_WITHIN: f32 = 0.8;
const FOLLOWERS_PART_BEYOND: f32 = 1.4;
/// The share of its last slide by which a marker keeps its place in the order.
const ORDER_STICKINESS: f32 = 0.3;

/// What a marker keeps from one frame at the edge to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EdgeState {
    /// The id of the marker that stands for it, which may be its own.
    pub leader: Option<u64>,
    /// How far it has been moved along the edge, to clear others.
    pub slide: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct EdgeMarker {
    pub id: u64,
    /// Only markers of one kind merge.
    pub kind: u32,
    pub along: f32,
    /// The room that it takes along the edge.
    pub length: f32,
    /// How far along the edge the middle of that room is from its icon.
    pub overhang: f32,
    pub state: EdgeState,
}

/// Merges markers of a kind that are within about `reach`, and slides the rest apart. Gives the index of each
/// marker's leader.
pub fn arrange(markers: &mut [EdgeMarker], edge_length: f32, reach: f32) -> Vec<usize> {
    let is_within = |a: &EdgeMarker, b: &EdgeMarker, share: f32| {
        let gap = (a.along - b.along).abs();
        a.kind == b.kind && gap.min(edge_length - gap) < reach * share
    };
    // Those that led on the last frame go on leading, unless they have come too near an earlier leader.
    let mut leaders: Vec<usize> = Vec::new();
    for (index, marker) in markers.iter().enumerate() {
        let has_led = marker.state.leader == Some(marker.id);
        if has_led && !leaders.iter().any(|&leader| is_within(&markers[leader], marker, LEADERS_MERGE_WITHIN)) {
            leaders.push(index);
        }
    }
    let leaders_by_id: BTreeMap<u64, usize> = leaders.iter().map(|&index| (markers[index].id, index)).collect();

    // Each keeps its leader if it can. Otherwise it follows any that is near, or else becomes one.
    let mut chosen = Vec::with_capacity(markers.len());
    for (index, marker) in markers.iter().enumerate() {
        if let Some(&last) = marker.state.leader.and_then(|id| leaders_by_id.get(&id))
            && (last == index || is_within(&markers[last], marker, FOLLOWERS_PART_BEYOND))
        {
            chosen.push(last);
        } else if let Some(&near) = leaders.iter().find(|&&leader| is_within(&markers[leader], marker, 1.0)) {
            chosen.push(near);
        } else {
            leaders.push(index);
            chosen.push(index);
        }
    }
    for (index, &leader) in chosen.iter().enumerate() {
        let slide = if leader == index { markers[index].state.slide } else { 0.0 };
        markers[index].state = EdgeState { leader: Some(markers[leader].id), slide };
    }
    slide_apart(markers, leaders, edge_length);
    chosen
}

/// Moves the markers with these indices as little as it can, in the least-squares sense, until none overlaps another.
fn slide_apart(markers: &mut [EdgeMarker], mut order: Vec<usize>, edge_length: f32) {
    let Some(start) = cut_open(markers, &mut order, edge_length) else { return };
    let total_length: f32 = order.iter().map(|&index| markers[index].length).sum();
    let squeeze = (edge_length / total_length).min(1.0);

    // If all stood in one tight row, each would wish that row to begin at a place of its own.
    let mut wishes = Vec::with_capacity(order.len());
    let mut taken = 0.0;
    for &index in &order {
        let length = markers[index].length * squeeze;
        taken += length;
        let middle_in_row = taken - length / 2.0;
        wishes.push((markers[index].along - start).rem_euclid(edge_length) + markers[index].overhang - middle_in_row);
    }
    let mut place = 0;
    for row in pooled(&wishes) {
        let begin = row.begin.min(edge_length - taken).max(0.0);
        for _ in 0..row.count {
            markers[order[place]].state.slide = begin - wishes[place];
            place += 1;
        }
    }
}

/// Sorts the indices round the outline, beginning after its widest gap, and returns the middle of that gap. `None` if
/// there are none.
fn cut_open(markers: &[EdgeMarker], order: &mut [usize], edge_length: f32) -> Option<f32> {
    let along =
        |index: usize| (markers[index].along + markers[index].state.slide * ORDER_STICKINESS).rem_euclid(edge_length);
    order.sort_by(|&a, &b| along(a).total_cmp(&along(b)).then(markers[a].id.cmp(&markers[b].id)));
    let mut widest_gap = edge_length - (along(*order.last()?) - along(order[0]));
    let mut first = 0;
    for place in 1..order.len() {
        let gap = along(order[place]) - along(order[place - 1]);
        if gap > widest_gap {
            widest_gap = gap;
            first = place;
        }
    }
    order.rotate_left(first);
    Some(along(order[0]) - widest_gap / 2.0)
}

/// Neighbours that stand tight together, at the mean of their wishes.
struct Row {
    begin: f32,
    count: usize,
}

/// Joins neighbours into rows wherever one wishes to begin before the one ahead of it does.
fn pooled(wishes: &[f32]) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for &wish in wishes {
        let mut row = Row { begin: wish, count: 1 };
        while let Some(ahead) = rows.pop_if(|ahead| ahead.begin > row.begin) {
            let count = ahead.count + row.count;
            row =
                Row { begin: (ahead.begin * ahead.count as f32 + row.begin * row.count as f32) / count as f32, count };
        }
        rows.push(row);
    }
    rows
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    const LENGTH: f32 = 3680.0;
    const SIZE: f32 = 50.0;

    fn crowd(random: &mut Pcg32) -> Vec<EdgeMarker> {
        let (middle, spread) = (random.random_range(0.0..LENGTH), random.random_range(1.0..LENGTH));
        let marker = |id| {
            let along = (middle + random.random_range(0.0..spread)) % LENGTH;
            EdgeMarker { id, kind: id as u32 % 3, along, length: SIZE, overhang: 0.0, state: EdgeState::default() }
        };
        (0..middle as u64 % 60 + 1).map(marker).collect()
    }

    #[test]
    fn every_marker_is_counted_near_its_place_and_none_overlap() {
        for seed in 0..500 {
            let mut markers = crowd(&mut Pcg32::seed_from_u64(seed));
            let leaders = arrange(&mut markers, LENGTH, 3.0 * SIZE);
            let round = |gap: f32| gap.rem_euclid(LENGTH).min((-gap).rem_euclid(LENGTH));
            let place = |index: usize| markers[index].along + markers[index].state.slide;
            for (index, &leader) in leaders.iter().enumerate() {
                assert_eq!((leaders[leader], markers[leader].kind), (leader, markers[index].kind), "seed {seed}");
                assert!(round(markers[leader].along - markers[index].along) < 3.0 * SIZE, "seed {seed}");
                assert!(
                    leaders.iter().all(|&other| other == leader || round(place(other) - place(leader)) > SIZE - 0.1),
                    "seed {seed}"
                );
            }
        }
    }

    #[test]
    fn trembling_targets_neither_swap_nor_merge_and_part() {
        for seed in 0..300 {
            let mut random = Pcg32::seed_from_u64(seed);
            let (mut markers, mut changes) = (crowd(&mut random), 0);
            markers.truncate(12);
            let homes: Vec<_> = markers.iter().map(|marker| marker.along).collect();
            for frame in 0..60 {
                let before: Vec<_> = markers.iter().map(|marker| marker.state).collect();
                for (marker, home) in markers.iter_mut().zip(&homes) {
                    marker.along = (home + random.random_range(-1.0..1.0)).rem_euclid(LENGTH);
                }
                arrange(&mut markers, LENGTH, SIZE);
                let jumps = |(marker, old): (&EdgeMarker, EdgeState)| {
                    marker.state.leader != old.leader || (marker.state.slide - old.slide).abs() > 5.0
                };
                changes += usize::from(frame > 0 && markers.iter().zip(before).any(jumps));
            }
            assert!(changes <= 2, "seed {seed} jumped on {changes} frames");
        }
    }

    #[test]
    fn alike_markers_merge_across_the_point_where_the_edge_begins() {
        let marker =
            |id, along| EdgeMarker { id, kind: 0, along, length: SIZE, overhang: 0.0, state: EdgeState::default() };
        let mut markers = [marker(0, 5.0), marker(1, LENGTH - 5.0)];
        assert_eq!(arrange(&mut markers, LENGTH, SIZE), [0, 0]);
    }
}
