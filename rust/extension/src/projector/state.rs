//! What a projector is asked to draw on one frame, checked and free of properties.

use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::classes::{Shader, Viewport};
use godot::prelude::*;
use limelight_core::projector::{EdgeGain, Frame, Refresh};

use super::source::{Reading, TreatmentKey};
use crate::node::class_enum;

class_enum! {
    pub enum Occlusion {
        /// Looks through the lens on every frame, so shadows follow moving objects.
        Live = OCCLUSION_LIVE "Live",
        /// Looks through the lens when the light moves and after [method refresh].
        Static = OCCLUSION_STATIC "Static",
        /// No shadows, and every surface is taken as light grey.
        Off = OCCLUSION_OFF "Off",
    }
}

class_enum! {
    pub enum Shading {
        /// As a spot light, with highlights and normal maps. The part of the screen that the cone covers is drawn twice.
        Full = SHADING_FULL "Full",
        /// Every surface is matte and flat-shaded, which costs less.
        Matte = SHADING_MATTE "Matte",
    }
}

/// Everything that changes the framed picture.
#[derive(Clone, PartialEq)]
pub struct Framing {
    pub frame: Frame,
    pub picture_size: Vector2,
    pub round: bool,
    /// Whether the picture's pixels show as squares.
    pub nearest: bool,
    pub softness: f32,
    pub defocus: f32,
    pub resolution: f32,
    pub edge_gain: EdgeGain,
    pub shader_override: Option<Gd<Shader>>,
}

/// Where the light is, and what it reaches.
#[derive(Clone, PartialEq)]
pub struct Pose {
    pub scenario: Rid,
    pub transform: Transform3D,
    pub range: f32,
    pub layers: u32,
    pub cull_mask: u32,
}

/// The cameras that may see the light.
pub struct Viewers {
    /// The light's own viewport, if its camera is among them.
    pub viewport: Gd<Viewport>,
    /// The most pixels across that any of them could see the frame at, taken as a square.
    pub frame_size: f32,
    pub all_have_shadow_atlas: bool,
    /// Why one of them has no depth texture.
    pub depth_fault: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct DistanceFade {
    pub begin: f32,
    pub length: f32,
}

/// What a SpotLight3D has besides its pose, colour, energy and attenuation.
#[derive(Clone, PartialEq)]
pub struct LightOptions {
    /// Only finite ones. `INTENSITY` is in lumens, and counts if `physical_units` is on.
    pub params: Vec<(LightParam, f32)>,
    pub physical_units: bool,
    pub negative: bool,
    pub reverse_cull: bool,
    pub caster_mask: u32,
    pub bake_mode: LightBakeMode,
    pub distance_fade: Option<DistanceFade>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct BeamSettings {
    pub density: f32,
    pub dust: f32,
    pub steps: i32,
    pub time: f64,
    /// In metres. A length of 0 is the light's range.
    pub length: f32,
    pub near_fade: f32,
}

impl Default for BeamSettings {
    fn default() -> Self {
        Self { density: 0.25, dust: 0.5, steps: 4, time: 0.0, length: 0.0, near_fade: 0.0 }
    }
}

pub struct ProjectorState {
    pub reading: Reading,
    pub framing: Framing,
    pub pose: Pose,
    pub viewers: Option<Viewers>,
    /// In sRGB, with the colour temperature of physical units.
    pub color: Color,
    pub energy: f32,
    pub attenuation: f32,
    pub options: LightOptions,
    pub direct: bool,
    pub refresh: Refresh,
    pub shading: Shading,
    pub occlusion: Occlusion,
    pub occlusion_resolution: f32,
    pub beam: Option<BeamSettings>,
    pub lens_radius: f32,
    /// Each is 0 for none.
    pub glare: f32,
    pub bounce: f32,
}

/// The part of a state that can change without the rendering server hearing of it.
#[derive(Clone, PartialEq)]
pub struct OwnSettings(PictureId, bool, Refresh, Shading, Occlusion, Option<BeamSettings>, [f32; 4]);

/// Changes when the picture has to be drawn again, whatever the refresh mode.
pub type PictureId = (Option<InstanceId>, TreatmentKey, Framing);

impl ProjectorState {
    pub fn picture_id(&self) -> PictureId {
        (self.reading.source.id(), self.reading.treatment_key(), self.framing.clone())
    }

    pub fn own_settings(&self) -> OwnSettings {
        let numbers = [self.occlusion_resolution, self.lens_radius, self.glare, self.bounce];
        OwnSettings(self.picture_id(), self.direct, self.refresh, self.shading, self.occlusion, self.beam, numbers)
    }

    pub fn light_param(&self, wanted: LightParam) -> Option<f32> {
        self.options.params.iter().find(|(param, _)| *param == wanted).map(|&(_, value)| value)
    }
}
