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
use crate::property::Checks;
use crate::render::Screen;
use crate::runtime::{UserCalls, in_editor};

#[derive(Clone, Copy, Default)]
struct Track {
    node: Option<InstanceId>,
    /// In split screen, the viewport through which it is followed.
    view: Option<InstanceId>,
    sighting: Option<Sighting>,
    pursuit: Pursuit,
    is_lost: bool,
}

/// What has been followed so far. It tells a fixed point that was chosen from one that is left when the last node goes.
#[derive(Clone, Copy, Default, PartialEq)]
enum History {
    #[default]
    NoNodeYet,
    Node,
    /// The first fixed point after a node.
    FellBackOn(Vector2),
}

#[derive(Default)]
pub struct Tracker {
    tracks: Vec<Track>,
    probes: Probes,
    outlines: Rc<RefCell<Outlines>>,
    history: History,
    /// Whether the first target is off the screen, as the signals last told it.
    announced_off_screen: bool,
    unannounced_losses: usize,
}

impl Tracker {
    /// The call that measures what the targets draw, if that is needed before an `update`. It runs users' code.
    pub fn measuring(&self, following: &Following) -> Option<impl FnOnce() + use<>> {
        // A Control counts as its own rectangle, whatever is under it.
        let is_control = |id: &InstanceId| Gd::<Control>::try_from_instance_id(*id).is_ok();
        let targets: Vec<_> = following.nodes().filter(|id| following.uses_bounds && !is_control(id)).collect();
        if targets.is_empty() && self.outlines.borrow().is_empty() {
            return None;
        }
        let outlines = self.outlines.clone();
        Some(move || _ = outlines.replace(Outlines::measure(targets)))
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
                    if self.history == History::Node {
                        self.history = History::FellBackOn(uv);
                    }
                    // At a point that was only fallen back on, nothing is there to mark.
                    let is_held = following.marks_targets && self.history == History::FellBackOn(uv);
                    locator.point(uv * screen.size).map(|point| Sighting { is_held, ..point })
                }
                Followed::Node(id) => {
                    self.history = History::Node;
                    Gd::try_from_instance_id(id).map_or(Err(Miss::Freed), |node| locator.node(node, &mut track.view))
                }
            };
            match found {
                Ok(sighting) => track.sighting = Some(sighting),
                Err(miss) => {
                    if let Some(sighting) = &mut track.sighting {
                        sighting.is_held = true;
                    }
                    if miss == Miss::Freed && !track.is_lost {
                        track.is_lost = true;
                        self.unannounced_losses += 1;
                    }
                    // A camera may be missing for a moment, and the editor shows the advice on the node.
                    if let Some(advice) = miss.advice()
                        && miss != Miss::NoCamera
                        && !in_editor()
                    {
                        checks.warn_once(advice, || advice.into());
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
        self.tracks.iter().any(|track| track.node == Some(node) && !track.is_lost)
    }

    /// Forgets where the targets were, so that nothing glides from there.
    pub fn restart(&mut self) {
        *self = Self { probes: std::mem::take(&mut self.probes), history: self.history, ..Self::default() };
    }

    /// The targets that have been found. The first is always among them, and is in the middle until it is found.
    pub fn targets(&self) -> Vec<TrackedTarget> {
        let others = self.tracks.iter().skip(1).filter_map(|track| track.pursuit.target());
        [self.target(0).unwrap_or_default()].into_iter().chain(others).collect()
    }

    /// A target by its place among those followed. `None` past their end.
    pub fn target(&self, index: usize) -> Option<TrackedTarget> {
        self.tracks.get(index).map(|track| track.pursuit.target().unwrap_or_default())
    }

    /// From the coordinates that the item's position is in, to the screen's pixels.
    pub fn parent_transform(&self, item: &Gd<CanvasItem>, screen: &Screen) -> Transform2D {
        parent_transform(item, screen, &self.probes)
    }

    /// Whether a signal is due, or there are probes to keep.
    pub fn needs_tick(&self) -> bool {
        self.has_news() || !self.probes.is_empty()
    }

    /// Whether a signal is due.
    pub fn has_news(&self) -> bool {
        self.unannounced_losses > 0 || self.has_crossed_the_edge()
    }

    fn has_crossed_the_edge(&self) -> bool {
        let first = self.tracks.first().and_then(|track| track.pursuit.target());
        first.is_some_and(|first| first.on_screen == self.announced_off_screen)
    }

    /// Emits the signals that are due.
    pub fn announce(&mut self, node: &Gd<Node>, calls: &mut UserCalls) {
        for _ in 0..std::mem::take(&mut self.unannounced_losses) {
            calls.emit(node, "target_lost", &[]);
        }
        if self.has_crossed_the_edge() {
            self.announced_off_screen = !self.announced_off_screen;
            let signal = if self.announced_off_screen { "target_left_screen" } else { "target_entered_screen" };
            calls.emit(node, signal, &[]);
        }
    }

    /// What keeps targets from being found, for the editor to show.
    pub fn warnings(&self, following: &Following, screen: &Screen) -> Vec<&'static str> {
        let locator = Locator { screen, probes: &self.probes, following, outlines: &Outlines::default() };
        let misses =
            following.nodes().filter_map(|id| locator.node(Gd::try_from_instance_id(id).ok()?, &mut None).err());
        // In the editor no camera of the scene is current.
        let counts = |miss: &Miss| !(in_editor() && matches!(miss, Miss::NoCamera));
        let mut warnings: Vec<_> = misses.filter(counts).filter_map(|miss| miss.advice()).collect();
        warnings.dedup();
        warnings
    }

    /// Call it on each tick while the game's physics is interpolated.
    pub fn keep_probes(&mut self, following: &Following, calls: &mut UserCalls) {
        self.probes.watch(following.nodes(), calls);
    }

    pub fn drop_probes(&mut self) {
        self.probes = Probes::default();
    }
}

/// Gives each target the track that it had. A new one takes over the track that was in its place, and glides from there.
fn realign(tracks: &mut Vec<Track>, followed: &[Followed]) {
    let nodes = || followed.iter().map(Followed::node);
    if tracks.iter().map(|track| track.node).eq(nodes()) {
        return;
    }
    let old = std::mem::take(tracks);
    for (index, node) in nodes().enumerate() {
        let is_vacant = |track: &Track| index == 0 || nodes().all(|node| node != track.node);
        if let Some(own) = old.iter().find(|track| track.node == node) {
            tracks.push(*own);
        } else if let Some(last) = old.get(index)
            && is_vacant(last)
        {
            tracks.push(Track { node, view: None, is_lost: false, pursuit: last.pursuit.redirected(), ..*last });
        } else {
            tracks.push(Track { node, ..Track::default() });
        }
    }
}
