//! Follows the targets from frame to frame: holds, smooths and fades them, and notices events.

use glam::Vec2;
use godot::prelude::*;
use limelight_core::focus::approach;

use super::locate::{Locator, Miss, Spot};
use crate::node::Checks;

const OFF_SCREEN_FADE_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Node(InstanceId),
    /// The pointer or the fixed point, in pixels.
    Point(Vector2),
}

#[derive(Clone, Copy, PartialEq)]
pub enum OffScreen {
    Clamp,
    Follow,
    Fade,
}

/// A target as the effect shows it, in UV.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub center: Vec2,
    pub size: Vec2,
    pub weight: f32,
}

#[derive(Clone, Copy, Default)]
struct Track {
    node: Option<InstanceId>,
    spot: Option<Spot>,
    mark: Option<Mark>,
    lost: bool,
}

#[derive(Default)]
pub struct Tracker {
    tracks: Vec<Track>,
    /// As the signals last told it.
    announced_off_screen: bool,
    unannounced_losses: usize,
}

pub struct Motion {
    pub off_screen: OffScreen,
    pub smoothing: f32,
    pub seconds: f32,
}

impl Tracker {
    pub fn update(&mut self, sources: &[Source], locator: &Locator, motion: &Motion, checks: &Checks) {
        let old = std::mem::take(&mut self.tracks);
        for (index, source) in sources.iter().enumerate() {
            let node = if let Source::Node(id) = source { Some(*id) } else { None };
            // A new first target takes over the old one's mark, so that smoothing glides to it.
            let inherited = old.first().filter(|_| index == 0).map(|first| Track { node, lost: false, ..*first });
            let known = old.iter().find(|track| track.node == node).copied();
            let mut track = known.or(inherited).unwrap_or(Track { node, ..Track::default() });
            let found = match source {
                Source::Point(pixel) => locator.point(*pixel).ok_or(Miss::Nowhere),
                Source::Node(id) => Gd::try_from_instance_id(*id).map_or_else(
                    |_| {
                        self.unannounced_losses += usize::from(!std::mem::replace(&mut track.lost, true));
                        Err(Miss::Nowhere)
                    },
                    |node| locator.node(&node),
                ),
            };
            match found {
                Ok(spot) => track.spot = Some(spot),
                // A camera may be missing for a moment, and the editor shows these on the node.
                Err(Miss::NoCamera | Miss::Nowhere) => {}
                Err(_) if crate::node::in_editor() => {}
                Err(miss) => miss.advice().into_iter().for_each(|advice| checks.warn_once(advice, || advice.into())),
            }
            track.mark = track.spot.map(|spot| advance(track.mark, spot, motion));
            self.tracks.push(track);
        }
    }

    /// The first is always there: in the middle, until its target has been found.
    pub fn marks(&self) -> Vec<Mark> {
        let middle = Mark { center: Vec2::splat(0.5), size: Vec2::ZERO, weight: 1.0 };
        let first = self.tracks.first().and_then(|track| track.mark).unwrap_or(middle);
        [first].into_iter().chain(self.tracks.iter().skip(1).filter_map(|track| track.mark)).collect()
    }

    pub fn is_on_screen(&self) -> bool {
        self.first_spot().is_some_and(|spot| spot.placement.on_screen)
    }

    /// The names of the signals that are due.
    pub fn take_events(&mut self) -> Vec<&'static str> {
        let mut events = vec!["target_lost"; std::mem::take(&mut self.unannounced_losses)];
        if self.first_spot().is_some_and(|spot| spot.placement.on_screen == self.announced_off_screen) {
            self.announced_off_screen ^= true;
            events.push(if self.announced_off_screen { "target_left_screen" } else { "target_entered_screen" });
        }
        events
    }

    fn first_spot(&self) -> Option<Spot> {
        self.tracks.first()?.spot
    }
}

fn advance(mark: Option<Mark>, Spot { placement, size }: Spot, motion: &Motion) -> Mark {
    let center = if motion.off_screen == OffScreen::Follow { placement.uv } else { placement.clamped };
    let weight = f32::from(placement.on_screen || motion.off_screen != OffScreen::Fade);
    let Some(mark) = mark else { return Mark { center, size, weight } };
    let fade = if motion.off_screen == OffScreen::Fade { motion.seconds / OFF_SCREEN_FADE_SECONDS } else { 1.0 };
    Mark {
        center: approach(mark.center, center, motion.smoothing, motion.seconds),
        size: approach(mark.size, size, motion.smoothing, motion.seconds),
        weight: weight.clamp(mark.weight - fade, mark.weight + fade),
    }
}
