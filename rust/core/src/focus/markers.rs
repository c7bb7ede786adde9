//! Where markers go at the screen's edge, and how they fade. Lengths are in pixels.

use std::collections::BTreeMap;

use glam::{Vec2, Vec4};

use super::area::Area;

/// These are in units of the merging distance. The gap between the two keeps a pair from merging and parting by turns.
const LEADERS_MERGE_WITHIN: f32 = 0.8;
const FOLLOWERS_PART_BEYOND: f32 = 1.4;
/// The share of its last slide by which a marker keeps its place in the order.
const ORDER_STICKINESS: f32 = 0.3;
/// A point behind the camera is taken as this many screens away.
const BEHIND: f32 = 1e3;

/// Where a point in a camera's clip space is drawn on a screen of this size. Behind the camera, far off the screen
/// on the side to turn to.
pub fn screen_point(clip: Vec4, is_in_front: bool, screen: Vec2) -> Vec2 {
    let side = Vec2::new(clip.x, -clip.y);
    let is_near = is_in_front && side.abs().max_element() < clip.w * BEHIND;
    let from_middle = if is_near { side / clip.w } else { side.normalize_or(Vec2::Y) * BEHIND };
    screen / 2.0 * (1.0 + from_middle)
}

/// A marker's alpha, from 0 outside the range to 1 well inside it. A limit of 0 is none, and `margin` is the share of each that fades.
pub fn range_fade(distance: f32, nearest: f32, farthest: f32, margin: f32) -> f32 {
    let ramp =
        |inside: f32, limit: f32| if limit > 0.0 { (inside / (limit * margin).max(1e-6)).clamp(0.0, 1.0) } else { 1.0 };
    ramp(distance - nearest, nearest) * ramp(farthest - distance, farthest)
}

/// The largest part of `area` that lies to one side of `obstacle`.
pub fn beside(area: Area, obstacle: Area) -> Area {
    let Area { near, far } = area;
    let parts = [
        Area { near: near.with_y(obstacle.far.y), far },
        Area { near, far: far.with_y(obstacle.near.y) },
        Area { near: near.with_x(obstacle.far.x), far },
        Area { near, far: far.with_x(obstacle.near.x) },
    ];
    let room = |part: &Area| part.size().max(Vec2::ZERO).element_product();
    let best = parts.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(area);
    // An obstacle that leaves less than this is no bar along an edge, and is ignored.
    let leaves_room = room(&best) > room(&area) / 4.0;
    if obstacle.reaches_into(area) && leaves_room { best } else { area }
}

/// The rectangle on whose outline the markers of off-screen things stand.
#[derive(Clone, Copy)]
pub struct Edge {
    area: Area,
    /// Directions are taken from here.
    origin: Vec2,
}

impl Edge {
    pub fn new(room: Area, inset: f32, screen: Vec2) -> Self {
        let area = Area::centered(room.center(), (room.size() - 2.0 * inset).max(Vec2::splat(2.0)));
        Self { area, origin: (screen / 2.0).max(area.near + 1.0).min(area.far - 1.0) }
    }

    /// How far a point is outside. Below 0 it is inside.
    pub fn beyond(&self, point: Vec2) -> f32 {
        (self.area.near - point).max(point - self.area.far).max_element()
    }

    /// The point itself if it is inside, and else where the way to it crosses the outline.
    pub fn hold(&self, point: Vec2) -> Vec2 {
        let way = point - self.origin;
        let room = Vec2::select(way.cmplt(Vec2::ZERO), self.origin - self.area.near, self.area.far - self.origin);
        self.origin + way * (room / way.abs()).min_element().min(1.0)
    }

    pub fn length(&self) -> f32 {
        2.0 * self.area.size().element_sum()
    }

    /// For a point on or near the outline: how far round it is, clockwise from the top left, and whether it is on
    /// the top or the bottom.
    pub fn along(&self, point: Vec2) -> (f32, bool) {
        let (at, size) = (point - self.area.near, self.area.size());
        // For the top, right, bottom and left side: how far the point is from it, and how far round that would be.
        let sides = [
            (at.y, at.x),
            (size.x - at.x, size.x + at.y),
            (size.y - at.y, 2.0 * size.x + size.y - at.x),
            (at.x, self.length() - at.y),
        ];
        let nearest = (0..4).min_by(|&a, &b| sides[a].0.total_cmp(&sides[b].0)).unwrap_or_default();
        (sides[nearest].1, nearest % 2 == 0)
    }

    /// The point that is this far round the outline.
    pub fn point(&self, along: f32) -> Vec2 {
        let (size, along) = (self.area.size(), along.rem_euclid(self.length()));
        let out = Vec2::new(along, along - size.x).clamp(Vec2::ZERO, size);
        let back = (Vec2::new(along, along - size.x) - size.element_sum()).clamp(Vec2::ZERO, size);
        self.area.near + out - back
    }
}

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
        wishes.push((markers[index].along - start).rem_euclid(edge_length) - middle_in_row);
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

    const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
    const SIZE: f32 = 50.0;

    fn edge() -> Edge {
        Edge::new(Area::new(Vec2::ZERO, SCREEN), 40.0, SCREEN)
    }

    fn crowd(random: &mut Pcg32) -> Vec<EdgeMarker> {
        let (middle, spread) = (random.random_range(0.0..edge().length()), random.random_range(1.0..edge().length()));
        let marker = |id| {
            let along = (middle + random.random_range(0.0..spread)) % edge().length();
            EdgeMarker { id, kind: id as u32 % 3, along, length: SIZE, state: EdgeState::default() }
        };
        (0..middle as u64 % 60 + 1).map(marker).collect()
    }

    #[test]
    fn every_marker_is_counted_near_its_place_and_none_overlap() {
        for seed in 0..500 {
            let mut markers = crowd(&mut Pcg32::seed_from_u64(seed));
            let leaders = arrange(&mut markers, edge().length(), 3.0 * SIZE);
            let round = |gap: f32| gap.rem_euclid(edge().length()).min((-gap).rem_euclid(edge().length()));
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
                    marker.along = (home + random.random_range(-1.0..1.0)).rem_euclid(edge().length());
                }
                arrange(&mut markers, edge().length(), SIZE);
                let jumps = |(marker, old): (&EdgeMarker, EdgeState)| {
                    marker.state.leader != old.leader || (marker.state.slide - old.slide).abs() > 5.0
                };
                changes += usize::from(frame > 0 && markers.iter().zip(before).any(jumps));
            }
            assert!(changes <= 2, "seed {seed} jumped on {changes} frames");
        }
    }

    #[test]
    fn a_point_that_circles_the_camera_goes_round_the_edge_without_a_jump() {
        let projection = glam::Mat4::perspective_rh_gl(1.2, SCREEN.x / SCREEN.y, 0.05, 100.0);
        let places = (0..=3600).map(|step| {
            let angle = (step as f32 * 0.1).to_radians();
            let point = Vec4::new(angle.sin(), 0.2, -angle.cos(), 1.0);
            edge().hold(screen_point(projection * point, point.z < 0.0, SCREEN))
        });
        let places: Vec<_> = places.collect();
        assert!(places.windows(2).all(|pair| pair[0].distance(pair[1]) < 5.0));
        for place in places.into_iter().filter(|&place| edge().beyond(place) > -0.01) {
            assert!(edge().beyond(place) < 0.01 && edge().point(edge().along(place).0).distance(place) < 0.1);
        }
    }

    #[test]
    fn a_bar_takes_its_own_side_of_the_screen() {
        let screen = Area::new(Vec2::ZERO, SCREEN);
        assert_eq!(
            beside(screen, Area::new(Vec2::new(300.0, 640.0), Vec2::new(900.0, 700.0))).far,
            SCREEN.with_y(640.0)
        );
        assert_eq!(beside(screen, screen), screen);
    }

    #[test]
    fn it_fades_at_both_ends_of_its_range() {
        assert_eq!(
            [5.0, 11.0, 50.0, 90.0, 101.0].map(|at| range_fade(at, 10.0, 100.0, 0.2)),
            [0.0, 0.5, 1.0, 0.5, 0.0]
        );
        assert_eq!(range_fade(1e9, 0.0, 0.0, 0.2), 1.0);
    }

    #[test]
    fn alike_markers_merge_across_the_point_where_the_edge_begins() {
        let marker = |id, along| EdgeMarker { id, kind: 0, along, length: SIZE, state: EdgeState::default() };
        let mut markers = [marker(0, 5.0), marker(1, edge().length() - 5.0)];
        assert_eq!(arrange(&mut markers, edge().length(), SIZE), [0, 0]);
    }
}
