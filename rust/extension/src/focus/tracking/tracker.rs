//! Follows the targets from frame to frame, and notices when they come and go.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use limelight_core::focus::{Motion, Pursuit, Sighting, TrackedTarget};

use super::canvas_item::parent_transform;
use super::following::{Followed, Following, OffScreenMode};
use super::interpolation::Probes;
use super::locate::{Locator, Miss};
use super::outline::Outlines;
use crate::node::{Checks, UserCalls, in_editor};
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
    outlines: Rc<RefCell<Outlines>>,
    /// Whether any node has been followed, and then the first fixed point after that.
    after_nodes: Option<Option<Vector2>>,
    /// As the signals last told it.
    announced_off_screen: bool,
    unannounced_losses: usize,
}

impl Tracker {
    /// The call that measures what the targets draw, if that is needed before an `update`. It runs users' code.
    pub fn measuring(&self, following: &Following) -> Option<impl FnOnce() + use<>> {
        // A Control counts as its own rectangle, whatever is under it.
        let is_control = |id: &InstanceId| Gd::<Control>::try_from_instance_id(*id).is_ok();
        let targets: Vec<_> = following.nodes().filter(|id| following.uses_bounds && !is_control(id)).collect();
        let is_needed = !targets.is_empty() || !self.outlines.borrow().is_empty();
        is_needed
            .then(|| self.outlines.clone())
            .map(|outlines| move || _ = outlines.replace(Outlines::measure(targets)))
    }

    /// Finds the targets, and moves their smoothing on by `seconds`.
    pub fn update(&mut self, following: &Following, screen: &Screen, seconds: f32, checks: &Checks) {
        let locator = Locator { screen, probes: &self.probes, following, outlines: &self.outlines.borrow() };
        let motion = Motion {
            clamps: following.off_screen != OffScreenMode::Follow,
            fades: following.off_screen == OffScreenMode::Fade,
            smoothing: following.smoothing,
            glide_duration: following.glide_duration,
            seconds,
        };
        realign(&mut self.tracks, &following.followed);
        for (track, followed) in self.tracks.iter_mut().zip(&following.followed) {
            let found = match *followed {
                Followed::Pointer(_) if in_editor() => locator.point(screen.size / 2.0),
                Followed::Pointer(place) => {
                    locator.point(screen.to_pixels * place.unwrap_or_else(|| screen.viewport.get_mouse_position()))
                }
                Followed::Fixed(uv) => {
                    // It was only fallen back on when the last target went, so nothing is there to mark.
                    let is_left_over = self.after_nodes.as_mut().is_some_and(|first| *first.get_or_insert(uv) == uv);
                    locator
                        .point(uv * screen.size)
                        .map(|point| Sighting { is_held: is_left_over && following.marks_targets, ..point })
                }
                Followed::Node(id) => {
                    self.after_nodes = Some(None);
                    Gd::try_from_instance_id(id).map_or(Err(Miss::Freed), |node| locator.node(node))
                }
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

    /// Whether the node is followed, and its loss has not been noticed.
    pub fn follows(&self, node: InstanceId) -> bool {
        self.tracks.iter().any(|track| track.node == Some(node) && !track.lost)
    }

    /// Forgets where the targets were, so that nothing glides from there.
    pub fn restart(&mut self) {
        *self = Self { probes: std::mem::take(&mut self.probes), after_nodes: self.after_nodes, ..Self::default() };
    }

    /// Those that have been found. The first is always there: in the middle, until it has been.
    pub fn targets(&self) -> Vec<TrackedTarget> {
        let others = self.tracks.iter().skip(1).filter_map(|track| track.pursuit.target());
        [self.target(0).unwrap_or_default()].into_iter().chain(others).collect()
    }

    /// By its place among those followed. `None` past their end.
    pub fn target(&self, index: usize) -> Option<TrackedTarget> {
        self.tracks.get(index).map(|track| track.pursuit.target().unwrap_or_default())
    }

    /// From the coordinates that the item's position is in, to the screen's pixels.
    pub fn parent_transform(&self, item: &Gd<CanvasItem>, screen: &Screen) -> Transform2D {
        parent_transform(item, screen, &self.probes)
    }

    /// Whether a signal is due, or there are probes to keep.
    pub fn needs_tick(&self) -> bool {
        self.unannounced_losses > 0 || self.has_crossed_the_edge() || !self.probes.is_empty()
    }

    fn has_crossed_the_edge(&self) -> bool {
        let first = self.tracks.first().and_then(|track| track.pursuit.target());
        first.is_some_and(|first| first.on_screen == self.announced_off_screen)
    }

    /// Emits the signals that are due.
    pub fn announce(&mut self, node: &Gd<Node>, calls: &mut UserCalls) {
        (0..std::mem::take(&mut self.unannounced_losses)).for_each(|_| calls.emit(node, "target_lost", &[]));
        if self.has_crossed_the_edge() {
            self.announced_off_screen ^= true;
            calls.emit(
                node,
                if self.announced_off_screen { "target_left_screen" } else { "target_entered_screen" },
                &[],
            );
        }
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

    pub fn keep_probes(&mut self, targets: impl Iterator<Item = InstanceId>, calls: &mut UserCalls) {
        self.probes.watch(targets, calls);
    }
}

/// Gives each one the track that it had. A new one takes over the track that was in its place, and glides from there.
fn realign(tracks: &mut Vec<Track>, followed: &[Followed]) {
    let nodes = || followed.iter().map(|one| if let Followed::Node(id) = one { Some(*id) } else { None });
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
