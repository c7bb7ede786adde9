//! What only a RenderingDevice can do. Compatibility has none, and the web's library binds none.

use godot::prelude::*;

use super::server;

/// Compatibility doesn't tell its limit. Nearly every device that runs it has at least this.
const USUAL_LARGEST_TEXTURE: f32 = 4096.0;
const DESKTOP_LARGEST_TEXTURE: f32 = 16384.0;
/// RenderingDevice's `LIMIT_MAX_TEXTURE_SIZE_2D`.
const SIZE_LIMIT: i32 = 12;

/// By name, so that the same code builds for the web.
fn device() -> Option<Gd<Object>> {
    server().call("get_rendering_device", &[]).try_to().ok()
}

/// The longest side that a texture can have.
pub fn largest_texture() -> f32 {
    let usual = || {
        let is_desktop = godot::classes::Os::singleton().has_feature("pc");
        if is_desktop { DESKTOP_LARGEST_TEXTURE } else { USUAL_LARGEST_TEXTURE }
    };
    device()
        .and_then(|mut device| device.call("limit_get", vslice![SIZE_LIMIT]).try_to_relaxed().ok())
        .unwrap_or_else(usual)
}

/// Reads a small texture back, a few frames late and without waiting.
#[derive(Default)]
pub struct LateReader(std::sync::Arc<std::sync::Mutex<Vec<u8>>>);

impl LateReader {
    /// Asks for the texture as it is now, and gives the newest bytes that have come.
    pub fn read(&self, texture: Rid) -> Vec<u8> {
        #[cfg(target_family = "wasm")]
        let _ = texture;
        #[cfg(not(target_family = "wasm"))]
        {
            let bytes = self.0.clone();
            server().call_on_render_thread(&Callable::from_sync_fn("limelight_read", move |_| {
                let bytes = bytes.clone();
                let receive = Callable::from_sync_fn("limelight_receive", move |arguments| {
                    let data = arguments.first().and_then(|data| data.try_to::<PackedByteArray>().ok());
                    bytes.lock().into_iter().zip(data).for_each(|(mut bytes, data)| *bytes = data.to_vec());
                });
                let texture = server().texture_get_rd_texture(texture);
                server().get_rendering_device().map(|mut device| device.texture_get_data_async(texture, 0, &receive));
            }));
        }
        self.0.lock().map(|bytes| bytes.clone()).unwrap_or_default()
    }
}
