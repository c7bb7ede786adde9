//! How an effect keeps up with a target: it clamps, smooths, glides and fades.

use glam::Vec2;

use super::area::Area;
use super::sighting::Sighting;

const OFF_SCREEN_FADE_SECONDS: f32 = 0.25;

/// A target as the effect shows it, in UV.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackedTarget {
    pub center: Vec2,
    pub size: Vec2,
    /// Its shape, from 0 for a point to 1 for a rectangle.
    pub boxiness: f32,
    /// It falls to 0 for a Control that is hidden or clipped away.
    pub shown: f32,
    /// It falls to 0 off screen, if the effect fades there.
    pub weight: f32,
    pub on_screen: bool,
    /// Whether it is still in the game and not hidden, on screen or off.
    pub is_present: bool,
    /// The way from the screen's centre to the target itself, or the way to turn to it. Its length means nothing.
    pub bearing: Vec2,
}

impl Default for TrackedTarget {
    /// One that has not been found: a point in the middle.
    fn default() -> Self {
        Self {
            center: Vec2::splat(0.5),
            size: Vec2::ZERO,
            boxiness: 0.0,
            shown: 1.0,
            weight: 1.0,
            on_screen: false,
            is_present: false,
            bearing: Vec2::ZERO,
        }
    }
}

impl TrackedTarget {
    pub fn area(&self) -> Area {
        Area::centered(self.center, self.size * self.shown)
    }

    /// The bearing as a unit vector on a screen of this size.
    pub fn direction(&self, screen: Vec2) -> Vec2 {
        (self.bearing * screen).normalize_or(Vec2::Y)
    }

    /// The same target, with a shape that is `share` of the way from that of `start` to its own.
    fn blended_from(self, start: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| {
            if share >= 1.0 || (to - from).abs() < 1e-5 { to } else { from + (to - from) * share }
        };
        let mix_both = |from: Vec2, to: Vec2| Vec2::new(mix(from.x, to.x), mix(from.y, to.y));
        Self {
            center: mix_both(start.center, self.center),
            size: mix_both(start.size, self.size),
            boxiness: mix(start.boxiness, self.boxiness),
            shown: mix(start.shown, self.shown),
            ..self
        }
    }
}

pub struct Motion {
    /// Whether the effect stays on the screen when its target leaves.
    pub clamps: bool,
    pub fades: bool,
    /// The time to close all but 1/e of the gap.
    pub smoothing: f32,
    pub glide_duration: f32,
    /// The time since the last step.
    pub seconds: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Pursuit {
    target: Option<TrackedTarget>,
    /// Where a glide began, and how long ago.
    glide: Option<(TrackedTarget, f32)>,
}

impl Pursuit {
    /// `None` before the first sighting.
    pub fn target(&self) -> Option<TrackedTarget> {
        self.target
    }

    /// The pursuit of another target, from where this one has got to.
    pub fn redirected(self) -> Self {
        Self { glide: self.target.map(|start| (start, 0.0)), ..self }
    }

    pub fn advance(&mut self, sighting: &Sighting, motion: &Motion) {
        let mut goal = goal(sighting, motion);
        if let Some((start, elapsed)) = &mut self.glide {
            *elapsed += motion.seconds;
            if *elapsed < motion.glide_duration {
                let time = *elapsed / motion.glide_duration;
                goal = goal.blended_from(*start, time * time * (3.0 - 2.0 * time));
            } else {
                self.glide = None;
            }
        }
        if let Some(last) = self.target {
            let share = if motion.smoothing > 0.0 { 1.0 - (-motion.seconds / motion.smoothing).exp() } else { 1.0 };
            let fade = if motion.fades { motion.seconds / OFF_SCREEN_FADE_SECONDS } else { 1.0 };
            let weight = goal.weight.max(last.weight - fade).min(last.weight + fade);
            goal = TrackedTarget { weight, ..goal.blended_from(last, share) };
        }
        self.target = Some(goal);
    }
}

fn goal(sighting: &Sighting, motion: &Motion) -> TrackedTarget {
    let (placement, on_screen) = (sighting.placement, sighting.is_on_screen());
    let part = sighting.area().held_to(Area::SCREEN);
    let (center, size) = if !motion.clamps {
        (placement.uv, sighting.size)
    } else if sighting.is_box && part != sighting.area() {
        (part.center(), part.size())
    } else {
        (placement.clamped, sighting.size)
    };
    TrackedTarget {
        center,
        size,
        boxiness: f32::from(sighting.is_box),
        shown: f32::from(sighting.shows),
        weight: f32::from(on_screen || !motion.fades),
        on_screen,
        is_present: sighting.shows && !sighting.is_held,
        bearing: placement.bearing,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::focus::placement::Placement;

    fn at(x: f32) -> Sighting {
        Sighting::point(Placement::flat(Vec2::new(x, 0.5)).unwrap())
    }

    /// Where a pursuit that began at 0 is, `seconds` after it turned to a target at 1.
    fn after(seconds: f32, frames: u8, smoothing: f32, glide_duration: f32) -> f32 {
        let motion =
            Motion { clamps: true, fades: false, smoothing, glide_duration, seconds: seconds / f32::from(frames) };
        let mut pursuit = Pursuit::default();
        pursuit.advance(&at(0.0), &motion);
        pursuit = pursuit.redirected();
        for _ in 0..frames {
            pursuit.advance(&at(1.0), &motion);
        }
        pursuit.target().unwrap().center.x
    }

    #[test]
    fn smoothing_ignores_the_frame_rate() {
        for frames in [20, 240] {
            assert!((after(0.5, frames, 0.5, 0.0) - 0.632).abs() < 1e-3);
        }
    }

    #[test]
    fn a_glide_is_half_way_at_half_time_and_then_exact() {
        assert!((after(0.2, 12, 0.0, 0.4) - 0.5).abs() < 1e-4);
        assert_eq!(after(0.41, 12, 0.0, 0.4), 1.0);
    }
}
