//! The kinds of source, and the ways to refresh one.

use godot::classes::{CompressedTexture2D, SubViewport, Texture2D};
use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::video::VideoSettings;
use crate::node::{Checks, Choice, WeakNode, class_enum, in_editor};

class_enum! {
    pub enum RefreshMode {
        /// Redraws the picture on every frame.
        EveryFrame = REFRESH_EVERY_FRAME "Every Frame",
        /// Redraws the picture [member refresh_rate] times a second.
        FixedRate = REFRESH_FIXED_RATE "Fixed Rate",
        /// Redraws the picture after [method refresh], and when its source, its frame or the locale changes.
        Manual = REFRESH_MANUAL "Manual",
    }
}

impl RefreshMode {
    pub fn checked(checks: &Checks, mode: Choice<Self>, rate: f32) -> Refresh {
        let rate = checks.number("refresh_rate", rate, 0.1..=240.0);
        match checks.variant("refresh_mode", mode) {
            Self::EveryFrame => Refresh::EveryFrame,
            Self::FixedRate => Refresh::FixedRate(rate.into()),
            Self::Manual => Refresh::Manual,
        }
    }
}

/// A light's sources. The first that is set is projected.
pub struct SourceSettings {
    pub viewport: WeakNode,
    pub scene: Option<Gd<PackedScene>>,
    pub content_size: Vector2i,
    pub texture: Option<Gd<Texture2D>>,
    pub video: VideoSettings,
    /// Counts only if there is no SubViewport child either.
    pub last_resort: Option<Gd<Texture2D>>,
    /// Whether the hosted scene's textures are drawn unfiltered.
    pub nearest: bool,
    /// False while the editor shows a still.
    pub live: bool,
}

impl SourceSettings {
    /// Whether each of the viewport, the scene, the texture and the video is set.
    pub fn are_set(&self) -> [bool; 4] {
        let has_viewport = self.viewport.get::<Node>().is_some();
        [has_viewport, self.scene.is_some(), self.texture.is_some(), self.video.stream.is_some()]
    }
}

#[derive(Clone)]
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

    /// Whether drawing it again would give the same picture. The editor may import an image anew.
    pub fn is_still(&self) -> bool {
        match self {
            Self::Texture(texture) => !in_editor() && texture.clone().try_cast::<CompressedTexture2D>().is_ok(),
            other => other.is_empty_frame(),
        }
    }
}
