//! Finds out what else in the room takes the light: volumetric fog and global illumination. Only Forward+ has either.

use std::sync::{Arc, Mutex, PoisonError};

use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::classes::{Environment, Viewport};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use crate::projector::scene::environment_of;
use crate::projector::state::{Pose, ProjectorState};
use crate::render::{on_render_thread, renderer, server, vector3};
use crate::runtime::clock;

const TICKS_BETWEEN_LOOKS: u64 = 16;

/// What the light has to be passed on to.
#[derive(Default)]
pub struct RoomNeeds {
    /// An environment whose even fog shows the picture.
    pub even_fog: Option<Gd<Environment>>,
    /// Whether the fog is uneven. Only a real light can show in that.
    pub uneven_fog: bool,
    pub indirect: bool,
}

#[derive(Default)]
pub struct Room {
    /// The pose and the frame's pyramid on the last frame, if the light was seen.
    beam: Option<(Pose, [glam::Vec3; 5])>,
    has_looked: bool,
    /// The instance ids that the last look found, until they have been sorted.
    found: Arc<Mutex<Option<Vec<i64>>>>,
    has_voxel_gi: bool,
    has_fog_volume: bool,
}

impl Room {
    /// Call it on each tick. At pre-draw a look would make the engine rebuild its atlas for each new light.
    pub fn look(&mut self) {
        if let Some((pose, pyramid)) = self.beam.take()
            && (!self.has_looked || clock().ticks.is_multiple_of(TICKS_BETWEEN_LOOKS))
        {
            self.has_looked = true;
            self.search(pose, pyramid);
        }
        let Some(ids) = self.found.lock().unwrap_or_else(PoisonError::into_inner).take() else { return };
        self.has_voxel_gi = false;
        self.has_fog_volume = false;
        for id in ids.into_iter().filter_map(InstanceId::try_from_i64) {
            let Ok(found) = Gd::<Object>::try_from_instance_id(id) else { continue };
            // The classes are asked for by name, since an engine may be built without them.
            self.has_voxel_gi |= found.is_class("VoxelGI");
            self.has_fog_volume |= found.is_class("FogVolume");
        }
    }

    /// Has the renderer list what lies along the frame's middle and edges.
    fn search(&self, pose: Pose, pyramid: [glam::Vec3; 5]) {
        let found = self.found.clone();
        on_render_thread(move || {
            let mut ids = Vec::new();
            for end in pyramid[1..].iter().copied().map(vector3).chain([Vector3::FORWARD * pose.range]) {
                let (from, to) = (pose.transform.origin, pose.transform * end);
                ids.extend(server().instances_cull_ray_ex(from, to).scenario(pose.scenario).done().as_slice());
            }
            *found.lock().unwrap_or_else(PoisonError::into_inner) = Some(ids);
        });
    }

    /// Call it on each frame in which the light is seen, with a viewport that sees it.
    pub fn needs(&mut self, state: &ProjectorState, viewport: &Gd<Viewport>) -> RoomNeeds {
        if renderer() != Renderer::ForwardPlus {
            return RoomNeeds::default();
        }
        self.beam = Some((state.pose.clone(), state.framing.frame.pyramid(state.pose.range)));
        let gives = |param| state.light_param(param).is_some_and(|energy| energy > 0.0);
        let environment = environment_of(viewport);
        let has_gi = self.has_voxel_gi || environment.as_ref().is_some_and(|found| found.is_sdfgi_enabled());
        let indirect =
            has_gi && state.options.bake_mode != LightBakeMode::DISABLED && gives(LightParam::INDIRECT_ENERGY);

        // A beam is the light in the air already, and the fog can't take light away.
        let lights_fog =
            state.settings.beam.is_none() && !state.options.negative && gives(LightParam::VOLUMETRIC_FOG_ENERGY);
        let Some(foggy) = environment.filter(|found| lights_fog && found.is_volumetric_fog_enabled()) else {
            return RoomNeeds { indirect, ..RoomNeeds::default() };
        };
        if self.has_fog_volume {
            return RoomNeeds { even_fog: None, uneven_fog: true, indirect };
        }
        RoomNeeds { even_fog: (foggy.get_volumetric_fog_density() > 0.0).then_some(foggy), uneven_fog: false, indirect }
    }
}
