//! The kinds of source, and the ways to refresh one.

use godot::classes::{CompressedTexture2D, SubViewport, Texture2D};
use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::video::VideoSettings;
use crate::film::{FilmStock, StockReading};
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
    /// The frame's aspect if it is fixed, and whether the picture fills it.
    pub frame: Option<(f32, bool)>,
    pub film_stock: Option<Gd<FilmStock>>,
    /// Seconds for which the light has run.
    pub time: f64,
}

impl SourceSettings {
    /// Whether each of the viewport, the scene, the texture and the video is set.
    pub fn are_set(&self) -> [bool; 4] {
        let has_viewport = self.viewport.get::<Node>().is_some();
        [has_viewport, self.scene.is_some(), self.texture.is_some(), self.video.stream.is_some()]
    }
}

/// A source as it is on one frame, and what is done to it before it is projected.
#[derive(Clone)]
pub struct Reading {
    pub source: Source,
    /// In pixels, as is `size`, which is of the frame that it is centred in.
    pub source_size: Vector2,
    pub size: Vector2,
    pub film: Option<StockReading>,
    pub time: f64,
    pub nearest: bool,
}

/// Differs between readings of one source that give different pictures.
pub type TreatmentKey = (Vector2, Option<InstanceId>);

impl Reading {
    pub fn empty(nearest: bool) -> Self {
        let size = Vector2::splat(64.0);
        Self { source: Source::EmptyFrame(size), source_size: size, size, film: None, time: 0.0, nearest }
    }

    pub fn treatment_key(&self) -> TreatmentKey {
        (self.size, self.film.as_ref().map(|film| film.id))
    }

    /// No more often than the picture can change.
    pub fn refresh(&self, asked: Refresh) -> Refresh {
        match (&self.film, asked) {
            _ if !self.source.is_still() => asked,
            (None, _) => Refresh::Manual,
            (Some(film), Refresh::EveryFrame) => Refresh::FixedRate(film.values.frame_rate),
            (Some(_), _) => asked,
        }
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
