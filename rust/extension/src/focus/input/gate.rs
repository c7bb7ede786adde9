//! Carries out the nodes' requests, and decides about each event.
//!
//! An event comes here twice: from the window's signal, before embedded dialogs get it, and then from a tap, before any
//! node does. One that a script pushes into a viewport only comes from the tap.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::classes::{DisplayServer, Input, InputEvent, InputMap, Viewport};
use godot::prelude::*;

use super::clicks::{call_off, is_mouse_down};
use super::hand::Hand;
use super::request::{Filter, InputRequest};
use super::silence::Silence;
use super::source::{InputSource, PressEdge, released};
use super::station::{Station, disable_input};
use super::tap::TapHandler;
use super::viewports::{is_shown, outermost, transform_between};
use crate::runtime::{FrameListener, UserCalls, add_listener, in_editor, run_deferred, scene_tree, shared};

const WINDOW_INPUT: &str = "window_input";

/// What the window's signal has found out about the event that is on its way to the root's tap.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Players,
    /// The release of a press that the game had before the gate was watching.
    OwedRelease,
    /// The gate has sent it.
    Own,
}

#[derive(Default)]
struct Gate {
    requests: RefCell<Vec<(u64, InputRequest)>>,
    last_number: Cell<u64>,
    stations: RefCell<Vec<Station>>,
    hand: RefCell<Hand>,
    silence: Silence,
    /// The handler of the window's signal, once it is connected.
    watcher: RefCell<Option<Callable>>,
    /// Events that the gate has put into `Input`'s queue.
    sent: RefCell<Vec<InstanceId>>,
    arrival: Cell<Option<Arrival>>,
    is_update_due: Cell<bool>,
    /// Whether `silence` has to be ended.
    is_silent: Cell<bool>,
}

pub(super) fn start_watching() {
    if in_editor() || !godot::init::is_main_thread() {
        return;
    }
    let Some(mut root) = root() else { return };
    let gate = shared::<Gate>();
    if gate.watcher.borrow().is_some() {
        return;
    }
    let watcher = Callable::from_fn("limelight_watch_input", |arguments| {
        if let Some(Ok(event)) = arguments.first().map(|event| event.try_to()) {
            shared::<Gate>().watch(event);
        }
    });
    root.connect(WINDOW_INPUT, &watcher);
    gate.watcher.replace(Some(watcher));
    add_listener(Rc::<Gate>::downgrade(&gate));
    let forget_pads = |_: &[&Variant]| shared::<Gate>().hand.borrow_mut().forget(InputSource::is_on_pad);
    Input::singleton().connect("joy_connection_changed", &Callable::from_fn("limelight_forget_pads", forget_pads));
}

/// Gives the number by which to withdraw it.
pub(super) fn add(request: InputRequest) -> u64 {
    start_watching();
    let gate = shared::<Gate>();
    let number = gate.last_number.get() + 1;
    gate.last_number.set(number);
    gate.requests.borrow_mut().push((number, request));
    gate.update_soon();
    number
}

pub(super) fn withdraw(number: u64) {
    let gate = shared::<Gate>();
    gate.requests.borrow_mut().retain(|(own, _)| *own != number);
    gate.update_soon();
}

pub fn with_hand<R>(read: impl FnOnce(&Hand) -> R) -> R {
    read(&shared::<Gate>().hand.borrow())
}

fn root() -> Option<Gd<Viewport>> {
    let root = scene_tree()?.get_root()?;
    if root.is_inside_tree() { Some(root.upcast()) } else { None }
}

fn in_tree(viewport: InstanceId) -> Option<Gd<Viewport>> {
    Gd::<Viewport>::try_from_instance_id(viewport).ok().filter(|viewport| viewport.is_inside_tree())
}

impl FrameListener for Gate {
    fn tick(&self) {
        shared::<Self>().update();
    }
}

/// Shutting and opening.
impl Gate {
    fn update_soon(&self) {
        if !self.is_update_due.replace(true) && root().is_some() {
            run_deferred(|| shared::<Gate>().update());
        }
    }

    /// Runs users' code.
    fn update(self: &Rc<Self>) {
        self.is_update_due.set(false);
        self.arrival.set(None);
        if self.requests.borrow().is_empty() && self.stations.borrow().is_empty() {
            return;
        }
        let Some(root) = root() else { return };
        let mut has_changed = self.add_stations();
        let viewports: Vec<InstanceId> = self.stations.borrow().iter().map(|station| station.viewport).collect();
        for viewport in viewports.into_iter().filter_map(in_tree) {
            has_changed |= self.update_station(viewport, &root);
        }
        let wanted = self.wanted_viewports();
        self.stations.borrow_mut().retain(|station| station.is_shut() || wanted.contains(&station.viewport));
        self.update_silence(&root);
        // This renews the hover of a mouse at rest. With a button down, it would start the held Control's tooltip.
        if (has_changed || wanted.is_empty()) && !is_mouse_down() {
            root.clone().call_deferred("update_mouse_cursor_state", &[]);
        }
    }

    fn wanted_viewports(&self) -> Vec<InstanceId> {
        let mut wanted = Vec::new();
        for (_, request) in self.requests.borrow().iter() {
            wanted.extend(request.shut.map(|shut| shut.viewport));
            if let Some(viewport) = in_tree(request.viewport)
                && request.filter.is_some()
            {
                wanted.push(request.viewport);
                wanted.push(outermost(viewport).instance_id());
            }
        }
        wanted
    }

    /// Returns whether there are new ones. Runs users' code.
    fn add_stations(self: &Rc<Self>) -> bool {
        let (mut calls, mut has_added) = (UserCalls::default(), false);
        let mut stations = self.stations.borrow_mut();
        stations.retain(|station| in_tree(station.viewport).is_some() && (station.is_whole() || station.is_shut()));
        for viewport in self.wanted_viewports().into_iter().filter_map(in_tree) {
            let id = viewport.instance_id();
            if stations.iter().all(|station| station.viewport != id) {
                let shields = move |point| shared::<Gate>().shields(point, id);
                let (station, nodes) = Station::new(id, Rc::new(GateHandler), shields);
                stations.push(station);
                for node in nodes {
                    calls.attach(&node, &viewport.clone().upcast());
                }
                has_added = true;
            }
        }
        drop(stations);
        calls.run();
        has_added
    }

    /// Returns whether it has shut or opened. Runs users' code.
    fn update_station(&self, viewport: Gd<Viewport>, root: &Gd<Viewport>) -> bool {
        let (id, is_root) = (viewport.instance_id(), viewport == *root);
        let shuts: Vec<_> = self.requests.borrow().iter().filter_map(|(_, request)| request.shut).collect();
        let is_whole = self.with_station(id, |station| station.is_whole()) == Some(true);
        let must_shut = is_whole && shuts.iter().any(|shut| shut.viewport == id);
        let covers_dialogs = shuts.iter().any(|shut| shut.viewport == id && shut.covers_dialogs);
        let has_changed = must_shut != self.is_shut(id);
        if has_changed && must_shut {
            call_off(viewport.clone());
            if is_root {
                self.release_all(root);
            }
            self.with_station(id, |station| in_tree(id).map(|viewport| station.shut(&viewport)));
        } else if has_changed {
            if is_root {
                self.end_silence();
            }
            self.with_station(id, Station::open);
        }
        if let Some(viewport) = in_tree(id)
            && let Some(Some(disables)) = self.with_station(id, |it| it.follow_dialogs(&viewport, covers_dialogs))
        {
            disable_input(viewport, disables);
        }
        if has_changed && !must_shut && is_root {
            let presses = self.hand.borrow().presses();
            self.send_now(presses, root);
        }
        has_changed
    }

    /// Tells the game that the player has let go of everything. Runs users' code.
    fn release_all(&self, root: &Gd<Viewport>) {
        let mut input = Input::singleton();
        input.flush_buffered_events();
        let releases = self.hand.borrow_mut().releases();
        self.send_now(releases, root);
        for action in InputMap::singleton().get_actions().iter_shared() {
            if input.is_action_pressed(&action) {
                input.action_release(&action);
            }
        }
        self.watch_first(root.clone());
    }

    /// Runs users' code.
    fn send_now(&self, events: Vec<Gd<InputEvent>>, root: &Gd<Viewport>) {
        for event in events {
            // `Input` would take a finger's event for the real one, and change which finger works the mouse.
            if event.is_class("InputEventScreenTouch") || event.is_class("InputEventScreenDrag") {
                self.arrival.set(Some(Arrival::Own));
                root.clone().push_input(&event);
            } else {
                self.send(&event);
            }
        }
        Input::singleton().flush_buffered_events();
    }

    fn send(&self, event: &Gd<InputEvent>) {
        self.sent.borrow_mut().push(event.instance_id());
        Input::singleton().parse_input_event(event);
    }

    /// Puts the game's own handlers of the window's signal behind the gate's, so that they see the true InputMap.
    fn watch_first(&self, mut root: Gd<Viewport>) {
        let watcher = self.watcher.borrow().clone();
        let connections = crate::focus::relay::connections(&root.clone().upcast(), WINDOW_INPUT);
        if connections.first().map(|(handler, _)| handler) == watcher.as_ref() {
            return;
        }
        for (handler, flags) in connections {
            if Some(&handler) != watcher.as_ref() && !flags.is_set(ConnectFlags::REFERENCE_COUNTED) {
                root.disconnect(WINDOW_INPUT, &handler);
                root.connect_flags(WINDOW_INPUT, &handler, flags);
            }
        }
    }

    /// A dialog that may be used needs the true InputMap, and so does a second window. Runs users' code.
    fn update_silence(&self, root: &Gd<Viewport>) {
        let has_one_window = DisplayServer::singleton().get_window_list().len() <= 1;
        let keeps_all = self.with_station(root.instance_id(), |it| it.is_shut() && !it.has_usable_dialog());
        if keeps_all == Some(true) && has_one_window {
            self.is_silent.set(true);
            self.silence.arm();
        } else if self.is_silent.take() {
            self.silence.end();
        }
    }

    fn end_silence(&self) {
        if self.is_silent.take() {
            self.silence.end();
        }
    }

    fn with_station<R>(&self, viewport: InstanceId, work: impl FnOnce(&mut Station) -> R) -> Option<R> {
        self.stations.borrow_mut().iter_mut().find(|station| station.viewport == viewport).map(work)
    }

    fn is_shut(&self, viewport: InstanceId) -> bool {
        self.stations.borrow().iter().any(|station| station.viewport == viewport && station.is_shut())
    }
}

/// Single events.
impl Gate {
    /// Handles the window's signal. Runs users' code.
    fn watch(&self, mut event: Gd<InputEvent>) {
        self.silence.unmute();
        let Some(root) = root() else { return };
        let is_shut = self.is_shut(root.instance_id());
        let was_sent = self.sent.borrow_mut().extract_if(.., |id| *id == event.instance_id()).count() > 0;
        let arrival = if self.silence.take_marker(&event) {
            #[cfg(target_family = "wasm")]
            super::browser::after_this_event(|| shared::<Gate>().arm_again());
            Arrival::Own
        } else if was_sent {
            // The engine would take a release of the mouse, even a handled one, as the end of a click on a card.
            if is_shut && event.is_class("InputEventMouseButton") {
                event.set("pressed", &true.to_variant());
            }
            Arrival::Own
        } else {
            self.watch_player(&event, &root, is_shut)
        };
        self.arrival.set(Some(arrival));
        // Otherwise the tap mutes. It is left true for a handler of the game's that has yet to get this signal.
        if root.is_input_disabled() && root.get_signal_connection_list(WINDOW_INPUT).len() == 1 {
            self.silence.mute();
        }
    }

    /// Replaces the marker, which a browser uses up with each key, click and touch. One that is waiting is left alone:
    /// arming would use that up too, and so call this again without end.
    #[cfg(target_family = "wasm")]
    fn arm_again(&self) {
        if self.is_silent.get() && !self.silence.is_armed() {
            self.silence.arm();
        }
    }

    fn watch_player(&self, event: &Gd<InputEvent>, root: &Gd<Viewport>, is_shut: bool) -> Arrival {
        let source = InputSource::of(event);
        // The engine copies the mouse as a finger on request, and so it does the releases that the gate sends.
        let is_copy =
            event.get_device() == InputEvent::DEVICE_ID_EMULATION && matches!(source, Some(InputSource::Finger(_)));
        if is_copy {
            return Arrival::Players;
        }
        let was_held = source.as_ref().is_some_and(|source| self.hand.borrow().holds(source));
        let edge = self.hand.borrow_mut().note(event, !is_shut);
        let is_held = source.as_ref().is_some_and(|source| self.hand.borrow().holds(source));
        // This clears what needs no InputMap, such as `is_key_pressed()` and `get_joy_axis()`.
        if self.is_silent.get() && is_held && !matches!(source, Some(InputSource::Finger(_))) && !event.is_echo() {
            self.send(&released(event));
        }
        if !self.requests.borrow().is_empty() {
            let from_window = root.get_final_transform();
            if from_window.determinant().is_normal()
                && let Some(event) = event.xformed_by(from_window.affine_inverse())
            {
                self.show_to_filters(&event, edge, root);
            }
        }
        if edge == PressEdge::Release && !was_held { Arrival::OwedRelease } else { Arrival::Players }
    }

    /// Lets the filters watch whose input comes in through this viewport. Runs users' code.
    fn show_to_filters(&self, event: &Gd<InputEvent>, edge: PressEdge, entrance: &Gd<Viewport>) {
        for (id, filter) in self.filters() {
            if let Some(viewport) = in_tree(id)
                && outermost(viewport.clone()) == *entrance
                && let Some(event) = event.xformed_by(transform_between(entrance, &viewport))
            {
                filter.watch(&event, edge);
            }
        }
    }

    /// Handles an event at a tap. Runs users' code.
    fn takes(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) -> bool {
        let id = viewport.instance_id();
        let is_root = Some(viewport) == root().as_ref();
        let arrival = if is_root { self.arrival.take() } else { None };
        let is_release = InputSource::of(event).is_some() && !event.is_pressed();
        if arrival.is_none() {
            self.show_to_filters(event, if is_release { PressEdge::Release } else { PressEdge::of(event) }, viewport);
        }
        if in_tree(id).is_none() {
            return false;
        }
        let filters = self.filters();
        let own_filters = || filters.iter().filter(|(home, _)| *home == id).map(|(_, filter)| filter);
        for filter in own_filters() {
            filter.note(event, viewport);
        }
        if !self.is_shut(id) {
            let is_filtered = arrival != Some(Arrival::Own) && is_shown(viewport.clone());
            return is_filtered && own_filters().any(|filter| in_tree(id).is_some() && filter.takes(event, viewport));
        }
        // Nothing is known of a pushed event's press, so its release has to pass.
        if arrival == Some(Arrival::OwedRelease) || (arrival.is_none() && is_release) {
            return false;
        }
        for (_, filter) in &filters {
            if arrival != Some(Arrival::Own) && in_tree(id).is_some() {
                filter.take_over(event, viewport);
            }
        }
        self.silence.mute();
        true
    }

    fn shields(&self, point: Vector2, id: InstanceId) -> bool {
        let Some(viewport) = in_tree(id) else { return false };
        let filters = self.filters();
        if self.is_shut(id) {
            return !filters.iter().any(|(_, filter)| filter.has_controls_at(point, &viewport));
        }
        filters.iter().any(|(home, filter)| *home == id && filter.shields(point, &viewport))
    }

    /// Each with its viewport.
    fn filters(&self) -> Vec<(InstanceId, Rc<dyn Filter>)> {
        let requests = self.requests.borrow();
        requests.iter().filter_map(|(_, request)| Some((request.viewport, request.filter.clone()?))).collect()
    }
}

struct GateHandler;

impl TapHandler for GateHandler {
    fn takes(&self, event: &Gd<InputEvent>, viewport: &Gd<Viewport>) -> bool {
        shared::<Gate>().takes(event, viewport)
    }

    fn lose_focus(&self) {
        shared::<Gate>().hand.borrow_mut().forget(|source| !source.is_on_pad());
    }
}
