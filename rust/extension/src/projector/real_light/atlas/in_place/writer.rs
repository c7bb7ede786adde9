//! The main thread's half: passes each write on to the render thread.

use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use godot::classes::rendering_server::CompositorEffectCallbackType;
use godot::prelude::*;

use super::findings::{self, is_broken};
use super::mark::Mark;
use super::session::{Session, Status, WriteJob};
use crate::projector::real_light::atlas::trigger::RepackTrigger;
use crate::projector::source::DrawOrder;
use crate::render::{Offscreen3D, Owned, is_compatibility, server};
use crate::runtime::clock;

pub struct Writer {
    session: Arc<Mutex<Session>>,
    status: Arc<Status>,
    trigger: RepackTrigger,
    /// The clock's phase at the last write that may yet turn out to have failed.
    written_in: Option<u64>,
    /// This view is empty. It is there for its compositor, which is the one way to run code between two viewports.
    view: Offscreen3D,
    empty_scenario: Owned,
    _effect: Owned,
    _order: Rc<DrawOrder>,
}

impl Writer {
    pub fn is_possible() -> bool {
        static HAS_DEVICE: OnceLock<bool> = OnceLock::new();
        // On Compatibility the server names any device that has been made, such as the texture importer's.
        *HAS_DEVICE.get_or_init(|| !is_compatibility() && server().get_rendering_device().is_some())
    }

    pub fn new(trigger: RepackTrigger) -> Self {
        findings::read_fault();
        let status = Arc::<Status>::default();
        let session = Arc::new(Mutex::new(Session::new(trigger, status.clone())));
        let mut server = server();
        let effect = Owned(server.compositor_effect_create());
        // By this stage the view has made its last use of the atlas.
        let stage = CompositorEffectCallbackType::POST_TRANSPARENT;
        server.compositor_effect_set_callback(effect.0, stage, &with_session(&session, Session::run));

        let order = DrawOrder::shared();
        let view = Offscreen3D::new(if is_broken("order") { order.lens_parent() } else { order.last_parent() });
        if !is_broken("compositor") {
            server.compositor_set_compositor_effects(view.compositor(), &array![effect.0]);
        }
        let empty_scenario = Owned(server.scenario_create());
        Self { session, status, trigger, written_in: None, view, empty_scenario, _effect: effect, _order: order }
    }

    pub fn has_given_up(&self) -> bool {
        self.status.has_given_up.load(Ordering::Relaxed)
    }

    /// `is_new` says that the atlas's copy of the texture has no mark yet.
    pub fn write(&mut self, mark: &Mark, area: Rect2i, mipmaps: bool, is_new: bool) {
        let job = WriteJob { marked: mark.marked(), area, mipmaps, is_new };
        self.written_in = Some(clock().phase);
        // It goes through the server's queue, since the render thread may still be on the last frame.
        server().call_on_render_thread(&with_session(&self.session, move |session| session.add(job)));
        self.view.draw_tiny(self.empty_scenario.0);
    }

    /// Call it before the writes of each frame. A write that has failed is made good by a repack.
    pub fn follow_up(&mut self) {
        if self.written_in.is_none_or(|phase| phase == clock().phase) {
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

/// A callable that does `action` to the session, on whichever thread calls it.
fn with_session(session: &Arc<Mutex<Session>>, action: impl Fn(&mut Session) + Send + Sync + 'static) -> Callable {
    let session = session.clone();
    Callable::from_sync_fn("limelight_atlas", move |_| {
        action(&mut session.lock().unwrap_or_else(PoisonError::into_inner));
    })
}
