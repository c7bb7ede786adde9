//! Finds a node on a screen, through any viewports between the two.

use glam::{Vec2, Vec4};
use godot::classes::{CanvasItem, Control, SubViewportContainer, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::Placement;

use super::canvas_item::drawn_transform;
use super::interpolation::Probes;
use crate::render::{Screen, vec2, vector2};

#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub placement: Placement,
    /// Of a Control's rectangle, in UV; zero for a point.
    pub size: Vec2,
}

pub struct Locator<'a> {
    pub screen: &'a Screen,
    pub probes: &'a Probes,
    pub offset: Vector2,
    pub offset_3d: Vector3,
}

pub enum Miss {
    NotPlaceable,
    NoCamera,
    ViewportNotShown,
    /// Outside the tree, or with a broken transform.
    Nowhere,
}

impl Miss {
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Self::NotPlaceable => Some("A target has no position. Choose a Node2D, a Control or a Node3D."),
            Self::NoCamera => Some("A 3D target's viewport has no camera. Add a Camera3D."),
            Self::ViewportNotShown => Some(
                "A target is in a viewport that no SubViewportContainer shows here. \
                Put the controller inside that viewport.",
            ),
            Self::Nowhere => None,
        }
    }
}

impl Locator<'_> {
    /// A point in the screen's pixels.
    pub fn point(&self, pixel: Vector2) -> Option<Spot> {
        let uv = (pixel + self.screen.to_pixels.basis_xform(self.offset)) / self.screen.size;
        Some(Spot { placement: Placement::flat(vec2(uv))?, size: Vec2::ZERO })
    }

    pub fn node(&self, node: &Gd<Node>) -> Result<Spot, Miss> {
        if node.clone().try_cast::<CanvasItem>().is_err() && node.clone().try_cast::<Node3D>().is_err() {
            return Err(Miss::NotPlaceable);
        }
        let home = node.get_viewport().filter(|_| node.is_inside_tree()).ok_or(Miss::Nowhere)?;
        if home == self.screen.viewport {
            return self.within(node, self.screen, false);
        }
        let home = Screen::of(home);
        let outward = self.path_out(&home);
        let shown_here = outward.iter().any(|(viewport, _)| *viewport == self.screen.viewport);
        if !shown_here && self.sees_world_of(node) {
            return self.within(node, self.screen, false);
        }
        let map = self
            .path_out(self.screen)
            .into_iter()
            .find_map(|(outer, own)| Some((outward.iter().find(|(viewport, _)| *viewport == outer)?.1, own)))
            .ok_or(Miss::ViewportNotShown)?;
        if map.1.determinant() == 0.0 {
            return Err(Miss::Nowhere);
        }
        let map = map.1.affine_inverse() * map.0;
        let magnified = (map.a * self.screen.size).length() > home.size.x * 1.01;
        let spot = self.within(node, &home, magnified)?;
        let placement = spot.placement.mapped(|uv| vec2(map * vector2(uv))).ok_or(Miss::Nowhere)?;
        Ok(Spot { placement, size: bounds(map, spot.size) })
    }

    /// As in split screen, where each viewport draws the same world with its own camera.
    fn sees_world_of(&self, node: &Gd<Node>) -> bool {
        let own = &self.screen.viewport;
        match node.clone().try_cast::<CanvasItem>() {
            Ok(item) => own.find_world_2d().is_some_and(|world| world.get_canvas() == item.get_canvas()),
            Err(node) => node.get_viewport().and_then(|home| home.find_world_3d()) == own.find_world_3d(),
        }
    }

    /// The screen and each viewport that shows it, with the transform from its UV to theirs.
    fn path_out(&self, screen: &Screen) -> Vec<(Gd<Viewport>, Transform2D)> {
        let step = |(viewport, so_far): &(Gd<Viewport>, Transform2D)| {
            let parent = viewport.get_parent()?;
            let outer = Screen::of(parent.get_viewport()?);
            let to_pixels = match viewport.clone().try_cast::<Window>() {
                Ok(window) => window.is_embedded().then(|| {
                    let placed = outer.to_pixels.translated_local(window.get_position().to_vector2());
                    placed.scaled_local(window.get_size().to_vector2())
                })?,
                Err(viewport) => {
                    let container = parent.try_cast::<SubViewportContainer>().ok()?;
                    let size =
                        if container.is_stretch_enabled() { container.get_size() } else { Screen::of(viewport).size };
                    drawn_transform(&container.upcast(), &outer, self.probes).scaled_local(size)
                }
            };
            Some((outer.viewport, to_pixels.scaled(Vector2::ONE / outer.size) * *so_far))
        };
        std::iter::successors(Some((screen.viewport.clone(), Transform2D::IDENTITY)), step).collect()
    }

    /// A `magnified` screen's pixels show as blocks, and a sprite moves from block to block.
    fn within(&self, node: &Gd<Node>, screen: &Screen, magnified: bool) -> Result<Spot, Miss> {
        let item = match node.clone().try_cast::<CanvasItem>() {
            Ok(item) => item,
            Err(node) => return self.through_camera(&node.cast(), screen),
        };
        let size = item.clone().try_cast::<Control>().map_or(Vector2::ZERO, |control| control.get_size());
        let transform = drawn_transform(&item, screen, self.probes);
        let (mut center, extent) = (vec2(transform * (size / 2.0 + self.offset)), bounds(transform, vec2(size)));
        if magnified {
            // A GPU places corners to 1/256 of a pixel, and an edge through a pixel's centre goes up and left.
            let snapped = |edge: Vec2| ((edge * 256.0).round() / 256.0 - 0.5).ceil();
            center = (snapped(center - extent / 2.0) + snapped(center + extent / 2.0)) / 2.0;
        }
        let placement = Placement::flat(center / vec2(screen.size)).ok_or(Miss::Nowhere)?;
        Ok(Spot { placement, size: extent / vec2(screen.size) })
    }

    fn through_camera(&self, node: &Gd<Node3D>, screen: &Screen) -> Result<Spot, Miss> {
        let camera = screen.viewport.get_camera_3d().ok_or(Miss::NoCamera)?;
        let (eye, point) =
            (camera.get_camera_transform(), node.clone().get_global_transform_interpolated() * self.offset_3d);
        let seen = eye.basis.transposed() * (point - eye.origin);
        let mut clip =
            Vec4::from((camera.get_camera_projection() * Vector4::new(seen.x, seen.y, seen.z, 1.0)).to_array());
        // The getter takes the aspect of the 2D rectangle, and the renderer that of the pixels.
        let stretch = screen.viewport.get_visible_rect().size.aspect() / screen.size.aspect();
        if camera.get_keep_aspect_mode() == godot::classes::camera_3d::KeepAspect::HEIGHT {
            clip.x *= stretch;
        } else {
            clip.y /= stretch;
        }
        let shift = vec2(screen.to_pixels.basis_xform(self.offset) / screen.size);
        let placement =
            Placement::projected(clip, seen.z < 0.0).and_then(|placement| placement.mapped(|uv| uv + shift));
        Ok(Spot { placement: placement.ok_or(Miss::Nowhere)?, size: Vec2::ZERO })
    }
}

/// The size of the upright box around a transformed rectangle.
fn bounds(transform: Transform2D, size: Vec2) -> Vec2 {
    vec2(transform.a.abs() * size.x + transform.b.abs() * size.y).min(Vec2::splat(1e6))
}
