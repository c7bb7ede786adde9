//! Where one viewport's picture lies in another: through containers, embedded windows, TextureRects and sprites.

use glam::Vec2;
use godot::classes::{SubViewportContainer, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::Area;

use super::canvas_item::drawn_transform;
use super::clipping::window_of;
use super::displays::Display;
use super::interpolation::Probes;
use crate::render::{Screen, area, vec2, vector2};

/// Viewports can show each other in a ring, so they are followed only this far.
const DEEPEST: usize = 16;

/// How a viewport shows a screen.
#[derive(Clone)]
pub struct Showing {
    pub viewport: Gd<Viewport>,
    /// From the screen's UV to this viewport's.
    pub map: Transform2D,
    /// What is let through on the way between the two, in this viewport's UV. `None` if anything on it is hidden.
    pub window: Option<Area>,
    /// False if the screen only lies beside this viewport, or around it.
    pub is_inside: bool,
}

impl Showing {
    /// The screen's own viewport, and then each that shows it.
    pub fn outward(screen: &Screen, probes: &Probes) -> impl Iterator<Item = Self> {
        let mut last: Option<Self> = None;
        let viewport = screen.viewport.clone();
        let own = Self { viewport, map: Transform2D::IDENTITY, window: Some(Area::ALL), is_inside: true };
        // Each step is taken only once it is asked for, since it may start a search.
        let steps = std::iter::from_fn(move || {
            last = Some(last.as_ref().map_or(Some(own.clone()), |inner| inner.step_out(probes))?);
            last.clone()
        });
        steps.take(DEEPEST)
    }

    /// Where `theirs` lies in `ours`. The error is the outermost viewport that shows `theirs`.
    pub fn between(theirs: &Screen, ours: &Screen, probes: &Probes) -> Result<Self, Gd<Viewport>> {
        let mut outward = Vec::new();
        for outer in Self::outward(theirs, probes) {
            if outer.viewport == ours.viewport {
                return Ok(outer);
            }
            outward.push(outer);
        }
        for around_ours in Self::outward(ours, probes) {
            if let Some(around_theirs) = outward.iter().find(|outer| outer.viewport == around_ours.viewport) {
                let inward = around_ours.inverse_map();
                return Ok(Self {
                    viewport: ours.viewport.clone(),
                    map: inward * around_theirs.map,
                    window: around_theirs.window.map(|window| window.mapped(mapping(inward))),
                    is_inside: false,
                });
            }
        }
        Err(outward.pop().map_or(theirs.viewport.clone(), |outermost| outermost.viewport))
    }

    /// The part of the viewport that shows the screen, in UV. `None` if the screen is hidden.
    pub fn area(&self) -> Option<Area> {
        Some(Area::SCREEN.mapped(mapping(self.map)).held_to(self.window?).held_to(Area::SCREEN))
    }

    /// That part's share of the viewport.
    pub fn share(&self) -> f32 {
        self.area().map_or(0.0, |area| area.size().element_product())
    }

    /// From the viewport's UV to the screen's. It gives no numbers if the screen is scaled to nothing.
    pub fn inverse_map(&self) -> Transform2D {
        if self.map.determinant().is_normal() { self.map.affine_inverse() } else { self.map * f32::NAN }
    }

    fn step_out(&self, probes: &Probes) -> Option<Self> {
        let parent = self.viewport.get_parent()?;
        let (outer, to_pixels, window) = match self.viewport.clone().try_cast::<Window>() {
            Ok(window) if !window.is_embedded() => return None,
            Ok(window) => {
                let outer = Screen::of(parent.get_viewport()?);
                let placed = outer.to_pixels.translated_local(window.get_position().to_vector2());
                (outer, placed.scaled_local(window.get_size().to_vector2()), window.is_visible().then_some(Area::ALL))
            }
            Err(viewport) => {
                let display = in_container(parent, &viewport).or_else(|| Display::of(&viewport))?;
                let outer = Screen::of(display.item.get_viewport()?);
                let to_pixels = drawn_transform(&display.item, &outer, probes);
                let place = area(display.place).mapped(mapping(to_pixels.scaled(Vector2::ONE / outer.size)));
                let window = window_of(&display.item, &outer, probes).map(|window| place.held_to(window));
                (outer, to_pixels * display.to_item, window)
            }
        };
        let map = to_pixels.scaled(Vector2::ONE / outer.size);
        let passed = self.window.map(|window| window.held_to(Area::SCREEN).mapped(mapping(map)));
        let window = passed.zip(window).map(|(passed, window)| passed.held_to(window));
        Some(Self { viewport: outer.viewport, map: map * self.map, window, is_inside: true })
    }
}

fn in_container(parent: Gd<Node>, viewport: &Gd<Viewport>) -> Option<Display> {
    let container = parent.try_cast::<SubViewportContainer>().ok()?;
    let size = if container.is_stretch_enabled() { container.get_size() } else { Screen::of(viewport.clone()).size };
    let to_item = Transform2D::IDENTITY.scaled(size);
    Some(Display { item: container.upcast(), to_item, place: Rect2::new(Vector2::ZERO, size) })
}

pub fn mapping(transform: Transform2D) -> impl Fn(Vec2) -> Vec2 {
    move |point| vec2(transform * vector2(point))
}
