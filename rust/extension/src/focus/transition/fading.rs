//! The transition's side of fades and scene changes.

use godot::prelude::*;
use limelight_core::focus::transition::Pace;

use super::ScreenFocusTransition;
use crate::focus::fade::{CoverSettings, FadeHost, FadeSettings, Fader, pace};
use crate::focus::overlay::DIALOG_LAYER;
use crate::property::{Checks, NodeRef};
use crate::runtime::in_editor;

impl FadeHost for ScreenFocusTransition {
    fn fader(&mut self) -> &mut Fader {
        self.wake();
        &mut self.fader
    }

    fn checks(&self) -> &Checks {
        &self.checks
    }

    fn fade_settings(&self, _seconds: Option<f32>) -> FadeSettings {
        FadeSettings {
            pace: Pace { settles: !in_editor(), ..pace(self.duration(), self.easing_curve(), self.easing_ends()) },
            lifts_pause: true,
            skips_needless_closing: true,
            loads_in_background: self.load_in_background(),
            loading_scene: self.loading_scene(),
            loading_delay: self.loading_delay(),
            layer: self.layer(),
        }
    }

    fn cover_settings(&self) -> Option<CoverSettings> {
        Some(CoverSettings {
            viewport: self.overlay.viewport()?,
            blocks_input: self.block_input(),
            freezes: self.pause_while_covered(),
            covers_dialogs: self.layer() > DIALOG_LAYER,
        })
    }

    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool) {
        self.properties.target.node.0.take_if(|&mut id| is_gone(id));
    }

    fn open_on(&mut self, next_target: &NodePath, node: Option<Gd<Node>>) {
        self.overlay.tracker.restart();
        if next_target.is_empty() {
            return;
        }
        self.properties.target = NodeRef::new(node.as_ref());
        if node.is_none() {
            self.checks.warn_once("next_target", || {
                format!(
                    "the new scene has no \"{next_target}\", so the wipe opens on the middle. Give a path from the \
                     scene's root."
                )
            });
        }
    }
}
