//! Compiles a spot light's shaders before it is first seen, by drawing a light with no energy at the camera.
//!
//! A 3D pipeline depends on the viewport, its environment and the lights around, so no stand-alone view would do.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use godot::classes::Viewport;
use godot::prelude::*;

use super::renderer::ProjectorRenderer;
use super::settings::Settings;
use super::state::ProjectorState;
use crate::render::{Camera, request_frame};

/// The light, the beam, the bounce and the glare join in turn, so that no frame compiles them all.
const STAGES: u32 = 4;
const FRAMES_A_STAGE: u32 = 2;
/// The bounce's real lights come a few frames late.
const FRAMES: u32 = STAGES * FRAMES_A_STAGE + 3;

pub struct Rehearsal {
    renderer: ProjectorRenderer,
    frame: u32,
    /// Whether it takes in the parts that the light has turned off.
    is_complete: bool,
}

impl Rehearsal {
    pub fn new(is_complete: bool) -> Self {
        Self { renderer: ProjectorRenderer::new(), frame: 0, is_complete }
    }

    /// `None` if a light like this one has had one.
    pub fn if_first(settings: &Settings, is_direct: bool, viewport: &Gd<Viewport>) -> Option<Self> {
        static HELD: Mutex<BTreeSet<[i32; 7]>> = Mutex::new(BTreeSet::new());
        let [direct, beam, bounce, glare] =
            [is_direct, settings.beam.is_some(), settings.bounce > 0.0, settings.glare > 0.0].map(i32::from);
        let kind = [
            direct,
            beam,
            bounce,
            glare,
            settings.shading as i32,
            settings.occlusion as i32,
            viewport.get_msaa_3d().ord(),
        ];
        viewport.get_camera_3d()?;
        HELD.lock().unwrap_or_else(PoisonError::into_inner).insert(kind).then(|| Self::new(false))
    }

    /// Changes the light's settings for this frame, and gives the place to draw it at. `None` once it is over.
    pub fn prepare(&mut self, settings: &mut Settings, viewport: &Gd<Viewport>) -> Option<Transform3D> {
        let (stage, camera) = (self.frame / FRAMES_A_STAGE, Camera::of(viewport).filter(|_| self.frame < FRAMES)?);
        self.frame += 1;
        if self.is_complete {
            (settings.beam, settings.bounce, settings.glare) = (Some(settings.beam.unwrap_or_default()), 1.0, 1.0);
        }
        settings.beam.take_if(|_| stage < 1);
        settings.bounce *= f32::from(stage >= 2);
        settings.glare *= f32::from(stage == 3);
        settings.resolution = 64.0;
        // The glare shows only to a camera that faces the lens.
        let facing_back = Transform3D::new(Basis::from_scale(Vector3::new(-1.0, 1.0, -1.0)), Vector3::FORWARD);
        Some(if settings.glare > 0.0 { camera.transform * facing_back } else { camera.transform })
    }

    pub fn draw(&mut self, state: Option<&ProjectorState>) {
        self.renderer.draw(state);
        request_frame();
    }
}
