//! Finds what stands in the way of holding a frame, at a cost that doesn't grow with the game.
//!
//! It searches the viewport's nodes over and over, a few on each frame and new ones first. The first few that use the
//! back buffer are then watched on every frame.

use std::collections::BTreeSet;

use godot::classes::{CanvasItem, Control, Time, Viewport, Window};
use godot::prelude::*;

use super::footprint::Footprint;
use super::items::{group_area, is_above, layer_of};
use crate::film::buffer_use::{BufferUse, buffer_use, is_drawn};
use crate::film::new_nodes::NewNodes;
use crate::render::{ScreenReader, canvas_to_pixels};
use crate::runtime::TreeSearch;

/// A frame looks at this many new nodes, and at as many others.
const LEAST_NODES: usize = 16;
/// It then goes on in steps of this many nodes, until it has taken `MICROSECONDS`.
const NODES_A_STEP: usize = 4;
const MICROSECONDS: u64 = 100;
const MOST_WATCHED: usize = 12;

/// What else in the viewport matters to the hold.
#[derive(Default)]
pub struct Obstacles {
    /// Whether something may overwrite any part of the back buffer.
    pub may_overwrite_all: bool,
    /// The pixels that other films, and groups over this one, overwrite.
    pub overwritten: Vec<Rect2>,
    /// The canvases under the film that have a shader which reads the screen.
    pub readers_below: BTreeSet<Rid>,
    pub has_anything_above: bool,
}

pub struct HoldSurvey {
    search: TreeSearch,
    /// What the search under way has found so far, apart from the watched items.
    found: Obstacles,
    /// What the last whole search found.
    found_before: Obstacles,
    /// Hidden items are watched too, so that they count from the frame on which they show.
    watched: Vec<InstanceId>,
    new_nodes: NewNodes,
}

impl HoldSurvey {
    pub fn new(tree: &Gd<SceneTree>) -> Self {
        Self {
            search: TreeSearch::default(),
            found: Obstacles::default(),
            // This is assumed until a whole search has shown otherwise.
            found_before: Obstacles { has_anything_above: true, ..Obstacles::default() },
            watched: Vec::new(),
            new_nodes: NewNodes::new(tree),
        }
    }

    /// Searches a little further, and returns all that is known now.
    pub fn obstacles(&mut self, film: &Gd<Control>, viewport: &Gd<Viewport>) -> Obstacles {
        let film = film.clone().upcast();
        self.search_further(&film, viewport);
        let (found, before) = (&self.found, &self.found_before);
        let mut obstacles = Obstacles {
            may_overwrite_all: found.may_overwrite_all
                || before.may_overwrite_all
                || ScreenReader::any_reads(viewport.instance_id()),
            overwritten: Vec::new(),
            readers_below: &found.readers_below | &before.readers_below,
            has_anything_above: found.has_anything_above || before.has_anything_above,
        };
        self.add_watched(&mut obstacles, &film, viewport);
        obstacles
    }

    /// It also stops watching the items that have gone, or no longer use the back buffer.
    fn add_watched(&mut self, obstacles: &mut Obstacles, film: &Gd<CanvasItem>, viewport: &Gd<Viewport>) {
        for id in std::mem::take(&mut self.watched) {
            let Ok(item) = Gd::<CanvasItem>::try_from_instance_id(id) else { continue };
            if item.get_viewport().as_ref() != Some(viewport) {
                continue;
            }
            let Some(buffer_use) = buffer_use(&item) else { continue };
            self.watched.push(id);
            if !is_drawn(&item) {
                continue;
            }
            if buffer_use == BufferUse::Group
                && is_above(&item, film)
                && let Some(area) = group_area(&item)
            {
                obstacles.overwritten.push(canvas_to_pixels(viewport) * area);
            } else if let Some(pixels) = Footprint::of(id) {
                obstacles.overwritten.push(pixels);
            } else {
                obstacles.may_overwrite_all = true;
            }
        }
    }

    fn search_further(&mut self, film: &Gd<CanvasItem>, viewport: &Gd<Viewport>) {
        let deadline = Time::singleton().get_ticks_usec() + MICROSECONDS;
        for node in self.new_nodes.take(LEAST_NODES) {
            if node.get_parent().and_then(|parent| parent.get_viewport()).as_ref() == Some(viewport) {
                self.look_at(&node, film);
            }
        }
        let mut search = std::mem::take(&mut self.search);
        if search.is_done() {
            search = TreeSearch::under(&viewport.clone().upcast());
        }
        let mut visit = |node: &Gd<Node>| {
            self.look_at(node, film);
            node.clone().try_cast::<Viewport>().is_err()
        };
        search.advance(LEAST_NODES, &mut visit);
        while !search.is_done() && Time::singleton().get_ticks_usec() < deadline {
            search.advance(NODES_A_STEP, &mut visit);
        }
        if search.is_done() {
            self.found_before = std::mem::take(&mut self.found);
        }
        self.search = search;
    }

    fn look_at(&mut self, node: &Gd<Node>, film: &Gd<CanvasItem>) {
        let Ok(item) = node.clone().try_cast::<CanvasItem>() else {
            if !self.found.has_anything_above && has_own_canvas(node) {
                self.found.has_anything_above = true;
            }
            return;
        };
        if item == *film {
            return;
        }
        if !self.found.has_anything_above && is_above(&item, film) {
            self.found.has_anything_above = true;
        }
        let Some(buffer_use) = buffer_use(&item) else { return };
        if buffer_use == BufferUse::Shader && layer_of(&item) < layer_of(film) {
            self.found.readers_below.insert(item.get_canvas());
        } else {
            self.watch(&item);
        }
    }

    /// An item for which there is no room counts as overwriting everything.
    fn watch(&mut self, item: &Gd<CanvasItem>) {
        if self.watched.contains(&item.instance_id()) {
            return;
        }
        if self.watched.len() < MOST_WATCHED {
            self.watched.push(item.instance_id());
        } else if is_drawn(item) {
            self.found.may_overwrite_all = true;
        }
    }
}

/// Whether it is a dialog or one of our focus nodes, which draw on canvases of their own.
fn has_own_canvas(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<Window>().is_ok() || node.get_class().begins_with("ScreenFocus")
}
