//! The gate's helper nodes in one viewport, and what it does about that viewport's dialogs.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{CanvasLayer, Viewport};
use godot::prelude::*;

use super::shield::LimelightShield;
use super::tap::{LimelightInputTap, TapHandler};
use super::viewports::dialogs;
use crate::runtime::Helper;

const ABOVE_ALL: i32 = 1 << 30;

pub struct Station {
    pub viewport: InstanceId,
    tap: Helper<LimelightInputTap>,
    shield: Helper<CanvasLayer>,
    /// While input is shut, the dialogs that have been open from the start.
    old_dialogs: Option<Vec<InstanceId>>,
    /// Whether a later dialog shows above the effect, and so has the input.
    has_usable_dialog: bool,
    has_disabled_input: bool,
}

impl Station {
    /// Returns the station and the nodes to attach to the viewport. `shields` says where nothing may be hovered.
    pub fn new(
        viewport: InstanceId,
        handler: Rc<dyn TapHandler>,
        shields: impl Fn(Vector2) -> bool + 'static,
    ) -> (Self, [Gd<Node>; 2]) {
        let tap = LimelightInputTap::new(handler);
        let (shield, _) = LimelightShield::on_layer(ABOVE_ALL, shields);
        let nodes = [shield.clone().upcast(), tap.clone().upcast()];
        let station = Self {
            viewport,
            tap: Helper::new(tap),
            shield: Helper::new(shield),
            old_dialogs: None,
            has_usable_dialog: false,
            has_disabled_input: false,
        };
        (station, nodes)
    }

    /// False once the game has freed one of its nodes.
    pub fn is_whole(&self) -> bool {
        self.tap.get().is_some() && self.shield.get().is_some()
    }

    pub fn is_shut(&self) -> bool {
        self.old_dialogs.is_some()
    }

    pub fn has_usable_dialog(&self) -> bool {
        self.has_usable_dialog
    }

    pub fn shut(&mut self, viewport: &Gd<Viewport>) {
        self.old_dialogs = Some(dialogs(viewport).iter().map(Gd::instance_id).collect());
    }

    pub fn open(&mut self) {
        self.old_dialogs = None;
    }

    /// Embedded dialogs get input before any node, so only disabling the whole viewport's keeps it from them.
    /// Gives the value to pass to `disable_input`, if that must change.
    pub fn follow_dialogs(&mut self, viewport: &Gd<Viewport>, covers_dialogs: bool) -> Option<bool> {
        let mut must_disable = false;
        self.has_usable_dialog = false;
        if let Some(old) = &mut self.old_dialogs {
            let open = dialogs(viewport);
            old.retain(|&id| open.iter().any(|dialog| dialog.instance_id() == id));
            self.has_usable_dialog = !covers_dialogs && open.len() > old.len();
            must_disable = !open.is_empty() && !self.has_usable_dialog;
        }
        let is_due = if must_disable { !viewport.is_input_disabled() } else { self.has_disabled_input };
        if !is_due {
            return None;
        }
        self.has_disabled_input = must_disable;
        Some(must_disable)
    }
}

/// Runs users' code.
pub fn disable_input(mut viewport: Gd<Viewport>, is_disabled: bool) {
    viewport.set_disable_input(is_disabled);
    if !is_disabled {
        // Disabling told the viewport that the mouse had left it.
        viewport.notify(NodeNotification::VP_MOUSE_ENTER);
    }
}
