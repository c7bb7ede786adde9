//! Where one marker's icon stands: over its thing, under it where there is no room above, or at the edge.

use glam::Vec2;

use super::edge::{Edge, EdgePlace};
use super::room::Room;
use crate::focus::Area;

/// These lengths are in usual marks. This one is between a thing and the icon that floats over it.
const GAP: f32 = 0.12;
/// An icon leaves the edge, or the place under its thing, only with this much to spare. So it doesn't come and go by turns.
const STICKINESS: f32 = 0.15;
/// An icon may cover a part of a thing that is taller than this.
const TALLEST_SMALL_THING: f32 = 5.0;
/// An icon glides to a new place that is no farther than this, and jumps to any other.
const LONGEST_GLIDE: f32 = 6.0;

const GLIDE_SECONDS: f32 = 0.07;
/// An icon stays at the height that its thing last reached for this long. So it is still while the thing spins or walks.
const PEAK_SECONDS: f32 = 1.5;
const SINKING_SECONDS: f32 = 0.25;

/// What is the same for all markers of a view.
pub struct Stage {
    pub room: Room,
    pub edge: Edge,
    /// The size of a usual mark.
    pub mark: f32,
}

/// What a marker marks, on the screen.
#[derive(Clone, Copy)]
pub struct Thing {
    pub point: Vec2,
    /// The rectangle that the icon floats over. With none, the icon is on the point.
    pub bounds: Option<Area>,
    /// How many pixels one of the thing's own units takes.
    pub scale: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marking {
    /// The icon waits at the edge while its thing is out of view.
    Everywhere,
    /// It leaves the screen with its thing.
    InView,
    /// It takes no notice of the room, as in the editor.
    Plainly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pose {
    /// On its point, or over its thing, and wholly in the room.
    Held,
    /// The same, but wherever that is.
    Loose,
    Under,
    AtEdge(EdgePlace),
}

impl Pose {
    pub fn edge_place(self) -> Option<EdgePlace> {
        if let Self::AtEdge(place) = self { Some(place) } else { None }
    }

    /// Whether an icon moves smoothly from this pose to the other by itself.
    fn leads_to(self, other: Self) -> bool {
        match (self, other) {
            (Self::AtEdge(from), Self::AtEdge(to)) => from.side == to.side,
            _ => self == other,
        }
    }
}

/// Where an icon is heading on one frame.
#[derive(Clone, Copy)]
pub struct Aim {
    pub pose: Pose,
    /// The place that it follows without any lag.
    pub base: Vec2,
    /// The way from there to a place that is clear of obstacles or of its neighbours at the edge. It glides that way.
    pub step: Vec2,
}

/// What an icon keeps from frame to frame.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    last: Option<Aim>,
    /// The way from its base to where it is drawn.
    nudge: Vec2,
    rise: Peak,
    /// How far to the right it stands, to be clear of other icons in view. It glides there.
    pub shift: f32,
}

impl Stance {
    /// The first step of a frame. `size` is the icon's.
    pub fn aim(&mut self, thing: &Thing, size: Vec2, marking: Marking, stage: &Stage, seconds: f32) -> Aim {
        let mut wish = thing.point;
        if let Some(bounds) = thing.bounds {
            let rise = self.rise.follow((thing.point.y - bounds.near.y) / thing.scale, seconds) * thing.scale;
            wish.y -= rise + size.y / 2.0 + GAP * stage.mark;
        } else {
            self.rise = Peak::default();
        }
        let loose = Aim { pose: Pose::Loose, base: wish, step: Vec2::ZERO };
        if marking == Marking::Plainly || (marking == Marking::InView && thing.bounds.is_none()) {
            return loose;
        }
        if !self.sees(thing, stage)
            && let Some(place) = stage.edge.hold(thing.point)
        {
            let at_edge = Aim { pose: Pose::AtEdge(place), base: place.point, step: Vec2::ZERO };
            return if marking == Marking::Everywhere { at_edge } else { loose };
        }
        let over = self.clear_aim(Pose::Held, wish, size, stage);
        let Some(bounds) = thing.bounds else { return over };
        let was_under = self.last.is_some_and(|last| last.pose == Pose::Under);
        let reach = if was_under { GAP * stage.mark / 2.0 } else { -STICKINESS * stage.mark };
        let covers = |aim: &Aim| Area::centered(aim.base + aim.step, size).grown(reach).overlaps(bounds);
        let is_displaced = over.base + over.step != wish;
        if !is_displaced || !covers(&over) || bounds.size().y > TALLEST_SMALL_THING * stage.mark {
            return over;
        }
        let under =
            self.clear_aim(Pose::Under, wish.with_y(bounds.far.y + size.y / 2.0 + GAP * stage.mark), size, stage);
        if covers(&under) { over } else { under }
    }

    /// The second step, once the markers at the edge have made room for each other. Gives the icon's middle.
    pub fn settle(&mut self, aim: Aim, stage: &Stage, seconds: f32) -> Vec2 {
        let mut goal = aim.step;
        if aim.pose.edge_place().is_none() {
            goal.x += self.shift;
        }
        match self.last.replace(aim) {
            Some(last) if last.pose.leads_to(aim.pose) => {}
            Some(last) if (last.base + self.nudge).distance(aim.base) < LONGEST_GLIDE * stage.mark => {
                self.nudge += last.base - aim.base;
            }
            _ => self.nudge = goal,
        }
        if self.nudge.distance_squared(goal) > 0.01 {
            self.nudge = self.nudge.lerp(goal, eased(seconds, GLIDE_SECONDS));
        } else {
            self.nudge = goal;
        }
        aim.base + self.nudge
    }

    /// Whether the player can see the thing: its middle, or a mark's width of a large one.
    fn sees(&self, thing: &Thing, Stage { room, mark, .. }: &Stage) -> bool {
        let was_out = self.last.is_some_and(|last| matches!(last.pose, Pose::AtEdge(_) | Pose::Loose));
        let margin = if was_out { STICKINESS * mark } else { 0.0 };
        let core = thing.bounds.map_or(Area::point(thing.point), |bounds| bounds.shrunk(Vec2::splat(*mark)));
        let area = room.area.grown(-margin);
        let is_hidden = |obstacle: &Area| obstacle.grown(margin).encloses(core.held_to(area));
        core.overlaps(area.grown(0.01)) && !room.obstacles.iter().any(is_hidden)
    }

    fn clear_aim(&self, pose: Pose, wish: Vec2, size: Vec2, stage: &Stage) -> Aim {
        let base = stage.room.hold(wish, size);
        if stage.room.obstacles.is_empty() {
            return Aim { pose, base, step: Vec2::ZERO };
        }
        let last_step = self.last.map_or(Vec2::ZERO, |last| last.step);
        Aim { pose, base, step: stage.room.step_aside(Area::centered(base, size), last_step) }
    }
}

/// The share of the way that is gone in `seconds`, by something that lags by `lag` seconds.
fn eased(seconds: f32, lag: f32) -> f32 {
    seconds / (seconds + lag)
}

/// A value that follows another up, and only after a while down.
#[derive(Clone, Copy, Default)]
struct Peak {
    value: Option<f32>,
    /// The time since the other was as high.
    age: f32,
}

impl Peak {
    fn follow(&mut self, sample: f32, seconds: f32) -> f32 {
        let value = self.value.filter(|value| value.is_finite()).unwrap_or(sample);
        let is_sinking = self.age > PEAK_SECONDS;
        // Samples of a spinning thing don't hit its very peak.
        let is_as_high = sample >= value || (!is_sinking && value - sample < value.abs() * 0.01);
        self.age = if is_as_high { 0.0 } else { self.age + seconds };
        let share = if sample > value {
            eased(seconds, GLIDE_SECONDS)
        } else if is_sinking {
            eased(seconds, SINKING_SECONDS)
        } else {
            0.0
        };
        *self.value.insert(value + (sample - value) * share)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
    const SIZE: Vec2 = Vec2::splat(36.0);
    const FRAME: f32 = 1.0 / 60.0;

    fn stage() -> Stage {
        let map = Area::new(Vec2::new(1050.0, 20.0), Vec2::new(1260.0, 230.0));
        let bar = Area::new(Vec2::new(400.0, 640.0), Vec2::new(880.0, 700.0));
        let room = Room::new(Area::new(Vec2::ZERO, SCREEN), vec![map, bar]);
        Stage { edge: Edge::new(&room, 50.0, SCREEN / 2.0), room, mark: SIZE.x }
    }

    fn frame(stance: &mut Stance, stage: &Stage, bounds: Area) -> (Pose, Vec2) {
        let thing = Thing { point: bounds.center(), bounds: Some(bounds), scale: 1.0 };
        let aim = stance.aim(&thing, SIZE, Marking::Everywhere, stage, FRAME);
        (aim.pose, stance.settle(aim, stage, FRAME))
    }

    #[test]
    fn an_icon_is_clear_of_the_hud_and_of_a_thing_in_plain_view_and_does_not_jump_as_that_trembles() {
        let stage = stage();
        for seed in 0..2000 {
            let mut random = Pcg32::seed_from_u64(seed);
            let mut point = || Vec2::new(random.random(), random.random());
            let bounds = Area::centered((point() * 1.1 - 0.05) * SCREEN, point() * 60.0 + 8.0);
            let mut stance = Stance::default();
            let (pose, center) = frame(&mut stance, &stage, bounds);
            let icon = Area::centered(center, SIZE);
            assert!(stage.room.has_clear(icon), "seed {seed}");
            if stage.room.has_clear(bounds) {
                assert!(pose.edge_place().is_none() && !icon.grown(-6.0).overlaps(bounds), "seed {seed}");
                assert!(icon.grown(SIZE.x).overlaps(bounds), "seed {seed}");
            }
            let poses: Vec<_> =
                (0..60).map(|_| frame(&mut stance, &stage, bounds.moved(point() * 2.0 - 1.0)).0).collect();
            let changes = poses.windows(2).filter(|pair| !same_kind(pair[0], pair[1])).count();
            assert!(changes <= 1, "seed {seed} changed {changes} times");
        }
    }

    fn same_kind(one: Pose, other: Pose) -> bool {
        std::mem::discriminant(&one) == std::mem::discriminant(&other)
    }

    #[test]
    fn an_icon_is_still_over_a_spinning_thing_and_sinks_after_one_that_has_shrunk() {
        let (stage, mut stance) = (stage(), Stance::default());
        let mut height_over = |height: f32| {
            SCREEN.y / 2.0 - frame(&mut stance, &stage, Area::centered(SCREEN / 2.0, Vec2::splat(height))).1.y
        };
        let heights: Vec<_> = (0..600).map(|step| height_over(60.0 + 20.0 * (step as f32 * 0.1).sin())).collect();
        assert!(heights[240..].iter().all(|height| (height - heights[240]).abs() < 0.5));
        let last = (0..200).map(|_| height_over(20.0)).last().unwrap();
        assert!((last - (10.0 + SIZE.y / 2.0 + GAP * SIZE.y)).abs() < 0.5, "it is {last} above");
    }
}
