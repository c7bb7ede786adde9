//! The light that the lit surface gives back to the room.
//!
//! One lamp stands for that surface. Forward+ and Mobile read it back, a few frames late, into real lights. Compatibility
//! can't read back without waiting, so there a shader adds the lamp's light.

use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::bounce_lamp::LampTexture;
use super::bounce_lights::BounceLights;
use super::bounce_volumes::BounceVolumes;
use crate::projector::scene::{LensView, Surroundings};
use crate::projector::state::ProjectorState;
use crate::render::renderer;

pub struct Bounce {
    output: BounceOutput,
    lamp: LampTexture,
}

enum BounceOutput {
    Lights(Box<BounceLights>),
    Shader(Box<BounceVolumes>),
}

impl Bounce {
    /// The lamp is worked out before the viewport `parent` is drawn.
    pub fn new(parent: Rid) -> Self {
        let output = match renderer() {
            Renderer::Compatibility => BounceOutput::Shader(Box::new(BounceVolumes::new())),
            _ => BounceOutput::Lights(Box::new(BounceLights::new())),
        };
        Self { output, lamp: LampTexture::new(parent) }
    }

    pub fn hide(&mut self) {
        match &mut self.output {
            BounceOutput::Lights(lights) => lights.hide(),
            BounceOutput::Shader(volumes) => volumes.hide(),
        }
    }

    /// `colors` is the framed picture.
    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, lens: &LensView, colors: Rid) {
        match &mut self.output {
            BounceOutput::Lights(lights) => lights.show(state, &self.lamp),
            BounceOutput::Shader(volumes) => volumes.show(state, surroundings, &self.lamp),
        }
        self.lamp.draw(state, lens, colors);
    }
}
