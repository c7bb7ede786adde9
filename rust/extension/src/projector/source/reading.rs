//! A source as it is on one frame.

use godot::classes::{CompressedTexture2D, SubViewport, Texture2D};
use godot::prelude::*;
use limelight_core::projector::Refresh;

use crate::film::StockReading;
use crate::runtime::in_editor;

/// The source, and what is done to it before it is projected.
#[derive(Clone)]
pub struct Reading {
    pub source: PictureSource,
    /// The source's own size, in pixels.
    pub source_size: Vector2,
    /// The size of the frame that the source is centred in.
    pub size: Vector2,
    pub film: Option<StockReading>,
    /// The seconds for which the light has run, unpaused. Its film and its dust move by this.
    pub time: f64,
    pub is_nearest: bool,
}

/// When this changes, the picture has to be drawn again, whatever the refresh mode.
#[derive(Clone, Copy, PartialEq)]
pub struct PictureId {
    pub source: Option<InstanceId>,
    size: Vector2,
    film_stock: Option<InstanceId>,
}

impl Reading {
    /// A small frame of white light.
    pub fn empty(is_nearest: bool) -> Self {
        let size = Vector2::splat(64.0);
        Self { source: PictureSource::EmptyFrame(size), source_size: size, size, film: None, time: 0.0, is_nearest }
    }

    pub fn picture_id(&self) -> PictureId {
        PictureId { source: self.source.id(), size: self.size, film_stock: self.film.as_ref().map(|film| film.id) }
    }

    /// The refresh that was `asked` for, but no more often than the picture can change.
    pub fn refresh(&self, asked: Refresh) -> Refresh {
        if !self.source.is_still() {
            let film_rate =
                self.film.as_ref().filter(|_| asked == Refresh::EveryFrame).and_then(StockReading::picture_rate);
            return film_rate.map_or(asked, Refresh::FixedRate);
        }
        match &self.film {
            None => Refresh::Manual,
            Some(film) if asked == Refresh::EveryFrame => Refresh::FixedRate(film.values.frame_rate),
            Some(_) => asked,
        }
    }
}

#[derive(Clone)]
pub enum PictureSource {
    Viewport(Gd<SubViewport>),
    Texture(Gd<Texture2D>),
    /// White light, in a frame of this size.
    EmptyFrame(Vector2),
}

impl PictureSource {
    /// Unlike the source itself, its id can still be compared once a viewport has been freed.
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

    /// Whether drawing it again would give the same picture. The editor may import an image anew at any time.
    pub fn is_still(&self) -> bool {
        match self {
            Self::Viewport(_) => false,
            Self::Texture(texture) => !in_editor() && texture.clone().try_cast::<CompressedTexture2D>().is_ok(),
            Self::EmptyFrame(_) => true,
        }
    }
}
