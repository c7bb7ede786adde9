//! The controller's side of fades and scene changes.

use godot::prelude::*;
use limelight_core::focus::transition::Pace;

use super::ScreenFocusController;
use super::effect::Effect;
use crate::focus::fade::{CoverSettings, FadeHost, FadeSettings, Fader, pace};
use crate::focus::overlay::DIALOG_LAYER;
use crate::property::Checks;

impl FadeHost for ScreenFocusController {
    fn fader(&mut self) -> &mut Fader {
        if self.rest.is_on() {
            self.wake();
        }
        &mut self.fader
    }

    fn checks(&self) -> &Checks {
        &self.checks
    }

    fn fade_settings(&self, seconds: Option<f32>) -> FadeSettings {
        let seconds = match seconds {
            Some(seconds) => self.checks.duration("the length of a fade", seconds),
            None => self.fade_duration(),
        };
        FadeSettings {
            pace: Pace {
                settles: self.pause_while_covered() && self.is_wipe(),
                ..pace(seconds, self.fade_transition(), self.fade_ease())
            },
            lifts_pause: self.pause_while_covered(),
            skips_needless_closing: false,
            loads_in_background: self.load_in_background(),
            loading_scene: self.loading_scene(),
            loading_delay: self.loading_delay(),
            layer: self.drawn_layer(),
        }
    }

    fn cover_settings(&self) -> Option<CoverSettings> {
        if !self.is_visible || !self.is_wipe() {
            return None;
        }
        Some(CoverSettings {
            viewport: self.overlay.viewport()?,
            blocks_input: self.block_input(),
            freezes: self.pause_while_covered(),
            covers_dialogs: self.drawn_layer() > DIALOG_LAYER,
        })
    }

    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool) {
        self.first_target.forget_if(is_gone);
        self.properties.extra_targets.remove(is_gone);
        self.properties.callout.node.0.take_if(|&mut id| is_gone(id));
    }

    fn open_on(&mut self, next_target: &NodePath, node: Option<Gd<Node>>) {
        self.overlay.tracker.restart();
        self.is_on_next_target = !next_target.is_empty();
        if !self.is_on_next_target {
            return;
        }
        self.first_target.aim_at(node.as_ref());
        if node.is_none() {
            let message = format!(
                "the new scene has no \"{next_target}\", so the wipe opens on fixed_point. Give a path from the scene's root."
            );
            godot_warn!("{}", self.checks.signed(&message));
        }
    }

    fn has_wipe(&self) -> bool {
        self.is_wipe()
    }

    fn switch_to_wipe(&mut self) {
        self.properties.effect = Effect::Wipe.into();
    }
}
