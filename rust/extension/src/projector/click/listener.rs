//! A node that hears a viewport's input ahead of the game's nodes, as its Controls do.

use std::rc::Weak;

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{InputEvent, Viewport};
use godot::prelude::*;

use crate::runtime::{Helper, is_in_tree};

/// How far an event has come.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    BeforeHud,
    /// Only keys and a gamepad's buttons come to this stage.
    Shortcut,
    AfterHud,
}

pub trait Hearer {
    /// Returns whether the event stops here. Runs users' code.
    fn hear(&self, event: &Gd<InputEvent>, stage: Stage, viewport: &Gd<Viewport>) -> bool;
    fn lose_mouse(&self);
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct LimelightPictureListener {
    hearer: Option<Weak<dyn Hearer>>,
}

#[godot_api]
impl INode for LimelightPictureListener {
    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        pass_on(&this, &event, Stage::BeforeHud);
    }

    #[func(gd_self)]
    fn shortcut_input(this: Gd<Self>, event: Gd<InputEvent>) {
        pass_on(&this, &event, Stage::Shortcut);
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        pass_on(&this, &event, Stage::AfterHud);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::WM_MOUSE_EXIT
            && let Some(hearer) = self.hearer.as_ref().and_then(Weak::upgrade)
        {
            hearer.lose_mouse();
        }
    }
}

impl LimelightPictureListener {
    /// Runs users' code.
    pub fn add_to(viewport: &Gd<Viewport>, hearer: Weak<dyn Hearer>) -> Helper<Self> {
        let mut node = Gd::from_object(Self { hearer: Some(hearer) });
        node.set_process_mode(ProcessMode::ALWAYS);
        let helper = Helper::new(node.clone());
        Helper::attach(&node, &viewport.clone().upcast());
        // The first of the internal children hears after the others, so a cover or a tour that shuts input shuts it too.
        if is_in_tree(&node) {
            viewport.clone().move_child(&node, 0);
        }
        helper
    }
}

fn pass_on(listener: &Gd<LimelightPictureListener>, event: &Gd<InputEvent>, stage: Stage) {
    let hearer = listener.bind().hearer.as_ref().and_then(Weak::upgrade);
    let (Some(hearer), Some(mut viewport)) = (hearer, listener.get_viewport()) else { return };
    if !listener.is_queued_for_deletion() && hearer.hear(event, stage, &viewport) && is_in_tree(&viewport) {
        viewport.set_input_as_handled();
    }
}
