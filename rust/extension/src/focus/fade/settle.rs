//! Lets the world run under cover until its cameras have arrived.

use glam::Vec3;
use godot::classes::{Engine, Viewport};
use godot::prelude::*;
use limelight_core::focus::transition::Settling;

use super::physics;
use crate::focus::input::outermost;
use crate::render::{Camera, all_viewports};

/// Roughly how far a 3D picture moves for each metre and each radian of its camera's.
const PIXELS_A_METRE: f32 = 50.0;
const PIXELS_A_RADIAN: f32 = 500.0;

pub struct Settle {
    settling: Settling,
    viewports: Vec<InstanceId>,
    /// Points that move as far as the viewports' pictures do.
    marks: Vec<Vec3>,
}

impl Settle {
    /// It watches the viewports that the window shows, and that of `scene`. Runs users' code.
    pub fn begin(root: &Gd<Viewport>, scene: Option<Gd<Node>>) -> Self {
        let home = scene.and_then(|scene| scene.get_viewport());
        let mut viewports = all_viewports(root);
        viewports.retain(|viewport| outermost(viewport.clone()) == *root || Some(viewport) == home.as_ref());
        let viewports: Vec<InstanceId> = viewports.iter().map(Gd::instance_id).collect();
        physics::place_characters(&root.clone().upcast());
        let marks = bring_cameras_up(&viewports);
        Self { settling: Settling::new(Engine::singleton().get_physics_frames()), viewports, marks }
    }

    /// Call once a frame. Runs users' code.
    pub fn has_settled(&mut self, seconds: f64) -> bool {
        let marks = bring_cameras_up(&self.viewports);
        let distance = marks.iter().zip(&self.marks).map(|(now, before)| now.distance(*before)).fold(0.0, f32::max);
        self.marks = marks;
        self.settling.has_settled(seconds as f32, Engine::singleton().get_physics_frames(), distance)
    }
}

/// Ends the engine's own smoothing, and gives the marks. A camera that a script smooths can only be waited for.
fn bring_cameras_up(viewports: &[InstanceId]) -> Vec<Vec3> {
    let mut marks = Vec::new();
    for &id in viewports {
        let find = || Gd::<Viewport>::try_from_instance_id(id).ok().filter(|viewport| viewport.is_inside_tree());
        if let Some(mut camera) = find().and_then(|viewport| viewport.get_camera_2d())
            && camera.is_position_smoothing_enabled()
        {
            camera.reset_smoothing();
            camera.force_update_scroll();
        }
        let Some(viewport) = find() else { continue };
        let to_canvas = viewport.get_canvas_transform();
        if to_canvas.determinant().is_normal() {
            for corner in [Vector2::ZERO, viewport.get_visible_rect().size] {
                let seen = to_canvas.affine_inverse() * corner * to_canvas.a.length();
                marks.push(Vec3::new(seen.x, seen.y, 0.0));
            }
        }
        if let Some(camera) = Camera::of(&viewport) {
            let Transform3D { basis, origin } = camera.transform;
            marks.push((origin * PIXELS_A_METRE).to_array().into());
            marks.push((basis.col_c() * PIXELS_A_RADIAN).to_array().into());
        }
    }
    marks
}
