//! The controller in the editor: which properties apply now, and its warnings.

use godot::prelude::*;
use limelight_core::focus::MAX_TARGETS;

use super::effect::Effect;
use super::{ScreenFocusController, TOO_MANY_TARGETS, callout};
use crate::focus::overlay::effects::WipeShape;
use crate::focus::tracking::Followed;
use crate::property::Checks;

impl ScreenFocusController {
    pub(super) fn warnings(&self) -> PackedStringArray {
        let settings = self.overlay_settings();
        let mut warnings = self.overlay.warnings(&settings);
        if let (Some(control), Some(screen)) = (self.callout().get(), self.overlay.screen())
            && let Some(fault) = callout::fault(&control, &screen, settings.following.nodes().next())
        {
            warnings.push(fault);
        }
        if self.first_target.dead_end().is_some() && self.first_target.node(&self.base()).is_none() {
            warnings.push("Target Path leads to no node. Give a path from this node.");
        }
        if self.followed().len() > MAX_TARGETS {
            warnings.push(TOO_MANY_TARGETS);
        }
        if Checks::is_unusable_override(&self.get_shader_override()) {
            warnings.push("Shader Override is ignored. Start it with `shader_type canvas_item;`.");
        }
        warnings
    }

    pub(super) fn unused_properties(&self) -> Vec<&'static str> {
        let mut unused = self.hidden_properties();
        if self.follow_mouse() {
            unused.extend(["target", "target_path"]);
        }
        unused
    }

    pub(super) fn update_inspector(&mut self) {
        let warnings = if self.inspector.warnings_are_due() { Some(self.warnings()) } else { None };
        self.inspector.update(self.to_gd().upcast(), self.unused_properties(), warnings);
    }
}

/// The conditions of the table's `shown_if`.
impl ScreenFocusController {
    pub(super) fn has_effect(&self) -> bool {
        self.effect() != Effect::None
    }

    pub(super) fn is_crosshair(&self) -> bool {
        self.effect() == Effect::Crosshair
    }

    pub(super) fn is_blur(&self) -> bool {
        self.effect() == Effect::Blur
    }

    pub(super) fn is_spotlight(&self) -> bool {
        self.effect() == Effect::Spotlight
    }

    pub(super) fn is_marker(&self) -> bool {
        self.effect() == Effect::Marker
    }

    pub(super) fn is_wipe(&self) -> bool {
        self.effect() == Effect::Wipe
    }

    pub(super) fn uses_mask(&self) -> bool {
        self.is_wipe() && self.wipe_shape() == WipeShape::Mask
    }

    pub(super) fn uses_angle(&self) -> bool {
        self.is_wipe() && self.wipe_shape() == WipeShape::Line
    }

    pub(super) fn uses_gradient(&self) -> bool {
        self.is_wipe() && self.wipe_shape() == WipeShape::Gradient
    }

    pub(super) fn uses_pattern(&self) -> bool {
        self.uses_gradient() && self.wipe_gradient().is_none()
    }

    pub(super) fn has_wipe_edge(&self) -> bool {
        self.is_wipe() && self.wipe_shape().has_edge()
    }

    pub(super) fn has_exceptions(&self) -> bool {
        self.is_spotlight() && self.spotlight_modal()
    }

    pub(super) fn has_callout(&self) -> bool {
        self.callout().0.is_some()
    }

    pub(super) fn has_loading_scene(&self) -> bool {
        self.loading_scene().is_some()
    }

    pub(super) fn uses_fixed_point(&self) -> bool {
        matches!(self.followed()[..], [Followed::Fixed(_)])
    }

    pub(super) fn follows_3d(&self) -> bool {
        self.followed().iter().filter_map(Followed::node).any(|id| Gd::<Node3D>::try_from_instance_id(id).is_ok())
    }
}
