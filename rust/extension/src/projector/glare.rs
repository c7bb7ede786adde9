//! The shine of the lens.

use godot::prelude::*;

use super::direct::{Surroundings, Viewer, VolumeInputs, Volumes, quads_mesh};
use super::eyes::Eye;
use super::state::ProjectorState;
use crate::render::Program;

/// In metres.
const LEAST_RADIUS: f32 = 0.025;

pub struct Glare(Volumes);

impl Glare {
    pub fn new() -> Self {
        Self(Volumes::new(quads_mesh("quad", 1)))
    }

    pub fn hide(&mut self) {
        self.0.keep_showing(0);
    }

    /// `colors` is the framed picture.
    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, colors: Rid) {
        let (lens, radius) = (state.pose.transform, state.lens_radius.max(LEAST_RADIUS));
        // It reads depth, which costs a copy, so it is drawn only for a camera that sees the front of the lens.
        let faces_lens = |eye: &&Eye| {
            let way =
                if eye.view.is_orthogonal() { eye.transform.basis.col_c() } else { eye.transform.origin - lens.origin };
            let place = eye.transform.affine_inverse() * lens.origin;
            way.dot(lens.basis.col_c()) < 0.0 && eye.view.may_see(&[place.to_array().into()], radius)
        };
        let eyes: Vec<_> = surroundings.within_reach(state).filter(faces_lens).collect();
        if eyes.is_empty() && surroundings.knows_every_eye() {
            return self.hide();
        }
        let viewers = Viewer::among(eyes.into_iter(), surroundings);
        let bounds = Aabb::default().grow(radius);
        let inputs = VolumeInputs {
            program: Program("projector_glare.gdshader"),
            unused: &[],
            priority: 127,
            bounds,
            lens: None,
        };
        self.0.keep_showing(viewers.len());
        for (index, viewer) in viewers.into_iter().enumerate() {
            let material = self.0.show(index, viewer, state, surroundings, &inputs);
            material.set("colors", colors);
            material.set("glare", state.glare);
            material.set("lens_radius", radius);
        }
    }
}
