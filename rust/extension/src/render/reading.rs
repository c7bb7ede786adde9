//! Brings the bytes of a small RGBA8 texture to the processor. The game's thread never waits for the render thread.

use std::sync::{Arc, Mutex, PoisonError};

use godot::classes::image::Format;
use godot::prelude::*;

use super::server::{is_compatibility, on_render_thread, server};

/// Reads a small texture back on every frame.
#[derive(Default)]
pub struct LateReader {
    newest: Arc<Mutex<Vec<u8>>>,
}

impl LateReader {
    /// Asks for the texture as it is now, and gives the newest bytes that have come.
    pub fn read(&self, texture: Rid) -> Vec<u8> {
        let newest = self.newest.clone();
        read_back(texture, move |bytes| *newest.lock().unwrap_or_else(PoisonError::into_inner) = bytes);
        self.newest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Has the render thread call `receive` with the bytes that the texture has now. A RenderingDevice hands them over a
/// few frames later. Compatibility has none, and can only wait for the GPU.
pub fn read_back(texture: Rid, receive: impl Fn(Vec<u8>) + Clone + Send + Sync + 'static) {
    let has_device = !is_compatibility();
    on_render_thread(move || {
        if has_device {
            #[cfg(not(target_family = "wasm"))]
            ask_device(texture, receive.clone());
        } else if let Some(mut image) = server().texture_2d_get(texture) {
            image.convert(Format::RGBA8);
            receive(image.get_data().to_vec());
        }
    });
}

#[cfg(not(target_family = "wasm"))]
fn ask_device(texture: Rid, receive: impl Fn(Vec<u8>) + Send + Sync + 'static) {
    let receive = Callable::from_sync_fn("limelight_receive", move |arguments| {
        if let Some(bytes) = arguments.first().and_then(|bytes| bytes.try_to::<PackedByteArray>().ok()) {
            receive(bytes.to_vec());
        }
    });
    if let Some(mut device) = server().get_rendering_device() {
        device.texture_get_data_async(server().texture_get_rd_texture(texture), 0, &receive);
    }
}
