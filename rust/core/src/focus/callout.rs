//! Where a callout goes: beside its target, whole on the screen, and never over the target if that can be helped.

use glam::Vec2;

use super::area::Area;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Below,
    Above,
    Right,
    Left,
}

const SIDES: [Side; 4] = [Side::Below, Side::Above, Side::Right, Side::Left];

/// Lengths are in pixels.
pub struct CalloutLayout {
    pub size: Vec2,
    pub target: Area,
    /// What the effect draws around the target.
    pub halo: Area,
    pub screen: Vec2,
    /// The space that it keeps from the halo, and from the screen's edges.
    pub gap: f32,
}

impl CalloutLayout {
    /// The side, and the callout's top left corner. It takes the first of `wishes` that has room, or else any.
    pub fn place(&self, wishes: &[Side]) -> (Side, Vec2) {
        let sides = || wishes.iter().chain(&SIDES).copied();
        // Short of room, it gives up the margin, then the gap, then keeping off the halo.
        let tries = [
            (self.halo, self.gap, self.gap),
            (self.halo, self.gap, 0.0),
            (self.halo, 0.0, 0.0),
            (self.target, 0.0, 0.0),
        ];
        let fitting = tries.into_iter().find_map(|(avoided, gap, margin)| {
            let placed = sides().map(|side| (side, self.beside(side, avoided, gap, margin)));
            placed.into_iter().find(|(_, (_, shortfall))| *shortfall <= 0.0)
        });
        let (side, (corner, _)) = fitting.unwrap_or_else(|| {
            let overlap =
                |corner: Vec2| Area::new(corner, corner + self.size).held_to(self.target).size().element_product();
            let placed = sides().map(|side| (side, self.beside(side, self.target, 0.0, 0.0)));
            placed.min_by(|a, b| overlap(a.1.0).total_cmp(&overlap(b.1.0))).unwrap_or((Side::Below, (Vec2::ZERO, 0.0)))
        });
        (side, corner)
    }

    /// The corner, held to the screen, and how far that pushed it towards what it avoids.
    fn beside(&self, side: Side, avoided: Area, gap: f32, margin: f32) -> (Vec2, f32) {
        let centered = self.target.center() - self.size / 2.0;
        let (before, after) = (avoided.near - gap - self.size, avoided.far + gap);
        let (wanted, away) = match side {
            Side::Below => (centered.with_y(after.y), Vec2::Y),
            Side::Above => (centered.with_y(before.y), Vec2::NEG_Y),
            Side::Right => (centered.with_x(after.x), Vec2::X),
            Side::Left => (centered.with_x(before.x), Vec2::NEG_X),
        };
        let slack = (self.screen - self.size).max(Vec2::ZERO);
        let margin = (slack / 2.0).min(Vec2::splat(margin));
        let corner = wanted.min(slack - margin).max(margin);
        (corner, (wanted - corner).dot(away))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_is_whole_on_screen_and_off_the_target_whenever_a_side_has_room() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(3);
        let screen = Vec2::new(640.0, 360.0);
        for _ in 0..5000 {
            let mut point = || Vec2::new(random.random(), random.random()) * screen;
            let (target, size) = (Area::new(point(), point()), point() * 0.7);
            let halo = Area::centered(target.center(), target.size() + 20.0);
            let layout = CalloutLayout { size, target, halo, screen, gap: 12.0 };
            let (_, corner) = layout.place(&[SIDES[random.random_range(0..4)]]);
            let callout = Area::new(corner, corner + size);
            assert!(corner.min_element() >= 0.0 && (callout.far - screen).max_element() < 0.01);
            let has_room = (target.near.max(screen - target.far) - size).max_element() >= 0.0;
            assert!(!has_room || callout.held_to(target).size().min_element() < 0.01);
        }
    }

    #[test]
    fn a_wish_holds_only_while_it_has_room() {
        let side = |y: f32| {
            let target = Area::centered(Vec2::new(300.0, y), Vec2::splat(20.0));
            let layout =
                CalloutLayout { size: Vec2::splat(50.0), target, halo: target, screen: Vec2::splat(600.0), gap: 5.0 };
            layout.place(&[Side::Above])
        };
        assert_eq!(side(300.0), (Side::Above, Vec2::new(275.0, 235.0)));
        assert_eq!(side(40.0), (Side::Below, Vec2::new(275.0, 55.0)));
    }
}
