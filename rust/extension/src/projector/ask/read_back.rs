//! Brings a small texture to the processor, together with what it was drawn for.
//!
//! A RenderingDevice hands it over three frames after it was drawn, with no wait. Compatibility can only wait for it,
//! which it does a frame after the drawing, when the GPU has most likely finished.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::UVec2;
use godot::classes::DisplayServer;
use godot::prelude::*;
use limelight_core::projector::Texels;

use crate::render::read_back;

/// Whether the game runs headless, where no probe is ever drawn.
pub fn draws_nothing() -> bool {
    static IS_HEADLESS: OnceLock<bool> = OnceLock::new();
    *IS_HEADLESS.get_or_init(|| DisplayServer::singleton().get_name() == "headless")
}

/// `T` is what the texture was drawn for, such as a camera.
pub struct ReadBack<T> {
    drawn: Option<(Rid, UVec2, T)>,
    newest: Arc<Mutex<Option<(T, Texels)>>>,
}

impl<T> Default for ReadBack<T> {
    fn default() -> Self {
        Self { drawn: None, newest: Arc::default() }
    }
}

impl<T: Clone + Send + Sync + 'static> ReadBack<T> {
    /// Notes that this RGBA8 texture is drawn in the coming frame. It has to last until the next `fetch`.
    pub fn expect(&mut self, texture: Rid, size: UVec2, drawn_for: T) {
        self.drawn = Some((texture, size, drawn_for));
    }

    /// Asks for what was drawn on the last frame, if anything was.
    pub fn fetch(&mut self) {
        let Some((texture, size, drawn_for)) = self.drawn.take() else { return };
        let newest = self.newest.clone();
        read_back(texture, move |bytes| {
            if let Some(texels) = Texels::new(size, bytes) {
                *newest.lock().unwrap_or_else(PoisonError::into_inner) = Some((drawn_for.clone(), texels));
            }
        });
    }

    /// Looks at the newest texels that have come. `None` if none have.
    pub fn read<R>(&self, look: impl FnOnce(&T, &Texels) -> Option<R>) -> Option<R> {
        let newest = self.newest.lock().unwrap_or_else(PoisonError::into_inner);
        let (drawn_for, texels) = newest.as_ref()?;
        look(drawn_for, texels)
    }
}
