//! What only a RenderingDevice can do. Compatibility has none, and the web's library binds none.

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
