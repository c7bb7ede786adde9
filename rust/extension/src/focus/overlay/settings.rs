//! What a node asks its overlay to show.

use godot::classes::Shader;
use godot::prelude::*;

use super::effects::OverlayEffect;
use crate::focus::tracking::{Following, OffScreenMode};
use crate::runtime::Held;

/// The engine draws embedded windows on this layer.
pub const DIALOG_LAYER: i32 = 1024;

pub struct OverlaySettings {
    /// With `None`, nothing is drawn and the targets are still followed.
    pub effect: Option<Box<dyn OverlayEffect>>,
    /// It is 0 while the node is hidden.
    pub intensity: f32,
    pub following: Following,
    pub layer: i32,
    pub shader_override: Held<Shader>,
    pub materials: Vec<InstanceId>,
}

impl OverlaySettings {
    pub fn new(effect: Option<Box<dyn OverlayEffect>>, intensity: f32, mut following: Following, layer: i32) -> Self {
        following.marks_targets = effect.as_ref().is_some_and(|effect| effect.marks_targets());
        // A wipe that faded out would uncover what it is there to hide, and markers have their arrows.
        let must_stay = following.marks_targets || effect.as_ref().is_some_and(|effect| effect.covers_screen());
        if must_stay && following.off_screen == OffScreenMode::Fade {
            following.off_screen = OffScreenMode::Clamp;
        }
        Self { effect, intensity, following, layer, shader_override: Held::NONE, materials: Vec::new() }
    }

    /// The effect, unless its intensity is 0.
    pub fn shown_effect(&self) -> Option<&dyn OverlayEffect> {
        if self.intensity > 0.0 { self.effect.as_deref() } else { None }
    }
}
