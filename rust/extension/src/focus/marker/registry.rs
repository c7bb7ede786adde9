//! The list of all markers, and their work on each frame.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::{Control, TranslationServer};
use godot::prelude::*;

use super::figure::Measurer;
use super::icons::{Icon, Icons};
use super::layout::{LayoutInputs, Location, MarkerLayout, locate};
use super::occlusion;
use super::state::{MarkerState, SharedMarker, WeakMarker};
use super::styles::Styles;
use super::view::MarkerView;
use crate::focus::tracking::Probes;
use crate::render::warm_up::{self, RECTANGLE, WarmUpTimer};
use crate::render::{ShaderChoice, TargetFormat, draws_on_demand};
use crate::runtime::{ChangeWatch, FrameListener, UserCalls, clock, in_editor, scene_tree};

/// Markers keep off the Controls in this group.
const HUD_GROUP: &str = "limelight_hud";
/// Markers need no shader but the engine's own, so after their first frames they seldom ask whether that is compiled.
const FRAMES_BETWEEN_WARM_UPS: u64 = 64;
/// The editor's frames count as this long, so that everything is at rest at once and it can idle.
const EDITOR_SECONDS: f32 = 1e4;

/// It goes with the last marker.
pub struct Registry {
    /// The markers in the order in which they came.
    markers: Vec<WeakMarker>,
    /// Those that are on, and whose parents are visible.
    visible: Vec<WeakMarker>,
    /// It listens to all of the markers' parents.
    visibility_changed: ChangeWatch,
    last_serial: u32,
    /// Whether a marker has come, gone or changed since `styles` were worked out.
    is_stale: bool,
    styles: Styles,
    icons: Icons,
    probes: Probes,
    measurer: Measurer,
    views: Vec<MarkerView>,
    /// One for each view.
    layouts: Vec<MarkerLayout>,
    /// The views in which a script has last asked for a marker. They are kept since it is likely to ask again.
    asked_views: Vec<MarkerView>,
    tree: Option<Gd<SceneTree>>,
    hud_group: StringName,
    interpolates: bool,
    /// A hash of the locale.
    language: u32,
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
        let mut calls = UserCalls::default();
        self.borrow_mut().take_stock(&mut calls);
        calls.run();
        if !self.borrow().icons.are_current() {
            // Reading an icon may run users' code, so the registry is not borrowed meanwhile.
            let mut icons = self.borrow_mut().icons.take_for_reading();
            icons.read();
            self.borrow_mut().icons = icons;
        }
        let mut calls = UserCalls::default();
        self.borrow_mut().draw(&mut calls);
        calls.run();
    }

    fn physics_tick(&self) {
        let registry = &mut *self.borrow_mut();
        occlusion::cast_some(&registry.styles.occludable, &mut registry.next_ray);
    }
}

impl Registry {
    pub fn new() -> Self {
        Self {
            markers: Vec::new(),
            visible: Vec::new(),
            visibility_changed: ChangeWatch::default(),
            last_serial: 0,
            is_stale: true,
            styles: Styles::default(),
            icons: Icons::default(),
            probes: Probes::default(),
            measurer: Measurer::default(),
            views: Vec::new(),
            layouts: Vec::new(),
            asked_views: Vec::new(),
            tree: scene_tree(),
            hud_group: HUD_GROUP.into(),
            interpolates: false,
            language: 0,
            seconds: 0.0,
            next_ray: 0,
            warm_up_timer: WarmUpTimer::default(),
        }
    }

    pub fn add(&mut self, marker: &SharedMarker) {
        self.last_serial = self.last_serial.wrapping_add(1);
        marker.borrow_mut().serial = self.last_serial;
        self.visibility_changed.listen(marker.borrow().marked.object(), "visibility_changed");
        // Where nothing is drawn, only this forgets the markers that have gone.
        if self.markers.len() == self.markers.capacity() {
            self.markers.retain(|marker| marker.strong_count() > 0);
        }
        self.markers.push(Rc::downgrade(marker));
        self.is_stale = true;
    }

    /// Call it when a marker has changed or gone.
    pub fn note_change(&mut self) {
        self.is_stale = true;
    }

    pub fn note_language(&mut self) {
        self.language = TranslationServer::singleton().get_locale().hash_u32();
    }

    /// Has what the marker's parent draws measured, if that is due.
    pub fn measure(&self, marker: &SharedMarker, calls: &mut UserCalls) {
        marker.borrow_mut().measure_if_due(marker, &self.measurer, calls);
    }

    /// Where a marker with this icon is in this viewport. With none given, that is its own, or else the first that shows it.
    pub fn locate(
        &mut self,
        marker: &MarkerState,
        icon: Option<&Icon>,
        viewport: Option<InstanceId>,
    ) -> Option<Location> {
        MarkerView::update_all(&mut self.asked_views, &[marker.home.with_viewport()?], self.interpolates);
        let views =
            self.asked_views.iter().filter(|view| view.shows(marker) && viewport.is_none_or(|id| id == view.id()));
        let view = views.min_by_key(|view| view.id() != marker.home.viewport)?;
        let layout = self.layouts.iter().find(|layout| layout.viewport == view.id());
        let hud = if layout.is_none() { self.hud() } else { Vec::new() };
        locate(marker, icon, view, layout, &self.inputs(&[], &hud, 0.0))
    }

    fn advance(&mut self, calls: &mut UserCalls) {
        self.seconds = if in_editor() { EDITOR_SECONDS } else { clock().unscaled_delta as f32 };
        self.measurer.frame += 1;
        if self.warm_up_timer.is_due()
            && (self.warm_up_timer.is_early() || self.measurer.frame.is_multiple_of(FRAMES_BETWEEN_WARM_UPS))
        {
            self.warm_up();
        }
        self.interpolates = self.tree.as_ref().is_some_and(|tree| tree.is_physics_interpolation_enabled());
        if self.interpolates && !in_editor() {
            self.probes.watch(self.live_markers().iter().map(|marker| marker.borrow().marked.id()), calls);
        } else if !self.probes.is_empty() {
            self.probes = Probes::default();
        }
    }

    fn warm_up(&self) {
        for home in
            self.styles.homes.iter().map(|(_, viewport)| viewport).filter(|viewport| viewport.is_instance_valid())
        {
            warm_up::ask(ShaderChoice::Engines, RECTANGLE, TargetFormat::of(home));
        }
    }

    /// Catches up with the markers that have come, gone, changed, or been hidden or shown.
    fn take_stock(&mut self, calls: &mut UserCalls) {
        if !self.visibility_changed.take() && !self.is_stale {
            return;
        }
        self.markers.retain(|marker| marker.strong_count() > 0);
        let markers = self.live_markers();
        if std::mem::take(&mut self.is_stale) {
            self.styles = Styles::of(&markers);
            self.icons.want(self.styles.icons.clone());
        }
        self.visible.clear();
        for shared in &markers {
            let marker = &mut *shared.borrow_mut();
            if !marker.settings.is_visible || !marker.marked.is_visible() {
                marker.hide();
                continue;
            }
            self.visible.push(Rc::downgrade(shared));
            if marker.in_views.is_empty() {
                marker.measure_if_due(shared, &self.measurer, calls);
            }
        }
    }

    fn live_markers(&self) -> Vec<SharedMarker> {
        self.markers.iter().filter_map(Weak::upgrade).collect()
    }

    fn draw(&mut self, calls: &mut UserCalls) {
        let seconds = std::mem::take(&mut self.seconds);
        if self.visible.is_empty() {
            self.layouts.clear();
            return;
        }
        if self.is_stale {
            // Users' code has just run, and may have freed a viewport.
            self.styles.homes.retain(|(_, viewport)| viewport.is_instance_valid() && viewport.is_inside_tree());
        }
        MarkerView::update_all(&mut self.views, &self.styles.homes, self.interpolates);
        let mut layouts = std::mem::take(&mut self.layouts);
        if !self.views.iter().map(MarkerView::id).eq(layouts.iter().map(|layout| layout.viewport)) {
            layouts = self.layouts_for_views(layouts);
        }
        let hud = self.hud();
        let inputs = self.inputs(&self.visible, &hud, seconds);
        for (view, layout) in self.views.iter().zip(&mut layouts) {
            layout.draw(view, &inputs, calls);
        }
        self.layouts = layouts;
    }

    /// Keeps the layouts of the views that are left, and takes the markers out of those that have gone.
    fn layouts_for_views(&self, mut old: Vec<MarkerLayout>) -> Vec<MarkerLayout> {
        let mut layouts = Vec::new();
        for view in &self.views {
            let kept = old.iter().position(|layout| layout.viewport == view.id()).map(|index| old.swap_remove(index));
            layouts.push(kept.unwrap_or_else(|| MarkerLayout::new(view)));
        }
        for marker in self.live_markers() {
            for gone in &old {
                marker.borrow_mut().in_views.remove(gone.viewport);
            }
        }
        layouts
    }

    fn inputs<'a>(&'a self, markers: &'a [WeakMarker], hud: &'a [Gd<Control>], seconds: f32) -> LayoutInputs<'a> {
        let Self { styles, icons, probes, measurer, language, .. } = self;
        LayoutInputs { markers, styles, icons, probes, measurer, hud, language: *language, seconds }
    }

    fn hud(&self) -> Vec<Gd<Control>> {
        match &self.tree {
            Some(tree) if tree.has_group(&self.hud_group) => {
                tree.get_nodes_in_group(&self.hud_group).iter_shared().filter_map(|node| node.try_cast().ok()).collect()
            }
            _ => Vec::new(),
        }
    }
}
