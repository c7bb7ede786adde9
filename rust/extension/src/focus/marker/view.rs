//! The viewports that show markers, and where a marked point lands in each.

use glam::{Mat4, Vec2, Vec3};
use godot::classes::{CanvasItem, Control, EditorInterface, Viewport};
use godot::prelude::*;
use limelight_core::focus::markers::screen_point;

use super::room::is_placed;
use super::state::{Marked, MarkerState};
use crate::focus::input::is_shown;
use crate::focus::tracking::{Probes, drawn_transform};
use crate::render::{Camera, Screen, all_viewports, vec2, vec3};
use crate::runtime::{engine_is_at_least, in_editor};

/// One viewport that shows markers, as it is on this frame.
pub struct MarkerView {
    pub screen: Screen,
    /// The viewports whose 3D markers it shows.
    homes_3d: Vec<InstanceId>,
    /// The viewports whose 2D markers it shows.
    homes_2d: Vec<InstanceId>,
    camera: Option<MarkerCamera>,
    canvas_cull_mask: u32,
    /// From the 2D world to pixels. It is `None` where a marker's place has to be worked out step by step.
    plain_canvas: Option<Transform2D>,
    interpolates: bool,
}

/// A 3D camera, in the form that is quickest for many points.
#[derive(Clone, Copy)]
struct MarkerCamera {
    /// From the way between the camera and a point, to clip space.
    to_clip: Mat4,
    position: Vec3,
    backward: Vec3,
    cull_mask: u32,
}

impl MarkerCamera {
    fn new(camera: &Camera) -> Self {
        let Transform3D { basis, origin } = camera.transform;
        let to_view = Projection::from(Transform3D::new(basis.transposed(), Vector3::ZERO));
        Self {
            to_clip: Mat4::from_cols_array_2d(&(camera.projection * to_view).cols.map(|column| column.to_array())),
            position: vec3(origin),
            backward: vec3(basis.col_c()),
            cull_mask: camera.node.get_cull_mask(),
        }
    }
}

/// Where a marked point is drawn, in pixels, and how far it is from the camera, in the world's units.
pub struct MarkedPoint {
    pub pixel: Vec2,
    pub distance: f32,
}

impl MarkerView {
    /// The views that show the markers in these viewports: each of those itself, and in split screen any that shares its
    /// world.
    pub fn all(homes: &[InstanceId]) -> Vec<Self> {
        let mut homes: Vec<Gd<Viewport>> = homes.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()).collect();
        homes.retain(|home| home.is_inside_tree());
        let viewports = displayed_viewports(&homes);
        let with_camera_2d = viewports.iter().filter(|viewport| viewport.get_camera_2d().is_some());
        let filmed_canvases: Vec<_> = with_camera_2d.map(canvas_of).collect();
        viewports.into_iter().filter_map(|viewport| Self::new(viewport, &homes, &filmed_canvases)).collect()
    }

    /// `filmed_canvases` are those that any viewport has a Camera2D in.
    fn new(viewport: Gd<Viewport>, homes: &[Gd<Viewport>], filmed_canvases: &[Option<Rid>]) -> Option<Self> {
        let screen = Screen::with_area(viewport.clone())?;
        let camera = if viewport.is_3d_disabled() { None } else { Camera::of(&viewport) };
        let canvas = canvas_of(&viewport);
        // A window that only holds the players' viewports has no view of their world.
        let sees_2d = viewport.get_camera_2d().is_some() || !filmed_canvases.contains(&canvas);
        let mut homes_3d = Vec::new();
        let mut homes_2d = Vec::new();
        for home in homes {
            if let Some(camera) = &camera
                && home.find_world_3d().is_some_and(|world| world.get_scenario() == camera.scenario)
            {
                homes_3d.push(home.instance_id());
            }
            if sees_2d && canvas_of(home) == canvas {
                homes_2d.push(home.instance_id());
            }
        }
        let interpolates = viewport.get_tree().is_physics_interpolation_enabled();
        let is_plain = !interpolates && !viewport.is_snap_2d_transforms_to_pixel_enabled();
        Some(Self {
            homes_3d,
            homes_2d,
            camera: camera.as_ref().map(MarkerCamera::new),
            canvas_cull_mask: viewport.get_canvas_cull_mask(),
            plain_canvas: is_plain.then(|| screen.to_pixels * viewport.get_canvas_transform()),
            interpolates,
            screen,
        })
    }

    pub fn id(&self) -> InstanceId {
        self.screen.viewport.instance_id_unchecked()
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.screen.size)
    }

    /// Whether it shows a 2D or a 3D world that has markers.
    pub fn shows_a_marked_world(&self) -> bool {
        !self.homes_3d.is_empty() || !self.homes_2d.is_empty()
    }

    pub fn shows(&self, marker: &MarkerState) -> bool {
        let (shows_home, cull_mask) = match marker.marked {
            Marked::Spatial(_) => {
                (self.homes_3d.contains(&marker.home), self.camera.map_or(0, |camera| camera.cull_mask))
            }
            Marked::Item { layer: Some(_), .. } => (self.id() == marker.home, self.canvas_cull_mask),
            Marked::Item { layer: None, .. } => (self.homes_2d.contains(&marker.home), self.canvas_cull_mask),
        };
        shows_home && cull_mask & marker.settings.visibility_layers != 0
    }

    /// `None` if the point is nowhere, as under a transform that holds a NaN.
    pub fn marked_point(&self, marker: &MarkerState, probes: &Probes) -> Option<MarkedPoint> {
        let mut point = match &marker.marked {
            Marked::Spatial(node) => self.point_in_3d(node, marker.settings.offset_3d, probes)?,
            Marked::Item { item, control, layer } => self.point_in_2d(item, control.as_ref(), layer.is_some(), probes),
        };
        point.pixel += vec2(self.screen.to_pixels.basis_xform(marker.settings.offset));
        (point.pixel.is_finite() && point.distance.is_finite()).then_some(point)
    }

    fn point_in_3d(&self, node: &Gd<Node3D>, offset: Vector3, probes: &Probes) -> Option<MarkedPoint> {
        let camera = self.camera?;
        let place = if self.interpolates && engine_is_at_least(4, 5) {
            node.clone().get_global_transform_interpolated() * offset
        } else if self.interpolates {
            probes.drawn_transform_3d(node) * offset
        } else if offset == Vector3::ZERO {
            node.get_global_position()
        } else {
            node.get_global_transform() * offset
        };
        let way = vec3(place) - camera.position;
        let is_in_front = way.dot(camera.backward) < 0.0;
        let pixel = screen_point(camera.to_clip * way.extend(1.0), is_in_front, self.size());
        Some(MarkedPoint { pixel, distance: way.length() })
    }

    fn point_in_2d(
        &self,
        item: &Gd<CanvasItem>,
        control: Option<&Gd<Control>>,
        is_in_layer: bool,
        probes: &Probes,
    ) -> MarkedPoint {
        let (canvas, transform) = match self.plain_canvas {
            Some(canvas) if !is_in_layer && control.is_none() => (canvas, canvas * item.get_global_transform()),
            _ => (
                self.screen.to_pixels * self.screen.viewport.get_canvas_transform(),
                drawn_transform(item, &self.screen, probes),
            ),
        };
        let middle = control.map_or(Vector2::ZERO, |control| control.get_size() / 2.0);
        let pixel = vec2(transform * middle);
        let zoom = Vec2::new(canvas.a.length(), canvas.b.length());
        MarkedPoint { pixel, distance: ((pixel - self.size() / 2.0) / zoom).length() }
    }
}

/// The viewports that the player sees, and the homes, wherever those are shown.
fn displayed_viewports(homes: &[Gd<Viewport>]) -> Vec<Gd<Viewport>> {
    let Some(any) = homes.first() else { return Vec::new() };
    if in_editor() {
        let editors = EditorInterface::singleton().get_editor_viewport_3d().map(Gd::upcast);
        return homes.iter().cloned().chain(editors).collect();
    }
    let mut viewports = all_viewports(any);
    viewports.retain(|viewport| (is_placed(viewport) || homes.contains(viewport)) && is_shown(viewport.clone()));
    viewports
}

fn canvas_of(viewport: &Gd<Viewport>) -> Option<Rid> {
    viewport.find_world_2d().map(|world| world.get_canvas())
}
