//! A marker's place in the registry.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;

use super::icons::Icon;
use super::layout::Location;
use super::registry::Registry;
use super::state::{MarkerSettings, MarkerState, SharedMarker};
use crate::runtime::{UserCalls, add_listener, shared_while_used};

/// Keeps a marker among those that are drawn.
pub struct Membership {
    registry: Rc<RefCell<Registry>>,
    marker: SharedMarker,
}

impl Membership {
    pub fn new(marker: MarkerState) -> Self {
        let registry = shared_while_used(|| {
            let registry = Rc::new(RefCell::new(Registry::new()));
            add_listener(Rc::<RefCell<Registry>>::downgrade(&registry));
            registry
        });
        let marker = Rc::new(RefCell::new(marker));
        registry.borrow_mut().add(&marker);
        Self { registry, marker }
    }

    pub fn change(&self, settings: MarkerSettings) {
        self.marker.borrow_mut().change(settings);
        self.registry.borrow_mut().note_change();
    }

    pub fn note_language(&self) {
        self.registry.borrow_mut().note_language();
    }

    /// The call that finds where it is in this viewport, or with none given in the one that suits it. That runs users' code.
    pub fn locating(&self, viewport: Option<InstanceId>) -> impl FnOnce() -> Option<Location> + use<> {
        let mut calls = UserCalls::default();
        self.registry.borrow().measure(&self.marker, &mut calls);
        let texture = self.marker.borrow().settings.icon.clone();
        let (registry, marker) = (Rc::downgrade(&self.registry), Rc::downgrade(&self.marker));
        move || {
            calls.run();
            let icon = Icon::of(&texture, 0);
            let (registry, marker) = (registry.upgrade()?, marker.upgrade()?);
            registry.borrow_mut().locate(&marker.borrow(), icon.as_ref(), viewport)
        }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.registry.borrow_mut().note_change();
    }
}
