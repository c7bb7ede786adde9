//! All of the game's markers, laid out and drawn together for each viewport that shows them. A marker has no
//! work of its own on a frame.

mod batch;
mod icons;
mod label;
mod marker;
mod occlusion;
mod painter;
mod sheet;
mod view;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};

use godot::prelude::*;
pub use marker::{Marker, MarkerSettings};

use self::icons::Icons;
use self::marker::Styles;
use self::view::{View, ViewOutput};
use super::tracking::Probes;
use crate::node::{UnscaledClock, UserCalls, run_on, scene_tree};
use crate::render::warm_up::{self, RECTANGLE, Reminder, ShaderChoice, TargetFormat};
use crate::render::{draws_on_demand, server};

type SharedMarker = Rc<RefCell<Marker>>;

/// It goes with the last marker.
#[derive(Default)]
struct Markers {
    /// In the order in which they came, which is also that of drawing. A slot is empty until the next `restyle`.
    all: Vec<Weak<RefCell<Marker>>>,
    is_stale: bool,
    styles: Styles,
    icons: Icons,
    probes: Probes,
    outputs: BTreeMap<InstanceId, ViewOutput>,
    clock: UnscaledClock,
    seconds: f32,
    next_ray: usize,
    warm_up_reminder: Reminder,
    hooks: Vec<(Signal, Callable)>,
}

/// Keeps a marker among those that are drawn.
pub struct Membership {
    markers: Rc<RefCell<Markers>>,
    marker: SharedMarker,
}

impl Membership {
    pub fn new(marker: Marker) -> Self {
        let (markers, marker) = (Markers::shared(), Rc::new(RefCell::new(marker)));
        markers.borrow_mut().all.push(Rc::downgrade(&marker));
        markers.borrow_mut().is_stale = true;
        Self { markers, marker }
    }

    pub fn change(&self, settings: MarkerSettings) {
        self.marker.borrow_mut().settings = settings;
        self.markers.borrow_mut().is_stale = true;
    }

    /// Where its icon is, in the viewport's 2D units, and whether what it marks is on the screen. With no viewport, in
    /// its own, or else in the first that shows it.
    pub fn locate(&self, viewport: Option<InstanceId>) -> Option<(Vector2, bool)> {
        let (marker, markers) = (self.marker.borrow(), self.markers.borrow());
        let views = View::all(std::slice::from_ref(&marker.home));
        let mut showing = views.iter().filter(|view| view.shows(&marker) && viewport.is_none_or(|id| id == view.id()));
        let view = showing.clone().find(|view| view.id() == marker.home).or_else(|| showing.next())?;
        view.locate(&marker, &markers.probes, markers.outputs.get(&view.id()))
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.markers.borrow_mut().is_stale = true;
    }
}

impl Drop for Markers {
    /// A hook would otherwise stay until its signal next came, and a headless game never draws.
    fn drop(&mut self) {
        let connected =
            self.hooks.iter().filter(|(signal, hook)| signal.object().is_some() && signal.is_connected(hook));
        connected.for_each(|(signal, hook)| signal.disconnect(hook));
    }
}

impl Markers {
    fn shared() -> Rc<RefCell<Self>> {
        thread_local! {
            // A thread-local with a destructor would keep the library from being reloaded.
            static LIVE: ManuallyDrop<RefCell<Weak<RefCell<Markers>>>> = const { ManuallyDrop::new(RefCell::new(Weak::new())) };
        }
        LIVE.with(|live| {
            let markers = live.borrow().upgrade().unwrap_or_else(Self::start);
            live.replace(Rc::downgrade(&markers));
            markers
        })
    }

    fn start() -> Rc<RefCell<Self>> {
        let markers = Rc::<RefCell<Self>>::default();
        let hook = |signal: Signal, work: fn(&RefCell<Self>)| {
            let weak = Rc::downgrade(&markers);
            let handler = run_on(signal.clone(), move || weak.upgrade().map(|markers| work(&markers)).is_none());
            markers.borrow_mut().hooks.push((signal, handler));
        };
        hook(Signal::from_object_signal(&server(), "frame_pre_draw"), Self::pre_draw);
        if let Some(tree) = scene_tree() {
            hook(Signal::from_object_signal(&tree, "process_frame"), Self::tick);
            hook(Signal::from_object_signal(&tree, "physics_frame"), |markers| markers.borrow_mut().cast_rays());
        }
        markers
    }

    fn tick(this: &RefCell<Self>) {
        let Some(tree) = scene_tree() else { return };
        let (mut markers, mut calls) = (this.borrow_mut(), UserCalls::default());
        markers.seconds = markers.clock.tick(tree.get_root().map_or(0.0, |root| root.get_process_delta_time()));
        if markers.warm_up_reminder.is_due() {
            for home in markers.styles.homes.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()) {
                for geometry in [batch::GEOMETRY, RECTANGLE] {
                    warm_up::ask(ShaderChoice::Engines, geometry, TargetFormat::of(&home));
                }
            }
        }
        let interpolates = tree.is_physics_interpolation_enabled() && !crate::node::in_editor();
        let Self { all, probes, .. } = &mut *markers;
        let marked =
            all.iter().take_while(|_| interpolates).filter_map(|marker| Some(marker.upgrade()?.borrow().marked.id()));
        probes.watch(marked, &mut calls);
        drop(markers);
        calls.run();
        if draws_on_demand() {
            Self::pre_draw(this);
        }
    }

    fn pre_draw(this: &RefCell<Self>) {
        let icons_to_read = this.borrow_mut().restyle();
        // Reading an icon may run users' code.
        if let Some(icons) = icons_to_read.map(Icons::read) {
            let old = std::mem::replace(&mut this.borrow_mut().icons, icons);
            drop(old);
        }
        this.borrow_mut().draw();
    }

    /// Gives the icons, if any has to be read.
    fn restyle(&mut self) -> Option<Icons> {
        if std::mem::take(&mut self.is_stale) {
            self.all.retain(|marker| marker.strong_count() > 0);
            self.styles = Styles::of(&self.live());
            self.icons.want(self.styles.icons.clone());
        }
        (!self.icons.are_current()).then(|| self.icons.take_for_reading())
    }

    fn live(&self) -> Vec<SharedMarker> {
        self.all.iter().filter_map(Weak::upgrade).collect()
    }

    fn draw(&mut self) {
        let (markers, views) = (self.live(), View::all(&self.styles.homes));
        self.outputs.retain(|&id, _| views.iter().any(|view| view.id() == id));
        let seconds = std::mem::take(&mut self.seconds);
        for view in views {
            let output = self.outputs.entry(view.id()).or_default();
            view.draw(output, &markers, &self.styles, &self.icons, &self.probes, seconds);
        }
    }

    fn cast_rays(&mut self) {
        occlusion::cast_some(&self.styles.occludable, &mut self.next_ray);
    }
}
