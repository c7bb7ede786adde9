//! Compiles a spot light's shaders before it is first seen, by drawing a light with no energy at the camera.
//!
//! A 3D pipeline depends on the viewport, its environment and the lights around, so no view of our own would do.

use std::cell::RefCell;

use godot::classes::Viewport;
use godot::prelude::*;

use super::renderer::SpotRenderer;
use crate::projector::settings::{BeamSettings, Occlusion, ProjectorSettings, Shading};
use crate::projector::state::ProjectorState;
use crate::render::{Camera, request_frame};
use crate::runtime::shared;

/// The parts join in turn, so that no frame compiles them all.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum WarmUpStage {
    Light,
    Beam,
    Bounce,
    Glare,
    /// The bounce's real lights come a few frames late.
    Waiting,
}

/// The stage of each frame.
const FRAMES: [WarmUpStage; 11] = {
    use WarmUpStage::*;
    [Light, Light, Beam, Beam, Bounce, Bounce, Glare, Glare, Waiting, Waiting, Waiting]
};

/// A beam that needs all of a beam's shaders.
const ANY_BEAM: BeamSettings = BeamSettings { density: 0.25, dust: 0.5, steps: 4, length: 0.0, near_fade: 0.0 };

/// Lights of one kind need the same pipelines.
#[derive(PartialEq)]
struct LightKind {
    is_direct: bool,
    has_beam: bool,
    has_bounce: bool,
    has_glare: bool,
    shading: Shading,
    occlusion: Occlusion,
    msaa: i32,
}

pub struct LightWarmUp {
    renderer: SpotRenderer,
    frame: usize,
    /// Whether it takes in the parts that the light has turned off.
    has_all_parts: bool,
}

impl LightWarmUp {
    pub fn of_all_parts() -> Self {
        Self { renderer: SpotRenderer::new(), frame: 0, has_all_parts: true }
    }

    /// One for the parts that are on. `None` if there is no camera yet, or a light of this kind has had one.
    pub fn if_first(settings: &ProjectorSettings, is_direct: bool, viewport: &Gd<Viewport>) -> Option<Self> {
        let kind = LightKind {
            is_direct,
            has_beam: settings.beam.is_some(),
            has_bounce: settings.bounce > 0.0,
            has_glare: settings.glare > 0.0,
            shading: settings.shading,
            occlusion: settings.occlusion,
            msaa: viewport.get_msaa_3d().ord(),
        };
        let warm_kinds = shared::<RefCell<Vec<LightKind>>>();
        if viewport.get_camera_3d().is_none() || warm_kinds.borrow().contains(&kind) {
            return None;
        }
        warm_kinds.borrow_mut().push(kind);
        Some(Self { renderer: SpotRenderer::new(), frame: 0, has_all_parts: false })
    }

    /// Changes the light's settings for the next frame, and gives the place to draw it at. `None` once it is over.
    pub fn next_frame(&mut self, settings: &mut ProjectorSettings, viewport: &Gd<Viewport>) -> Option<Transform3D> {
        let stage = *FRAMES.get(self.frame)?;
        let camera = Camera::of(viewport)?;
        self.frame += 1;
        settings.frame.resolution = 64.0;
        if self.has_all_parts {
            settings.beam = Some(settings.beam.unwrap_or(ANY_BEAM));
            settings.bounce = 1.0;
            settings.glare = 1.0;
        }
        if stage < WarmUpStage::Beam {
            settings.beam = None;
        }
        if stage < WarmUpStage::Bounce {
            settings.bounce = 0.0;
        }
        if stage != WarmUpStage::Glare {
            settings.glare = 0.0;
        }
        // The glare shows only to a camera that faces the lens.
        let facing_back = Transform3D::new(Basis::from_scale(Vector3::new(-1.0, 1.0, -1.0)), Vector3::FORWARD);
        Some(if settings.glare > 0.0 { camera.transform * facing_back } else { camera.transform })
    }

    pub fn draw(&mut self, state: Option<&ProjectorState>) {
        self.renderer.draw(state);
        request_frame();
    }
}
