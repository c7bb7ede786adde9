//! The game's 3D cameras, as the renderer uses them.

use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::{Camera3D, Viewport};
use godot::prelude::*;

use super::viewport::pixel_size;
use crate::runtime::has_3d;

/// A viewport's current camera.
pub struct Camera {
    pub node: Gd<Camera3D>,
    pub scenario: Rid,
    pub transform: Transform3D,
    pub projection: Projection,
}

impl Camera {
    pub fn of(viewport: &Gd<Viewport>) -> Option<Self> {
        if !has_3d() {
            return None;
        }
        let node = viewport.get_camera_3d()?;
        let scenario = viewport.find_world_3d()?.get_scenario();
        let transform = node.get_camera_transform();
        Some(Self { projection: camera_projection(&node, pixel_size(viewport)), node, scenario, transform })
    }

    /// From the world to the camera's own space.
    pub fn seen(&self, point: Vector3) -> Vector3 {
        self.transform.basis.transposed() * (point - self.transform.origin)
    }

    /// From the camera's own space to clip space.
    pub fn clip(&self, seen: Vector3) -> glam::Vec4 {
        (self.projection * Vector4::new(seen.x, seen.y, seen.z, 1.0)).to_array().into()
    }
}

/// The camera's projection for a render target of `size` pixels. Its own getter takes the aspect of the viewport's 2D
/// rectangle, and ignores `KEEP_WIDTH` in a frustum camera.
pub fn camera_projection(camera: &Gd<Camera3D>, size: Vector2) -> Projection {
    let (aspect, near, far) = (size.x / size.y, camera.get_near(), camera.get_far());
    let keeps_width = camera.get_keep_aspect_mode() == KeepAspect::WIDTH;
    match camera.get_projection() {
        ProjectionType::ORTHOGONAL => {
            Projection::create_orthogonal_aspect(camera.get_size(), aspect, near, far, keeps_width)
        }
        ProjectionType::FRUSTUM => {
            let offset = camera.get_frustum_offset();
            Projection::create_frustum_aspect(camera.get_size(), aspect, offset, near, far, keeps_width)
        }
        _ => Projection::create_perspective(camera.get_fov(), aspect, near, far, keeps_width),
    }
}
