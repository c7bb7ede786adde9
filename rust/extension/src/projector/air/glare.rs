//! The shine of the lens.

use godot::prelude::*;

use crate::projector::scene::{SceneCamera, Surroundings, Viewer, VolumeInputs, Volumes, priority, quads_mesh};
use crate::projector::state::ProjectorState;
use crate::render::{Program, vec3};

/// In metres.
const LEAST_RADIUS: f32 = 0.025;

pub struct Glare {
    volumes: Volumes,
}

impl Glare {
    pub fn new() -> Self {
        Self { volumes: Volumes::new(quads_mesh(1)) }
    }

    pub fn hide(&mut self) {
        self.volumes.hide();
    }

    /// `colors` is the framed picture.
    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, colors: Rid) {
        let radius = state.settings.lens_radius.max(LEAST_RADIUS);
        // It reads depth, which costs a copy, so it is drawn only for a camera that sees the front of the lens.
        let mut cameras = surroundings.within_reach(state);
        cameras.retain(|camera| sees_front(camera, state.pose.transform, radius));
        if cameras.is_empty() && surroundings.knows_every_camera() {
            return self.hide();
        }
        let viewers = Viewer::among(cameras, surroundings);
        let inputs = VolumeInputs {
            program: Program("projector_glare.gdshader"),
            unused: &[],
            priority: priority::LAST,
            bounds: Aabb::default().grow(radius),
            lens: None,
        };
        self.volumes.hide_from(viewers.len());
        for (index, viewer) in viewers.into_iter().enumerate() {
            let material = self.volumes.show(index, viewer, state, surroundings, &inputs);
            material.set("colors", colors);
            material.set("glare", state.settings.glare);
            material.set("lens_radius", radius);
        }
    }
}

fn sees_front(camera: &SceneCamera, lens: Transform3D, radius: f32) -> bool {
    let to_camera = if camera.view.is_orthogonal() {
        camera.transform.basis.col_c()
    } else {
        camera.transform.origin - lens.origin
    };
    let lens_in_view = camera.transform.affine_inverse() * lens.origin;
    to_camera.dot(lens.basis.col_c()) < 0.0 && camera.view.may_see(&[vec3(lens_in_view)], radius)
}
