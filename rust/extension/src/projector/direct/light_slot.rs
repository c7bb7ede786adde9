//! Keeps a light that only its lit views may see out of every other view.
//!
//! A private layer is enough on Forward+. On Mobile and Compatibility a light that any view has drawn
//! stays paired with its meshes for the rest of the frame, under the index that it had there, and so
//! would shine as whichever light has that index next. A tiny view after each lit view draws it once
//! more, with no exposure and behind many placeholders: that leaves it a black entry at the far end of
//! the renderer's list.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::ProjectSettings;
use godot::classes::rendering_server::LightBakeMode;
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::layers;
use super::offscreen_view::OffscreenView;
use crate::projector::instance::Instance;
use crate::projector::state::Pose;
use crate::render::{Owned, renderer, server};

/// Where the placeholders are: on the z axis, beyond any level.
const FAR_AWAY: f32 = 1e6;
const MOST_PLACEHOLDERS: i64 = 63;

/// One of a world's few private layers.
pub struct LightSlot {
    scenario: Rid,
    layer: u32,
    _placeholders: Vec<Instance>,
    _placeholder_light: Owned,
}

/// For each scenario, the layers in use.
fn taken() -> MutexGuard<'static, BTreeMap<Rid, u32>> {
    static TAKEN: Mutex<BTreeMap<Rid, u32>> = Mutex::new(BTreeMap::new());
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether lights outlast the view that drew them.
pub fn lights_linger() -> bool {
    renderer() != Renderer::ForwardPlus
}

fn placeholder_count() -> i64 {
    let limit =
        || ProjectSettings::singleton().get_setting_with_override("rendering/limits/opengl/max_renderable_lights");
    match renderer() {
        Renderer::ForwardPlus => 0,
        Renderer::Mobile => MOST_PLACEHOLDERS,
        Renderer::Compatibility => (limit().try_to_relaxed().unwrap_or(32) - 1).min(MOST_PLACEHOLDERS),
    }
}

impl LightSlot {
    pub fn claim(pose: &Pose) -> Option<Self> {
        let mut taken = taken();
        let in_use = taken.entry(pose.scenario).or_default();
        let layer = layers::LIT.into_iter().find(|layer| *in_use & layer == 0)?;
        *in_use |= layer;

        let light = Owned(server().spot_light_create());
        server().light_set_cull_mask(light.0, 0);
        server().light_set_bake_mode(light.0, LightBakeMode::DISABLED);
        let away =
            Pose { transform: Transform3D::IDENTITY.translated(Vector3::BACK * (FAR_AWAY - 1e3)), ..pose.clone() };
        let placeholders = (0..placeholder_count()).map(|_| {
            let mut placeholder = Instance::new(light.0);
            placeholder.place(&away, layer);
            placeholder
        });
        Some(Self { scenario: pose.scenario, layer, _placeholders: placeholders.collect(), _placeholder_light: light })
    }

    pub fn scenario(&self) -> Rid {
        self.scenario
    }

    pub fn layer(&self) -> u32 {
        self.layer
    }

    pub fn has_company(&self) -> bool {
        taken().get(&self.scenario).is_some_and(|&in_use| in_use != self.layer)
    }

    /// A view that, drawn after a lit view, takes its light off the meshes again. Make the lit view just before it.
    pub fn new_reset_view(&self, parent: Rid) -> Option<OffscreenView> {
        lights_linger().then(|| {
            let view = OffscreenView::new(parent);
            view.set_exposure(0.0);
            server().camera_set_orthogonal(view.camera(), 2.0 * FAR_AWAY, 1.0, 2.0 * FAR_AWAY);
            server().camera_set_transform(view.camera(), Transform3D::IDENTITY.translated(Vector3::BACK * FAR_AWAY));
            server().camera_set_cull_mask(view.camera(), self.layer);
            view
        })
    }
}

impl Drop for LightSlot {
    fn drop(&mut self) {
        taken().retain(|&scenario, in_use| {
            if scenario == self.scenario {
                *in_use &= !self.layer;
            }
            *in_use != 0
        });
    }
}
