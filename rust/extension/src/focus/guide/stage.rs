//! What a running tour has on the screen and in the way of input: the light, the card and the filters.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::input::MouseMode;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Control, Input, InputMap, ProjectSettings, StyleBoxFlat, Theme, ThemeDb, Window};
use godot::prelude::*;
use limelight_core::focus::tour::{Access, Presence, Step, Tour, View};
use limelight_core::focus::{Area, Side};

use super::card::{Card, Content, Layout};
use super::card_show::{CardShow, ShownCard, commands};
use super::scrolling::Scrolling;
use super::{CalloutSide, opening};
use crate::focus::input::{CardInput, CardRules, InputFilter, can_take_focus, controls_under, focus_owner};
use crate::focus::overlay::effects::spotlight::Spotlight;
use crate::focus::overlay::{DIALOG_LAYER, Overlay, OverlaySettings};
use crate::focus::tracking::Following;
use crate::node::{ChangeWatch, Checks, UnscaledClock, UserCalls, WeakNode, in_editor};
use crate::render::warm_up::{self, Geometry, RECTANGLE, ShaderChoice, TargetFormat};
use crate::render::{server, vec2, vector2};

/// In seconds.
const SHADE_FADE: f32 = 0.2;
const CARD_FADE: f32 = 0.15;

/// As a card's panel and its pointer are drawn.
const CARD_SHAPES: Geometry = Geometry("card", |item| {
    let (mut panel, corners) = (StyleBoxFlat::new_gd(), [Vector2::ZERO, Vector2::RIGHT * 8.0, Vector2::DOWN * 8.0]);
    // From Godot 4.6 a Polygon2D is a mesh.
    let (mut arrays, mut pointer) = (VarArray::new(), ArrayMesh::new_gd());
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &PackedVector2Array::from(corners).to_variant());
    arrays.set(ArrayType::COLOR.ord() as usize, &PackedColorArray::from([Color::WHITE; 3]).to_variant());
    pointer.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    server().canvas_item_add_mesh(item.rid(), pointer.get_rid());
    panel.draw(item.rid(), Rect2::new(Vector2::ZERO, Vector2::splat(8.0)));
    server().canvas_item_add_polygon(item.rid(), &corners.into(), &[Color::WHITE].into());
    panel.set_corner_radius_all(2);
    panel.draw(item.rid(), Rect2::new(Vector2::ZERO, Vector2::splat(8.0)));
    Box::new(pointer)
});

/// A step's properties.
#[derive(Clone)]
pub struct StepSettings {
    pub has_target: bool,
    pub target: Option<Gd<Node>>,
    pub title: GString,
    pub text: GString,
    pub uses_bbcode: bool,
    pub is_interactive: bool,
    pub advance_signal: StringName,
    pub advance_action: StringName,
    pub side: CalloutSide,
}

/// A tour's properties.
pub struct TourSettings {
    pub spotlight: Spotlight,
    pub glide_duration: f32,
    pub layer: i32,
    pub theme: Option<Gd<Theme>>,
    pub card_scene: Option<Gd<PackedScene>>,
    /// Translated.
    pub progress_format: GString,
}

impl StepSettings {
    /// What keeps it from waiting as it is set to. It then gets a Next button.
    pub fn fault(&self) -> Option<&'static str> {
        let (signal, action) = (&self.advance_signal, &self.advance_action);
        let has_action = || {
            InputMap::singleton().has_action(action)
                || ProjectSettings::singleton().has_setting(&format!("input/{action}"))
        };
        if !signal.is_empty()
            && (!self.has_target || self.target.as_ref().is_some_and(|target| !target.has_signal(signal)))
        {
            Some("Advance Signal is not a signal of the step's target. Name one that is, such as pressed.")
        } else {
            (!action.is_empty() && !has_action())
                .then_some("Advance Action is not in the Input Map. Add it in Project Settings.")
        }
    }

    fn waits(&self) -> bool {
        (!self.advance_signal.is_empty() || !self.advance_action.is_empty()) && self.fault().is_none()
    }
}

#[derive(Default)]
pub struct Stage {
    pub overlay: Overlay,
    card: Rc<RefCell<ShownCard>>,
    input: InputFilter,
    /// For a target in an embedded dialog, which gets its input before the tour's viewport does.
    dialog_input: Option<(InstanceId, InputFilter)>,
    card_input: Option<Rc<CardInput>>,
    scrolling: Scrolling,
    /// The target whose signal is listened to.
    advance: Option<(InstanceId, ChangeWatch)>,
    view: Option<View>,
    /// The target that was lit last, which stays lit while the shade fades out after the tour.
    last_lit: WeakNode,
    /// Which of the step's views the focus has been placed for.
    focused_for: Rc<Cell<Option<(Access, bool)>>>,
    shade: f32,
    card_opacity: f32,
    clock: UnscaledClock,
    /// What to give back to the game.
    had_focus: Option<WeakNode>,
    mouse_mode: Option<MouseMode>,
}

impl Stage {
    pub fn is_empty(&self) -> bool {
        self.shade == 0.0 && self.view.is_none() && !self.input.needs_tick(false)
    }

    pub fn warm_up(&self, spotlight: &Spotlight) {
        self.overlay.warm_up(Some(spotlight), None);
        for viewport in self.overlay.viewport().iter() {
            for geometry in [RECTANGLE, CARD_SHAPES] {
                warm_up::ask(ShaderChoice::Engines, geometry, TargetFormat::of(viewport));
            }
        }
    }

    /// Whether the step's signal or action has come.
    pub fn has_advanced(&self) -> bool {
        self.advance.as_ref().is_some_and(|(_, watch)| watch.is_raised())
            || self.card_input.as_ref().is_some_and(|input| input.has_seen_action())
    }

    /// Call when the step changes or the tour ends.
    pub fn end_step(&mut self) {
        (self.advance, self.card_opacity, self.scrolling) = Default::default();
        self.focused_for.set(None);
        self.card_input.iter().for_each(|input| input.end_step());
    }

    /// Gives the game its input, its focus and its mouse back. The shade fades out from here.
    pub fn close(&mut self, calls: &mut UserCalls) {
        self.end_step();
        (self.view, self.input, self.dialog_input, self.card_input) = Default::default();
        let card = std::mem::take(&mut self.card);
        calls.add(|| drop(card));
        self.mouse_mode.take().into_iter().for_each(|mode| Input::singleton().set_mouse_mode(mode));
        if let Some(control) = self.had_focus.take().and_then(WeakNode::get::<Control>) {
            let is_free = |control: &Gd<Control>| {
                control.get_viewport().is_some_and(|viewport| viewport.gui_get_focus_owner().is_none())
            };
            calls.on(&control, move |mut control| {
                if can_take_focus(&control) && is_free(&control) {
                    control.grab_focus();
                }
            });
        }
    }

    pub fn overlay_settings(&self, tour: &TourSettings, step: Option<&StepSettings>) -> OverlaySettings {
        let target = step.and_then(|step| step.target.as_ref());
        let (mut spotlight, mut layer) = (tour.spotlight.clone(), tour.layer);
        let lingering = self.last_lit.get::<Node>().filter(|_| step.is_none());
        if lingering.is_none() && self.view.is_none_or(|view| !view.lights_target) {
            (spotlight.radius, spotlight.padding, spotlight.outline, spotlight.softness) = (0.0, 0.0, 0.0, 0.0);
        }
        // What a step's target opens, such as a list of options, has to stay bright.
        if self.view.is_some_and(|view| view.access == Access::Nothing) || self.dialog_of(target).is_some() {
            layer = layer.max(DIALOG_LAYER + 1);
        }
        let following = Following {
            glide_duration: tour.glide_duration,
            uses_bounds: true,
            ..Following::of(target.or(lingering.as_ref()).map(Gd::instance_id))
        };
        OverlaySettings::new(Some(Box::new(spotlight)), self.shade, following, layer)
    }

    /// Call once a frame, with the running step if there is one. Returns whether to draw now.
    pub fn tick(
        &mut self,
        machine: &mut Tour,
        tour: &TourSettings,
        step: Option<&StepSettings>,
        node: &Gd<Node>,
        checks: &Checks,
        calls: &mut UserCalls,
    ) -> bool {
        let seconds = if in_editor() { 1.0 } else { self.clock.tick(node.get_process_delta_time()).min(0.1) };
        let settings = self.overlay_settings(tour, step);
        self.overlay.track(&settings, false, checks);
        let first = self.overlay.tracker.target(0).filter(|first| first.is_present && first.on_screen);
        self.view = step.and_then(|step| {
            let target = match (step.has_target, step.target.is_some() && first.is_some()) {
                (false, _) => Presence::NoTarget,
                (true, is_shown) => {
                    if is_shown {
                        Presence::Shown
                    } else {
                        Presence::Missing
                    }
                }
            };
            machine.view(Step { target, is_interactive: step.is_interactive, waits: step.waits() }, seconds)
        });
        if let Some(step) = step {
            let is_lit = self.view.is_some_and(|view| view.lights_target);
            self.last_lit = WeakNode::new(step.target.as_ref().filter(|_| is_lit));
        }
        let approach = |value: f32, is_on: bool, time: f32| {
            (value + if is_on { seconds } else { -seconds } / time).clamp(0.0, 1.0)
        };
        self.shade = approach(self.shade, self.view.is_some_and(|view| view.access != Access::All), SHADE_FADE);
        // Drawing stops when the shade is gone, so the last faint frame would stay on the screen.
        if self.shade == 0.0 {
            self.overlay.hide();
        }
        // The card comes in as the light arrives.
        let has_arrived = machine.seconds() >= tour.glide_duration * 0.6 || machine.index() == Some(0);
        self.card_opacity =
            approach(self.card_opacity, has_arrived && self.view.is_some_and(|view| view.shows_card), CARD_FADE);
        if let Some((step, view)) = step.zip(self.view).filter(|_| !in_editor()) {
            step.fault()
                .into_iter()
                .for_each(|fault| checks.warn_once(fault, || format!("in step {}, {fault}", view.index + 1)));
            self.listen(step);
            let target = step.target.as_ref().map(Gd::instance_id);
            self.scrolling.step(target, true, !view.lights_target, calls);
            self.filter_input(step, view, node, calls);
        }
        self.overlay.tick(&settings.following, calls)
    }

    pub fn draw(
        &mut self,
        tour: &TourSettings,
        step: Option<&StepSettings>,
        node: &Gd<Node>,
        checks: &Checks,
        calls: &mut UserCalls,
    ) -> Option<()> {
        let settings = self.overlay_settings(tour, step);
        let screen = self.overlay.track(&settings, true, checks)?;
        self.overlay.draw(&settings, &screen, checks);
        let (step, view) = step.zip(self.view)?;
        let frame = self.overlay.frame(&settings, &screen, checks);
        let to_units = screen.to_pixels.affine_inverse();
        let in_units = |area: Area| area.mapped(|pixel| vec2(to_units * vector2(pixel)));
        let extent = settings
            .effect
            .as_ref()
            .filter(|_| view.lights_target)
            .map(|effect| effect.extent(&frame.subject.targets[0], &frame));
        let mut layout = Layout {
            screen: to_units.basis_xform(screen.size).round(),
            beside: extent.map(|(target, halo)| (in_units(target), in_units(halo))),
            wishes: Vec::from_iter(step.side.side()),
            opacity: self.card_opacity,
            has_pointer: true,
            pointer_color: checks.color("outline_color", tour.spotlight.outline_color),
        };
        if view.access == Access::All {
            // At the bottom, since the game goes on and its middle has to be seen.
            let bottom = Area::point(vec2(layout.screen) * glam::Vec2::new(0.5, 1.0));
            (layout.beside, layout.wishes, layout.has_pointer) = (Some((bottom, bottom)), vec![Side::Above], false);
        }

        // The arrow keys are the game's, unless there is something to focus in the target.
        let can_focus = step.advance_action.is_empty()
            && step.target.as_ref().is_some_and(|target| controls_under(target).iter().any(can_take_focus));
        let way_on = self
            .card
            .borrow()
            .card
            .as_ref()
            .and_then(Card::way_on)
            .filter(|_| can_focus)
            .map(|button| button.instance_id());
        let restricts = view.access == Access::Target
            && Input::singleton().get_mouse_mode() != MouseMode::CAPTURED
            && !self.has_advanced();
        let opening_for = |to_pixels| opening(&settings, &frame, to_pixels, way_on, Vec::new()).filter(|_| restricts);
        let dialog = self.dialog_of(step.target.as_ref());
        self.input.set_opening(opening_for(screen.to_pixels));
        if let Some(((_, filter), dialog)) = self.dialog_input.as_mut().zip(dialog) {
            filter.set_opening(opening_for(screen.to_pixels.translated_local(dialog.get_position().to_vector2())));
        }

        let progress = tour
            .progress_format
            .replace("{step}", &(view.index + 1).to_string())
            .replace("{count}", &view.count.to_string());
        let content = Content {
            title: step.title.clone(),
            text: step.text.clone(),
            uses_bbcode: step.uses_bbcode,
            progress,
            view,
        };
        let show = CardShow {
            content,
            layout,
            scene: tour.card_scene.clone(),
            themes: tour.theme.iter().cloned().chain(ThemeDb::singleton().get_project_theme()).collect(),
            tour: node.clone(),
            screen: screen.viewport.clone(),
            target: step.target.clone().filter(|_| can_focus),
            checks: checks.signer(),
        };
        let (card, focused_for) = (self.card.clone(), self.focused_for.clone());
        calls.add(move || {
            let mut shown = card.take();
            show.run(&mut shown, &focused_for);
            card.replace(shown);
        });
        Some(())
    }

    fn listen(&mut self, step: &StepSettings) {
        let target = step
            .target
            .as_ref()
            .filter(|target| !step.advance_signal.is_empty() && target.has_signal(&step.advance_signal));
        if let Some(target) = target.filter(|target| {
            !self.has_advanced() && self.advance.as_ref().is_none_or(|(id, _)| *id != target.instance_id())
        }) {
            let watch = ChangeWatch::default();
            watch.listen_to_any(target.clone().upcast(), &step.advance_signal.to_string());
            self.advance = Some((target.instance_id(), watch));
        }
    }

    fn filter_input(&mut self, step: &StepSettings, view: View, node: &Gd<Node>, calls: &mut UserCalls) -> Option<()> {
        let (viewport, shown) = (self.overlay.viewport()?, self.card.borrow());
        self.had_focus.get_or_insert_with(|| WeakNode::new(focus_owner(&viewport).as_ref()));
        let rules = CardRules {
            card_viewport: WeakNode::new(shown.card.as_ref().and_then(Card::viewport).as_ref()),
            screen: WeakNode::new(Some(&viewport)),
            area: shown.card.as_ref().map(Card::area).unwrap_or_default(),
            access: view.access,
            has_next: view.has_next,
            advance_action: step.advance_action.clone(),
        };
        drop(shown);
        let card_input =
            self.card_input.get_or_insert_with(|| Rc::new(CardInput::new(rules.clone(), commands(node)))).clone();
        card_input.set_rules(rules);
        self.input.set_wanted(true, Some(viewport));
        self.input.set_card(Some(card_input.clone()));
        self.input.set_shut(view.access == Access::Nothing);
        self.input.update(true, calls);

        let dialog = self.dialog_of(step.target.as_ref()).filter(|_| view.access == Access::Target);
        self.dialog_input.take_if(|(id, _)| dialog.as_ref().is_none_or(|dialog| dialog.instance_id() != *id));
        if let Some(mut dialog) = dialog {
            let (_, filter) = self.dialog_input.get_or_insert_with(|| {
                dialog.call_deferred("grab_focus", &[]);
                (dialog.instance_id(), InputFilter::default())
            });
            filter.set_wanted(true, Some(dialog.upcast()));
            filter.set_card(Some(card_input));
            filter.update(true, calls);
        }
        self.input.take_presses_outside();
        self.dialog_input.iter_mut().for_each(|(_, filter)| _ = filter.take_presses_outside());

        // A card that only explains needs a mouse that can reach it.
        let (mut input, mode) = (Input::singleton(), Input::singleton().get_mouse_mode());
        if view.access != Access::Nothing {
            self.mouse_mode.take().into_iter().for_each(|mode| input.set_mouse_mode(mode));
        } else if mode == MouseMode::CAPTURED {
            self.mouse_mode = Some(mode);
            input.set_mouse_mode(MouseMode::VISIBLE);
        }
        Some(())
    }

    /// The embedded window that the target is in, unless the tour is in that too.
    fn dialog_of(&self, target: Option<&Gd<Node>>) -> Option<Gd<Window>> {
        let own = self.overlay.viewport()?;
        target?.get_window().filter(|window| {
            window.is_embedded() && window.instance_id() != own.instance_id() && !window.is_ancestor_of(&own)
        })
    }
}
