//! The cameras of each 3D world. They are looked up once on a frame, for all lights.

use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;

use super::camera::SceneCamera;
use crate::render::all_viewports;
use crate::runtime::{in_editor, shared_for_phase};

/// Cameras that differ by less than this count as one.
const LEAST_DIFFERENCE: f32 = 2e-3;

#[derive(Default)]
pub struct WorldCameras {
    pub all: Vec<SceneCamera>,
    /// Those that a shader can tell apart.
    pub distinct: Vec<SceneCamera>,
}

impl WorldCameras {
    /// `any` is any viewport in the tree.
    pub fn of(scenario: Rid, any: &Gd<Viewport>) -> Rc<Self> {
        shared_for_phase(|| by_scenario(any)).get(&scenario).cloned().unwrap_or_default()
    }

    /// The layers that any camera draws. Where the cameras are unknown, that is all of them.
    pub fn seen_layers(&self) -> u32 {
        if in_editor() || self.all.is_empty() {
            return u32::MAX;
        }
        self.all.iter().fold(0, |layers, camera| layers | camera.cull_mask)
    }
}

fn by_scenario(any: &Gd<Viewport>) -> BTreeMap<Rid, Rc<WorldCameras>> {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for camera in all_viewports(any).iter().filter_map(SceneCamera::of) {
        lists.entry(camera.scenario).or_default().push(camera);
    }
    let mut worlds = BTreeMap::new();
    for (scenario, all) in lists {
        worlds.insert(scenario, Rc::new(WorldCameras { distinct: told_apart(all.clone()), all }));
    }
    worlds
}

/// Of cameras that look alike, the one with the most pixels stands for all. Each that is left gets no more slack than
/// keeps it apart from the others.
fn told_apart(mut cameras: Vec<SceneCamera>) -> Vec<SceneCamera> {
    cameras.sort_by_key(|camera| (camera.is_resting, -camera.view.size.y as i32));
    let mut distinct: Vec<SceneCamera> = Vec::new();
    for mut camera in cameras {
        if let Some(alike) = distinct.iter_mut().find(|other| other.difference(&camera) < LEAST_DIFFERENCE) {
            if camera.shadow_atlas.is_none() {
                alike.shadow_atlas = None;
            }
            alike.is_xr |= camera.is_xr;
            continue;
        }
        for other in &mut distinct {
            let halfway = other.difference(&camera) * 0.49;
            other.slack = other.slack.min(halfway);
            camera.slack = camera.slack.min(halfway);
        }
        distinct.push(camera);
    }
    distinct
}
