//! One viewport that shows markers: where they land in it, and their drawing.

use std::collections::BTreeMap;

use glam::{Mat4, Vec2, Vec3};
use godot::classes::{Control, DisplayServer, EditorInterface, Os, ProjectSettings, Viewport};
use godot::prelude::*;
use limelight_core::focus::Area;
use limelight_core::focus::markers::{Edge, EdgeMarker, arrange, beside, range_fade, screen_point};

use super::SharedMarker;
use super::icons::Icons;
use super::label::TextStyle;
use super::marker::{Marked, Marker, Styles};
use super::painter::{ARROW_SIZE, Painter, Sighted, Sizes};
use super::sheet::{Sheet, Stacking};
use crate::focus::input::is_shown;
use crate::focus::tracking::{Probes, drawn_transform};
use crate::node::{engine_is_at_least, in_editor};
use crate::render::{Camera, Screen, all_viewports, is_linear, vec2, vector2};

/// Markers at the edge keep off the Controls in this group.
const HUD_GROUP: &str = "limelight_hud";
/// The usual size of a mark, as a share of the screen's shorter side.
const MARK_SHARE: f32 = 0.05;
/// On a small screen it takes up to this share, to reach a size in 2D units whose text can be read.
const LARGEST_SHARE: f32 = 1.0 / 15.0;
const READABLE_MARK: f32 = 26.0;
/// In usual sizes, as is the next.
const EDGE_MARGIN: f32 = 0.25;
/// A marker leaves the edge this far inside it, so that it doesn't come and go by turns.
const EDGE_STICKINESS: f32 = 0.15;
/// In seconds.
const SLIDE_TIME: f32 = 0.07;
const OCCLUSION_FADE_TIME: f32 = 0.2;

pub struct View {
    screen: Screen,
    /// The viewports whose 3D markers it shows, and those whose 2D markers it shows.
    homes_3d: Vec<InstanceId>,
    homes_2d: Vec<InstanceId>,
    /// From the world to clip space, the camera's place and backward axis, and its cull mask.
    camera: Option<(Mat4, Vec3, Vec3, u32)>,
    canvas_cull_mask: u32,
    /// From the 2D world to pixels, unless a marker's place has to be worked out step by step.
    plain_canvas: Option<Transform2D>,
    interpolates: bool,
}

/// What a view keeps from frame to frame.
#[derive(Default)]
pub struct ViewOutput {
    sheets: BTreeMap<Stacking, Sheet>,
    edge: Option<Edge>,
}

impl View {
    /// Those that show markers of these viewports: each of those itself, and in split screen any that shares its world.
    pub fn all(homes: &[InstanceId]) -> Vec<Self> {
        let homes: Vec<_> = homes
            .iter()
            .filter_map(|&id| Gd::<Viewport>::try_from_instance_id(id).ok())
            .filter(|home| home.is_inside_tree())
            .collect();
        let is_displayed =
            |viewport: &Gd<Viewport>| (is_placed(viewport) || homes.contains(viewport)) && is_shown(viewport.clone());
        let viewports: Vec<_> = match homes.first() {
            Some(_) if in_editor() => homes
                .iter()
                .cloned()
                .chain(EditorInterface::singleton().get_editor_viewport_3d().map(Gd::upcast))
                .collect(),
            Some(any) => all_viewports(any).into_iter().filter(is_displayed).collect(),
            None => Vec::new(),
        };
        let canvas = |viewport: &Gd<Viewport>| viewport.find_world_2d().map(|world| world.get_canvas());
        let filmed: Vec<_> =
            viewports.iter().filter(|viewport| viewport.get_camera_2d().is_some()).map(canvas).collect();
        let view = |viewport: Gd<Viewport>| {
            let camera = Camera::of(&viewport).filter(|_| !viewport.is_3d_disabled());
            let shares_3d = |home: &&Gd<Viewport>| {
                camera.as_ref().is_some_and(|camera| {
                    home.find_world_3d().is_some_and(|world| world.get_scenario() == camera.scenario)
                })
            };
            // A window that only holds the players' viewports has no view of their world.
            let sees_2d = viewport.get_camera_2d().is_some() || !filmed.contains(&canvas(&viewport));
            let shares_2d = |home: &&Gd<Viewport>| sees_2d && canvas(home) == canvas(&viewport);
            let homes_3d = homes.iter().filter(shares_3d).map(Gd::instance_id).collect();
            Self::new(viewport.clone(), camera, homes_3d, homes.iter().filter(shares_2d).map(Gd::instance_id).collect())
        };
        viewports.into_iter().filter_map(view).collect()
    }

    fn new(
        viewport: Gd<Viewport>,
        camera: Option<Camera>,
        homes_3d: Vec<InstanceId>,
        homes_2d: Vec<InstanceId>,
    ) -> Option<Self> {
        let interpolates = viewport.get_tree().is_physics_interpolation_enabled();
        let screen = Screen::with_area(viewport.clone())?;
        let camera = camera.map(|camera| {
            let Transform3D { basis, origin } = camera.transform;
            let to_view = Projection::from(Transform3D::new(basis.transposed(), Vector3::ZERO));
            let to_clip = Mat4::from_cols_array_2d(&(camera.projection * to_view).cols.map(|column| column.to_array()));
            (to_clip, origin.to_array().into(), basis.col_c().to_array().into(), camera.node.get_cull_mask())
        });
        let is_plain = !interpolates && !viewport.is_snap_2d_transforms_to_pixel_enabled();
        let plain_canvas = is_plain.then(|| screen.to_pixels * viewport.get_canvas_transform());
        Some(Self {
            screen,
            homes_3d,
            homes_2d,
            camera,
            canvas_cull_mask: viewport.get_canvas_cull_mask(),
            plain_canvas,
            interpolates,
        })
    }

    pub fn id(&self) -> InstanceId {
        self.screen.viewport.instance_id_unchecked()
    }

    pub fn shows(&self, marker: &Marker) -> bool {
        let (is_seen, mask) = match marker.marked {
            Marked::Spatial(_) => (self.homes_3d.contains(&marker.home), self.camera.map_or(0, |camera| camera.3)),
            Marked::Item(_, _, Some(_)) => (self.id() == marker.home, self.canvas_cull_mask),
            Marked::Item(..) => (self.homes_2d.contains(&marker.home), self.canvas_cull_mask),
        };
        is_seen && mask & marker.settings.visibility_layers != 0
    }

    /// Where its icon is, in 2D units, and whether what it marks is on the screen.
    pub fn locate(&self, marker: &Marker, probes: &Probes, output: Option<&ViewOutput>) -> Option<(Vector2, bool)> {
        let (point, _) = self.sight(marker, probes)?;
        let sizes = self.sizes();
        let edge = output.and_then(|output| output.edge).unwrap_or_else(|| self.edge(self.room(), sizes.usual, &sizes));
        let nudge =
            marker.in_views.iter().find(|own| own.viewport == self.id()).and_then(|own| own.nudge).unwrap_or_default();
        let place = if marker.settings.shows_off_screen { edge.hold(point) + nudge } else { point };
        Some((
            self.screen.to_pixels.affine_inverse() * vector2(place),
            point == point.clamp(Vec2::ZERO, vec2(self.screen.size)),
        ))
    }

    /// Where the marked point is drawn, and how far it is from the camera.
    fn sight(&self, marker: &Marker, probes: &Probes) -> Option<(Vec2, f32)> {
        let (settings, size) = (&marker.settings, vec2(self.screen.size));
        let (point, distance) = match &marker.marked {
            Marked::Spatial(node) => {
                let (to_clip, eye, backward, _) = self.camera?;
                let place = match (self.interpolates, settings.offset_3d == Vector3::ZERO) {
                    (false, true) => node.get_global_position(),
                    (false, false) => node.get_global_transform() * settings.offset_3d,
                    (true, _) if engine_is_at_least(4, 5) => {
                        node.clone().get_global_transform_interpolated() * settings.offset_3d
                    }
                    (true, _) => probes.drawn_transform_3d(node) * settings.offset_3d,
                };
                let way = Vec3::from(place.to_array()) - eye;
                (screen_point(to_clip * way.extend(1.0), way.dot(backward) < 0.0, size), way.length())
            }
            Marked::Item(item, control, layer) => {
                let plain = self.plain_canvas.filter(|_| layer.is_none() && control.is_none());
                let transform = plain.map_or_else(
                    || drawn_transform(item, &self.screen, probes),
                    |canvas| canvas * item.get_global_transform(),
                );
                let point =
                    vec2(transform * control.as_ref().map_or(Vector2::ZERO, |control| control.get_size() / 2.0));
                let canvas =
                    plain.unwrap_or_else(|| self.screen.to_pixels * self.screen.viewport.get_canvas_transform());
                (point, ((point - size / 2.0) / Vec2::new(canvas.a.length(), canvas.b.length())).length())
            }
        };
        Some((point + vec2(self.screen.to_pixels.basis_xform(settings.offset)), distance))
            .filter(|(point, distance)| point.is_finite() && distance.is_finite())
    }

    fn sizes(&self) -> Sizes {
        let scale = self.screen.to_pixels.b.length();
        let filters = [
            ProjectSettings::singleton().get_setting("rendering/textures/canvas_textures/default_texture_filter"),
            self.screen.viewport.get("canvas_item_default_texture_filter"),
        ];
        let side = vec2(self.screen.size).min_element();
        let usual = (side * MARK_SHARE).max((side * LARGEST_SHARE).min(READABLE_MARK * scale));
        // For both, 0 is Nearest and 3 is Nearest Mipmap.
        Sizes { scale, usual, is_pixel_art: filters.iter().any(|filter| matches!(filter.try_to(), Ok(0 | 3))) }
    }

    /// What is left of the screen by a phone's notch and by the HUD.
    fn room(&self) -> Area {
        let (viewport, mut room) = (&self.screen.viewport, Area::new(Vec2::ZERO, vec2(self.screen.size)));
        let Some(to_window) = Some(to_window(viewport)).filter(|transform| transform.determinant().is_normal()) else {
            return room;
        };
        let in_pixels = |rect: Rect2| {
            let rect = self.screen.to_pixels * to_window.affine_inverse() * rect;
            Area::new(vec2(rect.position), vec2(rect.end()))
        };
        if Os::singleton().has_feature("mobile") {
            let safe = DisplayServer::singleton().get_display_safe_area();
            room = room.held_to(in_pixels(Rect2::new(safe.position.to_vector2(), safe.size.to_vector2())));
        }
        let controls = viewport.get_tree().get_nodes_in_group(HUD_GROUP);
        let bars = controls.iter_shared().filter_map(|node| node.try_cast::<Control>().ok()).filter_map(|control| {
            let own = control
                .get_viewport()
                .filter(|own| control.is_visible_in_tree() && (own == viewport || own.is_ancestor_of(viewport)))?;
            Some(in_pixels(
                self::to_window(&own)
                    * control.get_global_transform_with_canvas()
                    * Rect2::new(Vector2::ZERO, control.get_size()),
            ))
        });
        bars.fold(room, beside)
    }

    fn edge(&self, room: Area, largest_icon: f32, sizes: &Sizes) -> Edge {
        Edge::new(room, largest_icon / 2.0 + sizes.usual * (ARROW_SIZE + EDGE_MARGIN), vec2(self.screen.size))
    }

    pub fn draw(
        &self,
        output: &mut ViewOutput,
        markers: &[SharedMarker],
        styles: &Styles,
        icons: &Icons,
        probes: &Probes,
        seconds: f32,
    ) {
        if self.homes_3d.is_empty() && self.homes_2d.is_empty() && !styles.homes.contains(&self.id()) {
            return *output = ViewOutput::default();
        }
        let (sizes, room) = (self.sizes(), self.room());
        let largest = styles
            .edge_looks
            .iter()
            .map(|&(icon, size)| sizes.of_icon(icons, icon, size).max_element())
            .fold(sizes.usual, f32::max);
        let edge = *output.edge.insert(self.edge(room, largest, &sizes));
        let mut sighted = Vec::with_capacity(markers.len());
        for (index, marker) in markers.iter().enumerate() {
            sighted.extend(self.find(index, &mut marker.borrow_mut(), &edge, &sizes, probes, seconds));
        }
        gather(&mut sighted, markers, &edge, largest * 1.1, styles);

        let style = TextStyle::usual(sizes.usual, sizes.scale, vec2(self.screen.size));
        let is_linear = is_linear(&self.screen.viewport);
        let mut painter = Painter {
            sizes,
            room,
            icons,
            style,
            is_linear,
            text: String::new(),
            ease: 1.0 - (-seconds / SLIDE_TIME).exp(),
            styles,
        };
        for one in sighted {
            let mut marker = markers[one.index].borrow_mut();
            let stacking = match marker.marked {
                // Under a HUD that is in no CanvasLayer.
                Marked::Spatial(_) => (marker.settings.layer, -1),
                Marked::Item(_, _, layer) => {
                    (marker.settings.layer.max(layer.unwrap_or(i32::MIN)), i32::from(i16::MAX))
                }
            };
            painter.paint(
                &one,
                &mut marker,
                output.sheets.entry(stacking).or_insert_with(|| Sheet::new(&self.screen, stacking)),
            );
        }
        output.sheets.retain(|_, sheet| sheet.send(&self.screen, icons, painter.sizes.is_pixel_art));
    }

    fn find(
        &self,
        index: usize,
        marker: &mut Marker,
        edge: &Edge,
        sizes: &Sizes,
        probes: &Probes,
        seconds: f32,
    ) -> Option<Sighted> {
        let is_visible = marker.settings.is_visible
            && self.shows(marker)
            && match &marker.marked {
                Marked::Spatial(node) => node.is_visible_in_tree(),
                Marked::Item(item, ..) => item.is_visible_in_tree(),
            };
        let (sight, place) = (is_visible.then(|| self.sight(marker, probes)).flatten(), marker.place_in(self.id()));
        let (settings, in_view) = (&marker.settings, &mut marker.in_views[place]);
        let sighted = sight.and_then(|(point, distance)| {
            let fade = if in_editor() {
                1.0
            } else {
                range_fade(distance, settings.min_distance, settings.max_distance, settings.fade_margin)
            };
            let step = seconds / OCCLUSION_FADE_TIME;
            in_view.occlusion += (f32::from(in_view.is_occluded) - in_view.occlusion).clamp(-step, step);
            let alpha = settings.color.a * fade * (1.0 + (settings.occluded_alpha - 1.0) * in_view.occlusion);
            let stays = settings.shows_off_screen && !in_editor();
            let stickiness = if in_view.edge.leader.is_some() { sizes.usual * EDGE_STICKINESS } else { 0.0 };
            let is_at_edge = stays && edge.beyond(point) > -stickiness;
            let shows =
                fade > 0.0 && (stays || edge.beyond(point) < vec2(self.screen.size).max_element() || in_editor());
            let held = if is_at_edge { edge.hold(point) } else { point };
            shows.then_some(Sighted {
                index,
                place,
                point,
                held,
                distance,
                alpha,
                count: is_at_edge.then_some(0),
                slide: Vec2::ZERO,
            })
        });
        match &sighted {
            None => in_view.hide(),
            Some(Sighted { count: None, .. }) => in_view.edge = Default::default(),
            Some(_) => {}
        }
        sighted
    }
}

/// Whether it shows on the screen by itself, and not only through its texture.
fn is_placed(viewport: &Gd<Viewport>) -> bool {
    viewport.is_class("Window") || viewport.get_parent().is_some_and(|parent| parent.is_class("SubViewportContainer"))
}

/// From a viewport's 2D units to its window's pixels. For one that is only drawn into a texture, to that.
fn to_window(viewport: &Gd<Viewport>) -> Transform2D {
    let mut outward = std::iter::successors(Some(viewport.clone()), |inner| inner.get_parent()?.get_viewport());
    if outward.all(|one| is_placed(&one)) { viewport.get_screen_transform() } else { viewport.get_final_transform() }
}

/// Merges and slides those at the edge. A leader shows the nearest distance and the strongest alpha of its group.
fn gather(sighted: &mut [Sighted], markers: &[SharedMarker], edge: &Edge, size: f32, styles: &Styles) {
    let at_edge: Vec<usize> = (0..sighted.len()).filter(|&index| sighted[index].count.is_some()).collect();
    let describe = |&index: &usize| {
        let (one, marker) = (&sighted[index], markers[sighted[index].index].borrow());
        let ((along, is_level), in_view) = (edge.along(one.held), &marker.in_views[one.place]);
        let label = in_view.label.as_ref().map_or(Vec2::ZERO, |label| label.size());
        let length = if is_level { size.max(label.x + size * 0.25) } else { size + label.y };
        EdgeMarker { id: marker.id, kind: marker.kind, along, length, state: in_view.edge }
    };
    let mut described: Vec<_> = at_edge.iter().map(describe).collect();
    // The more kinds there are, the farther each has to merge for all to fit.
    let leaders = arrange(&mut described, edge.length(), size * 1.5 * styles.crowded_kinds.max(1) as f32);
    for ((&index, described), leader) in at_edge.iter().zip(described).zip(leaders) {
        let one = &mut sighted[index];
        markers[one.index].borrow_mut().in_views[one.place].edge = described.state;
        if described.state.slide != 0.0 {
            one.slide = edge.point(described.along + described.state.slide) - edge.point(described.along);
        }
        let (distance, alpha) = (one.distance, one.alpha);
        let leader = &mut sighted[at_edge[leader]];
        (leader.count, leader.distance, leader.alpha) =
            (leader.count.map(|count| count + 1), leader.distance.min(distance), leader.alpha.max(alpha));
    }
}
