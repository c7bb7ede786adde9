//! The picture as the air gets it: small, soft, and with the depth at which each part's light ends.

use godot::prelude::*;

use crate::projector::framed_picture::{FramedPicture, FramingPlan};
use crate::projector::scene::{LensView, describe_light};
use crate::projector::source::{DrawOrder, Picture};
use crate::projector::state::ProjectorState;
use crate::render::{Material, Offscreen, OffscreenPass, Program};

/// How far beyond the frame the haze reaches, in halves of the frame's shorter side.
const MARGIN: f32 = 0.3;
/// The texture has this many times the framed picture's texels on each side, for the shadows' sake.
const DETAIL: f32 = 2.0;

/// It has no texture until it is drawn.
#[derive(Default)]
pub struct AirPicture {
    framed: FramedPicture,
    with_depth: Option<OffscreenPass>,
}

impl AirPicture {
    /// The margin round the frame, on the lens plane.
    pub fn margin(state: &ProjectorState) -> f32 {
        state.framing.frame.extent.min_element() * MARGIN
    }

    /// The picture alone, in sRGB.
    pub fn framed(&self) -> Option<Rid> {
        self.framed.texture()
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, order: &DrawOrder) {
        let plan = FramingPlan::air(&state.framing, Self::margin(state));
        self.framed.draw(&plan, &state.framing, picture, order.framed_parent());
        let size = plan.size() * DETAIL;
        self.with_depth.take_if(|old| old.target.size != size);
        self.with_depth.get_or_insert_with(|| OffscreenPass::new(Offscreen::new(size, order.last_parent())));
    }

    /// Call it on each frame in which the air shows.
    pub fn draw_depth(&mut self, state: &ProjectorState, lens: Option<&LensView>) {
        let (Some(pass), Some(framed)) = (&mut self.with_depth, self.framed.texture()) else { return };
        pass.material.set_shader(Program("projector_air.gdshader"));
        pass.material.set("framed", framed);
        describe_light(state, &mut pass.material);
        describe_shape(state, &mut pass.material);
        LensView::describe(lens, &mut pass.material);
        pass.target.redraw();
    }

    /// Sets the uniforms of `projector_air.gdshaderinc`.
    pub fn describe(&self, state: &ProjectorState, material: &mut Material) {
        material.set("air_picture", self.with_depth.as_ref().map_or(Rid::Invalid, |pass| pass.target.texture));
        describe_shape(state, material);
    }
}

fn describe_shape(state: &ProjectorState, material: &mut Material) {
    let lens_radius = if state.settings.beam.is_some() { state.settings.lens_radius } else { 0.0 };
    let setback = lens_radius / state.framing.frame.extent.min_element().max(0.01);
    material.set("apex_setback", setback);
    material.set("margin", AirPicture::margin(state));
    material.set("middle_depth", 2.0 * state.pose.range.sqrt() + setback);
}
