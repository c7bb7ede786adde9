//! Lays out and draws the markers of one view: which of them show, which stand at the edge, and how they make room for each
//! other.

use std::rc::Weak;

use glam::Vec2;
use godot::classes::Control;
use godot::classes::rendering_server::CanvasItemTextureFilter as Filter;
use godot::prelude::*;
use limelight_core::focus::Area;
use limelight_core::focus::markers::{
    Aim, Edge, EdgeMarker, EdgeState, MOST_SPREAD, Marking, SpreadIcon, Stage, arrange, range_fade, spread,
};

use super::figure::Measurer;
use super::icon_item::{IconItem, IconLook};
use super::icons::{Icon, Icons};
use super::in_view::InView;
use super::label::MarkerLabel;
use super::labelling::Labeller;
use super::lettering::{Lettering, TextScale};
use super::sheet::Sheets;
use super::shown::ShownMarker;
use super::sizes::{ARROW_SIZE, Sizes};
use super::state::{MarkerSettings, MarkerState, SharedMarker, WeakMarker};
use super::styles::Styles;
use super::view::MarkerView;
use crate::focus::tracking::{Probes, room_in};
use crate::render::vector2;
use crate::runtime::{UserCalls, in_editor};

/// The gap between an arrow and the end of the room, in usual marks.
const EDGE_MARGIN: f32 = 0.25;
/// A label's share of the edge is at most this many icons long, so that a long text doesn't push others far off their way.
const LONGEST_EDGE_SHARE: f32 = 6.0;
const OCCLUSION_FADE_SECONDS: f32 = 0.2;
/// An icon's draw index has its marker's serial number in this many bits, and above those the number of its texture.
const SERIAL_BITS: u32 = 20;

/// What is the same for all views on one frame.
pub struct LayoutInputs<'a> {
    /// Those that are on, and whose parents are visible.
    pub markers: &'a [WeakMarker],
    pub styles: &'a Styles,
    pub icons: &'a Icons,
    pub probes: &'a Probes,
    pub measurer: &'a Measurer,
    pub hud: &'a [Gd<Control>],
    pub language: u32,
    /// The time since the last frame.
    pub seconds: f32,
}

/// What a view keeps from frame to frame.
pub struct MarkerLayout {
    pub viewport: InstanceId,
    sheets: Sheets,
    lettering: Lettering,
    /// The stage, and the inset that its edge was made with.
    stage: Option<(Stage, f32)>,
}

impl MarkerLayout {
    pub fn new(view: &MarkerView) -> Self {
        Self { viewport: view.id(), sheets: Sheets::new(&view.screen), lettering: Lettering::default(), stage: None }
    }

    pub fn draw(&mut self, view: &MarkerView, inputs: &LayoutInputs, calls: &mut UserCalls) {
        let sizes = Sizes::of(&view.screen);
        let mut largest_icon = sizes.usual;
        for &(icon, size) in &inputs.styles.edge_looks {
            largest_icon = largest_icon.max(sizes.of_icon(inputs.icons.get(icon), size).max_element());
        }
        let last_stage = self.stage.take();
        let (stage, _) = self.stage.insert(stage_of(view, inputs.hud, largest_icon, &sizes, last_stage));
        self.lettering.begin_frame(TextScale {
            mark: sizes.usual,
            unit: sizes.scale,
            // The steps spare the labels from being set anew on each frame while a film's bars close.
            widest: (stage.room.area.size().x / sizes.usual).floor() * sizes.usual,
            screen: view.size(),
            language: inputs.language,
        });
        let kinds_share_text = inputs.styles.kinds_share_text;
        let mut labeller = Labeller { lettering: &mut self.lettering, stage, kinds_share_text };

        let mut finish = |one: &mut ShownMarker, marker: &mut MarkerState, calls: &mut UserCalls| {
            let in_view = marker.in_views.of(one.viewport);
            one.center = in_view.stance.settle(one.aim, stage, inputs.seconds);
            one.has_label = one.count > 1 || in_view.label.is_some() || marker.settings.has_text();
            let canvas = self.sheets.get(marker.stacking()).canvas();
            paint(one, marker, canvas, &sizes, inputs.icons, calls);
        };
        let mut shown = Vec::with_capacity(inputs.markers.len());
        let mut at_edge = Vec::new();
        for shared in inputs.markers.iter().filter_map(Weak::upgrade) {
            let marker = &mut *shared.borrow_mut();
            marker.wait_to_float(inputs.seconds);
            let Some(mut one) = place(&shared, marker, view, stage, &sizes, inputs) else { continue };
            if one.aim.pose.edge_place().is_some() {
                at_edge.push(one);
            } else {
                marker.measure_if_due(&shared, inputs.measurer, calls);
                finish(&mut one, marker, calls);
                shown.push(one);
            }
        }
        if !at_edge.is_empty() {
            arrange_edge(&mut at_edge, largest_icon * 1.1, inputs.styles, &mut labeller);
            for mut one in at_edge {
                let marker = one.marker.clone();
                finish(&mut one, &mut marker.borrow_mut(), calls);
                shown.push(one);
            }
        }
        if !in_editor() {
            spread_icons(&shown, stage);
        }
        if shown.iter().any(|one| one.has_label) {
            labeller.show_all(&shown, &mut self.sheets, inputs.seconds);
        }
        self.sheets.end_frame(&view.screen);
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

/// Where the marker would be drawn now. `layout` is the view's, if that has been drawn.
pub fn locate(
    marker: &MarkerState,
    icon: Option<&Icon>,
    view: &MarkerView,
    layout: Option<&MarkerLayout>,
    inputs: &LayoutInputs,
) -> Option<Location> {
    let sizes = Sizes::of(&view.screen);
    let icon_size = sizes.of_icon(icon, marker.settings.size);
    let fresh;
    let stage = match layout.and_then(|layout| layout.stage.as_ref()) {
        Some((stage, _)) => stage,
        None => {
            fresh = stage_of(view, inputs.hud, icon_size.max_element().max(sizes.usual), &sizes, None);
            &fresh.0
        }
    };
    let in_view = marker.in_views.get(view.id());
    let (mut stance, edge) = in_view.map(|in_view| (in_view.stance, in_view.edge)).unwrap_or_default();
    let thing = view.sight(marker, marker.floats(), inputs.probes)?.thing;
    let mut aim = stance.aim(&thing, icon_size, marking(&marker.settings), stage, 0.0);
    slide(&mut aim, edge, stage);
    let point = view.sight(marker, false, inputs.probes)?.thing.point;
    Some(Location {
        position: view.screen.to_pixels.affine_inverse() * vector2(stance.settle(aim, stage, 0.0)),
        is_on_screen: point == point.clamp(Vec2::ZERO, view.size()),
    })
}

/// Gives the stage and the inset of its edge. The `last` is used again if nothing has changed.
fn stage_of(
    view: &MarkerView,
    hud: &[Gd<Control>],
    largest_icon: f32,
    sizes: &Sizes,
    last: Option<(Stage, f32)>,
) -> (Stage, f32) {
    let room = room_in(&view.screen, hud);
    let inset = largest_icon / 2.0 + sizes.usual * (ARROW_SIZE + EDGE_MARGIN);
    match last {
        Some((stage, last_inset)) if stage.room == room && stage.mark == sizes.usual && last_inset == inset => {
            (stage, inset)
        }
        _ => (Stage { edge: Edge::new(&room, inset, view.size() / 2.0), room, mark: sizes.usual }, inset),
    }
}

fn marking(settings: &MarkerSettings) -> Marking {
    if in_editor() {
        Marking::Plainly
    } else if settings.shows_off_screen {
        Marking::Everywhere
    } else {
        Marking::InView
    }
}

/// Places a marker, which `shared` holds, as if it were alone. `None` if it doesn't show.
fn place(
    shared: &SharedMarker,
    marker: &mut MarkerState,
    view: &MarkerView,
    stage: &Stage,
    sizes: &Sizes,
    inputs: &LayoutInputs,
) -> Option<ShownMarker> {
    let sight = if view.shows(marker) { view.sight(marker, marker.floats(), inputs.probes) } else { None };
    let MarkerSettings { min_distance, max_distance, fade_margin, shows_off_screen, .. } = marker.settings;
    let mut fade = 0.0;
    if let Some(sight) = &sight {
        let is_far_outside =
            (sight.thing.point - view.size() / 2.0).abs().max_element() > view.size().max_element() * 1.5;
        if in_editor() {
            fade = 1.0;
        } else if shows_off_screen || !is_far_outside {
            fade = range_fade(sight.distance, min_distance, max_distance, fade_margin);
        }
    }
    let Some(sight) = sight.filter(|_| fade > 0.0) else {
        marker.in_views.remove(view.id());
        return None;
    };

    let (settings, is_pinned) = (&marker.settings, !marker.floats());
    let in_view = marker.in_views.of(view.id());
    let step = inputs.seconds / OCCLUSION_FADE_SECONDS;
    let goal = if in_view.is_occluded { 1.0 } else { 0.0 };
    in_view.occlusion += (goal - in_view.occlusion).clamp(-step, step);
    let icon_size = sizes.of_icon(inputs.icons.get(marker.icon), settings.size);
    let aim = in_view.stance.aim(&sight.thing, icon_size, marking(settings), stage, inputs.seconds);
    if aim.pose.edge_place().is_none() {
        in_view.edge = EdgeState::default();
    }
    Some(ShownMarker {
        marker: shared.clone(),
        viewport: view.id(),
        point: sight.thing.point,
        floats: sight.thing.bounds.is_some(),
        is_pinned,
        shift: in_view.stance.shift,
        icon_size,
        aim,
        center: aim.base,
        distance: sight.distance,
        alpha: settings.color.a * fade * (1.0 + (settings.occluded_alpha - 1.0) * in_view.occlusion),
        count: 1,
        has_label: false,
    })
}

/// Merges and slides the markers at the edge, whose icons are `size` pixels wide. A group's leader shows the nearest
/// distance and the strongest alpha of its group.
fn arrange_edge(at_edge: &mut [ShownMarker], size: f32, styles: &Styles, labeller: &mut Labeller) {
    let stage = labeller.stage;
    let mut arranged = Vec::with_capacity(at_edge.len());
    for one in at_edge.iter_mut() {
        let Some(place) = one.aim.pose.edge_place() else { continue };
        let mut marker = one.marker.borrow_mut();
        if marker.in_views.of(one.viewport).edge.leader.is_none() {
            labeller.write(one, &mut marker);
        }
        let (id, kind) = (marker.serial.into(), marker.kind);
        let in_view = marker.in_views.of(one.viewport);
        let label =
            in_view.label.as_deref().map_or(Vec2::ZERO, |label: &MarkerLabel| label.size() + label.gap() * 1.25);
        let label = label.min(Vec2::splat(size * LONGEST_EDGE_SHARE));
        let is_level = place.outward.x == 0.0;
        arranged.push(EdgeMarker {
            id,
            kind,
            along: place.along,
            length: if is_level { size.max(label.x) } else { size + label.y },
            // On an upright side the label hangs under the icon.
            overhang: place.outward.x * label.y / 2.0,
            state: in_view.edge,
        });
        drop(marker);
        one.count = 0;
    }
    // The more kinds there are, the farther each has to merge for all to fit.
    let merging_distance = size * 1.5 * styles.crowded_kinds.max(1) as f32;
    let leaders = arrange(&mut arranged, stage.edge.length(), merging_distance);

    for (index, EdgeMarker { state, .. }) in arranged.into_iter().enumerate() {
        let one = &mut at_edge[index];
        one.marker.borrow_mut().in_views.of(one.viewport).edge = state;
        slide(&mut one.aim, state, stage);
        let (distance, alpha) = (one.distance, one.alpha);
        let leader = &mut at_edge[leaders[index]];
        leader.count += 1;
        leader.distance = leader.distance.min(distance);
        leader.alpha = leader.alpha.max(alpha);
    }
}

/// Has the icons that overlap on this frame head apart from the next.
fn spread_icons(shown: &[ShownMarker], stage: &Stage) {
    let area_of = |one: &ShownMarker| Area::centered(one.aim.base + one.aim.step, one.icon_size);
    let takes_room = |one: &ShownMarker| one.is_noticeable() && area_of(one).overlaps(stage.room.area);
    let mut icons = Vec::with_capacity(shown.len().min(MOST_SPREAD + 1));
    for one in shown.iter().filter(|one| takes_room(one)).take(MOST_SPREAD + 1) {
        let can_move = !one.is_pinned && one.aim.pose.edge_place().is_none();
        icons.push(SpreadIcon { area: area_of(one), can_move, shift: one.shift });
    }
    if icons.len() > MOST_SPREAD {
        icons.clear();
    }
    spread(&mut icons, &stage.room);
    let mut shifts = icons.iter().map(|icon| icon.shift).peekable();
    for one in shown {
        let shift = shifts.next_if(|_| takes_room(one)).unwrap_or_default();
        if shift != one.shift {
            one.marker.borrow_mut().in_views.of(one.viewport).stance.shift = shift;
        }
    }
}

fn slide(aim: &mut Aim, state: EdgeState, stage: &Stage) {
    if let Some(place) = aim.pose.edge_place()
        && state.slide != 0.0
    {
        aim.step = stage.edge.place(place.along + state.slide).point - place.point;
    }
}

/// Draws the icon and the arrow.
fn paint(
    shown: &ShownMarker,
    marker: &mut MarkerState,
    parent: Rid,
    sizes: &Sizes,
    icons: &Icons,
    calls: &mut UserCalls,
) {
    let InView { icon: icon_item, arrow: arrow_item, .. } = marker.in_views.of(shown.viewport);
    if shown.count == 0 {
        *icon_item = None;
        *arrow_item = None;
        return;
    }
    let color = marker.settings.color.with_alpha(shown.alpha);
    let serial = (marker.serial % (1 << SERIAL_BITS)) as i32;
    let users = icons.get(marker.icon);
    let icon = users.unwrap_or_else(|| icons.mark());
    let filter = match users {
        Some(_) if sizes.is_pixel_art => Filter::NEAREST,
        Some(icon) if icon.has_neighbours => Filter::DEFAULT,
        _ => Filter::LINEAR_WITH_MIPMAPS,
    };
    let scale = shown.icon_size.x / icon.size.x;
    let mut center = shown.center;
    // A picture at its own size is as sharp as in a TextureRect only on whole pixels.
    if users.is_some() && (sizes.is_pixel_art || (scale - 1.0).abs() < 1e-3) {
        center = shown.icon().near.round() + shown.icon_size / 2.0;
    }
    let texture_number = marker.icon.map_or(0, |index| index as i32 % 2000 + 1);
    let look = IconLook { parent, draw_index: texture_number << SERIAL_BITS | serial, filter };
    icon_item.get_or_insert_with(|| IconItem::new(look)).show(icon, look, color, calls).place(center, Vec2::X * scale);

    let arrow_size = sizes.usual * ARROW_SIZE;
    match shown.arrow(arrow_size) {
        Some((center, direction)) => {
            let look = IconLook { parent, draw_index: -1 - serial, filter: Filter::LINEAR_WITH_MIPMAPS };
            let x_axis = direction * arrow_size / icons.arrow().size.x;
            let item = arrow_item.get_or_insert_with(|| Box::new(IconItem::new(look)));
            item.show(icons.arrow(), look, color, calls).place(center, x_axis);
        }
        None => *arrow_item = None,
    }
}
