//! The controller's work on each frame: find the targets, then draw.

use godot::classes::CanvasItem;
use godot::prelude::*;
use limelight_core::focus::MAX_TARGETS;

use super::canvas_item::lineage;
use super::input_tap::LimelightInputTap;
use super::locate::Locator;
use super::node::ScreenFocusController;
use super::overlay::{Overlay, Scene};
use super::tracker::{Motion, OffScreen, Source};
use super::uniforms::Uniforms;
use super::warnings::TOO_MANY_TARGETS;
use crate::node::{Helper, in_editor};
use crate::render::{Screen, vector2};

const FARTHEST_OFFSET: f32 = 1e6;

impl ScreenFocusController {
    pub(super) fn screen(&self) -> Option<Screen> {
        let screen = Screen::of(self.base().get_viewport()?);
        (screen.size.x >= 1.0 && screen.size.y >= 1.0 && screen.to_pixels.determinant().is_normal()).then_some(screen)
    }

    pub(super) fn target_ids(&self) -> Vec<InstanceId> {
        self.target_node.0.filter(|_| !self.follow_mouse).into_iter().chain(self.extra_targets.ids()).collect()
    }

    pub(super) fn locator<'a>(&'a self, screen: &'a Screen) -> Locator<'a> {
        let offset_3d = self
            .offset_3d
            .to_array()
            .map(|part| self.checks.number("offset_3d", part, -FARTHEST_OFFSET..=FARTHEST_OFFSET));
        Locator {
            screen,
            probes: &self.probes,
            offset: vector2(self.checks.vector("offset", self.offset, FARTHEST_OFFSET)),
            offset_3d: Vector3::from_array(offset_3d),
        }
    }

    /// Brings the tracker up to date, and moves its smoothing on by `seconds`.
    pub(super) fn track(&mut self, screen: &Screen, seconds: f32) {
        let mut sources: Vec<_> = self.target_ids().into_iter().map(Source::Node).collect();
        if self.follow_mouse {
            sources.insert(0, Source::Point(self.pointer(screen)));
        } else if sources.is_empty() {
            sources
                .push(Source::Point(vector2(self.checks.vector("fixed_point", self.fixed_point, 100.0)) * screen.size));
        }
        if sources.len() > MAX_TARGETS {
            self.checks.warn_once("extra_targets", || TOO_MANY_TARGETS.into());
            sources.truncate(MAX_TARGETS);
        }
        // A wipe that faded out would uncover what it is there to hide.
        let fade = if self.effect == Self::EFFECT_WIPE { OffScreen::Clamp } else { OffScreen::Fade };
        let motion = Motion {
            off_screen: self.checks.choice(
                "off_screen_mode",
                self.off_screen_mode,
                &[OffScreen::Clamp, OffScreen::Follow, fade],
            ),
            smoothing: self.checks.number("smoothing", self.smoothing, 0.0..=60.0),
            seconds,
        };
        let mut tracker = std::mem::take(&mut self.tracker);
        tracker.update(&sources, &self.locator(screen), &motion, &self.checks);
        self.tracker = tracker;
    }

    fn pointer(&self, screen: &Screen) -> Vector2 {
        if in_editor() {
            return screen.size / 2.0;
        }
        let tapped = self.input_tap.as_ref().and_then(Helper::get).and_then(|tap| tap.bind().pointer);
        screen.to_pixels * tapped.unwrap_or_else(|| screen.viewport.get_mouse_position())
    }

    pub(super) fn track_and_draw(&mut self) {
        let Some(screen) = self.screen() else { return };
        let seconds = std::mem::take(&mut self.undrawn_seconds);
        self.track(&screen, seconds);

        let intensity = if in_editor() && !self.editor_preview { 0.0 } else { self.checks.intensity(self.intensity) };
        let uniforms = Uniforms::new(self.tracker.marks(), intensity, screen.size);
        self.feed.update(self.materials.ids(), &uniforms);
        let Some(look) = (uniforms.intensity > 0.0).then(|| self.look(screen.size)).flatten() else {
            return self.overlay.iter_mut().for_each(Overlay::hide);
        };
        let scene = Scene {
            look,
            uniforms,
            shader_override: self.checks.shader_override(&self.shader_override),
            stacking: (self.layer, self.base().get_index_ex().include_internal(true).done()),
        };
        self.overlay.get_or_insert_with(|| Overlay::new(&screen)).draw(scene, &screen, &self.checks);
    }

    /// Adds and removes the nodes that watch input and physics for the controller.
    pub(super) fn tend_helpers(&mut self) {
        let Some(viewport) = self.base().get_viewport().filter(|_| !in_editor()) else { return };
        let mut interpolated = Vec::new();
        if self.base().get_tree_or_null().is_some_and(|tree| tree.is_physics_interpolation_enabled()) {
            let targets =
                self.target_ids().into_iter().filter_map(|id| Gd::<CanvasItem>::try_from_instance_id(id).ok());
            interpolated.extend(targets.flat_map(lineage).filter(|item| item.is_physics_interpolated_and_enabled()));
        }
        let mut new = self.probes.watch(&interpolated);

        let wants_tap = self.follow_mouse || self.block_input;
        self.input_tap.take_if(|tap| !wants_tap || tap.get().is_none());
        if wants_tap && self.input_tap.is_none() {
            let tap = LimelightInputTap::new_alloc();
            new.push((tap.clone().upcast(), viewport.upcast()));
            self.input_tap = Some(Helper::new(tap));
        }
        self.update_blocking();

        let _reentrant = self.base_mut();
        for (helper, parent) in
            new.into_iter().filter(|(helper, parent)| helper.is_instance_valid() && parent.is_instance_valid())
        {
            Helper::attach(&helper, &parent);
        }
    }

    pub(super) fn update_blocking(&self) {
        if let Some(mut tap) = self.input_tap.as_ref().and_then(Helper::get) {
            let covers = self.intensity > 0.0 || self.fade.is_some();
            tap.bind_mut().blocks = self.block_input && self.effect == Self::EFFECT_WIPE && covers;
        }
    }
}
