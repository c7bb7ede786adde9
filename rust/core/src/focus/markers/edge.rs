//! The line on which the markers of things that are out of view stand. It runs inside the room's outline, and goes round
//! the obstacles that lie against that.

use glam::{IVec2, Vec2};

use super::room::Room;
use crate::focus::Area;

/// A ray that passes this near the end of a side still crosses it.
const SLACK: f32 = 0.01;

pub struct Edge {
    /// They run clockwise, and each is level or upright.
    sides: Vec<EdgeSide>,
    /// Directions are taken from here.
    origin: Vec2,
}

struct EdgeSide {
    start: Vec2,
    direction: Vec2,
    length: f32,
    /// How far round the edge it starts.
    along: f32,
}

/// A place on the edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgePlace {
    pub point: Vec2,
    /// How far round it is, clockwise.
    pub along: f32,
    /// The number of the side that it is on.
    pub side: usize,
    /// The unit vector that points out through that side.
    pub outward: Vec2,
}

impl Edge {
    /// It keeps `inset` from the room's outline and obstacles. Directions are taken from `middle`, if that is inside.
    pub fn new(room: &Room, inset: f32, middle: Vec2) -> Self {
        let area = Area::centered(room.area.center(), (room.area.size() - 2.0 * inset).max(Vec2::splat(2.0)));
        let obstacles: Vec<_> = room.obstacles.iter().map(|obstacle| obstacle.grown(inset).held_to(area)).collect();
        let mut cells = Cells::new(area, &obstacles);
        if cells.free().next().is_none() {
            cells = Cells::new(area, &[]);
        }
        let corners = cells.largest_outline();
        let mut sides = Vec::new();
        let mut along = 0.0;
        for (index, &start) in corners.iter().enumerate() {
            let (direction, length) = (corners[(index + 1) % corners.len()] - start).normalize_and_length();
            sides.push(EdgeSide { start, direction, length, along });
            along += length;
        }
        let mut edge = Self { sides, origin: middle };
        if !edge.surrounds(middle) {
            let places = cells.free().map(|cell| cells.area(cell)).map(|cell| {
                let core = cell.shrunk(cell.size() / 4.0);
                middle.max(core.near).min(core.far)
            });
            let inside = places.filter(|&place| edge.surrounds(place));
            edge.origin = inside.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))).unwrap_or(middle);
        }
        edge
    }

    /// Where the way to a point last leaves the edge. `None` for a point inside.
    pub fn hold(&self, point: Vec2) -> Option<EdgePlace> {
        if self.surrounds(point) {
            return None;
        }
        let (way, distance) = (point - self.origin).normalize_and_length();
        let mut last_exit = None;
        let mut farthest = 0.0;
        for (index, side) in self.sides.iter().enumerate() {
            let outward = -side.direction.perp();
            let reach = (side.start - self.origin).dot(outward) / way.dot(outward);
            let on_side = (self.origin + way * reach - side.start).dot(side.direction);
            let is_exit = way.dot(outward) > 0.0 && (-SLACK..side.length + SLACK).contains(&on_side);
            if is_exit && reach < distance && reach > farthest {
                farthest = reach;
                last_exit = Some(self.on_side(index, on_side));
            }
        }
        last_exit
    }

    /// The place that is this far round.
    pub fn place(&self, along: f32) -> EdgePlace {
        let along = along.rem_euclid(self.length());
        let index = self.sides.iter().rposition(|side| side.along <= along).unwrap_or(0);
        self.on_side(index, along - self.sides[index].along)
    }

    pub fn length(&self) -> f32 {
        self.sides.last().map_or(0.0, |side| side.along + side.length)
    }

    fn on_side(&self, index: usize, from_start: f32) -> EdgePlace {
        let side = &self.sides[index];
        EdgePlace {
            point: side.start + side.direction * from_start,
            along: side.along + from_start,
            side: index,
            outward: -side.direction.perp(),
        }
    }

    /// A point is inside if an odd number of sides pass to its right. One on the edge or just beside it is not.
    fn surrounds(&self, point: Vec2) -> bool {
        let mut passing = 0;
        for side in &self.sides {
            let span = Area::new(side.start, side.start + side.direction * side.length);
            if span.grown(SLACK * 8.0).encloses(Area::point(point)) {
                return false;
            }
            if span.near.x > point.x && (span.near.y..span.far.y).contains(&point.y) {
                passing += 1;
            }
        }
        passing % 2 == 1
    }
}

/// An area, cut into cells along every side of its obstacles. So each cell is wholly free or wholly taken.
struct Cells {
    xs: Vec<f32>,
    ys: Vec<f32>,
    /// Row by row.
    are_free: Vec<bool>,
}

impl Cells {
    fn new(area: Area, obstacles: &[Area]) -> Self {
        let [xs, ys] = [0, 1].map(|axis| {
            let all = obstacles.iter().chain([&area]);
            let mut cuts: Vec<_> = all.flat_map(|one| [one.near[axis], one.far[axis]]).collect();
            cuts.sort_by(f32::total_cmp);
            cuts.dedup_by(|cut, last| *cut - *last < 0.5);
            cuts
        });
        let mut are_free = Vec::new();
        for y in ys.windows(2) {
            for x in xs.windows(2) {
                let middle = Area::point(Vec2::new(x[0] + x[1], y[0] + y[1]) / 2.0);
                are_free.push(!obstacles.iter().any(|obstacle| obstacle.encloses(middle)));
            }
        }
        Self { xs, ys, are_free }
    }

    fn count(&self) -> IVec2 {
        IVec2::new(self.xs.len() as i32, self.ys.len() as i32) - 1
    }

    fn is_free(&self, cell: IVec2) -> bool {
        let is_inside = cell.min_element() >= 0 && cell.cmplt(self.count()).all();
        is_inside && self.are_free[(cell.y * self.count().x + cell.x) as usize]
    }

    fn free(&self) -> impl Iterator<Item = IVec2> {
        let all = (0..self.count().y).flat_map(|y| (0..self.count().x).map(move |x| IVec2::new(x, y)));
        all.filter(|&cell| self.is_free(cell))
    }

    /// The cell's top left corner.
    fn corner(&self, cell: IVec2) -> Vec2 {
        Vec2::new(self.xs[cell.x as usize], self.ys[cell.y as usize])
    }

    fn area(&self, cell: IVec2) -> Area {
        Area::new(self.corner(cell), self.corner(cell + 1))
    }

    /// The corners of the largest patch of free cells, clockwise.
    fn largest_outline(&self) -> Vec<Vec2> {
        let is_corner = |&cell: &IVec2| !self.is_free(cell - IVec2::X) && !self.is_free(cell - IVec2::Y);
        let outlines = self.free().filter(is_corner).map(|cell| self.outline_from(cell));
        // The outline of a hole runs the other way round, which makes this negative.
        let size = |corners: &Vec<Vec2>| -> f32 {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| from.perp_dot(*to)).sum()
        };
        outlines.max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or_default()
    }

    /// Walks from a patch's top left corner, with the free cells on its right hand.
    fn outline_from(&self, start: IVec2) -> Vec<Vec2> {
        let mut corners = vec![self.corner(start)];
        let (mut at, mut heading) = (start, IVec2::X);
        loop {
            at += heading;
            let right = heading.perp();
            let is_free_ahead = |side: IVec2| self.is_free(at + (heading + side).min(IVec2::ZERO));
            let next = if !is_free_ahead(right) {
                right
            } else if is_free_ahead(-right) {
                -right
            } else {
                heading
            };
            if at == start && next == IVec2::X {
                return corners;
            }
            if next != heading {
                corners.push(self.corner(at));
            }
            heading = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Affine3A, Mat4, Vec3A};
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::focus::Eye;

    const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
    const INSET: f32 = 40.0;

    #[test]
    fn a_point_that_circles_the_camera_goes_round_the_edge_without_a_jump() {
        let eye = Eye::new(Affine3A::IDENTITY, Mat4::perspective_rh_gl(1.2, SCREEN.x / SCREEN.y, 0.05, 100.0));
        let map = Area::new(Vec2::new(1100.0, 10.0), Vec2::new(1270.0, 180.0));
        let edge = Edge::new(&Room::new(Area::new(Vec2::ZERO, SCREEN), vec![map]), INSET, SCREEN / 2.0);
        let places = (0..=3600).map(|step| {
            let angle = (step as f32 * 0.1).to_radians();
            let pixel = eye.pixel(Vec3A::new(angle.sin(), 0.3, -angle.cos()), SCREEN);
            edge.hold(pixel).map_or(pixel, |place| place.point)
        });
        let places: Vec<_> = places.collect();
        assert!(places.windows(2).all(|pair| pair[0].distance(pair[1]) < 5.0));
    }

    #[test]
    fn among_any_obstacles_a_far_point_gets_a_clear_place_that_is_as_far_out_as_can_be() {
        for seed in 0..300 {
            let mut random = Pcg32::seed_from_u64(seed);
            let mut point = || Vec2::new(random.random(), random.random());
            let obstacles = (0..seed % 9).map(|_| Area::centered(point() * SCREEN, point() * 300.0 + 1.0)).collect();
            let room = Room::new(Area::new(Vec2::ZERO, SCREEN), obstacles);
            let edge = Edge::new(&room, INSET, SCREEN / 2.0);
            let is_clear = |at: Vec2, reach: f32| room.has_clear(Area::point(at).grown(reach));
            for step in 0..200 {
                let far = SCREEN / 2.0 + Vec2::from_angle(step as f32 * std::f32::consts::TAU / 200.0) * 1e5;
                let place = edge.hold(far).unwrap_or_else(|| panic!("seed {seed}, step {step}"));
                assert!(is_clear(place.point, INSET - 0.6), "seed {seed}, step {step}");
                assert!(!is_clear(place.point, INSET + 0.6), "seed {seed}, step {step}");
                assert!(edge.place(place.along).point.distance(place.point) < 0.1, "seed {seed}, step {step}");
            }
        }
    }
}
