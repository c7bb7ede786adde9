//! What a node may ask of the gate.

use std::rc::Rc;

use godot::classes::{InputEvent, Viewport};
use godot::prelude::*;

use super::source::PressEdge;

#[derive(Clone)]
pub struct InputRequest {
    /// The viewport whose events `filter` gets.
    pub viewport: InstanceId,
    pub shut: Option<Shut>,
    pub filter: Option<Rc<dyn Filter>>,
}

/// Keeps all input from a viewport. For the root, that includes polling.
#[derive(Clone, Copy, PartialEq)]
pub struct Shut {
    pub viewport: InstanceId,
    /// Otherwise a dialog that opens later shows above the effect, and is meant to be used.
    pub covers_dialogs: bool,
}

/// Decides about single events. Positions are in the 2D units of the viewport that is given, or else the request's.
/// The methods that are given an event may run users' code.
pub trait Filter {
    /// Gets each of the player's events once, before any dialog or node does, and also while input is shut.
    fn watch(&self, _event: &Gd<InputEvent>, _edge: PressEdge) {}

    /// Gets each event that reaches the viewport, also while input is shut.
    fn note(&self, _event: &Gd<InputEvent>, _viewport: &Gd<Viewport>) {}

    /// While input is open, returns whether the event is kept from the game.
    fn takes(&self, _event: &Gd<InputEvent>, _viewport: &Gd<Viewport>) -> bool {
        false
    }

    /// While input is open, whether nothing may be hovered at this point.
    fn shields(&self, _point: Vector2, _viewport: &Gd<Viewport>) -> bool {
        false
    }

    /// While input is shut, gets each event that the game doesn't, to give to Controls of its own.
    fn take_over(&self, _event: &Gd<InputEvent>, _viewport: &Gd<Viewport>) {}

    /// While input is shut, whether Controls of its own may be hovered at this point.
    fn has_controls_at(&self, _point: Vector2, _viewport: &Gd<Viewport>) -> bool {
        false
    }
}

impl PartialEq for InputRequest {
    fn eq(&self, other: &Self) -> bool {
        let address = |request: &Self| request.filter.as_ref().map(|filter| Rc::as_ptr(filter).cast::<()>());
        self.viewport == other.viewport && self.shut == other.shut && address(self) == address(other)
    }
}
