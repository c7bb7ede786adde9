//! What a 3D projector is asked to draw on one frame.

use godot::classes::Viewport;
use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::prelude::*;
use limelight_core::projector::{EdgeGain, Frame, Refresh};

use super::settings::{FrameOptions, ProjectorSettings};
use super::source::{PictureId, Reading};

pub struct ProjectorState {
    /// The node's settings, without the parts that can't be drawn.
    pub settings: ProjectorSettings,
    pub reading: Reading,
    pub framing: Framing,
    pub pose: Pose,
    /// `None` if no camera can see the light.
    pub seen_by: Option<SeenBy>,
    /// The colour in sRGB. With physical units it includes the colour temperature.
    pub color: Color,
    pub energy: f32,
    pub attenuation: f32,
    pub options: LightOptions,
    /// Whether the direct back end draws it.
    pub is_direct: bool,
    pub refresh: Refresh,
}

/// Everything that changes the framed picture, apart from the source.
#[derive(Clone, PartialEq)]
pub struct Framing {
    pub frame: Frame,
    pub picture_size: Vector2,
    pub edge_gain: EdgeGain,
    pub options: FrameOptions,
}

/// Where the light is, and what it reaches.
#[derive(Clone, PartialEq)]
pub struct Pose {
    pub scenario: Rid,
    /// It is turned to the frame's middle, so it is not the node's own if the frame is aimed.
    pub transform: Transform3D,
    pub range: f32,
    pub layers: u32,
    pub cull_mask: u32,
}

/// What is known of the cameras that may see the light.
pub struct SeenBy {
    /// The viewport of one of them. It is the light's own, if that has one of them.
    pub viewport: Gd<Viewport>,
    /// The most pixels across at which any of them could see the frame, taken as a square.
    pub frame_size: f32,
    pub all_have_shadow_atlas: bool,
    /// Why one of them has no depth texture.
    pub depth_fault: Option<&'static str>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct DistanceFade {
    pub begin: f32,
    pub length: f32,
}

impl DistanceFade {
    pub fn end(self) -> f32 {
        self.begin + self.length
    }
}

/// What a SpotLight3D has besides its pose, colour, energy and attenuation.
#[derive(Clone, PartialEq)]
pub struct LightOptions {
    /// Those of its parameters that are finite. `INTENSITY` is in lumens, and counts if `physical_units` is on.
    pub params: Vec<(LightParam, f32)>,
    pub physical_units: bool,
    pub negative: bool,
    pub reverse_cull: bool,
    pub caster_mask: u32,
    pub bake_mode: LightBakeMode,
    pub distance_fade: Option<DistanceFade>,
}

/// The part of a state that can change without the rendering server hearing of it.
#[derive(Clone, PartialEq)]
pub struct UnheardState {
    settings: ProjectorSettings,
    picture: PictureId,
    framing: Framing,
    is_direct: bool,
    refresh: Refresh,
}

impl ProjectorState {
    pub fn unheard(&self) -> UnheardState {
        UnheardState {
            settings: self.settings.clone(),
            picture: self.reading.picture_id(),
            framing: self.framing.clone(),
            is_direct: self.is_direct,
            refresh: self.refresh,
        }
    }

    pub fn linear_color(&self) -> glam::Vec3 {
        let color = self.color.srgb_to_linear();
        glam::Vec3::new(color.r, color.g, color.b)
    }

    pub fn light_param(&self, wanted: LightParam) -> Option<f32> {
        self.options.params.iter().find(|(param, _)| *param == wanted).map(|&(_, value)| value)
    }

    /// The parameters of an engine's spot light whose cone just holds the frame.
    pub fn cone_params(&self) -> [(LightParam, f32); 3] {
        [
            (LightParam::RANGE, self.pose.range),
            (LightParam::SPOT_ANGLE, self.framing.frame.cone_radius.atan().to_degrees()),
            // The cone has a hard rim, since the frame draws the edge.
            (LightParam::SPOT_ATTENUATION, 0.005),
        ]
    }
}
