//! The properties of a tour and of a step, as values.

use godot::classes::{InputMap, ProjectSettings, Theme};
use godot::prelude::*;

use crate::focus::overlay::CalloutSide;
use crate::focus::overlay::effects::Spotlight;
use crate::runtime::in_editor;

const NO_SIGNAL: &str = "Advance Signal is not a signal of Advance Source, or else of the step's target. \
    Name one that is, such as pressed.";
const NO_ACTION: &str = "Advance Action, or one of Extra Advance Actions, is not in the Input Map. \
    Add it in Project Settings.";

pub struct TourSettings {
    pub spotlight: Spotlight,
    pub glide_duration: f32,
    pub layer: i32,
    pub theme: Option<Gd<Theme>>,
    pub card_scene: Option<Gd<PackedScene>>,
    /// Translated.
    pub progress_format: GString,
    pub is_skippable: bool,
}

/// A node that a step names.
#[derive(Clone)]
pub enum Named {
    Nobody,
    /// It has been freed, or has yet to come.
    Missing,
    Node(Gd<Node>),
}

#[derive(Clone)]
pub struct StepSettings {
    pub target: Named,
    pub extra_targets: Vec<InstanceId>,
    /// Translated, as is `text`.
    pub title: GString,
    pub text: GString,
    pub uses_bbcode: bool,
    pub freezes_scene: bool,
    pub is_interactive: bool,
    pub advance_signal: StringName,
    /// The node whose signal that is.
    pub source: Named,
    pub advance_actions: Vec<StringName>,
    pub advance_hold: f32,
    pub side: CalloutSide,
}

impl Named {
    pub fn node(&self) -> Option<&Gd<Node>> {
        match self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }
}

impl StepSettings {
    /// The first is the one that the card stands beside.
    pub fn targets(&self) -> Vec<InstanceId> {
        let first = self.target.node().map(Gd::instance_id);
        first.into_iter().chain(self.extra_targets.iter().copied()).collect()
    }

    pub fn has_target_in_world(&self) -> bool {
        self.target.node().is_some_and(|target| target.is_class("Node2D") || target.is_class("Node3D"))
    }

    /// What keeps it from waiting as it is set to.
    pub fn faults(&self) -> Vec<&'static str> {
        let mut faults = Vec::new();
        if !self.advance_signal.is_empty() && !self.waits_for_signal() {
            faults.push(NO_SIGNAL);
        }
        if !self.advance_actions.iter().all(is_action) {
            faults.push(NO_ACTION);
        }
        faults
    }

    /// Those of `advance_actions` that exist.
    pub fn actions(&self) -> Vec<StringName> {
        self.advance_actions.iter().filter(|action| is_action(action)).cloned().collect()
    }

    pub fn waits(&self) -> bool {
        self.waits_for_signal() || !self.actions().is_empty()
    }

    /// Whether nothing that it waits for can come now. A pause stops the world, but not a lit Control.
    pub fn is_stuck(&self, is_paused: bool) -> bool {
        let can_emit = |source: &Gd<Node>| {
            !is_paused || source.is_class("Control") || self.target.node().is_some_and(|it| it.is_class("Control"))
        };
        self.actions().is_empty() && !self.source.node().is_some_and(can_emit)
    }

    fn waits_for_signal(&self) -> bool {
        match &self.source {
            _ if self.advance_signal.is_empty() => false,
            Named::Nobody => false,
            Named::Missing => true,
            Named::Node(source) => source.has_signal(&self.advance_signal),
        }
    }
}

/// The editor's InputMap is its own. There the game's actions are in the project's settings.
pub fn is_action(name: &StringName) -> bool {
    if in_editor() {
        ProjectSettings::singleton().has_setting(&format!("input/{name}"))
    } else {
        InputMap::singleton().has_action(name)
    }
}
