//! Finds what stands in the way of holding a frame, at a cost that doesn't grow with the game.
//!
//! It goes round the viewport's nodes, a few on each frame and new ones first, and watches the first few that matter.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use godot::classes::back_buffer_copy::CopyMode;
use godot::classes::{BackBufferCopy, CanvasItem, ClassDb, Control, Shader, ShaderMaterial, Time, Viewport, Window};
use godot::prelude::*;

use super::placement::is_group;
use crate::node::TreeSearch;
use crate::render::{ScreenReader, canvas_to_pixels, reads_screen};

/// A frame looks at this many new nodes and as many others, and then at more until the time is up.
const LEAST_NODES: usize = 16;
const MICROSECONDS: u64 = 100;
const MOST_WATCHED: usize = 12;
/// A group with more nodes than this counts as covering the screen.
const LARGEST_GROUP: usize = 16;
/// In the viewport's 2D units: for shadows and outlines that reach beyond a Control.
const GROUP_MARGIN: f32 = 6.0;
const FRAMES_TO_TRUST_A_SHADER: u32 = 120;

/// What shares the viewport with the film now.
#[derive(Default)]
pub struct Company {
    /// Something may overwrite any part of the back buffer.
    pub spoils_all: bool,
    /// The pixels that groups over the film overwrite.
    pub spoiled: Vec<Rect2>,
    /// Canvases under the film with a shader that gets the engine's own copy of the screen.
    pub readers_below: Vec<Rid>,
    pub has_anything_above: bool,
}

/// What one lap has found, of what isn't watched.
#[derive(Default)]
struct Lap {
    spoils_all: bool,
    readers_below: Vec<Rid>,
    has_anything_above: bool,
}

pub struct HoldSurvey {
    nodes: TreeSearch,
    /// Also those that are hidden, so that they count from the frame on which they show.
    watched: Vec<InstanceId>,
    /// This lap and the last.
    laps: [Lap; 2],
    /// Whether each shader reads the screen.
    shaders: HashMap<InstanceId, bool>,
    frames: u32,
    added: Rc<RefCell<VecDeque<InstanceId>>>,
    listener: (Signal, Callable),
}

enum Usage {
    /// It gets the copy that the engine makes for a canvas's first such shader.
    Shader,
    Group,
    Copy,
}

impl HoldSurvey {
    pub fn new(tree: &Gd<SceneTree>) -> Self {
        let added = Rc::<RefCell<VecDeque<InstanceId>>>::default();
        let newest = added.clone();
        let on_added = Callable::from_fn("limelight_node_added", move |arguments| {
            let mut newest = newest.borrow_mut();
            newest.truncate(4 * LEAST_NODES);
            arguments.first().and_then(|node| node.object_id()).into_iter().for_each(|id| newest.push_front(id));
        });
        let signal = Signal::from_object_signal(tree, "node_added");
        signal.connect(&on_added);
        let (nodes, watched, shaders) = Default::default();
        // Until a lap has shown otherwise.
        let laps = [Lap::default(), Lap { has_anything_above: true, ..Lap::default() }];
        Self { nodes, watched, laps, shaders, frames: 0, added, listener: (signal, on_added) }
    }

    pub fn company(&mut self, film: &Gd<Control>, viewport: &Gd<Viewport>) -> Company {
        self.search(film, viewport);
        let [now, last] = &self.laps;
        let mut company = Company {
            spoils_all: now.spoils_all || last.spoils_all || ScreenReader::any_reads(viewport.instance_id()),
            spoiled: Vec::new(),
            readers_below: [&now.readers_below[..], &last.readers_below].concat(),
            has_anything_above: now.has_anything_above || last.has_anything_above,
        };
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain(|&id| {
            let item = Gd::<CanvasItem>::try_from_instance_id(id)
                .ok()
                .filter(|item| item.get_viewport().as_ref() == Some(viewport));
            let Some((usage, item)) = item.and_then(|item| Some((self.usage(&item)?, item))) else { return false };
            if is_drawn(&item) {
                let area =
                    (matches!(usage, Usage::Group) && is_above(&item, film)).then(|| group_area(&item)).flatten();
                company.spoils_all |= area.is_none();
                company.spoiled.extend(area.map(|area| canvas_to_pixels(viewport) * area));
            }
            true
        });
        self.watched = watched;
        company
    }

    fn search(&mut self, film: &Gd<Control>, viewport: &Gd<Viewport>) {
        let deadline = Time::singleton().get_ticks_usec() + MICROSECONDS;
        self.frames = self.frames.wrapping_add(1);
        if self.frames.is_multiple_of(FRAMES_TO_TRUST_A_SHADER) {
            self.shaders.clear();
        }
        let added: Vec<_> = (0..LEAST_NODES).map_while(|_| self.added.borrow_mut().pop_front()).collect();
        let is_here =
            |node: &Gd<Node>| node.get_parent().and_then(|parent| parent.get_viewport()).as_ref() == Some(viewport);
        for node in added.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok()).filter(is_here) {
            self.note(&node, film);
        }
        let mut nodes = std::mem::take(&mut self.nodes);
        if nodes.is_done() {
            nodes = TreeSearch::under(&viewport.clone().upcast());
        }
        let mut count = LEAST_NODES;
        while count == LEAST_NODES || (!nodes.is_done() && Time::singleton().get_ticks_usec() < deadline) {
            nodes.advance(std::mem::replace(&mut count, 4), |node| {
                self.note(node, film);
                node.clone().try_cast::<Viewport>().is_err()
            });
        }
        if nodes.is_done() {
            self.laps = [Lap::default(), std::mem::take(&mut self.laps[0])];
        }
        self.nodes = nodes;
    }

    fn note(&mut self, node: &Gd<Node>, film: &Gd<Control>) {
        let id = node.instance_id();
        let Ok(item) = node.clone().try_cast::<CanvasItem>() else {
            // Dialogs, and nodes that draw on canvases of their own.
            let is_ours = || node.get_class().begins_with("ScreenFocus");
            let lap = &mut self.laps[0];
            return lap.has_anything_above =
                lap.has_anything_above || node.clone().try_cast::<Window>().is_ok() || is_ours();
        };
        if id == film.instance_id() {
            return;
        }
        let usage = self.usage(&item);
        let lap = &mut self.laps[0];
        lap.has_anything_above = lap.has_anything_above || is_above(&item, film);
        match usage {
            Some(Usage::Shader) if layer_of(&item) < layer_of(&film.clone().upcast()) => {
                let canvas = item.get_canvas();
                if !lap.readers_below.contains(&canvas) {
                    lap.readers_below.push(canvas);
                }
            }
            Some(_) if self.watched.contains(&id) => {}
            Some(_) if self.watched.len() < MOST_WATCHED => self.watched.push(id),
            Some(_) => lap.spoils_all |= is_drawn(&item),
            None => {}
        }
    }

    fn usage(&mut self, item: &Gd<CanvasItem>) -> Option<Usage> {
        let shader = item.get_material().and_then(|material| material.try_cast::<ShaderMaterial>().ok()?.get_shader());
        let reads = shader.is_some_and(|shader: Gd<Shader>| {
            *self.shaders.entry(shader.instance_id()).or_insert_with(|| reads_screen(&shader))
        });
        let copies =
            item.clone().try_cast::<BackBufferCopy>().is_ok_and(|copy| copy.get_copy_mode() != CopyMode::DISABLED);
        match (is_group(item), reads) {
            _ if copies || is_film(item) => Some(Usage::Copy),
            (true, true) => Some(Usage::Copy),
            (true, false) => Some(Usage::Group),
            (false, reads) => reads.then_some(Usage::Shader),
        }
    }
}

impl Drop for HoldSurvey {
    fn drop(&mut self) {
        let (signal, on_added) = &self.listener;
        signal.object().inspect(|_| signal.disconnect(on_added));
    }
}

fn is_film(item: &Gd<CanvasItem>) -> bool {
    item.clone().try_cast::<super::FilmGrainRect>().is_ok()
}

fn is_drawn(item: &Gd<CanvasItem>) -> bool {
    // Past any script, which `get` would run.
    let is_on = || ClassDb::singleton().class_get_property(item, "intensity").try_to::<f64>().is_ok_and(|it| it > 0.0);
    item.is_visible_in_tree() && (!is_film(item) || is_on())
}

fn layer_of(item: &Gd<CanvasItem>) -> i32 {
    item.get_canvas_layer_node().map_or(0, |layer| layer.get_layer())
}

/// In doubt, it is.
fn is_above(item: &Gd<CanvasItem>, film: &Gd<Control>) -> bool {
    let order = layer_of(item).cmp(&layer_of(&film.clone().upcast()));
    order.is_gt() || (order.is_eq() && (item.get_z_index() > film.get_z_index() || item.is_greater_than(film)))
}

/// In the viewport's 2D units. `None` unless it is a few Controls.
fn group_area(group: &Gd<CanvasItem>) -> Option<Rect2> {
    let area_of = |node: &Gd<Node>| {
        let control = node.clone().try_cast::<Control>().ok()?;
        Some(control.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, control.get_size()))
    };
    let (mut area, mut nodes) = (area_of(&group.clone().upcast()), TreeSearch::under(&group.clone().upcast()));
    nodes.advance(LARGEST_GROUP, |node| {
        if node.is_class("CanvasItem") {
            area = area.zip(area_of(node)).map(|(area, own)| area.merge(own));
        }
        true
    });
    area.filter(|area| nodes.is_done() && area.is_finite()).map(|area| area.grow(GROUP_MARGIN))
}
