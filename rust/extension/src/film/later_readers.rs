//! Finds what else in the film's canvas reads the screen, at a cost that doesn't grow with the game.
//!
//! The engine copies the screen once for each canvas. If that has happened by the end of the film, a shader that reads
//! the screen later gets the picture from before the film, and erases it. The film then has to copy the screen again.

use godot::classes::{CanvasItem, CanvasLayer, Control, Viewport};
use godot::prelude::*;

use super::buffer_use::{BufferUse, buffer_use, is_drawn};
use super::new_nodes::NewNodes;
use crate::runtime::TreeSearch;

/// A canvas with up to this many nodes is searched whole on every frame.
const SMALL_CANVAS: usize = 64;
/// In a larger one, a frame looks at this many new nodes, and at as many others.
const NODES_A_FRAME: usize = 16;
/// With more readers and copiers than this, they are no longer told apart.
const MOST_WATCHED: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum LaterReaders {
    None,
    /// None has been found, but the canvas is large, and a new one could go unnoticed for a while.
    Unlikely,
    /// There is one. It gets a copy of its own, unless the film has used that up.
    One,
    /// There may be one, and something else may have used up its copy.
    Several,
}

#[derive(Default)]
pub struct ReaderSearch {
    canvas: Option<InstanceId>,
    search: TreeSearch,
    /// How many nodes the search under way has looked at.
    seen: usize,
    has_seen_all: bool,
    /// Only a large canvas has this.
    new_nodes: Option<NewNodes>,
    /// Hidden items are watched too, so that they count from the frame on which they show.
    watched: Vec<InstanceId>,
}

impl ReaderSearch {
    /// Searches a little further, and returns all that is known now.
    pub fn advance(&mut self, film: &Gd<Control>) -> LaterReaders {
        let Some(canvas) = canvas_of(&film.clone().upcast()) else { return LaterReaders::None };
        if self.canvas != Some(canvas.instance_id()) {
            *self = Self { canvas: Some(canvas.instance_id()), ..Self::default() };
        }
        for node in self.new_nodes.as_ref().map(|nodes| nodes.take(NODES_A_FRAME)).unwrap_or_default() {
            if canvas_of(&node).as_ref() == Some(&canvas) {
                self.look_at(&node, film);
            }
        }
        self.search_further(&canvas, film);
        self.count_watched()
    }

    fn search_further(&mut self, canvas: &Gd<Node>, film: &Gd<Control>) {
        let mut search = std::mem::take(&mut self.search);
        if search.is_done() {
            search = TreeSearch::under(canvas);
            self.seen = 0;
        }
        let is_slow = self.has_seen_all && self.new_nodes.is_some();
        search.advance(if is_slow { NODES_A_FRAME } else { SMALL_CANVAS + 1 }, |node| {
            self.seen += 1;
            self.look_at(node, film);
            !begins_a_canvas(node)
        });
        if self.seen <= SMALL_CANVAS && search.is_done() {
            self.new_nodes = None;
        } else if self.new_nodes.is_none() {
            self.new_nodes = Some(NewNodes::new(&film.get_tree()));
            self.has_seen_all = false;
        }
        self.has_seen_all |= search.is_done();
        self.search = search;
    }

    fn look_at(&mut self, node: &Gd<Node>, film: &Gd<Control>) {
        let id = node.instance_id();
        if id == film.instance_id() || self.watched.len() > MOST_WATCHED || self.watched.contains(&id) {
            return;
        }
        let Ok(item) = node.clone().try_cast() else { return };
        if buffer_use(&item).is_some_and(|buffer_use| buffer_use != BufferUse::Group) {
            self.watched.push(id);
        }
    }

    /// It also stops watching the items that have gone, or no longer use the back buffer.
    fn count_watched(&mut self) -> LaterReaders {
        let (mut readers, mut users) = (0, 0);
        self.watched.retain(|&id| {
            let Ok(item) = Gd::<CanvasItem>::try_from_instance_id(id) else { return false };
            let Some(buffer_use) = buffer_use(&item).filter(|_| item.is_inside_tree()) else { return false };
            if is_drawn(&item) {
                readers += usize::from(buffer_use == BufferUse::Shader);
                users += 1;
            }
            true
        });
        let is_unknown = !self.has_seen_all || self.watched.len() > MOST_WATCHED;
        if is_unknown || (readers > 0 && users > 1) {
            LaterReaders::Several
        } else if readers > 0 {
            LaterReaders::One
        } else if self.new_nodes.is_some() {
            LaterReaders::Unlikely
        } else {
            LaterReaders::None
        }
    }
}

/// The CanvasLayer or the viewport that the node is drawn in.
fn canvas_of(node: &Gd<Node>) -> Option<Gd<Node>> {
    std::iter::successors(node.get_parent(), |node| node.get_parent()).find(begins_a_canvas)
}

fn begins_a_canvas(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CanvasLayer>().is_ok() || node.clone().try_cast::<Viewport>().is_ok()
}
