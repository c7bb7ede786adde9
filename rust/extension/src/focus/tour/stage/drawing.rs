//! Draws the stage: the shade, the arrow, and the card with its content and its place.

use godot::classes::{ThemeDb, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::tour::{Access, StepView};
use limelight_core::focus::{Area, MAX_TARGETS};

use super::{Stage, TourFrame};
use crate::focus::input::{dialogs, focus_owner, outermost, transform_between, window_area, with_hand};
use crate::focus::overlay::effects::{LitTargets, MarkerEffect, OverlayEffect, OverlayFrame, Spotlight};
use crate::focus::overlay::{DIALOG_LAYER, Lights, OverlaySettings};
use crate::focus::tour::card::{self, CardLayout, CardShow, Content};
use crate::focus::tour::guide::Guide;
use crate::focus::tour::prompts;
use crate::focus::tour::rules::Rules;
use crate::focus::tour::settings::StepSettings;
use crate::focus::tracking::{Followed, Following, TakenPart};
use crate::render::{Screen, vec2, vector2};
use crate::runtime::{Held, UserCalls, WeakNode, in_editor};

const TOO_MANY_TARGETS: &str = "only the first 8 targets of a step are lit. Remove some from Extra Targets.";

impl Stage {
    pub fn warm_up(&self, spotlight: &Spotlight) {
        self.shade.warm_up(spotlight, &Held::NONE);
        self.arrow.warm_up(&arrow(Color::WHITE), &Held::NONE);
        if let Some(viewport) = self.shade.viewport() {
            card::warm_up(&viewport);
        }
    }

    pub fn shade_settings(&self, now: &TourFrame) -> OverlaySettings {
        let mut targets = now.step.as_ref().map_or(self.last_lit.clone(), StepSettings::targets);
        if targets.len() > MAX_TARGETS {
            now.checks.warn_once(TOO_MANY_TARGETS, || TOO_MANY_TARGETS.into());
            targets.truncate(MAX_TARGETS);
        }
        let mut following =
            Following { glide_duration: now.tour.glide_duration, uses_bounds: true, ..Following::of(None) };
        if !targets.is_empty() {
            following.followed = targets.into_iter().map(Followed::Node).collect();
        }
        let mut effect = now.tour.spotlight.clone();
        if self.last_lit.is_empty() {
            effect.lit_targets = LitTargets::None;
        }
        OverlaySettings::new(Some(Box::new(effect)), self.shade_opacity, following, self.last_layer)
    }

    pub(super) fn arrow_settings(&self, now: &TourFrame) -> OverlaySettings {
        let target = now.step.as_ref().and_then(|step| step.targets().first().copied());
        let effect = arrow(now.tour.spotlight.outline_color.with_alpha(1.0));
        OverlaySettings::new(Some(Box::new(effect)), self.card_opacity, Following::of(target), self.card_layer(now))
    }

    /// Above the shade and any HUD. It is under dialogs and lists for as long as those may be used.
    fn card_layer(&self, now: &TourFrame) -> i32 {
        let dims = self.view.is_some_and(|view| view.access != Access::All);
        let shade_layer = if dims { self.last_layer } else { now.tour.layer };
        shade_layer.saturating_add(1).max(DIALOG_LAYER - 1)
    }

    pub fn draw(&mut self, now: &TourFrame, calls: &mut UserCalls) -> Option<()> {
        let settings = self.shade_settings(now);
        let screen = self.shade.track(&settings, true, now.checks)?;
        self.shade.draw(&settings, &screen, now.checks);
        let arrow = self.draw_arrow(now, &screen);
        let (step, view, guide) = (now.step.as_ref()?, self.view?, self.run.as_ref()?.guide.clone());
        let (frame, spotlight) = (self.shade.frame(&settings, &screen), settings.effect.as_deref()?);
        guide.set_rules(Rules {
            view,
            viewport: WeakNode::new(Some(&screen.viewport)),
            dialog: WeakNode::new(self.lit_dialog(step, view).as_ref()),
            targets: self.last_lit.clone(),
            lights: Lights::of(spotlight, &frame),
            shade_layer: self.last_layer,
            card_layer: self.card_layer(now),
            actions: step.actions(),
            is_skippable: now.tour.is_skippable,
        });
        let mut layout = self.layout(now, view, spotlight, &frame, &guide)?;
        layout.obstacles.extend(arrow);
        let show = CardShow {
            content: self.content(now, view, &guide)?,
            layout,
            scene: now.tour.card_scene.clone(),
            themes: now.tour.theme.iter().cloned().chain(ThemeDb::singleton().get_project_theme()).collect(),
            tour: now.node.clone(),
            checks: now.checks.signer(),
        };
        let seconds = std::mem::take(&mut self.seconds);
        calls.add(move || {
            guide.slot.show(&show);
            if !in_editor() {
                guide.update(seconds);
            }
        });
        Some(())
    }

    /// Gives the area that it takes.
    fn draw_arrow(&mut self, now: &TourFrame, screen: &Screen) -> Option<Area> {
        self.arrow_part = None;
        if !self.has_arrow {
            self.arrow.hide();
            return None;
        }
        let settings = self.arrow_settings(now);
        self.arrow.track(&settings, true, now.checks)?;
        self.arrow.draw(&settings, screen, now.checks);
        let frame = self.arrow.frame(&settings, screen);
        let (_, area) = settings.effect.as_ref()?.extent(&frame.subject.targets[0], &frame);
        self.arrow_part = Some(TakenPart::new(screen, area));
        Some(in_units(area, screen))
    }

    fn layout(
        &self,
        now: &TourFrame,
        view: StepView,
        effect: &dyn OverlayEffect,
        frame: &OverlayFrame,
        guide: &Guide,
    ) -> Option<CardLayout> {
        let (step, screen) = (now.step.as_ref()?, frame.screen);
        let lit = frame.subject.targets.iter().filter(|target| effect.light(target, frame).is_some());
        let mut extents = lit.map(|target| effect.extent(target, frame));
        let mut beside = extents.next().map(|(target, halo)| (in_units(target, screen), in_units(halo, screen)));
        let mut obstacles: Vec<Area> = extents.map(|(_, halo)| in_units(halo, screen)).collect();
        // Beside a thing in the world, the card would hide the player's way to it.
        let mut away_from = None;
        if view.access != Access::Nothing && step.side.side().is_none() && step.has_target_in_world() {
            away_from = beside.take().map(|(_, halo)| halo);
        }
        if view.access != Access::Nothing && !in_editor() {
            obstacles.extend(open_menus(&screen.viewport, self.dialog_of(step), view, guide));
        }
        Some(CardLayout {
            screen: screen.to_pixels.affine_inverse().basis_xform(screen.size).round(),
            beside,
            // While the game goes on, its middle has to be seen.
            is_at_edge: view.access == Access::All || away_from.is_some(),
            away_from,
            wish: step.side.side(),
            obstacles,
            stays: guide.is_card_held(),
            is_shown: !view.is_away,
            opacity: self.card_opacity,
            layer: self.card_layer(now),
            origin: self.shade.preview_origin,
            pointer_color: now.tour.spotlight.outline_color,
        })
    }

    fn content(&self, now: &TourFrame, view: StepView, guide: &Guide) -> Option<Content> {
        let step = now.step.as_ref()?;
        let progress = now.tour.progress_format.replace("{step}", &(view.index + 1).to_string());
        let mut hint = GString::new();
        if !in_editor()
            && let Some((format, key)) = guide.hint()
        {
            hint = now.node.atr(format).replace("{key}", &prompts::name_of(&key));
        }
        Some(Content {
            title: prompts::fill_in(&step.title, step.uses_bbcode, now.checks),
            text: prompts::fill_in(&step.text, step.uses_bbcode, now.checks),
            uses_bbcode: step.uses_bbcode,
            progress: progress.replace("{count}", &view.count.to_string()),
            hint,
            shows_hint: !with_hand(|hand| hand.uses_touch()),
            index: view.index,
            count: view.count,
            // What the step waits for may be more than a keyboard or a pad can do, as a drag often is.
            has_next: view.has_next || (guide.is_in_card() && now.tour.is_skippable),
            is_skippable: now.tour.is_skippable,
            held: self.advance.held_share(step),
        })
    }
}

fn arrow(color: Color) -> MarkerEffect {
    let outline_color = Color::from_rgba(0.06, 0.05, 0.1, 0.85);
    MarkerEffect { color, outline_color, size: 110.0, margin: 30.0, texture: Held::NONE, arrow_texture: Held::NONE }
}

/// From the screen's pixels to the card's units.
fn in_units(area: Area, screen: &Screen) -> Area {
    let to_units = screen.to_pixels.affine_inverse();
    let origin = if in_editor() { to_units.origin } else { Vector2::ZERO };
    area.mapped(|pixel| vec2(to_units * vector2(pixel) - origin))
}

/// What the player has opened, and the card has to keep off: dialogs, lists, and the menu or the Control that has the
/// focus.
fn open_menus(viewport: &Gd<Viewport>, targets_dialog: Option<Gd<Window>>, view: StepView, guide: &Guide) -> Vec<Area> {
    let window = outermost(viewport.clone());
    let mut rects = Vec::new();
    for dialog in dialogs(&window) {
        let holds_tour = dialog.instance_id() == viewport.instance_id() || dialog.is_ancestor_of(viewport);
        if !holds_tour && Some(&dialog) != targets_dialog.as_ref() {
            rects.push(transform_between(&window, viewport) * window_area(&dialog));
        }
    }
    if let Some(owner) = focus_owner(viewport)
        && !guide.is_on_card(&owner)
        && (guide.is_in_menu() || view.access == Access::All)
    {
        let menu = match owner.get_parent_control() {
            Some(parent) if guide.is_in_menu() && parent.is_class("Container") => parent,
            _ => owner,
        };
        rects.push(menu.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, menu.get_size()));
    }
    rects.into_iter().map(|rect| Area::new(vec2(rect.position), vec2(rect.end()))).collect()
}
