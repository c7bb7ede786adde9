//! Finds a node on a screen, through any viewports between the two.

use glam::Vec2;
use godot::classes::{CanvasItem, Control, SubViewportContainer, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::{Area, Placement, Sighting};

use super::canvas_item::drawn_transform;
use super::clipping::window_of;
use super::following::Following;
use super::interpolation::Probes;
use super::outline::Outlines;
use crate::render::{Camera, Screen, vec2, vector2};

/// A Control that is thinner than this many pixels counts as hidden. The engine turns a scale of 0 into a tiny one.
const THINNEST: f32 = 0.05;

/// How far a first-person camera can be above its player's origin, and beside it, in metres.
const TALLEST_PLAYER: f32 = 2.5;
const WIDEST_PLAYER: f32 = 0.75;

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
    /// Outside the tree, or with a broken transform.
    Nowhere,
    Freed,
}

impl Miss {
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Self::NotPlaceable => Some("A target has no position. Choose a Node2D, a Control or a Node3D."),
            Self::NoCamera => Some("A 3D target's viewport has no camera. Add a Camera3D."),
            Self::ViewportNotShown => Some(
                "A target is in a viewport that no SubViewportContainer shows here. \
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

/// A viewport that shows a screen.
#[derive(Clone)]
struct Showing {
    viewport: Gd<Viewport>,
    /// From the screen's UV to this viewport's.
    map: Transform2D,
    /// What the containers and windows between the two let through, in this viewport's UV. `None` if one is hidden.
    window: Option<Area>,
}

impl Locator<'_> {
    /// A point in the screen's pixels.
    pub fn point(&self, pixel: Vector2) -> Result<Sighting, Miss> {
        let uv = (pixel + self.screen.to_pixels.basis_xform(self.following.offset)) / self.screen.size;
        Placement::flat(vec2(uv)).map(Sighting::point).ok_or(Miss::Nowhere)
    }

    pub fn node(&self, node: Gd<Node>) -> Result<Sighting, Miss> {
        let home = node.get_viewport();
        let target = match node.try_cast() {
            Ok(item) => Placeable::Item(item),
            Err(node) => Placeable::Spatial(node.try_cast().map_err(|_| Miss::NotPlaceable)?),
        };
        let home = home.ok_or(Miss::Nowhere)?;
        if home == self.screen.viewport {
            return self.within(&target, self.screen, false);
        }
        let home = Screen::of(home);
        let outward = self.path_out(&home);
        let shown_here = outward.iter().any(|outer| outer.viewport == self.screen.viewport);
        if !shown_here && self.sees_world_of(&target) {
            return self.within(&target, self.screen, false);
        }
        let (theirs, ours) = self
            .path_out(self.screen)
            .into_iter()
            .find_map(|ours| Some((outward.iter().find(|theirs| theirs.viewport == ours.viewport)?, ours)))
            .ok_or(Miss::ViewportNotShown)?;
        if ours.map.determinant() == 0.0 {
            return Err(Miss::Nowhere);
        }
        let inward = ours.map.affine_inverse();
        let map = inward * theirs.map;
        let magnified = (map.a * self.screen.size).length() > home.size.x * 1.01;
        let sighting = self.within(&target, &home, magnified)?.mapped(mapping(map)).ok_or(Miss::Nowhere)?;
        Ok(match &target {
            Placeable::Item(item) if item.is_class("Control") => {
                sighting.seen_through(theirs.window.map(|window| window.mapped(mapping(inward))))
            }
            _ => sighting,
        })
    }

    /// Whether our viewport draws the target's world too, as each half of a split screen does.
    fn sees_world_of(&self, target: &Placeable) -> bool {
        let own = &self.screen.viewport;
        match target {
            Placeable::Item(item) => own.find_world_2d().is_some_and(|world| world.get_canvas() == item.get_canvas()),
            Placeable::Spatial(node) => {
                node.get_viewport().and_then(|home| home.find_world_3d()) == own.find_world_3d()
            }
        }
    }

    /// The screen's own viewport, and each that shows it.
    fn path_out(&self, screen: &Screen) -> Vec<Showing> {
        let step = |inner: &Showing| {
            let parent = inner.viewport.get_parent()?;
            let outer = Screen::of(parent.get_viewport()?);
            let (to_pixels, window) = match inner.viewport.clone().try_cast::<Window>() {
                Ok(window) if !window.is_embedded() => return None,
                Ok(window) => {
                    let placed = outer.to_pixels.translated_local(window.get_position().to_vector2());
                    let shown = if window.is_visible() { Some(Area::ALL) } else { None };
                    (placed.scaled_local(window.get_size().to_vector2()), shown)
                }
                Err(viewport) => {
                    let container = parent.try_cast::<SubViewportContainer>().ok()?;
                    let size =
                        if container.is_stretch_enabled() { container.get_size() } else { Screen::of(viewport).size };
                    let container = container.upcast();
                    let to_pixels = drawn_transform(&container, &outer, self.probes).scaled_local(size);
                    (to_pixels, window_of(&container, &outer, self.probes))
                }
            };
            let map = to_pixels.scaled(Vector2::ONE / outer.size);
            let passed = inner.window.map(|window| window.held_to(Area::SCREEN).mapped(mapping(map)));
            let window = passed.zip(window).map(|(passed, window)| passed.held_to(window));
            Some(Showing { viewport: outer.viewport, map: map * inner.map, window })
        };
        let own = Showing { viewport: screen.viewport.clone(), map: Transform2D::IDENTITY, window: Some(Area::ALL) };
        std::iter::successors(Some(own), step).collect()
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
            let corners = self.outlines.of(item.instance_id()).iter();
            Area::around(corners.map(|corner| vec2(transform * Vector2::new(corner.x, corner.y))))
        };
        let bounds = match &control {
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
        let transform = self.probes.drawn_transform_3d(node);
        let seen = |point: Vector3| camera.seen(transform * (point + self.following.offset_3d));
        let corners: Vec<_> =
            self.outlines.of(node.instance_id()).iter().map(|&corner| camera.clip(seen(corner))).collect();
        let origin = seen(Vector3::ZERO);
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

fn mapping(transform: Transform2D) -> impl Fn(Vec2) -> Vec2 {
    move |point| vec2(transform * vector2(point))
}
