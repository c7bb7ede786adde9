//! Leads the player to what the controller lights: the callout beside it, scrolling to it, and what may be reached.

use godot::prelude::*;

use super::callout::{self, Callout};
use super::opening::Opening;
use crate::focus::overlay::effects::Frame;
use crate::focus::overlay::{CalloutSide, Lights, Overlay, OverlaySettings};
use crate::focus::tracking::Scrolling;
use crate::node::{Choice, UserCalls, WeakNode, in_editor};

#[derive(Clone, Copy)]
pub struct GuideSettings {
    pub callout: WeakNode,
    pub preferred_side: Choice<CalloutSide>,
    pub gap: f32,
    pub scrolls: bool,
}

#[derive(Default)]
pub struct Guide {
    callout: Callout,
    scrolling: Scrolling,
}

impl Guide {
    pub fn needs_tick(settings: &GuideSettings) -> bool {
        settings.scrolls
    }

    pub fn callout_side(&self) -> CalloutSide {
        self.callout.side()
    }

    /// `is_modal` is whether the player can reach nothing but the target, and so couldn't scroll back to it.
    pub fn scroll(
        &mut self,
        scrolls: bool,
        is_modal: bool,
        overlay: &Overlay,
        shown: &OverlaySettings,
        calls: &mut UserCalls,
    ) {
        let target = shown.following.nodes().next().filter(|_| shown.intensity > 0.0 && !in_editor());
        let is_out_of_view = overlay.tracker.target(0).is_some_and(|target| !target.is_present);
        self.scrolling.step(target, scrolls, is_modal && is_out_of_view, calls);
    }

    /// Returns whether the callout has changed sides. In the editor it stays, since its position would be saved.
    pub fn place_callout(
        &mut self,
        settings: &GuideSettings,
        overlay: &Overlay,
        shown: &OverlaySettings,
        frame: &Frame,
        calls: &mut UserCalls,
    ) -> bool {
        if settings.callout.0.is_none() {
            return self.callout.update(None, frame.screen, &overlay.tracker, calls);
        }
        let (covers, is_drawn) =
            (shown.effect.as_ref().is_some_and(|effect| effect.covers_screen()), frame.subject.intensity > 0.0);
        let control = settings.callout.get().filter(|_| !in_editor());
        let fault = match &control {
            Some(control) => callout::fault(control, frame.screen, shown.following.nodes().next()),
            None => (is_drawn && !covers && !in_editor()).then_some(callout::FREED),
        };
        fault.into_iter().for_each(|fault| frame.checks.warn_once(fault, || fault.into()));
        let request = control.filter(|control| fault.is_none() && control.is_inside_tree()).map(|control| {
            let (first, area) = (&frame.subject.targets[0], frame.area_of(&frame.subject.targets[0]));
            let (target, halo) = shown.effect.as_ref().map_or((area, area), |effect| effect.extent(first, frame));
            callout::Request {
                control,
                target,
                halo,
                wish: frame.checks.variant("callout_preferred_side", settings.preferred_side),
                gap: frame.length("callout_gap", settings.gap),
                overlay: overlay
                    .canvas()
                    .filter(|_| is_drawn && shown.effect.is_some() && !covers)
                    .zip(Some(shown.layer)),
            }
        });
        self.callout.update(request, frame.screen, &overlay.tracker, calls)
    }

    pub fn warning(settings: &GuideSettings, overlay: &Overlay, shown: &OverlaySettings) -> Option<&'static str> {
        callout::fault(&settings.callout.get()?, &overlay.screen()?, shown.following.nodes().next())
    }
}

/// What the effect lights, and `callout` and `exceptions`.
pub fn opening(
    shown: &OverlaySettings,
    frame: &Frame,
    callout: Option<InstanceId>,
    exceptions: Vec<InstanceId>,
) -> Option<Opening> {
    let lights = Lights::of(shown.effect.as_deref()?, frame);
    Opening::new(lights, shown.following.nodes().collect(), callout, exceptions)
}
