//! Lays out the markers of one view: which of them show, which stand at the edge, and how those make room for each other.

use std::collections::BTreeMap;

use glam::Vec2;
use godot::prelude::*;
use limelight_core::focus::Area;
use limelight_core::focus::markers::{Edge, EdgeMarker, EdgeState, arrange, range_fade};

use super::icons::Icons;
use super::label::TextStyle;
use super::painter::{Painter, ShownMarker};
use super::room::room_in;
use super::sheet::{Sheet, Stacking};
use super::sizes::{ARROW_SIZE, MarkerSizes};
use super::state::{Marked, MarkerState, SharedMarker};
use super::styles::Styles;
use super::view::{MarkedPoint, MarkerView};
use crate::focus::tracking::Probes;
use crate::render::{is_linear, vector2};
use crate::runtime::in_editor;

/// The gap between an arrow and the end of the room, in usual marks.
const EDGE_MARGIN: f32 = 0.25;
/// A marker leaves the edge this many usual marks inside it, so that it doesn't come and go by turns.
const EDGE_STICKINESS: f32 = 0.15;
const SLIDE_SECONDS: f32 = 0.07;
const OCCLUSION_FADE_SECONDS: f32 = 0.2;

/// What is the same for all views on one frame.
pub struct LayoutInputs<'a> {
    pub markers: &'a [SharedMarker],
    pub styles: &'a Styles,
    pub icons: &'a Icons,
    pub probes: &'a Probes,
    /// The time since the last frame.
    pub seconds: f32,
}

/// What a view keeps from frame to frame.
#[derive(Default)]
pub struct MarkerLayout {
    sheets: BTreeMap<Stacking, Sheet>,
    edge: Option<Edge>,
}

impl MarkerLayout {
    pub fn draw(&mut self, view: &MarkerView, inputs: &LayoutInputs) {
        let LayoutInputs { markers, styles, icons, .. } = *inputs;
        if !view.shows_a_marked_world() && !styles.homes.contains(&view.id()) {
            *self = Self::default();
            return;
        }
        let sizes = MarkerSizes::of(&view.screen);
        let room = room_in(&view.screen);
        let mut largest_icon = sizes.usual;
        for &(icon, size) in &styles.edge_looks {
            largest_icon = largest_icon.max(sizes.of_icon(icons.sprite(icon), size).max_element());
        }
        let edge = edge_of(view, room, largest_icon, &sizes);
        self.edge = Some(edge);

        let mut shown = Vec::with_capacity(markers.len());
        for index in 0..markers.len() {
            shown.extend(place(index, view, &edge, &sizes, inputs));
        }
        arrange_edge(&mut shown, &edge, largest_icon * 1.1, inputs);

        let mut painter = Painter {
            style: TextStyle::usual(sizes.usual, sizes.scale, view.size()),
            sizes,
            room,
            icons,
            kinds_share_text: styles.kinds_share_text,
            is_linear: is_linear(&view.screen.viewport),
            text: String::new(),
            ease: 1.0 - (-inputs.seconds / SLIDE_SECONDS).exp(),
        };
        for one in shown {
            let mut marker = markers[one.marker_index].borrow_mut();
            let stacking = stacking_of(&marker);
            let sheet = self.sheets.entry(stacking).or_insert_with(|| Sheet::new(&view.screen, stacking));
            painter.paint(&one, &mut marker, sheet);
        }
        for sheet in self.sheets.values_mut() {
            sheet.send(&view.screen, icons, painter.sizes.is_pixel_art);
        }
        self.sheets.retain(|_, sheet| !sheet.is_empty());
    }
}

/// What a script is told of a marker's place.
#[derive(Default)]
pub struct Location {
    /// Where its icon is, in the viewport's 2D units.
    pub position: Vector2,
    /// Whether what it marks is on the screen.
    pub is_on_screen: bool,
}

/// `layout` is the view's, if that has been drawn.
pub fn locate(
    view: &MarkerView,
    marker: &MarkerState,
    probes: &Probes,
    layout: Option<&MarkerLayout>,
) -> Option<Location> {
    let point = view.marked_point(marker, probes)?.pixel;
    let mut icon = point;
    if marker.settings.shows_off_screen {
        let edge = layout.and_then(|layout| layout.edge).unwrap_or_else(|| {
            let sizes = MarkerSizes::of(&view.screen);
            edge_of(view, room_in(&view.screen), sizes.usual, &sizes)
        });
        let in_view = marker.in_views.iter().find(|in_view| in_view.viewport == view.id());
        icon = edge.hold(point) + in_view.and_then(|in_view| in_view.nudge).unwrap_or_default();
    }
    Some(Location {
        position: view.screen.to_pixels.affine_inverse() * vector2(icon),
        is_on_screen: point == point.clamp(Vec2::ZERO, view.size()),
    })
}

/// The line on which the middles of the icons at the edge stand.
fn edge_of(view: &MarkerView, room: Area, largest_icon: f32, sizes: &MarkerSizes) -> Edge {
    Edge::new(room, largest_icon / 2.0 + sizes.usual * (ARROW_SIZE + EDGE_MARGIN), view.size())
}

fn stacking_of(marker: &MarkerState) -> Stacking {
    let layer = marker.settings.layer;
    match marker.marked {
        // This puts it under a HUD that is in no CanvasLayer.
        Marked::Spatial(_) => Stacking { layer, order: -1 },
        Marked::Item { layer: parents, .. } => {
            Stacking { layer: layer.max(parents.unwrap_or(i32::MIN)), order: i16::MAX.into() }
        }
    }
}

/// Places the marker with this index as if it were alone. `None` if it doesn't show.
fn place(
    index: usize,
    view: &MarkerView,
    edge: &Edge,
    sizes: &MarkerSizes,
    inputs: &LayoutInputs,
) -> Option<ShownMarker> {
    let marker = &mut *inputs.markers[index].borrow_mut();
    let is_visible = marker.settings.is_visible && view.shows(marker) && marker.marked.is_visible();
    let point = if is_visible { view.marked_point(marker, inputs.probes) } else { None };
    let view_index = marker.index_for(view.id());
    let settings = &marker.settings;
    let in_view = &mut marker.in_views[view_index];
    let Some(MarkedPoint { pixel, distance }) = point else {
        in_view.hide();
        return None;
    };

    let step = inputs.seconds / OCCLUSION_FADE_SECONDS;
    let goal = if in_view.is_occluded { 1.0 } else { 0.0 };
    in_view.occlusion += (goal - in_view.occlusion).clamp(-step, step);

    let mut fade = 1.0;
    if !in_editor() {
        fade = range_fade(distance, settings.min_distance, settings.max_distance, settings.fade_margin);
        let is_far_outside = !settings.shows_off_screen && edge.beyond(pixel) >= view.size().max_element();
        if fade <= 0.0 || is_far_outside {
            in_view.hide();
            return None;
        }
    }
    let stickiness = if in_view.edge.leader.is_some() { sizes.usual * EDGE_STICKINESS } else { 0.0 };
    let is_at_edge = settings.shows_off_screen && !in_editor() && edge.beyond(pixel) > -stickiness;
    if !is_at_edge {
        in_view.edge = EdgeState::default();
    }
    Some(ShownMarker {
        marker_index: index,
        view_index,
        point: pixel,
        icon_place: if is_at_edge { edge.hold(pixel) } else { pixel },
        distance,
        alpha: settings.color.a * fade * (1.0 + (settings.occluded_alpha - 1.0) * in_view.occlusion),
        is_at_edge,
        count: 0,
        slide: Vec2::ZERO,
    })
}

/// Merges and slides the markers at the edge, whose icons are `size` pixels wide. A group's leader shows the nearest
/// distance and the strongest alpha of its group.
fn arrange_edge(shown: &mut [ShownMarker], edge: &Edge, size: f32, inputs: &LayoutInputs) {
    let mut at_edge: Vec<_> = shown.iter_mut().filter(|one| one.is_at_edge).collect();
    let mut arranged = Vec::with_capacity(at_edge.len());
    for one in &at_edge {
        let marker = inputs.markers[one.marker_index].borrow();
        let in_view = &marker.in_views[one.view_index];
        let (along, is_level) = edge.along(one.icon_place);
        let label = in_view.label.as_ref().map_or(Vec2::ZERO, |label| label.size());
        let length = if is_level { size.max(label.x + size * 0.25) } else { size + label.y };
        arranged.push(EdgeMarker { id: marker.id, kind: marker.kind, along, length, state: in_view.edge });
    }
    // The more kinds there are, the farther each has to merge for all to fit.
    let merging_distance = size * 1.5 * inputs.styles.crowded_kinds.max(1) as f32;
    let leaders = arrange(&mut arranged, edge.length(), merging_distance);

    for (index, EdgeMarker { along, state, .. }) in arranged.into_iter().enumerate() {
        let one = &mut at_edge[index];
        inputs.markers[one.marker_index].borrow_mut().in_views[one.view_index].edge = state;
        if state.slide != 0.0 {
            one.slide = edge.point(along + state.slide) - edge.point(along);
        }
        let (distance, alpha) = (one.distance, one.alpha);
        let leader = &mut at_edge[leaders[index]];
        leader.count += 1;
        leader.distance = leader.distance.min(distance);
        leader.alpha = leader.alpha.max(alpha);
    }
}
