//! Begins a scene change, or turns it down.

use godot::global::Error;
use godot::prelude::*;
use limelight_core::focus::transition::{FadeEvent, Pace, Plan};

use super::driver::{Driver, FadeHost};
use super::load::BackgroundLoad;
use super::order::{Destination, Order, Refusal, RunningChange};
use super::pause::MenuPause;
use super::signals::Signals;
use super::swap::current_scene;
use crate::runtime::in_editor;

/// How a call to change the scene has gone.
pub struct ChangeStart {
    /// What is known at once.
    pub error: Error,
    /// It gives the call's final Error.
    pub answer: Signal,
}

impl ChangeStart {
    fn turned_down(error: Error) -> Self {
        Self { error, answer: Signals::answer_soon(error) }
    }
}

impl<H: FadeHost> Driver<H> {
    /// Call it on the main thread.
    pub fn change_scene(&mut self, destination: Destination, mut order: Order) -> ChangeStart {
        let node = self.node().filter(|node| node.is_inside_tree() && !node.is_queued_for_deletion() && !in_editor());
        let Some(node) = node else {
            self.complain("a scene change needs a running game. Add the node to the tree first, and don't free it.");
            return ChangeStart::turned_down(Error::ERR_UNCONFIGURED);
        };
        // A new scene's `_enter_tree` may begin a change before the last one has been told that the scene is there.
        self.with_fader(|fader| {
            if fader.scene().is_some() {
                fader.machine.handle(FadeEvent::SceneEntered);
            }
        });
        if self.is_busy() {
            return ChangeStart::turned_down(Error::ERR_BUSY);
        }
        if order.replaced == current_scene().map(|scene| scene.instance_id()) {
            order.replaced = None;
        }
        let can_go = |old: Gd<Node>| old != node && old.is_inside_tree() && old.get_parent().is_some();
        let can_replace = order.replaced.is_none_or(|id| Gd::try_from_instance_id(id).is_ok_and(can_go));
        let found = if can_replace { destination.find() } else { Err(Refusal::of_node()) };
        match found {
            Ok((path, scene)) => match self.begin_change(path, scene, order) {
                Ok(answer) => ChangeStart { error: Error::OK, answer },
                Err(error) => ChangeStart::turned_down(error),
            },
            Err(Refusal { error, message }) => {
                self.complain(&message);
                match self.refuse(error, order.seconds) {
                    Some(answer) => ChangeStart { error, answer },
                    None => ChangeStart::turned_down(error),
                }
            }
        }
    }

    fn is_busy(&mut self) -> bool {
        self.with_fader(|fader| fader.machine.is_busy()) == Some(true)
    }

    /// A wipe reopens, and any other effect is left alone.
    fn refuse(&mut self, error: Error, seconds: Option<f32>) -> Option<Signal> {
        let reopen =
            self.step(|host, _| if host.has_wipe() { Some(host.fade_settings(seconds).pace) } else { None })?;
        if reopen.is_some() {
            self.interrupt()?;
        }
        let answer = self.with_fader(|fader| {
            fader.machine.handle(FadeEvent::Refuse { error: error.ord(), reopen });
            fader.signals.answer_for_change(fader.machine.last_change())
        });
        if !self.is_busy() {
            self.run();
        }
        answer
    }

    fn begin_change(&mut self, path: GString, scene: Option<Gd<PackedScene>>, order: Order) -> Result<Signal, Error> {
        let before = self.with_fader(|fader| {
            fader.note_scene();
            (fader.signals.cut_fade(fader.machine.last_fade()), fader.machine.is_arriving())
        });
        let (cut_fade, is_redirect) = before.ok_or(Error::ERR_SKIP)?;
        self.interrupt();
        let settings = self.step(|host, _| host.fade_settings(order.seconds)).ok_or(Error::ERR_SKIP)?;
        let load = if scene.is_none() && settings.loads_in_background { BackgroundLoad::start(&path) } else { None };
        if self.is_busy() {
            return Err(Error::ERR_BUSY);
        }
        let plan = Plan {
            pace: Pace { settles: true, ..settings.pace },
            skips_needless_closing: settings.skips_needless_closing || is_redirect,
            loads_under_cover: scene.is_none() && load.is_none(),
            loading_screen_delay: if settings.loading_scene.is_some() { Some(settings.loading_delay) } else { None },
        };
        let answer = self.step(|host, calls| {
            host.show_wipe();
            let fader = host.fader();
            fader.machine.handle(FadeEvent::Change(plan));
            let id = fader.machine.change()?;
            if settings.lifts_pause && !fader.pause.is_lifted() {
                fader.pause = MenuPause::before_change(order.replaced);
            }
            let change = RunningChange { id, order, path, settings, load, scene, cut_fade: Some(cut_fade) };
            let replaced = fader.change.replace(change);
            calls.add(|| drop(replaced));
            fader.loading_layer = None;
            fader.note_scene();
            Some(fader.signals.answer_for_change(id))
        });
        self.run();
        answer.flatten().ok_or(Error::ERR_SKIP)
    }
}
