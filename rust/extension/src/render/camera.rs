//! A 3D camera as the renderer uses it.

use godot::classes::Camera3D;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::prelude::*;

/// For a render target of `size` pixels. The camera's own getter takes the aspect of the viewport's 2D rectangle,
/// and ignores `KEEP_WIDTH` in a frustum camera.
pub fn drawn_projection(camera: &Gd<Camera3D>, size: Vector2) -> Projection {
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
