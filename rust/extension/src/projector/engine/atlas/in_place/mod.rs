//! Overwrites our own rectangles in the decal atlas, between the drawing of our textures and of the game.
//!
//! A rectangle is known to be ours while both of these hold:
//! - the texture's mark was found at its corners, and nowhere else in the atlas;
//! - that atlas still exists. A repack frees it, which is checked at the start and whenever we cause one.
//!
//! In any doubt the engine is made to repack at that same moment, so the frame is still right.

mod device;
mod mark;
mod search;
mod session;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use godot::classes::rendering_server::{CompositorEffectCallbackType, ViewportUpdateMode};
use godot::prelude::*;
pub use mark::Mark;

use self::session::{Job, Session};
use super::trigger::Trigger;
use crate::projector::source::{DrawOrder, clock};
use crate::render::{Owned, server};

/// The main thread's half. An empty view of two pixels a side is there only for its compositor, the one
/// way to run code between two viewports.
pub struct Writer {
    session: Arc<Mutex<Session>>,
    has_given_up: Arc<AtomicBool>,
    viewport: Owned,
    _view_parts: [Owned; 4],
    _order: Arc<DrawOrder>,
}

impl Writer {
    pub fn is_possible() -> bool {
        static HAS_DEVICE: OnceLock<bool> = OnceLock::new();
        *HAS_DEVICE.get_or_init(|| server().get_rendering_device().is_some())
    }

    pub fn new(trigger: Trigger) -> Self {
        let has_given_up = Arc::new(AtomicBool::new(false));
        let session = Arc::new(Mutex::new(Session::new(trigger, has_given_up.clone())));
        let (mut server, order) = (server(), DrawOrder::shared());
        let (effect, compositor) = (server.compositor_effect_create(), server.compositor_create());
        let (camera, scenario, viewport) = (server.camera_create(), server.scenario_create(), server.viewport_create());
        let callback = with_session(&session, Session::run);
        // The renderer picks up a new atlas after this stage.
        server.compositor_effect_set_callback(effect, CompositorEffectCallbackType::PRE_OPAQUE, &callback);
        server.compositor_set_compositor_effects(compositor, &array![effect]);
        server.camera_set_compositor(camera, compositor);
        server.viewport_attach_camera(viewport, camera);
        server.viewport_set_scenario(viewport, scenario);
        server.viewport_set_size(viewport, 2, 2);
        server.viewport_set_disable_2d(viewport, true);
        server.viewport_set_positional_shadow_atlas_size(viewport, 0);
        server.viewport_set_update_mode(viewport, ViewportUpdateMode::DISABLED);
        server.viewport_set_parent_viewport(viewport, order.atlas_parent());
        server.viewport_set_active(viewport, true);
        let _view_parts = [camera, scenario, compositor, effect].map(Owned);
        Self { session, has_given_up, viewport: Owned(viewport), _view_parts, _order: order }
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up.load(Ordering::Relaxed)
    }

    /// `is_new` says that the atlas's copy of the texture has no mark yet.
    pub fn write(&mut self, mark: &Mark, area: Rect2i, mipmaps: bool, is_new: bool) {
        let (job, round) = (Job { marked: mark.marked(), area, mipmaps, is_new }, clock::round());
        // Through the server's queue, since the render thread may still be on the last frame.
        server().call_on_render_thread(&with_session(&self.session, move |session| session.add(job, round)));
        server().viewport_set_update_mode(self.viewport.0, ViewportUpdateMode::ONCE);
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        server().call_on_render_thread(&with_session(&self.session, Session::end));
    }
}

fn with_session(session: &Arc<Mutex<Session>>, action: impl Fn(&mut Session) + Send + Sync + 'static) -> Callable {
    let session = session.clone();
    Callable::from_sync_fn("limelight_atlas", move |_| {
        action(&mut session.lock().unwrap_or_else(PoisonError::into_inner));
    })
}
