//! The viewports that show markers, and where a marked thing lands in each.

use std::rc::Rc;

use glam::{Vec2, Vec3A};
use godot::classes::camera_2d::AnchorMode;
use godot::classes::{CanvasItem, Control, EditorInterface, Viewport};
use godot::prelude::*;
use limelight_core::focus::markers::Thing;
use limelight_core::focus::{Area, Eye};

use super::state::{Home, Marked, MarkerState};
use crate::focus::tracking::{Probes, World, drawn_transform};
use crate::render::{Screen, affine, camera_projection, eye, flat_affine, vec2, vec3, vector2};
use crate::runtime::{ChangeWatch, engine_is_at_least, in_editor};

/// One viewport that shows markers, as it is on this frame.
pub struct MarkerView {
    pub screen: Screen,
    /// The screen is read again only after a resize, or a change of the transform of all canvases.
    resized: ChangeWatch,
    global_transform: Transform2D,
    /// The homes whose markers it shows.
    homes: Vec<Home>,
    camera: Option<MarkerCamera>,
    canvas: Option<MarkerCanvas>,
    interpolates: bool,
}

struct MarkerCamera {
    eye: Eye,
    cull_mask: u32,
}

struct MarkerCanvas {
    /// From the 2D world to pixels.
    to_pixels: Transform2D,
    /// False where a marker's place has to be worked out step by step.
    is_plain: bool,
    /// The pixel from which distances are measured when a marker names no node.
    viewer: Vec2,
    cull_mask: u32,
}

/// A marked thing in a view.
pub struct Sight {
    pub thing: Thing,
    /// In the world's own units.
    pub distance: f32,
}

impl MarkerView {
    /// Makes `views` those that show the markers of these homes, as they are now. Each home comes with its viewport.
    /// `interpolates` is whether the game's physics is interpolated.
    pub fn update_all(views: &mut Vec<Self>, homes: &[(Home, Gd<Viewport>)], interpolates: bool) {
        for view in views.iter_mut() {
            view.homes.clear();
            view.interpolates = interpolates;
        }
        for (home, own) in homes {
            for viewport in viewers(*home, own) {
                let id = viewport.instance_id_unchecked();
                views.retain(|view| view.id() != id || view.has_current_screen());
                if !views.iter().any(|view| view.id() == id) {
                    views.extend(Self::new(&viewport, interpolates));
                }
                if let Some(view) = views.iter_mut().find(|view| view.id() == id) {
                    view.add(*home);
                }
            }
        }
        views.retain(|view| !view.homes.is_empty());
    }

    pub fn id(&self) -> InstanceId {
        self.screen.viewport.instance_id_unchecked()
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.screen.size)
    }

    pub fn shows(&self, marker: &MarkerState) -> bool {
        let cull_mask = match marker.marked {
            Marked::Spatial(_) => self.camera.as_ref().map_or(0, |camera| camera.cull_mask),
            Marked::Item { .. } => self.canvas.as_ref().map_or(0, |canvas| canvas.cull_mask),
        };
        self.homes.contains(&marker.home) && cull_mask & marker.settings.visibility_layers != 0
    }

    /// With `floats` the thing is what the parent draws, and otherwise the marked point. `None` if it is nowhere, as under a
    /// transform that holds a NaN.
    pub fn sight(&self, marker: &MarkerState, floats: bool, probes: &Probes) -> Option<Sight> {
        let mut sight = match &marker.marked {
            Marked::Spatial(node) => self.sight_in_3d(node, marker, floats, probes)?,
            Marked::Item { item, control, .. } => self.sight_in_2d(item, control.as_ref(), marker, floats, probes)?,
        };
        let thing = &mut sight.thing;
        thing.point += vec2(self.screen.to_pixels.basis_xform(marker.settings.offset));
        thing.bounds.take_if(|bounds| !bounds.size().is_finite() || !thing.scale.is_normal());
        (thing.point.is_finite() && sight.distance.is_finite()).then_some(sight)
    }

    fn new(viewport: &Gd<Viewport>, interpolates: bool) -> Option<Self> {
        let screen = Screen::with_area(viewport.clone())?;
        let resized = ChangeWatch::default();
        resized.listen(viewport.clone().upcast(), "size_changed");
        let global_transform = viewport.get_global_canvas_transform();
        Some(Self { screen, resized, global_transform, homes: Vec::new(), camera: None, canvas: None, interpolates })
    }

    /// It is so if it has been given a home on this frame already.
    fn has_current_screen(&self) -> bool {
        let has_changed = || {
            in_editor()
                || self.resized.is_raised()
                || self.screen.viewport.get_global_canvas_transform() != self.global_transform
        };
        !self.homes.is_empty() || !has_changed()
    }

    fn add(&mut self, home: Home) {
        self.homes.push(home);
        let viewport = &self.screen.viewport;
        if home.world == Some(World::Solid) {
            self.camera = viewport.get_camera_3d().map(|camera| MarkerCamera {
                eye: eye(camera.get_camera_transform(), camera_projection(&camera, self.screen.size)),
                cull_mask: camera.get_cull_mask(),
            });
        } else {
            let to_pixels = self.screen.to_pixels * viewport.get_canvas_transform();
            // A camera's node stays with the player, while its limits and margins keep the view's middle elsewhere.
            let viewer = match viewport.get_camera_2d() {
                Some(camera) if camera.get_anchor_mode() == AnchorMode::DRAG_CENTER => {
                    vec2(to_pixels * camera.get_global_position())
                }
                _ => self.size() / 2.0,
            };
            self.canvas = Some(MarkerCanvas {
                to_pixels,
                viewer,
                is_plain: !self.interpolates && !viewport.is_snap_2d_transforms_to_pixel_enabled(),
                cull_mask: viewport.get_canvas_cull_mask(),
            });
        }
    }

    fn sight_in_3d(&self, node: &Gd<Node3D>, marker: &MarkerState, floats: bool, probes: &Probes) -> Option<Sight> {
        let eye = &self.camera.as_ref()?.eye;
        let transform = affine(if !self.interpolates {
            node.get_global_transform()
        } else if engine_is_at_least(4, 5) {
            node.clone().get_global_transform_interpolated()
        } else {
            probes.drawn_transform_3d(node)
        });
        let marked = transform.transform_point3a(vec3(marker.settings.offset_3d).into());
        let distance = match marker.settings.distance_from.get::<Node3D>() {
            Some(from) if from.is_inside_tree() => {
                transform.translation.distance(vec3(from.get_global_position()).into())
            }
            _ => marked.distance(eye.position),
        };
        let figure = &marker.figure;
        if !floats || figure.is_empty() {
            return Some(Sight {
                thing: Thing { point: eye.pixel(marked, self.size()), bounds: None, scale: 1.0 },
                distance,
            });
        }
        let anchor = transform.transform_point3a(figure.anchor);
        let thing = Thing {
            point: eye.pixel(anchor, self.size()),
            bounds: eye.area(figure.boxes(), &transform, self.size()),
            scale: eye.pixels_per_meter(anchor, self.size()) * transform.matrix3.y_axis.length(),
        };
        Some(Sight { thing, distance })
    }

    fn sight_in_2d(
        &self,
        item: &Gd<CanvasItem>,
        control: Option<&Gd<Control>>,
        marker: &MarkerState,
        floats: bool,
        probes: &Probes,
    ) -> Option<Sight> {
        let canvas = self.canvas.as_ref()?;
        let transform = if canvas.is_plain && marker.home.world.is_some() && control.is_none() {
            canvas.to_pixels * item.get_global_transform()
        } else {
            drawn_transform(item, &self.screen, probes)
        };
        let to_pixels = |point: Vec2| vec2(transform * vector2(point));
        let size = control.map_or(Vec2::ZERO, |control| vec2(control.get_size()));
        let mut thing = Thing { point: to_pixels(size / 2.0), bounds: None, scale: transform.b.length() };

        let from = self.place_of(marker.settings.distance_from.get(), probes).unwrap_or(canvas.viewer);
        let way = vector2(thing.point - from);
        let is_invertible = canvas.to_pixels.determinant().is_normal();
        let distance =
            if is_invertible { canvas.to_pixels.affine_inverse().basis_xform(way).length() } else { f32::NAN };

        if floats && size != Vec2::ZERO {
            thing.bounds = Some(Area::new(Vec2::ZERO, size).mapped(to_pixels));
        } else if floats && let Some(drawn) = marker.figure.boxes().next() {
            thing.point = to_pixels(Vec3A::truncate(marker.figure.anchor));
            thing.bounds = Some(drawn.flat_area(&flat_affine(transform)));
        }
        Some(Sight { thing, distance })
    }

    /// Where a node that distances are measured from is, in pixels.
    fn place_of(&self, item: Option<Gd<CanvasItem>>, probes: &Probes) -> Option<Vec2> {
        let item = item.filter(|item| item.is_inside_tree())?;
        let canvas = self.canvas.as_ref()?;
        Some(vec2(match item.try_cast::<Control>() {
            Ok(control) => {
                drawn_transform(&control.clone().upcast(), &self.screen, probes) * (control.get_size() / 2.0)
            }
            Err(item) if item.get_canvas_layer_node().is_some() => drawn_transform(&item, &self.screen, probes).origin,
            Err(item) => canvas.to_pixels * item.get_global_transform().origin,
        }))
    }
}

/// The home itself, and in split screen any viewport that shares its world.
fn viewers(home: Home, own: &Gd<Viewport>) -> Vec<Rc<Gd<Viewport>>> {
    match home.world {
        None => vec![Rc::new(own.clone())],
        Some(world) if in_editor() => {
            let editors = EditorInterface::singleton().get_editor_viewport_3d().map(Gd::upcast);
            let all = [Some(own.clone()), editors].into_iter().flatten();
            all.filter(|one| world.is_drawn_by(one, own)).map(Rc::new).collect()
        }
        Some(world) => world.viewers(own, own),
    }
}
