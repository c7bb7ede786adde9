//! Finds a node on a screen, through any viewports between the two.

use glam::Vec2;
use godot::classes::{CanvasItem, Control, Viewport, VisualInstance3D};
use godot::prelude::*;
use limelight_core::focus::{Area, DrawnBox, Placement, Sighting};

use super::canvas_item::drawn_transform;
use super::clipping::window_of;
use super::displays::Display;
use super::following::Following;
use super::holder::rect_with_held;
use super::interpolation::Probes;
use super::outline::Outlines;
use super::showing::{Showing, mapping};
use super::split_screen::{SplitView, split_views};
use super::viewers::World;
use crate::render::{Camera, Screen, affine, area, eye, flat_affine, vec2};
use crate::runtime::in_editor;

/// A Control that is thinner than this many pixels counts as hidden. The engine turns a scale of 0 into a tiny one.
const THINNEST: f32 = 0.05;

/// How far a first-person camera can be above its player's origin, and beside it, in metres.
const TALLEST_PLAYER: f32 = 2.5;
const WIDEST_PLAYER: f32 = 0.75;

/// In split screen, a target stays in its view until it is this much nearer the middle of another, in UV.
const VIEW_STICKINESS: f32 = 0.25;

pub struct Locator<'a> {
    pub screen: &'a Screen,
    pub probes: &'a Probes,
    pub following: &'a Following,
    pub outlines: &'a Outlines,
}

/// Why a target was not found.
#[derive(PartialEq)]
pub enum Miss {
    NotPlaceable,
    NoCamera,
    ViewportNotShown,
    /// Outside the tree, with a broken transform, or in a viewport whose place is still being sought.
    Nowhere,
    Freed,
}

impl Miss {
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Self::NotPlaceable => Some("A target has no position. Choose a Node2D, a Control or a Node3D."),
            Self::NoCamera => Some("A 3D target's viewport has no camera. Add a Camera3D."),
            Self::ViewportNotShown => Some(
                "A target is in a viewport that no SubViewportContainer, TextureRect or Sprite2D shows here. \
                Put this node inside that viewport.",
            ),
            Self::Nowhere | Self::Freed => None,
        }
    }
}

enum Placeable {
    Item(Gd<CanvasItem>),
    Spatial(Gd<Node3D>),
}

impl Placeable {
    /// `None` for an item in a CanvasLayer, which only its own viewport draws.
    fn world(&self) -> Option<World> {
        match self {
            Self::Item(item) => {
                let layer = item.get_canvas_layer_node().filter(|layer| layer.get_viewport() == item.get_viewport());
                layer.is_none().then_some(World::Flat)
            }
            Self::Spatial(_) => Some(World::Solid),
        }
    }

    /// Whether the viewport's camera is the node, or is under it.
    fn carries_camera_of(&self, viewport: &Gd<Viewport>) -> bool {
        let (node, camera): (Gd<Node>, Option<Gd<Node>>) = match self {
            Self::Item(item) => (item.clone().upcast(), viewport.get_camera_2d().map(Gd::upcast)),
            Self::Spatial(node) => (node.clone().upcast(), viewport.get_camera_3d().map(Gd::upcast)),
        };
        camera.is_some_and(|camera| camera == node || node.is_ancestor_of(&camera))
    }

    /// Whether the viewport's cull mask hides the node.
    fn is_culled_in(&self, viewport: &Gd<Viewport>) -> bool {
        match self {
            Self::Item(item) => item.get_visibility_layer() & viewport.get_canvas_cull_mask() == 0,
            Self::Spatial(node) => match (node.clone().try_cast::<VisualInstance3D>(), viewport.get_camera_3d()) {
                (Ok(instance), Some(camera)) => instance.get_layer_mask() & camera.get_cull_mask() == 0,
                _ => false,
            },
        }
    }
}

impl Locator<'_> {
    /// A point in the screen's pixels.
    pub fn point(&self, pixel: Vector2) -> Result<Sighting, Miss> {
        let uv = (pixel + self.screen.to_pixels.basis_xform(self.following.offset)) / self.screen.size;
        Placement::flat(vec2(uv)).map(Sighting::point).ok_or(Miss::Nowhere)
    }

    /// `view` is the view of a split screen in which the node was last followed. It is kept up to date.
    pub fn node(&self, node: Gd<Node>, view: &mut Option<InstanceId>) -> Result<Sighting, Miss> {
        let home = node.get_viewport();
        let target = match node.try_cast() {
            Ok(item) => Placeable::Item(item),
            Err(node) => Placeable::Spatial(node.try_cast().map_err(|_| Miss::NotPlaceable)?),
        };
        let home = home.ok_or(Miss::Nowhere)?;
        let world = target.world();
        if let Some(world) = world
            && !in_editor()
            && let Some(best) = self.best_view(&target, split_views(world, &home, self.screen, self.probes), *view)
        {
            *view = Some(best.screen.viewport.instance_id());
            return self.through(&target, &best.screen, &best.showing);
        }
        if home == self.screen.viewport {
            return self.within(&target, self.screen, false);
        }
        let sees_world = world.is_some_and(|world| world.is_drawn_by(&self.screen.viewport, &home));
        let home = Screen::of(home);
        match Showing::between(&home, self.screen, self.probes) {
            Ok(showing) if showing.is_inside || !sees_world => self.through(&target, &home, &showing),
            _ if sees_world => self.within(&target, self.screen, false),
            Err(outermost) if !Display::is_sought(&outermost) => Err(Miss::ViewportNotShown),
            _ => Err(Miss::Nowhere),
        }
    }

    /// Of those that show the target, the view whose camera it carries, or else the one that has it nearest its middle.
    fn best_view(&self, target: &Placeable, views: Vec<SplitView>, last: Option<InstanceId>) -> Option<SplitView> {
        let mut ranked = Vec::new();
        for view in views {
            let Ok(sighting) = self.within(target, &view.screen, false) else { continue };
            let viewport = &view.screen.viewport;
            let is_unseen = !sighting.is_on_screen() || target.is_culled_in(viewport);
            let mut distance = sighting.placement.uv.distance(Vec2::splat(0.5));
            if last == Some(viewport.instance_id()) {
                distance -= VIEW_STICKINESS;
            }
            ranked.push(((is_unseen, view.is_small, !target.carries_camera_of(viewport)), distance, view));
        }
        ranked.into_iter().min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., view)| view)
    }

    /// Finds the target on another screen, and brings that to ours.
    fn through(&self, target: &Placeable, theirs: &Screen, showing: &Showing) -> Result<Sighting, Miss> {
        let magnified = (showing.map.a * self.screen.size).length() > theirs.size.x * 1.01;
        let sighting = self.within(target, theirs, magnified)?.mapped(mapping(showing.map)).ok_or(Miss::Nowhere)?;
        Ok(match target {
            Placeable::Item(item) if item.is_class("Control") => sighting.seen_through(showing.window),
            _ => sighting,
        })
    }

    fn within(&self, target: &Placeable, screen: &Screen, magnified: bool) -> Result<Sighting, Miss> {
        match target {
            Placeable::Item(item) => self.on_canvas(item, screen, magnified).ok_or(Miss::Nowhere),
            Placeable::Spatial(node) => self.through_camera(node, screen),
        }
    }

    /// A `magnified` screen's pixels show as blocks, and a sprite moves from block to block.
    fn on_canvas(&self, item: &Gd<CanvasItem>, screen: &Screen, magnified: bool) -> Option<Sighting> {
        let control = item.clone().try_cast::<Control>().ok();
        let transform = drawn_transform(item, screen, self.probes).translated_local(self.following.offset);
        let outline = || {
            let area_of = |one: &DrawnBox| one.flat_area(&flat_affine(transform));
            let areas = self.outlines.of(item.instance_id()).iter().map(area_of);
            Area::around(areas.flat_map(|area| [area.near, area.far]))
        };
        let bounds = match &control {
            Some(control) if self.following.uses_bounds => {
                Some(area(rect_with_held(control)).mapped(mapping(transform)))
            }
            Some(control) => Some(Area::new(Vec2::ZERO, vec2(control.get_size())).mapped(mapping(transform))),
            None => outline(),
        };
        let area = bounds.unwrap_or(Area::point(vec2(transform.origin)));
        let mut center = area.center();
        if magnified {
            // A GPU places corners to 1/256 of a pixel, and an edge through a pixel's centre goes up and left.
            let snapped = |edge: Vec2| ((edge * 256.0).round() / 256.0 - 0.5).ceil();
            center = (snapped(area.near) + snapped(area.far)) / 2.0;
        }
        let (center, size) = (center / vec2(screen.size), area.size() / vec2(screen.size));
        let sighting = Sighting::sized(Placement::flat(center)?, size)?;
        let Some(control) = control else { return Some(sighting) };
        // A Control with no size only marks a place, and one that is scaled to nothing is hidden.
        let is_collapsed = area.size().min_element() < THINNEST && vec2(control.get_size()).min_element() > 0.0;
        let window = if is_collapsed { None } else { window_of(item, screen, self.probes) };
        Some(sighting.seen_through(window))
    }

    fn through_camera(&self, node: &Gd<Node3D>, screen: &Screen) -> Result<Sighting, Miss> {
        let camera = Camera::of(&screen.viewport).ok_or(Miss::NoCamera)?;
        let transform = self.probes.drawn_transform_3d(node).translated_local(self.following.offset_3d);
        let eye = eye(camera.transform, camera.projection);
        let boxes = self.outlines.of(node.instance_id());
        let corners: Vec<_> = boxes.iter().flat_map(|one| one.corners(&affine(transform), &eye)).collect();
        let origin = camera.seen(transform.origin);
        let mut sighting = Sighting::of_boxes(&corners)
            .or_else(|| Placement::projected(camera.clip(origin), origin.z < 0.0).map(Sighting::point));
        if !self.following.marks_targets && is_viewer(node, &camera, sighting.is_some_and(Sighting::is_on_screen)) {
            sighting = Placement::flat(Vec2::splat(0.5)).map(Sighting::point);
        }
        let shift = vec2(screen.to_pixels.basis_xform(self.following.offset) / screen.size);
        sighting.and_then(|sighting| sighting.mapped(|uv| uv + shift)).ok_or(Miss::Nowhere)
    }
}

/// Whether the node is the camera, or the player in a first-person game. In third person the player may carry
/// the camera too, but from farther off and in plain view.
fn is_viewer(node: &Gd<Node3D>, camera: &Camera, is_on_screen: bool) -> bool {
    let carries_camera = node.instance_id() == camera.node.instance_id() || node.is_ancestor_of(&camera.node);
    if !carries_camera {
        return false;
    }
    let way = camera.node.get_global_position() - node.get_global_position();
    !is_on_screen || (way.y.abs() < TALLEST_PLAYER && way.x.hypot(way.z) < WIDEST_PLAYER)
}
