//! The lamp that stands for the lit surface. A shader works it out from the picture and the lens view.

use godot::prelude::*;
use limelight_core::projector::BounceLamp;

use crate::projector::scene::{LensView, describe_light};
use crate::projector::state::ProjectorState;
use crate::render::{Offscreen, OffscreenPass, Program, affine, vector3};

/// A lamp that is read back is at most this many frames old.
const HISTORY: usize = 16;
/// The angle from its axis, in degrees, within which it shines. A shadow map can't span much more.
pub const LAMP_ANGLE: f32 = 80.0;

pub struct LampTexture {
    pass: OffscreenPass,
    /// Where the lens was for each of the last lamps, by their stamps.
    lenses: [Transform3D; HISTORY],
    stamp: usize,
}

impl LampTexture {
    /// It is drawn before the viewport `parent`.
    pub fn new(parent: Rid) -> Self {
        let mut pass = OffscreenPass::new(Offscreen::new(Vector2::new(16.0, 2.0), parent));
        pass.material.set_shader(Program("projector_bounce_lamp.gdshader"));
        Self { pass, lenses: [Transform3D::IDENTITY; HISTORY], stamp: 0 }
    }

    pub fn texture(&self) -> Rid {
        self.pass.target.texture
    }

    /// `colors` is the framed picture.
    pub fn draw(&mut self, state: &ProjectorState, lens: &LensView, colors: Rid) {
        self.stamp = (self.stamp + 1) % HISTORY;
        self.lenses[self.stamp] = lens.transform().unwrap_or(state.pose.transform);
        let material = &mut self.pass.material;
        describe_light(state, material);
        LensView::describe(Some(lens), material);
        material.set("colors", colors);
        material.set("stamp", self.stamp as i32);
        self.pass.target.redraw();
    }

    /// The lamp in these bytes of the texture, placed in the world. Had it moved on with the lens since it was drawn, it
    /// might be behind a wall.
    pub fn decode(&self, bytes: &[u8]) -> Option<BounceLamp> {
        let lens = self.lenses.get(usize::from(*bytes.get(2)?))?;
        Some(BounceLamp::decode(bytes)?.transformed(affine(*lens)))
    }
}

/// The transform of a light or a camera that stands at `place` and faces `direction`, which has a length of 1.
pub fn facing(place: glam::Vec3, direction: glam::Vec3) -> Transform3D {
    let (up, right) = direction.any_orthonormal_pair();
    Transform3D::new(Basis::from_cols(vector3(right), vector3(up), -vector3(direction)), vector3(place))
}
