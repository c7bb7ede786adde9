//! The list of all markers, and their work on each frame.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::prelude::*;

use super::icons::Icons;
use super::layout::{LayoutInputs, Location, MarkerLayout, locate};
use super::state::{MarkerSettings, MarkerState, SharedMarker};
use super::styles::Styles;
use super::view::MarkerView;
use super::{batch, occlusion};
use crate::focus::tracking::Probes;
use crate::render::warm_up::{self, RECTANGLE, WarmUpTimer};
use crate::render::{ShaderChoice, TargetFormat, draws_on_demand};
use crate::runtime::{FrameListener, UserCalls, add_listener, clock, in_editor, scene_tree, shared_while_used};

/// Keeps a marker among those that are drawn.
pub struct Membership {
    registry: Rc<RefCell<Registry>>,
    marker: SharedMarker,
}

impl Membership {
    pub fn new(marker: MarkerState) -> Self {
        let registry = shared_while_used(|| {
            let registry = Rc::<RefCell<Registry>>::default();
            add_listener(Rc::<RefCell<Registry>>::downgrade(&registry));
            registry
        });
        let marker = Rc::new(RefCell::new(marker));
        registry.borrow_mut().markers.push(Rc::downgrade(&marker));
        registry.borrow_mut().is_stale = true;
        Self { registry, marker }
    }

    pub fn change(&self, settings: MarkerSettings) {
        self.marker.borrow_mut().settings = settings;
        self.registry.borrow_mut().is_stale = true;
    }

    /// Where it is in this viewport. With none given, that is its own, or else the first that shows it.
    pub fn locate(&self, viewport: Option<InstanceId>) -> Option<Location> {
        let marker = self.marker.borrow();
        let registry = self.registry.borrow();
        let mut views = MarkerView::all(&[marker.home]);
        views.retain(|view| view.shows(&marker) && viewport.is_none_or(|id| id == view.id()));
        let view = views.iter().find(|view| view.id() == marker.home).or(views.first())?;
        locate(view, &marker, &registry.probes, registry.layouts.get(&view.id()))
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.registry.borrow_mut().is_stale = true;
    }
}

/// It goes with the last marker.
#[derive(Default)]
struct Registry {
    /// The markers in the order in which they came, which is also that of drawing.
    markers: Vec<Weak<RefCell<MarkerState>>>,
    /// Whether a marker has come, gone or changed since `styles` were worked out.
    is_stale: bool,
    styles: Styles,
    icons: Icons,
    probes: Probes,
    /// One for each viewport that shows markers.
    layouts: BTreeMap<InstanceId, MarkerLayout>,
    /// The time by which slides and fades have yet to advance.
    seconds: f32,
    next_ray: usize,
    warm_up_timer: WarmUpTimer,
}

impl FrameListener for RefCell<Registry> {
    fn tick(&self) {
        let mut calls = UserCalls::default();
        self.borrow_mut().advance(&mut calls);
        calls.run();
        if draws_on_demand() {
            self.pre_draw();
        }
    }

    fn pre_draw(&self) {
        self.borrow_mut().restyle();
        if !self.borrow().icons.are_current() {
            // Reading an icon may run users' code, so the registry is not borrowed meanwhile.
            let mut icons = self.borrow_mut().icons.take_for_reading();
            icons.read();
            self.borrow_mut().icons = icons;
        }
        self.borrow_mut().draw();
    }

    fn physics_tick(&self) {
        let registry = &mut *self.borrow_mut();
        occlusion::cast_some(&registry.styles.occludable, &mut registry.next_ray);
    }
}

impl Registry {
    fn advance(&mut self, calls: &mut UserCalls) {
        self.seconds = clock().unscaled_delta as f32;
        if self.warm_up_timer.is_due() {
            self.warm_up();
        }
        let mut interpolated = Vec::new();
        if !in_editor() && scene_tree().is_some_and(|tree| tree.is_physics_interpolation_enabled()) {
            interpolated.extend(self.live_markers().iter().map(|marker| marker.borrow().marked.id()));
        }
        self.probes.watch(interpolated.into_iter(), calls);
    }

    fn warm_up(&self) {
        for home in self.styles.homes.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()) {
            for geometry in [batch::GEOMETRY, RECTANGLE] {
                warm_up::ask(ShaderChoice::Engines, geometry, TargetFormat::of(&home));
            }
        }
    }

    fn restyle(&mut self) {
        if self.is_stale {
            self.is_stale = false;
            self.markers.retain(|marker| marker.strong_count() > 0);
            self.styles = Styles::of(&self.live_markers());
            self.icons.want(self.styles.icons.clone());
        }
    }

    fn live_markers(&self) -> Vec<SharedMarker> {
        self.markers.iter().filter_map(Weak::upgrade).collect()
    }

    fn draw(&mut self) {
        let views = MarkerView::all(&self.styles.homes);
        self.layouts.retain(|&id, _| views.iter().any(|view| view.id() == id));
        let inputs = LayoutInputs {
            markers: &self.live_markers(),
            styles: &self.styles,
            icons: &self.icons,
            probes: &self.probes,
            seconds: std::mem::take(&mut self.seconds),
        };
        for view in views {
            self.layouts.entry(view.id()).or_default().draw(&view, &inputs);
        }
    }
}
