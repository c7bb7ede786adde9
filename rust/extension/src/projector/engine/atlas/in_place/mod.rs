//! Overwrites our own rectangles in the decal atlas, between the drawing of our textures and of the game.
//!
//! A rectangle is known to be ours while both of these hold:
//! - the texture's mark was found at its corners, and nowhere else in the atlas;
//! - that atlas still exists. A repack frees it, which is checked at the start and whenever we cause one.
//!
//! In any doubt the engine is made to repack at that same moment, so the frame is still right.

mod device;
mod findings;
mod mark;
mod search;
mod session;
mod trial;

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use godot::classes::rendering_server::{CompositorEffectCallbackType, ViewportUpdateMode};
use godot::prelude::*;
pub use mark::Mark;

use self::findings::is_broken;
use self::session::{Job, Session, Status};
use super::trigger::Trigger;
use crate::projector::source::{DrawOrder, rounds};
use crate::render::{Owned, server};

/// The main thread's half. An empty view of two pixels a side is there only for its compositor, the one
/// way to run code between two viewports.
pub struct Writer {
    session: Arc<Mutex<Session>>,
    status: Arc<Status>,
    trigger: Trigger,
    /// The round of the last write that may yet turn out to have failed.
    written_in: Option<u64>,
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
        findings::read_fault();
        let status = Arc::<Status>::default();
        let session = Arc::new(Mutex::new(Session::new(trigger, status.clone())));
        let (mut server, order) = (server(), DrawOrder::shared());
        let (effect, compositor) = (server.compositor_effect_create(), server.compositor_create());
        let (camera, scenario, viewport) = (server.camera_create(), server.scenario_create(), server.viewport_create());
        let callback = with_session(&session, Session::run);
        // By this stage the view has made its last use of the atlas.
        server.compositor_effect_set_callback(effect, CompositorEffectCallbackType::POST_TRANSPARENT, &callback);
        server.compositor_set_compositor_effects(compositor, &array![effect]);
        server.camera_set_compositor(camera, if is_broken("compositor") { Rid::Invalid } else { compositor });
        server.viewport_attach_camera(viewport, camera);
        server.viewport_set_scenario(viewport, scenario);
        server.viewport_set_size(viewport, 2, 2);
        server.viewport_set_disable_2d(viewport, true);
        server.viewport_set_positional_shadow_atlas_size(viewport, 0);
        server.viewport_set_update_mode(viewport, ViewportUpdateMode::DISABLED);
        server.viewport_set_parent_viewport(
            viewport,
            if is_broken("order") { order.lens_parent() } else { order.last_parent() },
        );
        server.viewport_set_active(viewport, true);
        let _view_parts = [camera, scenario, compositor, effect].map(Owned);
        Self { session, status, trigger, written_in: None, viewport: Owned(viewport), _view_parts, _order: order }
    }

    pub fn has_given_up(&self) -> bool {
        self.status.has_given_up.load(Ordering::Relaxed)
    }

    /// `is_new` says that the atlas's copy of the texture has no mark yet.
    pub fn write(&mut self, mark: &Mark, area: Rect2i, mipmaps: bool, is_new: bool) {
        let job = Job { marked: mark.marked(), area, mipmaps, is_new };
        self.written_in = Some(rounds::round());
        // Through the server's queue, since the render thread may still be on the last frame.
        server().call_on_render_thread(&with_session(&self.session, move |session| session.add(job)));
        server().viewport_set_update_mode(self.viewport.0, ViewportUpdateMode::ONCE);
    }

    /// Call before the writes of each frame. A write that has failed is made good by a repack.
    pub fn follow_up(&mut self) {
        if self.written_in.is_none_or(|round| round == rounds::round()) {
            return;
        }
        if self.has_given_up() {
            self.written_in = None;
            self.trigger.pull();
        } else if !self.status.has_run.load(Ordering::Relaxed) {
            server().call_on_render_thread(&with_session(&self.session, Session::check_that_it_ran));
        }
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
