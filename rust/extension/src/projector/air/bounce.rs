//! The light that the lit surface gives back to the room.
//!
//! A shader works out one lamp from the picture and the lens view. Forward+ and Mobile read that back, a few frames late,
//! into real lights. Compatibility can't read back without waiting, so there another shader adds the lamp's light.

use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::bounce_lights::BounceLights;
use crate::projector::scene::{
    LensView, Surroundings, Viewer, VolumeInputs, Volumes, describe_light, priority, pyramid_bounds, quads_mesh,
};
use crate::projector::state::ProjectorState;
use crate::render::{Offscreen, OffscreenPass, Program, renderer};

pub struct Bounce {
    output: BounceOutput,
    /// A few texels that describe the lamp.
    lamp: OffscreenPass,
}

enum BounceOutput {
    Lights(Box<BounceLights>),
    Shader(Volumes),
}

impl Bounce {
    /// The lamp is worked out before the viewport `parent` is drawn.
    pub fn new(parent: Rid) -> Self {
        let mut lamp = OffscreenPass::new(Offscreen::new(Vector2::new(16.0, 2.0), parent));
        lamp.material.set_shader(Program("projector_bounce_lamp.gdshader"));
        let output = match renderer() {
            Renderer::Compatibility => BounceOutput::Shader(Volumes::new(quads_mesh(1))),
            _ => BounceOutput::Lights(Box::new(BounceLights::new())),
        };
        Self { output, lamp }
    }

    pub fn hide(&mut self) {
        match &mut self.output {
            BounceOutput::Lights(lights) => lights.hide(),
            BounceOutput::Shader(volumes) => volumes.hide(),
        }
    }

    /// `colors` is the framed picture.
    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, lens: &LensView, colors: Rid) {
        describe_light(state, &mut self.lamp.material);
        LensView::describe(Some(lens), &mut self.lamp.material);
        self.lamp.material.set("colors", colors);
        self.lamp.target.redraw();
        let lamp = self.lamp.target.texture;
        match &mut self.output {
            BounceOutput::Lights(lights) => lights.show(state, lamp),
            BounceOutput::Shader(volumes) => show_volumes(volumes, state, surroundings, lens, lamp),
        }
    }
}

fn show_volumes(
    volumes: &mut Volumes,
    state: &ProjectorState,
    surroundings: &Surroundings,
    lens: &LensView,
    lamp: Rid,
) {
    let viewers = Viewer::among(surroundings.within_reach(state), surroundings);
    let inputs = VolumeInputs {
        program: Program("projector_bounce.gdshader"),
        unused: &[],
        priority: if surroundings.has_screen_reader() { priority::LAST - 1 } else { priority::FIRST },
        bounds: pyramid_bounds(state).grow(state.pose.range),
        lens: Some(lens),
    };
    volumes.hide_from(viewers.len());
    for (index, viewer) in viewers.into_iter().enumerate() {
        let material = volumes.show(index, viewer, state, surroundings, &inputs);
        material.set("lamp", lamp);
        material.set("bounce_energy", state.settings.bounce);
        material.set("ambient", viewer.environment(surroundings).ambient());
    }
}
