//! The properties that every projector has, as plain values.

use godot::classes::{Texture2D, VideoStream};
use godot::prelude::*;

use crate::film::FilmStock;
use crate::property::class_enum;
use crate::runtime::{Held, WeakNode};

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

/// A light's sources. The first that is set is projected.
pub struct SourceSettings {
    pub viewport: WeakNode,
    pub scene: Held<PackedScene>,
    pub content_size: Vector2i,
    pub texture: Held<Texture2D>,
    pub video: VideoSettings,
    pub film_stock: Held<FilmStock>,
    /// False while the editor shows a still.
    pub is_live: bool,
    pub options: PictureOptions,
}

impl SourceSettings {
    pub fn has_viewport(&self) -> bool {
        self.viewport.get::<Node>().is_some()
    }

    /// Whether a source that comes before the video is set.
    pub fn hides_video(&self) -> bool {
        self.has_viewport() || self.scene.is_some() || self.texture.is_some()
    }
}

#[derive(Clone, PartialEq)]
pub struct VideoSettings {
    pub stream: Held<VideoStream>,
    pub loops: bool,
    pub autoplay: bool,
    pub is_positional: bool,
}

/// What each kind of light decides about its picture in a way of its own.
pub struct PictureOptions {
    /// The texture in the engine class's own property. It counts only if there is no other source.
    pub last_resort: Option<Gd<Texture2D>>,
    /// Whether the picture's pixels show as squares.
    pub is_nearest: bool,
    /// `None` gives the frame the picture's own shape.
    pub fixed_frame: Option<FixedFrame>,
}

#[derive(Clone, Copy)]
pub struct FixedFrame {
    pub aspect: f32,
    /// Whether the picture is cropped to fill the frame. Otherwise all of it shows.
    pub is_filled: bool,
}
