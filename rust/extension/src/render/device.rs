//! What only a RenderingDevice can do. Compatibility has none, and the web's library binds none.

use std::sync::{Arc, Mutex, PoisonError};

use godot::classes::Os;
use godot::prelude::*;

use super::server::{is_compatibility, server};

/// Compatibility doesn't tell its limit. Nearly every device that runs it has at least this.
const USUAL_LARGEST_TEXTURE: f32 = 4096.0;
const DESKTOP_LARGEST_TEXTURE: f32 = 16384.0;
/// RenderingDevice's `LIMIT_MAX_TEXTURE_SIZE_2D`.
const SIZE_LIMIT: i32 = 12;

/// The longest side that a texture can have.
pub fn largest_texture() -> f32 {
    // These calls go by name, so that the same code builds for the web.
    if !is_compatibility()
        && let Ok(mut device) = server().call("get_rendering_device", &[]).try_to::<Gd<Object>>()
        && let Ok(limit) = device.call("limit_get", vslice![SIZE_LIMIT]).try_to_relaxed()
    {
        return limit;
    }
    if Os::singleton().has_feature("pc") { DESKTOP_LARGEST_TEXTURE } else { USUAL_LARGEST_TEXTURE }
}

/// Reads a small texture back, a few frames late and without waiting.
#[derive(Default)]
pub struct LateReader {
    newest: Arc<Mutex<Vec<u8>>>,
}

impl LateReader {
    /// Asks for the texture as it is now, and gives the newest bytes that have come.
    pub fn read(&self, texture: Rid) -> Vec<u8> {
        let newest = self.newest.clone();
        read_later(texture, move |bytes| *newest.lock().unwrap_or_else(PoisonError::into_inner) = bytes);
        self.newest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[cfg(target_family = "wasm")]
pub fn read_later(_texture: Rid, _receive: impl Fn(Vec<u8>) + Clone + Send + Sync + 'static) {}

/// Has the render thread call `receive`, a few frames from now, with the bytes that the texture has now.
#[cfg(not(target_family = "wasm"))]
pub fn read_later(texture: Rid, receive: impl Fn(Vec<u8>) + Clone + Send + Sync + 'static) {
    server().call_on_render_thread(&Callable::from_sync_fn("limelight_read", move |_| {
        let receive = receive.clone();
        let receive = Callable::from_sync_fn("limelight_receive", move |arguments| {
            if let Some(bytes) = arguments.first().and_then(|bytes| bytes.try_to::<PackedByteArray>().ok()) {
                receive(bytes.to_vec());
            }
        });
        if let Some(mut device) = server().get_rendering_device() {
            device.texture_get_data_async(server().texture_get_rd_texture(texture), 0, &receive);
        }
    }));
}
