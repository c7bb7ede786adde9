//! The lines of a spot light's gizmo.

use glam::Vec2;
use godot::classes::SpotLight3D;
use godot::classes::light_3d::Param;
use godot::prelude::*;

use super::describe::frame_of;
use crate::projector::settings::FrameOptions;
use crate::property::Checks;
use crate::render::{vec2, vector3};

/// The picture's edge, from -1 to 1, and then a roof on its top side.
const PICTURE_PATH: [(f32, f32); 8] =
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (-0.3, -1.0), (0.0, -1.4), (0.3, -1.0)];

/// In pixels.
#[derive(Clone, Copy)]
pub struct PictureSizes {
    pub frame: Vector2,
    pub source: Vector2,
}

/// The edges of the frame's pyramid and of the picture, as pairs of points in the light's space.
pub fn outline(light: &Gd<SpotLight3D>, options: &FrameOptions, sizes: PictureSizes, checks: &Checks) -> Vec<Vector3> {
    let range = light.get_param(Param::RANGE);
    let frame = frame_of(light, options, sizes.frame, checks);
    let far = frame.corner_rays().map(|ray| vector3(ray * range));
    let mut lines = Vec::new();
    for index in 0..4 {
        lines.extend([Vector3::ZERO, far[index]]);
        lines.extend([far[index], far[(index + 1) % 4]]);
    }

    // A wall usually hides the far end, so the picture is drawn near the lens.
    let distance = (range / 4.0).min(1.0);
    let shown = if options.is_round { frame.proportions.recip() } else { Vec2::ONE };
    let half_size = vec2(sizes.source / sizes.frame).min(shown);
    let path = PICTURE_PATH.map(|point| {
        let on_lens = frame.lens_to_picture.inverse() * (Vec2::from(point) * half_size).extend(1.0);
        vector3(frame.turn * (on_lens.truncate() / on_lens.z).extend(-1.0) * distance)
    });
    lines.extend(path.windows(2).flatten());
    lines
}
