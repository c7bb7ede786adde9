//! A 3D projector's own properties, checked, as plain values. Their help is in the class's table.

use glam::Vec2;
use godot::classes::Shader;
use limelight_core::projector::ScreenFace;

use crate::property::class_enum;
use crate::runtime::Held;

class_enum! {
    pub enum Backend {
        /// The engine's light wherever that can project; otherwise direct.
        Auto = BACKEND_AUTO "Auto",
        /// A real spot light. It can't project on Compatibility, with no shadow atlas or with forced vertex shading, and then direct is used.
        Engine = BACKEND_ENGINE "Engine",
        /// A shader that adds the light to the scene, on any renderer.
        Direct = BACKEND_DIRECT "Direct",
    }
}

class_enum! {
    pub enum FrameShape {
        /// The whole picture.
        Rectangle = FRAME_RECTANGLE "Rectangle",
        /// The largest circle in the picture's middle, filling the cone.
        Round = FRAME_ROUND "Round",
    }
}

class_enum! {
    pub enum FrameFilter {
        /// Blends between the picture's pixels.
        Linear = FILTER_LINEAR "Linear",
        /// Shows the picture's pixels as sharp squares, for pixel art.
        Nearest = FILTER_NEAREST "Nearest",
    }
}

class_enum! {
    pub enum FrameFit {
        /// Shows the whole picture, and leaves the rest of the frame dark.
        Fit = FIT_INSIDE "Fit",
        /// Fills the frame, and crops the picture.
        Fill = FIT_FILL "Fill",
    }
}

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

/// A change to any of these asks for a frame, where frames are drawn on demand.
#[derive(Clone, PartialEq)]
pub struct ProjectorSettings {
    pub backend: Backend,
    pub shading: Shading,
    pub occlusion: Occlusion,
    pub occlusion_resolution: f32,
    pub frame: FrameOptions,
    /// `None` shows no beam.
    pub beam: Option<BeamSettings>,
    pub lens_radius: f32,
    /// 0 shows no glare.
    pub glare: f32,
    /// 0 gives no bounce.
    pub bounce: f32,
}

/// A change to any of these has the framed picture drawn again.
#[derive(Clone, PartialEq)]
pub struct FrameOptions {
    pub is_round: bool,
    /// Whether the picture's pixels show as squares.
    pub is_nearest: bool,
    pub softness: f32,
    pub defocus: f32,
    pub keystone: Vec2,
    pub corners: [Vec2; 4],
    /// It takes the place of the keystone and the corners.
    pub screen: Option<ScreenFace>,
    pub flip_h: bool,
    pub flip_v: bool,
    pub resolution: f32,
    pub shader_override: Held<Shader>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct BeamSettings {
    pub density: f32,
    pub dust: f32,
    pub steps: i32,
    /// In metres. A length of 0 stands for the light's range.
    pub length: f32,
    pub near_fade: f32,
}
