//! What a light that is drawn by shaders has to know of the scene on one frame.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use godot::classes::Viewport;
use godot::prelude::*;

use super::layers;
use super::stand_ins::StandIns;
use super::view_order::ViewOrder;
use crate::node::in_editor;
use crate::projector::eyes::{Eye, World};
use crate::projector::source::{DrawOrder, rounds};
use crate::projector::state::{ProjectorState, Viewers};
use crate::projector::view_environment::ViewEnvironment;
use crate::render::LastValue;

/// In a world that uses visibility ranges, the engine logs an error for each viewport after the 64th.
const MOST_LENS_VIEWS: usize = 40;

/// What all such lights share. It goes with the last of them.
#[derive(Clone)]
pub struct SharedScene(Rc<RefCell<Shared>>);

struct Shared {
    stand_ins: StandIns,
    order: ViewOrder,
    /// For each scenario, shared with each of its lens views.
    lens_permits: HashMap<Rid, Rc<()>>,
    updated: LastValue<u64>,
    _outer_order: Arc<DrawOrder>,
}

impl SharedScene {
    pub fn get() -> Self {
        thread_local! {
            // A thread-local with a destructor would keep the library from being reloaded.
            static LIVE: ManuallyDrop<RefCell<Weak<RefCell<Shared>>>> =
                const { ManuallyDrop::new(RefCell::new(Weak::new())) };
        }
        LIVE.with(|live| {
            let shared = live.borrow().upgrade().unwrap_or_else(|| {
                let outer_order = DrawOrder::shared();
                Rc::new(RefCell::new(Shared {
                    stand_ins: StandIns::default(),
                    order: ViewOrder::new(outer_order.lens_parent()),
                    lens_permits: HashMap::new(),
                    updated: LastValue::default(),
                    _outer_order: outer_order,
                }))
            });
            live.replace(Rc::downgrade(&shared));
            Self(shared)
        })
    }
}

pub struct Surroundings {
    shared: SharedScene,
    viewport: Gd<Viewport>,
    world: Arc<World>,
    scenario: Rid,
}

impl Surroundings {
    pub fn of(state: &ProjectorState, viewers: &Viewers, shared: &SharedScene) -> Self {
        let mut scene = shared.0.borrow_mut();
        if scene.updated.changes_to(&rounds::round()) {
            scene.stand_ins.update(&viewers.viewport);
            scene.lens_permits.retain(|_, permit| Rc::strong_count(permit) > 1);
        }
        let scenario = state.pose.scenario;
        let world = World::of(scenario, &viewers.viewport);
        Self { shared: shared.clone(), viewport: viewers.viewport.clone(), world, scenario }
    }

    /// Every camera in the light's world.
    pub fn eyes(&self) -> &[Eye] {
        &self.world.distinct
    }

    /// The cameras that the light isn't hidden from, by its layers or by its distance fade.
    pub fn within_reach<'a>(&'a self, state: &'a ProjectorState) -> impl Iterator<Item = &'a Eye> {
        let reach = state.options.distance_fade.map_or(f32::INFINITY, |fade| fade.begin + fade.length);
        self.eyes().iter().filter(move |eye| {
            eye.cull_mask & state.pose.layers != 0
                && eye.transform.origin.distance_to(state.pose.transform.origin) <= reach
        })
    }

    /// Those of them that may see its frame's pyramid.
    pub fn watching<'a>(&'a self, state: &'a ProjectorState) -> impl Iterator<Item = &'a Eye> {
        self.within_reach(state).filter(|eye| eye.view.crop(&eye.pyramid(&state.pose, &state.framing.frame)).is_some())
    }

    /// Whether `eyes` tells where every camera will be. The editor's camera preview is missing from
    /// it, and a headset moves after it is read.
    pub fn knows_every_eye(&self) -> bool {
        !in_editor() && !self.has_headset()
    }

    /// As with a spot light, what no camera draws casts no shadow.
    pub fn seen_layers(&self) -> u32 {
        layers::GAME & self.world.seen_layers()
    }

    pub fn has_headset(&self) -> bool {
        self.eyes().iter().any(|eye| eye.is_xr)
    }

    /// A script can give a camera more than a game's 20 layers.
    pub fn has_eye_on_lit_layers(&self) -> bool {
        self.eyes().iter().any(|eye| eye.cull_mask & layers::ANY_LIT != 0)
    }

    /// For a volume that any camera may see.
    pub fn usual_environment(&self) -> ViewEnvironment {
        ViewEnvironment::of(&self.viewport)
    }

    /// Such a material paints over whatever was added since the opaque pass.
    pub fn has_screen_reader(&self) -> bool {
        self.shared.0.borrow().stand_ins.has_screen_reader(self.scenario)
    }

    /// `None` while the world has all the lens views that it may.
    pub fn lens_permit(&self) -> Option<Rc<()>> {
        let permit = self.shared.0.borrow_mut().lens_permits.entry(self.scenario).or_default().clone();
        (Rc::strong_count(&permit) <= MOST_LENS_VIEWS + 1).then_some(permit)
    }

    pub fn lens_parent(&self) -> Rid {
        self.shared.0.borrow().order.lens_parent()
    }

    pub fn lit_parent(&self) -> Rid {
        self.shared.0.borrow().order.lit_parent()
    }

    pub fn prepare_for_lens(&self) {
        self.shared.0.borrow_mut().order.draw_round_lenses();
    }
}
