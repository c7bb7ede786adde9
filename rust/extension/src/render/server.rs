//! The rendering server, and what every wrapper needs to talk to it.

use std::sync::OnceLock;

use godot::classes::{Os, RenderingServer};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use crate::runtime::in_editor;

pub fn server() -> Gd<RenderingServer> {
    RenderingServer::singleton()
}

/// The renderer in use. After a fallback it is not the one in the project's settings.
pub fn renderer() -> Renderer {
    static RENDERER: OnceLock<Renderer> = OnceLock::new();
    *RENDERER.get_or_init(|| match server().get_current_rendering_method().to_string().as_str() {
        "gl_compatibility" => Renderer::Compatibility,
        "mobile" => Renderer::Mobile,
        _ => Renderer::ForwardPlus,
    })
}

pub fn is_compatibility() -> bool {
    renderer() == Renderer::Compatibility
}

/// Whether frames are drawn only after a change, as in the editor and in low-processor mode. A change must then reach
/// the server on the tick, since no pre-draw may follow.
pub fn draws_on_demand() -> bool {
    in_editor() || Os::singleton().is_in_low_processor_usage_mode()
}

/// Has a frame drawn, where frames are drawn on demand.
pub fn request_frame() {
    if draws_on_demand() {
        // The server has no call for this, but takes any write as a change.
        let item = Owned(server().canvas_item_create());
        server().canvas_item_set_visible(item.0, false);
    }
}

/// Does the work after all that has been sent to the server so far: at once, unless the renderer has a thread of its own.
/// Questions to the server belong here. From the game's thread each would wait, and the engine warns of that.
pub fn on_render_thread(work: impl Fn() + Send + Sync + 'static) {
    #[cfg(target_family = "wasm")]
    work();
    #[cfg(not(target_family = "wasm"))]
    server().call_on_render_thread(&Callable::from_sync_fn("limelight_work", move |_| work()));
}

/// Something in the rendering server that is freed when this is dropped.
pub struct Owned(pub Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        server().free_rid(self.0);
    }
}

/// The last value that was passed on. With it, only changes need to be passed on.
pub struct LastValue<T>(Option<T>);

impl<T> Default for LastValue<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq + Clone> LastValue<T> {
    pub fn last(&self) -> Option<&T> {
        self.0.as_ref()
    }

    /// Remembers the value, and returns whether it differs from the last one.
    pub fn changes_to(&mut self, value: &T) -> bool {
        let has_changed = self.0.as_ref() != Some(value);
        if has_changed {
            self.0 = Some(value.clone());
        }
        has_changed
    }
}
