//! Keeps a light that only its lit views may see out of every other view.
//!
//! A private layer is enough on Forward+. On Mobile and Compatibility a light that any view has drawn
//! stays paired with its meshes for the rest of the frame, under the index that it had there, and so
//! would shine as whichever light has that index next. A tiny view after each lit view draws it once
//! more, with no exposure and behind many placeholders: that leaves it a black entry at the far end of
//! the renderer's list.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::classes::ProjectSettings;
use godot::prelude::*;
use limelight_core::blur::Renderer;

use crate::projector::scene::layers;
use crate::projector::server_light::ServerLight;
use crate::render::{Instance, Offscreen3D, renderer, server};
use crate::runtime::shared;

/// Where the placeholders are: on the z axis, beyond any level.
const FAR_AWAY: f32 = 1e6;
const MOST_PLACEHOLDERS: i64 = 63;

/// One of a world's few private layers.
pub struct LightSlot {
    scenario: Rid,
    layer: u32,
    _placeholders: Vec<Instance>,
    _placeholder_light: ServerLight,
}

/// For each scenario, the layers that are in use.
#[derive(Default)]
struct TakenLayers(RefCell<BTreeMap<Rid, u32>>);

/// Whether lights outlast the view that drew them.
pub fn lights_linger() -> bool {
    renderer() != Renderer::ForwardPlus
}

fn placeholder_count() -> i64 {
    match renderer() {
        Renderer::ForwardPlus => 0,
        Renderer::Mobile => MOST_PLACEHOLDERS,
        Renderer::Compatibility => {
            let limit =
                ProjectSettings::singleton().get_setting_with_override("rendering/limits/opengl/max_renderable_lights");
            (limit.try_to_relaxed().unwrap_or(32) - 1).min(MOST_PLACEHOLDERS)
        }
    }
}

impl LightSlot {
    /// `None` while other lights hold all of the world's layers.
    pub fn claim(scenario: Rid) -> Option<Self> {
        let taken = shared::<TakenLayers>();
        let mut taken = taken.0.borrow_mut();
        let in_use = taken.entry(scenario).or_default();
        let layer = layers::LIT.into_iter().find(|layer| *in_use & layer == 0)?;
        *in_use |= layer;

        let light = ServerLight::spot();
        server().light_set_cull_mask(light.rid(), 0);
        let away = Transform3D::IDENTITY.translated(Vector3::BACK * (FAR_AWAY - 1e3));
        let mut placeholders = Vec::new();
        for _ in 0..placeholder_count() {
            let mut placeholder = Instance::new(light.rid());
            placeholder.place(scenario, away, layer);
            placeholders.push(placeholder);
        }
        Some(Self { scenario, layer, _placeholders: placeholders, _placeholder_light: light })
    }

    pub fn scenario(&self) -> Rid {
        self.scenario
    }

    pub fn layer(&self) -> u32 {
        self.layer
    }

    /// Whether it is the only slot that is taken in its world.
    pub fn is_alone(&self) -> bool {
        shared::<TakenLayers>().0.borrow().get(&self.scenario) == Some(&self.layer)
    }

    /// A view that, drawn after a lit view, takes its light off the meshes again. Make the lit view just before it.
    pub fn new_reset_view(&self, parent: Rid) -> Option<Offscreen3D> {
        if !lights_linger() {
            return None;
        }
        let view = Offscreen3D::new(parent);
        view.set_exposure(0.0);
        server().camera_set_orthogonal(view.camera(), 2.0 * FAR_AWAY, 1.0, 2.0 * FAR_AWAY);
        server().camera_set_transform(view.camera(), Transform3D::IDENTITY.translated(Vector3::BACK * FAR_AWAY));
        server().camera_set_cull_mask(view.camera(), self.layer);
        Some(view)
    }
}

impl Drop for LightSlot {
    fn drop(&mut self) {
        let taken = shared::<TakenLayers>();
        let mut taken = taken.0.borrow_mut();
        if let Some(in_use) = taken.get_mut(&self.scenario) {
            *in_use &= !self.layer;
        }
        taken.retain(|_, in_use| *in_use != 0);
    }
}
