//! Follows the targets from frame to frame, and notices when they come and go.

use godot::classes::CanvasItem;
use godot::prelude::*;
use limelight_core::focus::{MAX_TARGETS, Motion, Pursuit, Sighting, TrackedTarget};

use super::canvas_item::parent_transform;
use super::interpolation::Probes;
use super::locate::{Locator, Miss};
use super::outline::Outlines;
use crate::focus::settings::{Following, OffScreenMode, Source};
use crate::node::{Checks, in_editor};
use crate::render::Screen;

#[derive(Clone, Copy, Default)]
struct Track {
    node: Option<InstanceId>,
    sighting: Option<Sighting>,
    pursuit: Pursuit,
    lost: bool,
}

#[derive(Default)]
pub struct Tracker {
    tracks: Vec<Track>,
    probes: Probes,
    /// As the signals last told it.
    announced_off_screen: bool,
    unannounced_losses: usize,
}

impl Tracker {
    /// Finds the targets, and moves their smoothing on by `seconds`.
    pub fn update(
        &mut self,
        following: &Following,
        screen: &Screen,
        outlines: &Outlines,
        seconds: f32,
        checks: &Checks,
    ) {
        let locator = Locator { screen, probes: &self.probes, following, outlines };
        let motion = Motion {
            clamps: following.off_screen != OffScreenMode::Follow,
            fades: following.off_screen == OffScreenMode::Fade,
            smoothing: following.smoothing,
            glide_duration: following.glide_duration,
            seconds,
        };
        realign(&mut self.tracks, &following.sources);
        for (track, source) in self.tracks.iter_mut().zip(&following.sources) {
            let found = match *source {
                Source::Pointer(place) => locator.point(screen.to_pixels * place),
                Source::Fixed(uv) => locator.point(uv * screen.size),
                Source::Node(id) => Gd::try_from_instance_id(id).map_or(Err(Miss::Freed), |node| locator.node(node)),
            };
            match found {
                Ok(sighting) => track.sighting = Some(sighting),
                Err(miss) => {
                    track.sighting.iter_mut().for_each(|sighting| sighting.is_held = true);
                    match miss {
                        Miss::Freed => {
                            self.unannounced_losses += usize::from(!std::mem::replace(&mut track.lost, true))
                        }
                        // A camera may be missing for a moment, and the editor shows these on the node.
                        Miss::NoCamera => {}
                        _ if in_editor() => {}
                        _ => miss.advice().into_iter().for_each(|advice| checks.warn_once(advice, || advice.into())),
                    }
                }
            }
            if let Some(sighting) = &track.sighting {
                track.pursuit.advance(sighting, &motion);
            }
        }
    }

    /// Leaves out as many freed nodes as keep others from being followed. Each stays until its loss is noticed.
    pub fn make_room(&self, mut nodes: Vec<InstanceId>, follows_pointer: bool) -> Vec<InstanceId> {
        let mut excess = (nodes.len() + usize::from(follows_pointer)).saturating_sub(MAX_TARGETS);
        nodes.retain(|&id| {
            let is_followed = || self.tracks.iter().any(|track| track.node == Some(id) && !track.lost);
            let goes = excess > 0 && !id.lookup_validity() && !is_followed();
            excess -= usize::from(goes);
            !goes
        });
        nodes
    }

    /// Forgets where the targets were, so that nothing glides from there.
    pub fn restart(&mut self) {
        *self = Self { probes: std::mem::take(&mut self.probes), ..Self::default() };
    }

    /// Those that have been found. The first is always there: in the middle, until it has been.
    pub fn targets(&self) -> Vec<TrackedTarget> {
        let others = self.tracks.iter().skip(1).filter_map(|track| track.pursuit.target());
        [self.target(0).unwrap_or_default()].into_iter().chain(others).collect()
    }

    /// By its place among the sources. `None` past their end.
    pub fn target(&self, index: usize) -> Option<TrackedTarget> {
        self.tracks.get(index).map(|track| track.pursuit.target().unwrap_or_default())
    }

    /// From the coordinates that the item's position is in, to the screen's pixels.
    pub fn parent_transform(&self, item: &Gd<CanvasItem>, screen: &Screen) -> Transform2D {
        parent_transform(item, screen, &self.probes)
    }

    /// Whether a signal is due, or probes have to be tended.
    pub fn needs_tick(&self) -> bool {
        self.unannounced_losses > 0 || self.has_crossed_the_edge() || !self.probes.is_empty()
    }

    fn has_crossed_the_edge(&self) -> bool {
        let first = self.tracks.first().and_then(|track| track.pursuit.target());
        first.is_some_and(|first| first.on_screen == self.announced_off_screen)
    }

    /// The names of the signals that are due.
    pub fn take_events(&mut self) -> Vec<&'static str> {
        let mut events = vec!["target_lost"; std::mem::take(&mut self.unannounced_losses)];
        if self.has_crossed_the_edge() {
            self.announced_off_screen ^= true;
            events.push(if self.announced_off_screen { "target_left_screen" } else { "target_entered_screen" });
        }
        events
    }

    /// What keeps targets from being found, for the editor to show.
    pub fn warnings(&self, following: &Following, screen: &Screen) -> Vec<&'static str> {
        let locator = Locator { screen, probes: &self.probes, following, outlines: &Outlines::default() };
        let misses = following.nodes().filter_map(|id| locator.node(Gd::try_from_instance_id(id).ok()?).err());
        // In the editor no camera of the scene is current.
        let counts = |miss: &Miss| !(in_editor() && matches!(miss, Miss::NoCamera));
        let mut warnings: Vec<_> = misses.filter(counts).filter_map(|miss| miss.advice()).collect();
        warnings.dedup();
        warnings
    }

    /// Gives the new probes with their parents: attaching them runs users' code.
    pub fn tend_probes(&mut self, targets: &[InstanceId]) -> Vec<(Gd<Node>, Gd<Node>)> {
        self.probes.watch(targets)
    }
}

/// Gives each source the track that it had. A new one takes over the track that was in its place, and glides from there.
fn realign(tracks: &mut Vec<Track>, sources: &[Source]) {
    let nodes = || sources.iter().map(|source| if let Source::Node(id) = source { Some(*id) } else { None });
    if tracks.iter().map(|track| track.node).eq(nodes()) {
        return;
    }
    let old = std::mem::take(tracks);
    tracks.extend(nodes().enumerate().map(|(index, node)| {
        let is_vacant = |track: &&Track| index == 0 || nodes().all(|node| node != track.node);
        let inherited = old.get(index).filter(is_vacant).map(|track| Track {
            node,
            lost: false,
            pursuit: track.pursuit.redirected(),
            ..*track
        });
        old.iter().find(|track| track.node == node).copied().or(inherited).unwrap_or(Track { node, ..Track::default() })
    }));
}
