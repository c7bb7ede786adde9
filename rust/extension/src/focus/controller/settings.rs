//! The controller's properties, handed to its parts as values.

use limelight_core::focus::MAX_TARGETS;

use super::effect::Effect;
use super::{ScreenFocusController, TOO_MANY_TARGETS};
use crate::focus::input::is_shown;
use crate::focus::overlay::effects::{Blur, Crosshair, LitTargets, MarkerEffect, OverlayEffect, Spotlight, Wipe};
use crate::focus::overlay::{DIALOG_LAYER, OverlaySettings};
use crate::focus::tracking::{Followed, Following};
use crate::runtime::in_editor;

impl ScreenFocusController {
    pub(super) fn effect_named(&self, effect: Effect) -> Option<Box<dyn OverlayEffect>> {
        match effect {
            Effect::Crosshair => Some(Box::new(self.crosshair())),
            Effect::Blur => Some(Box::new(self.blur())),
            Effect::Wipe => Some(Box::new(self.wipe())),
            Effect::Spotlight => Some(Box::new(self.spotlight())),
            Effect::Marker => Some(Box::new(self.marker())),
            Effect::None => None,
        }
    }

    pub(super) fn overlay_settings(&self) -> OverlaySettings {
        let is_hidden = !self.is_visible || (!self.editor_preview() && in_editor());
        let intensity = if is_hidden { 0.0 } else { self.checks.intensity(self.fader.machine().intensity()) };
        let effect = self.effect_named(self.effect());
        OverlaySettings {
            shader_override: self.shader_override(),
            materials: self.materials(),
            ..OverlaySettings::new(effect, intensity, self.following(), self.drawn_layer())
        }
    }

    /// All that it is asked to follow, which may be more than it can.
    pub(super) fn followed(&self) -> Vec<Followed> {
        let mut followed = Vec::new();
        if self.follows_mouse() {
            followed.push(Followed::Pointer(self.input.pointer()));
        } else if let Some(id) = self.first_target.id() {
            followed.push(Followed::Node(id));
        }
        followed.extend(self.extra_targets().into_iter().map(Followed::Node));
        if followed.is_empty() {
            followed.push(Followed::Fixed(self.fixed_point()));
        }
        followed
    }

    pub(super) fn follows_mouse(&self) -> bool {
        self.follow_mouse() && !self.is_on_next_target
    }

    pub(super) fn drawn_layer(&self) -> i32 {
        if self.cover_dialogs() { self.layer().max(DIALOG_LAYER + 1) } else { self.layer() }
    }

    pub(super) fn watches_input(&self) -> bool {
        self.follow_mouse() || self.spotlight_modal()
    }

    /// Whether it is a modal spotlight that a player can see, or is about to.
    pub(super) fn is_modal(&self) -> bool {
        self.spotlight_modal()
            && self.effect() == Effect::Spotlight
            && self.is_visible
            && self.fader.machine().covers()
            && !in_editor()
            && self.overlay.viewport().is_some_and(is_shown)
    }

    fn following(&self) -> Following {
        let mut followed = self.followed();
        if followed.len() > MAX_TARGETS {
            self.checks.warn_once("extra_targets", || TOO_MANY_TARGETS.into());
            followed.truncate(MAX_TARGETS);
        }
        Following {
            followed,
            offset: self.offset(),
            offset_3d: self.offset_3d(),
            off_screen: self.off_screen_mode(),
            smoothing: self.smoothing(),
            glide_duration: self.glide_duration(),
            uses_bounds: self.use_drawn_bounds(),
            marks_targets: false,
        }
    }

    fn crosshair(&self) -> Crosshair {
        Crosshair {
            color: self.crosshair_color(),
            thickness: self.crosshair_thickness(),
            glow: self.crosshair_glow(),
            gap: self.crosshair_gap(),
        }
    }

    fn blur(&self) -> Blur {
        Blur { strength: self.blur_strength(), radius: self.blur_radius(), falloff: self.blur_falloff() }
    }

    fn wipe(&self) -> Wipe {
        Wipe {
            shape: self.wipe_shape(),
            mask: self.wipe_mask(),
            angle: self.wipe_angle(),
            gradient: self.wipe_gradient(),
            pattern: self.wipe_pattern(),
            invert: self.wipe_invert(),
            color: self.wipe_color(),
            softness: self.wipe_softness(),
            border: self.wipe_border(),
            border_color: self.wipe_border_color(),
            pixel_size: self.wipe_pixel_size(),
            label_prefix: "Wipe ",
        }
    }

    fn spotlight(&self) -> Spotlight {
        Spotlight {
            color: self.spotlight_color(),
            desaturation: self.spotlight_desaturation(),
            radius: self.spotlight_radius(),
            padding: self.spotlight_padding(),
            corner_radius: self.spotlight_corner_radius(),
            softness: self.spotlight_softness(),
            outline: self.spotlight_outline(),
            outline_color: self.spotlight_outline_color(),
            lit_targets: LitTargets::All,
        }
    }

    fn marker(&self) -> MarkerEffect {
        MarkerEffect {
            color: self.marker_color(),
            outline_color: self.marker_outline_color(),
            size: self.marker_size(),
            margin: self.marker_margin(),
            texture: self.marker_texture(),
            arrow_texture: self.marker_arrow_texture(),
        }
    }
}
