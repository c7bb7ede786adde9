//! What a wipe does to the game while it covers the screen: it shuts input, holds the game still, and hides tours.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::focus::transition::{Machine, Stillness};

use super::freeze::Freeze;
use crate::focus::input::{Claim, InputRequest, Shut, is_shown};
use crate::runtime::{in_editor, shared};

/// The properties of a node whose effect is a wipe that is not hidden.
pub struct CoverSettings {
    pub viewport: Gd<Viewport>,
    pub blocks_input: bool,
    pub freezes: bool,
    pub covers_dialogs: bool,
}

/// What the fades are doing, besides what the machine says.
pub struct CoverState {
    /// The scene that is on its way out.
    pub scene: Option<InstanceId>,
    /// Whether the game's pause has been lifted for a scene change. That scene then stays frozen, whatever is set.
    pub has_lifted_pause: bool,
    /// Whether the world has begun to run for the opening.
    pub is_world_running: bool,
}

#[derive(Default)]
pub struct Cover {
    input: Claim,
    freeze: Option<Freeze>,
    /// The viewport that counts as covered. `Covered` lists it for as long as this is kept.
    covered: Option<Rc<InstanceId>>,
}

#[derive(Default)]
struct Covered(RefCell<Vec<Weak<InstanceId>>>);

/// Whether a wipe is at work in this viewport, or in one around it.
pub fn is_covered(viewport: &Gd<Viewport>) -> bool {
    let covers = |id: Rc<InstanceId>| {
        Gd::<Viewport>::try_from_instance_id(*id).is_ok_and(|own| own == *viewport || own.is_ancestor_of(viewport))
    };
    shared::<Covered>().0.borrow().iter().filter_map(Weak::upgrade).any(covers)
}

impl Cover {
    pub fn is_active(&self) -> bool {
        self.input.is_made() || self.freeze.is_some() || self.covered.is_some()
    }

    pub fn update(&mut self, settings: Option<CoverSettings>, machine: &Machine, state: CoverState) {
        let settings = settings.filter(|settings| {
            machine.is_in_tree() && machine.covers() && !in_editor() && is_shown(settings.viewport.clone())
        });
        let Some(settings) = settings else {
            self.input.set(None);
            self.covered = None;
            self.freeze_scene(if state.has_lifted_pause { machine.stillness() } else { Stillness::Nothing }, &state);
            return;
        };
        // A wipe that stops the game stands for the whole window, in whichever viewport it is drawn.
        let root = if settings.freezes { settings.viewport.get_tree().get_root() } else { None };
        let viewport = root.map_or(settings.viewport.instance_id(), |root| root.instance_id());

        // Once a frozen game runs again, the player has to be able to act in it.
        let is_running_again = settings.freezes && machine.is_opening() && !machine.is_settling();
        let shut = Some(Shut { viewport, covers_dialogs: settings.covers_dialogs });
        let is_shut = settings.blocks_input && !is_running_again;
        self.input.set(if is_shut { Some(InputRequest { viewport, shut, filter: None }) } else { None });

        let stillness = if !settings.freezes && !state.has_lifted_pause {
            Stillness::Nothing
        } else if machine.is_settling() && !state.is_world_running {
            Stillness::Physics
        } else {
            machine.stillness()
        };
        self.freeze_scene(stillness, &state);

        // A controller may keep a hole open on its target for as long as it likes, with a tour in it.
        let is_at_work = settings.blocks_input || settings.freezes || machine.is_fading() || machine.intensity() >= 1.0;
        self.note_covered(if is_at_work { Some(viewport) } else { None });
    }

    fn freeze_scene(&mut self, stillness: Stillness, state: &CoverState) {
        let wanted = match stillness {
            Stillness::Nothing => None,
            Stillness::Physics => Some(None),
            Stillness::SceneAndPhysics => Some(state.scene),
        };
        if self.freeze.as_ref().map(Freeze::scene) != wanted {
            self.freeze = wanted.map(Freeze::new);
        }
    }

    fn note_covered(&mut self, viewport: Option<InstanceId>) {
        if self.covered.as_deref() == viewport.as_ref() {
            return;
        }
        self.covered = viewport.map(Rc::new);
        let all = shared::<Covered>();
        let mut all = all.0.borrow_mut();
        all.retain(|covered| covered.strong_count() > 0);
        all.extend(self.covered.as_ref().map(Rc::downgrade));
    }
}
