//! What a light that is drawn by shaders has to know of the scene on one frame.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;

use super::camera::SceneCamera;
use super::cameras::WorldCameras;
use super::environment::ViewEnvironment;
use super::layers;
use super::mesh_box::MeshBox;
use super::special_meshes::MeshSearch;
use super::stand_ins::StandIns;
use super::view_order::ViewOrder;
use super::watched_meshes::{NO_Z_CLIP, WatchedMeshes};
use crate::projector::source::DrawOrder;
use crate::projector::state::{DistanceFade, ProjectorState, SeenBy};
use crate::render::LastValue;
use crate::runtime::{clock, in_editor, shared_while_used};

/// In a world that uses visibility ranges, the engine logs an error for each viewport after the 64th.
const MOST_LENS_VIEWS: usize = 40;

/// What all such lights share. It goes with the last of them.
#[derive(Clone)]
pub struct SharedScene(Rc<RefCell<SceneParts>>);

struct SceneParts {
    search: MeshSearch,
    stand_ins: StandIns,
    watched: WatchedMeshes,
    order: ViewOrder,
    /// One for each scenario. Each lens view there holds a clone, so the count of clones is that of views.
    lens_permits: HashMap<Rid, Rc<()>>,
    updated_in_phase: LastValue<u64>,
    _outer_order: Rc<DrawOrder>,
}

impl SceneParts {
    /// `any` is any viewport in the tree.
    fn update(&mut self, any: &Gd<Viewport>) {
        self.watched.forget_freed();
        self.search.advance(&any.get_tree(), |mesh, traits| {
            self.stand_ins.note(mesh, traits.special);
            self.watched.note(mesh.instance_id(), &traits);
        });
        self.stand_ins.update(any);
        self.lens_permits.retain(|_, permit| Rc::strong_count(permit) > 1);
    }
}

impl SharedScene {
    pub fn get() -> Self {
        Self(shared_while_used(|| {
            let outer_order = DrawOrder::shared();
            Rc::new(RefCell::new(SceneParts {
                search: MeshSearch::default(),
                stand_ins: StandIns::default(),
                watched: WatchedMeshes::default(),
                order: ViewOrder::new(outer_order.lens_parent()),
                lens_permits: HashMap::new(),
                updated_in_phase: LastValue::default(),
                _outer_order: outer_order,
            }))
        }))
    }
}

pub struct Surroundings {
    shared: SharedScene,
    viewport: Gd<Viewport>,
    world: Rc<WorldCameras>,
    scenario: Rid,
}

impl Surroundings {
    /// The first light that asks on a frame brings the shared parts up to date.
    pub fn of(state: &ProjectorState, seen_by: &SeenBy, shared: &SharedScene) -> Self {
        Self::in_world(state.pose.scenario, &seen_by.viewport, shared)
    }

    /// Like `of`, for a light that no camera may see.
    pub fn in_world(scenario: Rid, viewport: &Gd<Viewport>, shared: &SharedScene) -> Self {
        let mut parts = shared.0.borrow_mut();
        if parts.updated_in_phase.changes_to(&clock().phase) {
            parts.update(viewport);
        }
        let world = WorldCameras::of(scenario, viewport);
        Self { shared: shared.clone(), viewport: viewport.clone(), world, scenario }
    }

    /// Every camera in the light's world.
    pub fn cameras(&self) -> &[SceneCamera] {
        &self.world.distinct
    }

    /// The cameras that the light isn't hidden from, by its layers or by its distance fade.
    pub fn within_reach(&self, state: &ProjectorState) -> Vec<&SceneCamera> {
        let reach = state.options.distance_fade.map_or(f32::INFINITY, DistanceFade::end);
        let is_within_reach = |camera: &&SceneCamera| {
            camera.cull_mask & state.pose.layers != 0
                && camera.transform.origin.distance_to(state.pose.transform.origin) <= reach
        };
        self.cameras().iter().filter(is_within_reach).collect()
    }

    /// Those of them that may see its frame's pyramid.
    pub fn watching(&self, state: &ProjectorState) -> Vec<&SceneCamera> {
        let mut cameras = self.within_reach(state);
        cameras.retain(|camera| camera.view.crop(&camera.pyramid(&state.pose, &state.framing.frame)).is_some());
        cameras
    }

    /// Whether `cameras` tells where every camera will be. The editor's camera preview is missing from it, and a headset
    /// moves after it is read.
    pub fn knows_every_camera(&self) -> bool {
        !in_editor() && !self.has_headset()
    }

    /// The game's layers that any camera draws. As with a spot light, what no camera draws casts no shadow.
    pub fn seen_layers(&self) -> u32 {
        layers::GAME & self.world.seen_layers()
    }

    pub fn has_headset(&self) -> bool {
        self.cameras().iter().any(|camera| camera.is_xr)
    }

    /// Whether a script has given a camera any of our lit views' layers, which lie beyond a game's 20.
    pub fn has_camera_on_lit_layers(&self) -> bool {
        self.cameras().iter().any(|camera| camera.cull_mask & layers::ANY_LIT != 0)
    }

    pub fn all_have_shadow_atlas(&self) -> bool {
        self.cameras().iter().all(|camera| camera.shadow_atlas.is_some())
    }

    /// The environment for a volume that any camera may see.
    pub fn usual_environment(&self) -> ViewEnvironment {
        ViewEnvironment::of(&self.viewport)
    }

    /// Whether a material in the world reads the screen. It paints over whatever was added since the opaque pass.
    pub fn has_screen_reader(&self) -> bool {
        self.shared.0.borrow().stand_ins.has_screen_reader(self.scenario)
    }

    pub fn blended_meshes(&self) -> Vec<MeshBox> {
        self.shared.0.borrow().watched.blended(self.scenario)
    }

    /// The uniform of `projector_z_clip.gdshaderinc` for a perspective view from `eye`.
    pub fn z_clip(&self, eye: Vector3, near: f32, far: f32) -> Vector2 {
        self.shared.0.borrow().watched.z_clip(self.scenario, eye, near, far)
    }

    /// The same for one of the game's cameras. With none given, it is for the first.
    pub fn z_clip_of(&self, camera: Option<&SceneCamera>) -> Vector2 {
        match camera.or(self.cameras().first()) {
            Some(SceneCamera { view, transform, .. }) if !view.is_orthogonal() => {
                self.z_clip(transform.origin, view.near, view.far)
            }
            _ => NO_Z_CLIP,
        }
    }

    /// What a lens view has to hold. `None` while the world has all the lens views that it may.
    pub fn lens_permit(&self) -> Option<Rc<()>> {
        let mut parts = self.shared.0.borrow_mut();
        let permit = parts.lens_permits.entry(self.scenario).or_default();
        let views = Rc::strong_count(permit) - 1;
        (views < MOST_LENS_VIEWS).then(|| permit.clone())
    }

    pub fn lens_parent(&self) -> Rid {
        self.shared.0.borrow().order.lens_parent()
    }

    pub fn lit_parent(&self) -> Rid {
        self.shared.0.borrow().order.lit_parent()
    }

    /// Call it in each frame in which a lens view is drawn.
    pub fn prepare_for_lens(&self) {
        self.shared.0.borrow_mut().order.draw_around_lenses();
    }
}
