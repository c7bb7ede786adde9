//! Decides which of the game's events go to a picture, and where in it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::classes::control::MouseFilter;
use godot::classes::input::MouseMode;
use godot::classes::{Control, Input, InputEvent, InputEventMouse, LineEdit, SubViewport, Viewport};
use godot::global::MouseButton;
use godot::prelude::*;

use super::delivery::{Delivery, Grip, PointerEvent, Spot};
use super::listener::{Hearer, LimelightPictureListener, Stage};
use crate::render::Camera;
use crate::runtime::{Helper, WeakNode, is_in_tree};

/// Typing ends once the player has left the picture for this many ticks. A light that flickers doesn't end it.
const PATIENCE: u32 = 6;

/// A light whose picture can be worked. Each method runs users' code.
pub trait Projected {
    /// The viewport that it shows. `None` while it is off or paused, or shows none.
    fn picture(&self) -> Option<Gd<SubViewport>>;
    /// The first surface along a ray from the camera.
    fn surface_along(&self, origin: Vector3, direction: Vector3) -> Option<Vector3>;
    fn spot_at(&self, point: Vector3) -> Option<Spot>;
    /// Whether a camera may see it.
    fn is_seen(&self) -> bool;
}

/// Each method runs users' code.
pub struct Router {
    light: Box<dyn Projected>,
    delivery: Delivery,
    listener: RefCell<Option<Helper<LimelightPictureListener>>>,
    /// The mouse's place in the game's viewport. It is `None` while the mouse is elsewhere, or a script points instead.
    mouse: Cell<Option<Vector2>>,
    /// Whether a script sent the last pointer's event. The middle of the screen then doesn't point.
    is_scripted: Cell<bool>,
    /// The last lit point of the mouse, whose key is `None`, and of each finger.
    lit_points: RefCell<BTreeMap<Option<i32>, Vector3>>,
    /// The Control that has the focus only because it was clicked.
    clicked: Cell<WeakNode>,
    /// The field that was last typed in, and the ticks for which the player has been away from it.
    field: Cell<WeakNode>,
    ticks_away: Cell<u32>,
    is_delivering: Cell<bool>,
}

impl Router {
    pub fn new(light: impl Projected + 'static) -> Rc<Self> {
        Rc::new(Self {
            light: Box::new(light),
            delivery: Delivery::default(),
            listener: RefCell::default(),
            mouse: Cell::default(),
            is_scripted: Cell::default(),
            lit_points: RefCell::default(),
            clicked: Cell::default(),
            field: Cell::default(),
            ticks_away: Cell::default(),
            is_delivering: Cell::default(),
        })
    }

    /// Call it on each tick, with the viewport whose input it takes, if any. Returns whether the picture has been given
    /// an event since the last tick.
    pub fn tick(self: &Rc<Self>, viewport: Option<Gd<Viewport>>) -> bool {
        self.listen_to(viewport.as_ref());
        let is_listening = viewport.is_some();
        self.alone(|| {
            if let Some(viewport) = viewport.filter(is_in_tree) {
                self.follow_mouse(&viewport);
            }
            false
        });
        self.unfocus_clicked();
        if is_listening {
            self.end_typing_if_left();
        }
        self.delivery.take_delivered()
    }

    /// The field in the picture that is being edited.
    pub fn edited_field(&self) -> Option<Gd<Control>> {
        self.delivery.viewport()?.gui_get_focus_owner().filter(|focused| is_typed_in(&focused.clone().upcast()))
    }

    /// Ends all that goes on in the picture.
    pub fn stop(&self) {
        self.listener.take();
        self.delivery.address(None);
    }

    /// Sends a script's event at a point of the world. Returns whether the picture took it.
    pub fn send_at(&self, event: &Gd<InputEvent>, point: Vector3) -> bool {
        self.alone(|| {
            let Some(kind) = PointerEvent::of(event) else { return self.delivery.push(event) };
            self.mouse.set(None);
            self.is_scripted.set(true);
            self.send(event, kind, self.light.spot_at(point))
        })
    }

    /// Does `work` for the light's picture, unless a delivery is under way. A picture may hold its own projector.
    fn alone(&self, work: impl FnOnce() -> bool) -> bool {
        if self.is_delivering.replace(true) {
            return false;
        }
        let picture = self.light.picture();
        self.delivery.address(picture.as_ref());
        let was_taken = picture.is_some() && work();
        self.is_delivering.set(false);
        was_taken
    }

    fn listen_to(self: &Rc<Self>, viewport: Option<&Gd<Viewport>>) {
        let listener = self.listener.borrow().as_ref().and_then(Helper::get);
        if listener.and_then(|listener| listener.get_viewport()).as_ref() == viewport {
            return;
        }
        self.stop();
        self.mouse.set(None);
        if let Some(viewport) = viewport.filter(|viewport| is_in_tree(viewport)) {
            let hearer: Weak<Self> = Rc::downgrade(self);
            self.listener.replace(Some(LimelightPictureListener::add_to(viewport, hearer)));
        }
    }

    /// A Control that has the focus after this was given it by a script, and so gets keys.
    fn unfocus_clicked(&self) {
        let Some(mut clicked) = self.clicked.get().get::<Control>().filter(is_in_tree) else { return };
        if !self.delivery.is_held(PointerEvent::Move(None)) && !is_typed_in(&clicked.clone().upcast()) {
            self.clicked.take();
            clicked.release_focus();
        }
    }

    /// Otherwise a player who comes back would type with the keys that walk.
    fn end_typing_if_left(&self) {
        if let Some(field) = self.edited_field() {
            self.field.set(WeakNode::new(Some(&field)));
        }
        let Some(mut field) = self.field.get().get::<Control>().filter(is_in_tree) else { return };
        let has_looked_away = is_captured() && self.delivery.is_idle();
        let is_away = has_looked_away || !self.light.is_seen() || self.delivery.viewport().is_none();
        self.ticks_away.set(if is_away { self.ticks_away.get() + 1 } else { 0 });
        if self.ticks_away.get() >= PATIENCE {
            self.ticks_away.set(0);
            self.field.take();
            field.release_focus();
        }
    }

    fn follow_mouse(&self, viewport: &Gd<Viewport>) {
        if self.is_scripted.get() {
            return;
        }
        let is_held = self.delivery.is_held(PointerEvent::Move(None));
        let place = if is_captured() { Some(viewport.get_visible_rect().center()) } else { self.mouse.get() };
        let place = place.filter(|_| is_held || is_captured() || !is_on_hud(viewport));
        if place.is_some() || !self.delivery.is_idle() {
            self.delivery.follow(place.and_then(|place| self.spot_under(place, None, viewport)));
        }
    }

    /// Where the picture is at a place on the screen. Off it, a drag goes on across the last lit point.
    fn spot_under(&self, place: Vector2, finger: Option<i32>, viewport: &Gd<Viewport>) -> Option<Spot> {
        let camera = Camera::of(viewport)?;
        let (origin, direction) = (camera.node.project_ray_origin(place), camera.node.project_ray_normal(place));
        if let Some(point) = self.light.surface_along(origin, direction)
            && let Some(spot) = self.light.spot_at(point).filter(|spot| spot.is_shown)
        {
            self.lit_points.borrow_mut().insert(finger, point);
            return Some(spot);
        }
        if !self.delivery.is_held(PointerEvent::Move(finger)) {
            self.lit_points.borrow_mut().remove(&finger);
            return None;
        }
        let last = self.lit_points.borrow().get(&finger).copied()?;
        let spot = self.light.spot_at(origin + direction * origin.distance_to(last))?;
        Some(Spot { is_shown: false, ..spot })
    }

    fn hear_pointer(&self, event: &Gd<InputEvent>, kind: PointerEvent, stage: Stage, viewport: &Gd<Viewport>) -> bool {
        let is_mouse = event.clone().try_cast::<InputEventMouse>().is_ok();
        let is_aimed = is_mouse && is_captured();
        let place = if is_aimed { viewport.get_visible_rect().center() } else { event.get("position").to() };
        if is_aimed && matches!(kind, PointerEvent::Move(_)) {
            // It turns the camera, and the next tick follows that.
            return false;
        }
        if is_mouse {
            self.mouse.set(Some(place));
            self.is_scripted.set(false);
        }
        // A crosshair is no cover, and a drag goes on under the HUD.
        let is_early = is_aimed || self.delivery.is_held(kind);
        if is_early != (stage == Stage::BeforeHud) {
            return false;
        }
        // A Control lets the wheel through, though it stops the mouse.
        if !is_early && kind.finger().is_none() && is_on_hud(viewport) {
            return false;
        }
        self.alone(|| self.send(event, kind, self.spot_under(place, kind.finger(), viewport)))
    }

    fn send(&self, event: &Gd<InputEvent>, kind: PointerEvent, spot: Option<Spot>) -> bool {
        let was_taken = self.delivery.send(event, kind, spot);
        if let PointerEvent::Down(grip) = kind
            && grip == Grip::Button(MouseButton::LEFT.ord())
            && let Some(mut picture) = self.delivery.viewport()
        {
            let focused = picture.gui_get_focus_owner();
            if was_taken {
                self.clicked.set(WeakNode::new(focused.as_ref()));
            } else if focused.is_some_and(|focused| is_typed_in(&focused.upcast())) {
                // A click elsewhere gives the keys back to the game.
                picture.gui_release_focus();
            }
        }
        was_taken
    }

    /// Whether the picture gets keys. A button that was clicked doesn't, or the next jump would press it again.
    fn takes_keys(&self) -> bool {
        let Some(picture) = self.delivery.viewport() else { return false };
        if picture.get_embedded_subwindows().iter_shared().any(|window| window.has_focus()) {
            return true;
        }
        let Some(focused) = picture.gui_get_focus_owner() else { return false };
        WeakNode::new(Some(&focused)) != self.clicked.get() || is_typed_in(&focused.upcast())
    }
}

impl Hearer for Router {
    fn hear(&self, event: &Gd<InputEvent>, stage: Stage, viewport: &Gd<Viewport>) -> bool {
        if let Some(kind) = PointerEvent::of(event) {
            return self.hear_pointer(event, kind, stage, viewport);
        }
        let is_stick = event.is_class("InputEventJoypadMotion") || event.is_class("InputEventAction");
        let is_due = stage == if is_stick { Stage::AfterHud } else { Stage::Shortcut };
        is_due && self.takes_keys() && self.light.is_seen() && self.alone(|| self.delivery.push(event))
    }

    fn lose_mouse(&self) {
        self.mouse.set(None);
    }
}

fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
}

/// Whether a Control that stops the mouse is under it.
fn is_on_hud(viewport: &Gd<Viewport>) -> bool {
    let mut chain = std::iter::successors(viewport.gui_get_hovered_control(), |control| control.get_parent_control());
    chain.any(|control| control.get_mouse_filter() == MouseFilter::STOP)
}

fn is_typed_in(control: &Gd<Node>) -> bool {
    match control.clone().try_cast::<LineEdit>() {
        Ok(line) => line.is_editing(),
        Err(other) => other.is_class("TextEdit"),
    }
}
