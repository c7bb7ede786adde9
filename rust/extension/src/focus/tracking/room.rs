//! What is left of a screen by a phone's notch, a film's black bars, the HUD and a tour's arrow.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::OnceLock;

use glam::Vec2;
use godot::classes::{Control, DisplayServer, Os, Viewport};
use godot::prelude::*;
use limelight_core::focus::Area;
use limelight_core::focus::markers::Room;

use super::holder::rect_with_held;
use super::interpolation::Probes;
use super::showing::{Showing, mapping};
use super::viewers::is_placed;
use crate::render::{BlackBars, Screen, area, vec2, vector2};
use crate::runtime::shared;

/// A part of a viewport that one of our nodes draws on. It is no part of any room for as long as this is kept.
pub struct TakenPart {
    _listed: Rc<Part>,
}

struct Part {
    viewport: InstanceId,
    /// In the viewport's pixels.
    rect: Rect2,
}

#[derive(Default)]
struct TakenParts(RefCell<Vec<Weak<Part>>>);

impl TakenPart {
    /// `area` is in the screen's pixels.
    pub fn new(screen: &Screen, area: Area) -> Self {
        let rect = Rect2::new(vector2(area.near), vector2(area.size()));
        let part = Rc::new(Part { viewport: screen.viewport.instance_id(), rect });
        let all = shared::<TakenParts>();
        let mut all = all.0.borrow_mut();
        all.retain(|other| other.strong_count() > 0);
        all.push(Rc::downgrade(&part));
        Self { _listed: part }
    }
}

/// In the screen's pixels. `hud` are Controls to keep off. They count if they are in this viewport or in one that shows it.
pub fn room_in(screen: &Screen, hud: &[Gd<Control>]) -> Room {
    let mut obstacles = Vec::new();
    for bar in BlackBars::all() {
        if let Ok(viewport) = Gd::try_from_instance_id(bar.viewport) {
            obstacles.extend(on_screen(screen, viewport, |_| bar.rect));
        }
    }
    for part in shared::<TakenParts>().0.borrow().iter().filter_map(Weak::upgrade) {
        if let Ok(viewport) = Gd::try_from_instance_id(part.viewport) {
            obstacles.extend(on_screen(screen, viewport, |_| part.rect));
        }
    }
    for control in hud.iter().filter(|control| control.is_visible_in_tree()) {
        let rect = control.get_global_transform_with_canvas() * rect_with_held(control);
        if let Some(viewport) = control.get_viewport() {
            obstacles.extend(on_screen(screen, viewport, |own| own.to_pixels * rect));
        }
    }
    let whole = Area::new(Vec2::ZERO, vec2(screen.size));
    Room::new(safe_area(screen).map_or(whole, |safe| whole.held_to(safe)), obstacles)
}

/// Brings a rectangle from a viewport's pixels to the screen's. `None` unless the viewport is the screen's, or shows that.
fn on_screen(screen: &Screen, viewport: Gd<Viewport>, rect_in: impl Fn(&Screen) -> Rect2) -> Option<Area> {
    if viewport == screen.viewport {
        return Some(area(rect_in(screen)));
    }
    let showing = Showing::outward(screen, &Probes::default()).find(|outer| outer.viewport == viewport)?;
    let outer = Screen::of(viewport);
    let inward = showing.inverse_map().scaled(screen.size).scaled_local(Vector2::ONE / outer.size);
    Some(area(rect_in(&outer)).mapped(mapping(inward)))
}

/// `None` except on a phone, for a screen whose place in the window is known.
fn safe_area(screen: &Screen) -> Option<Area> {
    static IS_PHONE: OnceLock<bool> = OnceLock::new();
    if !IS_PHONE.get_or_init(|| Os::singleton().has_feature("mobile")) {
        return None;
    }
    let mut outward = std::iter::successors(Some(screen.viewport.clone()), |inner| inner.get_parent()?.get_viewport());
    if !outward.all(|viewport| is_placed(&viewport)) {
        return None;
    }
    let to_window = screen.viewport.get_screen_transform();
    let safe = DisplayServer::singleton().get_display_safe_area().to_rect2();
    to_window.determinant().is_normal().then(|| area(screen.to_pixels * to_window.affine_inverse() * safe))
}
