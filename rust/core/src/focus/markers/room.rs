//! The part of a screen in which markers may stand.

use glam::Vec2;

use crate::focus::Area;

/// An obstacle that leaves less than this share of the screen is a frame around the HUD, and is ignored.
const LEAST_LEFT: f32 = 0.25;
/// A rectangle that reaches this far into an obstacle only touches it.
const TOUCH: f32 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub area: Area,
    /// These reach into the area.
    pub obstacles: Vec<Area>,
}

impl Room {
    /// An obstacle that runs along a whole side makes the area smaller.
    pub fn new(mut area: Area, mut obstacles: Vec<Area>) -> Self {
        let largest = area.size().element_product() * (1.0 - LEAST_LEFT);
        obstacles.retain(|one| one.size().is_finite() && one.held_to(area).size().element_product() < largest);
        for obstacle in &obstacles {
            let covers_near = obstacle.near.cmple(area.near + 0.5);
            let covers_far = obstacle.far.cmpge(area.far - 0.5);
            for (axis, across) in [(0, 1), (1, 0)] {
                let is_bar = covers_near.test(across) && covers_far.test(across);
                if is_bar && covers_near.test(axis) && !covers_far.test(axis) {
                    area.near[axis] = area.near[axis].max(obstacle.far[axis]);
                } else if is_bar && covers_far.test(axis) && !covers_near.test(axis) {
                    area.far[axis] = area.far[axis].min(obstacle.near[axis]);
                }
            }
        }
        obstacles.retain(|one| one.size().min_element() > 0.0 && one.overlaps(area.grown(-0.5)));
        Self { area, obstacles }
    }

    /// Whether the rectangle is inside the area, and on no obstacle.
    pub fn has_clear(&self, rect: Area) -> bool {
        let rect = rect.grown(-TOUCH);
        self.area.encloses(rect) && !self.obstacles.iter().any(|obstacle| obstacle.overlaps(rect))
    }

    /// The nearest place at which the middle of a rectangle of this size has all of it inside the area.
    pub fn hold(&self, center: Vec2, size: Vec2) -> Vec2 {
        let middles = self.area.shrunk(size / 2.0);
        center.max(middles.near).min(middles.far)
    }

    /// The shortest step along one axis that takes a rectangle in the area off all obstacles. It is 0 if there is none.
    /// A step that is nearly as short wins if it goes the way of the `last`, so that two don't take turns.
    pub fn step_aside(&self, rect: Area, last: Vec2) -> Vec2 {
        if self.has_clear(rect) {
            return Vec2::ZERO;
        }
        let steps = self.obstacles.iter().flat_map(|obstacle| {
            let (back, on) = (obstacle.near - rect.far, obstacle.far - rect.near);
            [back.with_y(0.0), back.with_x(0.0), on.with_y(0.0), on.with_x(0.0)]
        });
        let cost = |step: &Vec2| if step.dot(last) > 0.0 { step.length() * 0.6 - 2.0 } else { step.length() };
        let clear = steps.filter(|&step| self.has_clear(rect.moved(step)));
        clear.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(left: f32, top: f32, right: f32, bottom: f32) -> Area {
        Area::new(Vec2::new(left, top), Vec2::new(right, bottom))
    }

    #[test]
    fn only_a_whole_bar_takes_a_side_of_the_screen() {
        let (screen, map) = (area(0.0, 0.0, 640.0, 360.0), area(400.0, 10.0, 630.0, 120.0));
        let bars = [area(0.0, 0.0, 80.0, 360.0), area(560.0, 0.0, 640.0, 360.0)];
        let room = Room::new(screen, vec![bars[0], map, screen, bars[1], Area::point(Vec2::NAN)]);
        assert_eq!(room, Room { area: area(80.0, 0.0, 560.0, 360.0), obstacles: vec![map] });
        assert_eq!(room.step_aside(area(450.0, 110.0, 470.0, 130.0), Vec2::ZERO), Vec2::new(0.0, 10.0));
    }
}
