//! What a projector is asked to draw on one frame, checked and free of properties.

use godot::classes::{Shader, SpotLight3D, SubViewport, Texture2D};
use godot::prelude::*;
use limelight_core::projector::{Frame, Refresh};

use super::audience::Audience;

pub enum Source {
    Viewport(Gd<SubViewport>),
    Texture(Gd<Texture2D>),
    /// White light, in a frame of this size.
    EmptyFrame(Vector2),
}

impl Source {
    /// Unlike the source, this can still be compared once a viewport has been freed.
    pub fn id(&self) -> Option<InstanceId> {
        match self {
            Self::Viewport(viewport) => Some(viewport.instance_id()),
            Self::Texture(texture) => Some(texture.instance_id()),
            Self::EmptyFrame(_) => None,
        }
    }

    pub fn is_empty_frame(&self) -> bool {
        matches!(self, Self::EmptyFrame(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occlusion {
    Live,
    Static,
    Off,
}

/// Everything that changes the framed picture.
#[derive(Clone, PartialEq)]
pub struct Framing {
    pub frame: Frame,
    pub picture_size: Vector2,
    pub round: bool,
    pub softness: f32,
    pub defocus: f32,
    pub resolution: f32,
    pub evening: (f32, f32),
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

#[derive(Clone, Copy, PartialEq)]
pub struct BeamSettings {
    pub density: f32,
    pub dust: f32,
    pub steps: i32,
    pub time: f64,
}

pub struct Shot {
    pub light: Gd<SpotLight3D>,
    pub source: Source,
    pub framing: Framing,
    pub pose: Pose,
    pub audience: Option<Audience>,
    /// In sRGB.
    pub color: Color,
    pub energy: f32,
    pub attenuation: f32,
    pub direct: bool,
    pub refresh: Refresh,
    pub occlusion: Occlusion,
    pub occlusion_resolution: f32,
    pub beam: Option<BeamSettings>,
}

/// The part of a shot that can change without the renderer hearing of it.
#[derive(Clone, PartialEq)]
pub struct OwnSettings(Option<InstanceId>, Framing, bool, Refresh, Occlusion, f32, Option<BeamSettings>);

impl From<Shot> for OwnSettings {
    fn from(shot: Shot) -> Self {
        let Shot { source, framing, direct, refresh, occlusion, occlusion_resolution, beam, .. } = shot;
        Self(source.id(), framing, direct, refresh, occlusion, occlusion_resolution, beam)
    }
}
