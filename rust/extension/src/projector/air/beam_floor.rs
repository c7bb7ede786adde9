//! Keeps the shafts bright in front of blended things on Compatibility. `projector_beam_floor.gdshader` says how.

use godot::prelude::*;

use crate::projector::scene::{LensView, Surroundings, Viewer, VolumeInputs, Volumes, priority, quads_mesh};
use crate::projector::state::ProjectorState;
use crate::render::{Material, Program};

/// The two passes are sorted this many metres apart, after the light's other volumes.
const SORTING_GAP: f32 = 0.01;

pub struct BeamFloor {
    taking: Volumes,
    giving: Volumes,
}

impl BeamFloor {
    pub fn new() -> Self {
        Self {
            taking: Volumes::new(quads_mesh(1)).sorted_nearer(SORTING_GAP),
            giving: Volumes::new(quads_mesh(1)).sorted_nearer(2.0 * SORTING_GAP),
        }
    }

    pub fn hide(&mut self) {
        self.taking.hide();
        self.giving.hide();
    }

    /// `describe` sets the shafts' uniforms.
    pub fn show(
        &mut self,
        state: &ProjectorState,
        surroundings: &Surroundings,
        lens: Option<&LensView>,
        describe: impl Fn(&mut Material),
    ) {
        let blended = surroundings.blended_meshes();
        let mut areas = Vec::new();
        for camera in surroundings.watching(state) {
            // Subtracting would take a transparent viewport's alpha too.
            if !camera.is_transparent
                && let Some(beam) = camera.view.crop(&camera.pyramid(&state.pose, &state.framing.frame))
                && let Some(area) = camera.crop_to_boxes(beam, &blended)
            {
                areas.push((camera, camera.view.uv_of(area)));
            }
        }
        for (volumes, options) in [(&mut self.taking, &["TAKES_AWAY"][..]), (&mut self.giving, &[])] {
            let program = Program("projector_beam_floor.gdshader");
            let inputs =
                VolumeInputs { program, unused: options, priority: priority::LAST, bounds: Aabb::default(), lens };
            volumes.hide_from(areas.len());
            for (index, &(camera, area)) in areas.iter().enumerate() {
                let material = volumes.show(index, Viewer::One(camera), state, surroundings, &inputs);
                material.set("area", area);
                describe(material);
            }
        }
    }
}
