//! Finds the TextureRect or the Sprite2D that shows a SubViewport. The engine does not say, so the tree is searched, from
//! the viewport outwards and a few nodes on each frame.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{CanvasItem, Sprite2D, Texture2D, TextureRect, Viewport, ViewportTexture};
use godot::prelude::*;

use super::picture::ShownPicture;
use crate::render::{Cutout, sheet_of};
use crate::runtime::{TreeSearch, clock, in_editor, shared};

/// How many nodes are looked at when a viewport is first asked about, and on each frame after that.
const FIRST_NODES: usize = 1024;
const NODES_A_FRAME: usize = 48;
/// The rest after a search, in frames. It doubles with each, up to the longest.
const FIRST_REST: u64 = 8;
const LONGEST_REST: u64 = 1024;
/// A script may hand out the texture a frame late, so one search is not enough to say that nothing shows it.
const SEARCHES_TO_BE_SURE: u32 = 2;

pub struct Display {
    pub item: Gd<CanvasItem>,
    /// From the viewport's UV to the item's coordinates.
    pub to_item: Transform2D,
    /// The part of the item that has the picture.
    pub place: Rect2,
}

impl Display {
    /// Where several show the viewport, this is the largest of those that are visible.
    pub fn of(viewport: &Gd<Viewport>) -> Option<Self> {
        let searches = shared::<Searches>();
        let mut searches = searches.borrow_mut();
        if !searches.contains_key(&viewport.instance_id()) {
            searches.retain(|id, _| id.lookup_validity());
        }
        let search = searches.entry(viewport.instance_id()).or_default();
        let best = search.best(viewport);
        let is_settled = search.pass.is_none() && best.as_ref().is_some_and(|best| best.item.is_visible_in_tree());
        if is_settled || search.last_tick.replace(clock().ticks) == Some(clock().ticks) {
            return best;
        }
        search.advance(viewport);
        search.best(viewport)
    }

    /// Whether it is too early to say that nothing shows the viewport.
    pub fn is_sought(viewport: &Gd<Viewport>) -> bool {
        let searches = shared::<Searches>();
        searches.borrow().get(&viewport.instance_id()).is_some_and(|search| search.passes < SEARCHES_TO_BE_SURE)
    }

    /// `None` unless the node has the viewport's texture.
    fn on(node: &Gd<Node>, viewport: &Gd<Viewport>) -> Option<Self> {
        let picture = match_class! { node.clone(),
            rect @ TextureRect => shows(&rect.get_texture()?, viewport).then(|| ShownPicture::of_rect(&rect))?,
            sprite @ Sprite2D => shows(&sprite.get_texture()?, viewport).then(|| ShownPicture::of_sprite(&sprite))?,
            _ => None,
        }?;
        let cutout = Cutout::of(&picture.texture)?;
        let to_item = picture.to_node().translated_local(-cutout.origin).scaled_local(cutout.sheet_size);
        let item = node.clone().try_cast::<CanvasItem>().ok()?;
        (item.is_inside_tree() && to_item.is_finite()).then_some(Self { item, to_item, place: picture.place })
    }

    fn prominence(&self) -> (bool, i64) {
        (self.item.is_visible_in_tree(), (self.item.get_global_transform_with_canvas() * self.place).area() as i64)
    }
}

/// Whether the texture is the viewport's own, or one from a scene's file that names the viewport.
fn shows(texture: &Gd<Texture2D>, viewport: &Gd<Viewport>) -> bool {
    let Some(sheet) = sheet_of(texture).and_then(|sheet| sheet.try_cast::<ViewportTexture>().ok()) else {
        return false;
    };
    let path = sheet.get_viewport_path_in_scene();
    let scene = sheet.get_local_scene().filter(|scene| scene.is_inside_tree());
    let named = scene.and_then(|scene| scene.get_node_or_null(&path));
    named.is_some_and(|named| named.instance_id() == viewport.instance_id()) || viewport.get_texture() == Some(sheet)
}

type Searches = RefCell<HashMap<InstanceId, Search>>;

#[derive(Default)]
struct Search {
    found: Vec<InstanceId>,
    pass: Option<SearchPass>,
    /// How many passes have ended.
    passes: u32,
    next_pass_tick: u64,
    last_tick: Option<u64>,
}

/// It goes through what is under one ancestor of the viewport, and then on to the next ancestor.
struct SearchPass {
    ancestor: InstanceId,
    /// The ancestor's child that has been searched already, or is the viewport.
    done: InstanceId,
    nodes: TreeSearch,
}

impl Search {
    fn best(&mut self, viewport: &Gd<Viewport>) -> Option<Display> {
        self.found.retain(|id| id.lookup_validity());
        let nodes = self.found.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok());
        nodes.filter_map(|node| Display::on(&node, viewport)).max_by_key(Display::prominence)
    }

    fn advance(&mut self, viewport: &Gd<Viewport>) {
        // Those that were given `get_texture()` listen to it, so they are found at once.
        let connections = viewport.get_texture().map(|own| own.get_signal_connection_list("changed"));
        for connection in connections.iter().flat_map(Array::iter_shared) {
            let listener = connection.get_or_nil("callable").try_to::<Callable>().ok().and_then(|call| call.object());
            if let Some(node) = listener.and_then(|listener| listener.try_cast().ok()) {
                note(&mut self.found, &node, viewport);
            }
        }
        let mut budget = if self.passes == 0 && self.pass.is_none() { FIRST_NODES } else { NODES_A_FRAME };
        if self.pass.is_none() {
            if clock().ticks < self.next_pass_tick {
                return;
            }
            self.widen(viewport.instance_id(), viewport);
        }
        while budget > 0
            && let Some(pass) = &mut self.pass
        {
            pass.nodes.advance(budget, |node| {
                budget -= 1;
                note(&mut self.found, node, viewport);
                node.instance_id() != pass.done
            });
            if pass.nodes.is_done() {
                let done = pass.ancestor;
                self.widen(done, viewport);
            }
        }
    }

    /// Goes on to the parent of the node that is done, or ends the pass.
    fn widen(&mut self, done: InstanceId, viewport: &Gd<Viewport>) {
        let node = Gd::<Node>::try_from_instance_id(done).ok();
        let is_edited_root = in_editor() && viewport.get_tree().get_edited_scene_root() == node;
        match node.and_then(|node| node.get_parent()) {
            Some(parent) if !is_edited_root => {
                note(&mut self.found, &parent, viewport);
                self.pass =
                    Some(SearchPass { ancestor: parent.instance_id(), done, nodes: TreeSearch::under(&parent) });
            }
            _ => {
                self.pass = None;
                self.next_pass_tick = clock().ticks + (FIRST_REST << self.passes.min(16)).min(LONGEST_REST);
                self.passes += 1;
            }
        }
    }
}

fn note(found: &mut Vec<InstanceId>, node: &Gd<Node>, viewport: &Gd<Viewport>) {
    if Display::on(node, viewport).is_some() && !found.contains(&node.instance_id()) {
        found.push(node.instance_id());
    }
}
