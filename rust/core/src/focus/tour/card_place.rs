//! Where a card goes: beside its target as a callout does, and off whatever else the player needs to see.

use glam::Vec2;

use crate::focus::{Area, CalloutLayout, Side};

/// An overlap of fewer square units than this is a rounding error.
const NO_OVERLAP: f32 = 1.0;

/// Lengths are in the viewport's 2D units.
pub struct CardSpace<'a> {
    pub size: Vec2,
    pub screen: Vec2,
    pub gap: f32,
    /// The target, and the light around it.
    pub beside: Option<(Area, Area)>,
    /// With no target, where on the screen the card goes, from (0, 0) to (1, 1).
    pub anchor: Vec2,
    pub wishes: &'a [Side],
    /// Other lights, open lists and the like.
    pub obstacles: &'a [Area],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardPlace {
    /// The top left one.
    pub corner: Vec2,
    /// The side of the target, if it is right beside that.
    pub side: Option<Side>,
}

/// An edge of the screen, at which a card leaves the game in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardEdge {
    Top,
    Bottom,
}

impl CardEdge {
    /// This edge, unless a card there covers much more of the light than at the other. `reach` is how far the card comes
    /// into a screen of that `height`.
    pub fn away_from(self, light: Area, reach: f32, height: f32) -> Self {
        let at_top = (reach - light.near.y).max(0.0);
        let at_bottom = (light.far.y - (height - reach)).max(0.0);
        match self {
            Self::Top if at_top > 2.0 * at_bottom => Self::Bottom,
            Self::Bottom if at_bottom > 2.0 * at_top => Self::Top,
            _ => self,
        }
    }

    pub fn anchor(self) -> Vec2 {
        match self {
            Self::Top => Vec2::new(0.5, 0.0),
            Self::Bottom => Vec2::new(0.5, 1.0),
        }
    }
}

impl CardSpace<'_> {
    /// The corner within `leeway` of `wanted` that is nearest to `last`, so that the card rests while its target bobs.
    pub fn steadied(&self, wanted: Vec2, last: Vec2, leeway: f32) -> Vec2 {
        let corner = last.max(wanted - leeway).min(wanted + leeway).min(self.slack()).max(Vec2::ZERO);
        let halo = self.beside.map(|(_, halo)| halo);
        let covered = self.overlap(corner, self.obstacles) + self.overlap(corner, halo.as_slice());
        if covered < NO_OVERLAP { corner } else { wanted }
    }

    pub fn place(&self) -> CardPlace {
        let best = self.wished_place(self.wishes);
        if self.overlap(best.corner, self.obstacles) < NO_OVERLAP {
            return best;
        }
        let mut avoided = self.obstacles.to_vec();
        avoided.extend(self.beside.map(|(_, halo)| halo));
        for side in [Side::Below, Side::Above, Side::Right, Side::Left] {
            let place = self.wished_place(&[side]);
            if self.overlap(place.corner, &avoided) < NO_OVERLAP {
                return place;
            }
        }
        // Covering a unit of anything counts for more than any distance.
        let cost = |corner: Vec2| {
            self.overlap(corner, &avoided).floor() + corner.distance(best.corner) / (self.screen.length() + 1.0)
        };
        let corners = self.corners_against(&avoided, best.corner).into_iter();
        let corner = corners.min_by(|a, b| cost(*a).total_cmp(&cost(*b))).unwrap_or(best.corner);
        CardPlace { corner, side: None }
    }

    fn wished_place(&self, wishes: &[Side]) -> CardPlace {
        let Self { size, screen, gap, .. } = *self;
        let Some((target, halo)) = self.beside else {
            let margin = (self.slack() / 2.0).min(Vec2::splat(gap));
            return CardPlace { corner: margin + (self.slack() - margin * 2.0) * self.anchor, side: None };
        };
        let (side, corner) = CalloutLayout { size, target, halo, screen, gap }.place(wishes);
        CardPlace { corner, side: Some(side) }
    }

    /// Each place on the screen at which both of the card's coordinates are `wished` or against something.
    fn corners_against(&self, avoided: &[Area], wished: Vec2) -> Vec<Vec2> {
        let mut stops = vec![wished, Vec2::ZERO, self.slack()];
        for area in avoided {
            stops.push(area.near - self.size - self.gap / 2.0);
            stops.push(area.far + self.gap / 2.0);
        }
        let mut corners = Vec::new();
        for across in &stops {
            for down in &stops {
                corners.push(Vec2::new(across.x, down.y).min(self.slack()).max(Vec2::ZERO));
            }
        }
        corners
    }

    fn slack(&self) -> Vec2 {
        (self.screen - self.size).max(Vec2::ZERO)
    }

    fn overlap(&self, corner: Vec2, areas: &[Area]) -> f32 {
        let card = Area::new(corner, corner + self.size);
        areas.iter().map(|&area| card.held_to(area).size().element_product()).sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_keeps_off_every_obstacle_and_its_target_whenever_the_screen_has_room() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(5);
        let (screen, size) = (Vec2::new(640.0, 360.0), Vec2::new(220.0, 110.0));
        let mut moved = 0;
        for _ in 0..1000 {
            let areas: [Area; 4] = std::array::from_fn(|_| {
                let mut point = || Vec2::new(random.random(), random.random());
                Area::centered(point() * screen, point() * 150.0)
            });
            let beside = Some((areas[0], areas[0]));
            let space =
                CardSpace { size, screen, gap: 12.0, beside, anchor: Vec2::ZERO, wishes: &[], obstacles: &areas[1..] };
            let place = space.place();
            assert!(place.corner.min_element() >= 0.0 && (place.corner + size - screen).max_element() < 0.01);
            let grid = (0..=21).flat_map(|x| (0..=12).map(move |y| Vec2::new(x as f32, y as f32) * 20.0));
            let has_room = grid.into_iter().any(|corner| space.overlap(corner, &areas) == 0.0);
            assert!(!has_room || space.overlap(place.corner, &areas) < 2.0, "{areas:?}");
            moved += usize::from(place.side.is_none());
        }
        assert!(moved > 50);
    }

    #[test]
    fn it_changes_its_edge_only_when_the_light_comes_near() {
        let mut edge = CardEdge::Top;
        let edges = [(40.0, 60.0), (25.0, 45.0), (40.0, 60.0), (5.0, 99.0), (55.0, 75.0)].map(|(top, bottom)| {
            edge = edge.away_from(Area::new(Vec2::splat(top), Vec2::splat(bottom)), 30.0, 100.0);
            edge
        });
        assert_eq!(edges, [CardEdge::Top, CardEdge::Bottom, CardEdge::Bottom, CardEdge::Bottom, CardEdge::Top]);
    }

    #[test]
    fn it_rests_within_its_leeway_unless_it_would_cover_something() {
        let (size, screen) = (Vec2::splat(100.0), Vec2::splat(600.0));
        let obstacles = &[Area::new(Vec2::ZERO, Vec2::splat(100.0))];
        let space = CardSpace { size, screen, gap: 12.0, beside: None, anchor: Vec2::ZERO, wishes: &[], obstacles };
        let steadied = |wanted, last| space.steadied(Vec2::new(wanted, 50.0), Vec2::new(last, 50.0), 5.0).x;
        assert_eq!([steadied(303.0, 300.0), steadied(320.0, 300.0), steadied(101.0, 98.0)], [300.0, 315.0, 101.0]);
    }
}
