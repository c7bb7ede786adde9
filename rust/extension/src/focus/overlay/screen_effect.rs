//! What a node keeps from frame to frame for the effect that it shows.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Shader, ShaderMaterial, Viewport};
use godot::prelude::*;
use limelight_core::focus::TrackedTarget;

use super::drawing::{EffectShaders, Subject};
use super::effects::{OverlayEffect, OverlayFrame};
use super::gradient::PatternCache;
use super::material_feed::MaterialFeed;
use super::renderer::OverlayRenderer;
use super::settings::OverlaySettings;
use super::textures::{TextureUse, Textures};
use crate::focus::tracking::{Following, Tracker};
use crate::property::Checks;
use crate::render::warm_up::{self, RECTANGLE};
use crate::render::{
    Screen, ScreenCopy, ScreenReader, ShaderChoice, TargetFormat, draws_on_demand, is_linear, reads_screen, vec2,
};
use crate::runtime::{Held, UserCalls, clock, in_editor};

/// Where the node is while it is in the tree. Asking the engine on every frame would take longer than following a target.
struct TreePlace {
    node: Gd<Node>,
    viewport: Gd<Viewport>,
    tree: Gd<SceneTree>,
    _reader: ScreenReader,
}

#[derive(Default)]
pub struct Overlay {
    pub tracker: Tracker,
    textures: Rc<RefCell<Textures>>,
    /// Whether textures or meshes are being read. A script that is asked for a size may ask the node where its target is.
    is_reading: Rc<Cell<bool>>,
    patterns: PatternCache,
    feed: MaterialFeed,
    renderer: Option<OverlayRenderer>,
    place: Option<TreePlace>,
    undrawn_seconds: Rc<Cell<f32>>,
    needs_time: bool,
    /// Whether a pre-draw has come since the last tick.
    was_drawn: bool,
    /// In the 2D editor, the place in the level at which the game's window is taken to be.
    pub preview_origin: Vector2,
}

impl Overlay {
    /// `reads_screen` is given the node's id, and should ask the method of that name.
    pub fn enter_tree(&mut self, node: &Gd<Node>, reads_screen: fn(InstanceId) -> bool) {
        self.place = None;
        if let (Some(viewport), Some(tree)) = (node.get_viewport(), node.get_tree_or_null()) {
            let _reader = ScreenReader::new(viewport.instance_id(), node.instance_id(), reads_screen);
            self.place = Some(TreePlace { node: node.clone(), viewport, tree, _reader });
        }
    }

    pub fn exit_tree(&mut self) {
        self.renderer = None;
        self.place = None;
        self.tracker.drop_probes();
    }

    /// Lets go of the user's textures and shader.
    pub fn release_resources(&mut self) {
        self.textures.take();
        self.renderer = None;
    }

    pub fn viewport(&self) -> Option<Gd<Viewport>> {
        Some(self.place.as_ref()?.viewport.clone())
    }

    pub fn screen(&self) -> Option<Screen> {
        let mut screen = Screen::with_area(self.viewport()?)?;
        screen.to_pixels = screen.to_pixels.translated_local(-self.preview_origin);
        Some(screen)
    }

    /// The canvas that the effect is drawn on.
    pub fn canvas(&self) -> Option<Rid> {
        self.renderer.as_ref().map(OverlayRenderer::canvas)
    }

    pub fn reads_screen(&self, settings: &OverlaySettings) -> bool {
        let Some(effect) = settings.shown_effect() else { return false };
        effect.reads_screen()
            || self.viewport().is_some_and(|viewport| is_linear(&viewport))
            || settings.shader_override.get().is_some_and(reads_screen)
    }

    /// Has the shaders that this effect would be drawn with compiled on the next frames.
    pub fn warm_up(&self, effect: &dyn OverlayEffect, shader_override: &Held<Shader>) {
        let Some(viewport) = self.viewport() else { return };
        let format = TargetFormat::of(&viewport);
        let shaders = self.shaders(effect, shader_override, &viewport);
        warm_up::ask(shaders.main, RECTANGLE, format);
        if let Some(backing) = shaders.backing {
            warm_up::ask(backing, RECTANGLE, format);
        }
        if effect.reads_screen() && format.is_transparent {
            ScreenCopy::warm_up(format);
        }
    }

    /// An overlay that only follows and draws has nothing to do before pre-draw, if that has been coming.
    pub fn needs_tick(&self) -> bool {
        !self.was_drawn || self.needs_time || self.tracker.needs_tick() || self.interpolates() || draws_on_demand()
    }

    pub fn skip_tick(&mut self) {
        self.was_drawn = false;
    }

    /// The call to make in place of `tick` while the targets are not followed. Their smoothing then catches up when they
    /// next are.
    pub fn time_passing(&self) -> impl Fn() + use<> {
        let undrawn = self.undrawn_seconds.clone();
        move || undrawn.update(|seconds| seconds + clock().unscaled_delta as f32)
    }

    /// Returns whether to draw now, since no pre-draw may come.
    pub fn tick(&mut self, following: &Following, calls: &mut UserCalls) -> bool {
        if self.interpolates() && !in_editor() {
            self.tracker.keep_probes(following, calls);
        } else {
            self.tracker.drop_probes();
        }
        self.time_passing()();
        let was_drawn = std::mem::take(&mut self.was_drawn);
        !was_drawn || draws_on_demand()
    }

    pub fn note_pre_draw(&mut self) {
        self.was_drawn = true;
    }

    /// Reads what is out of date of the user's meshes and, with `to_draw`, textures. Returns whether anything was.
    pub fn read(&self, settings: &OverlaySettings, to_draw: bool, calls: &mut UserCalls) -> bool {
        if self.is_reading.get() {
            return false;
        }
        let stale = if to_draw { self.stale_textures(settings) } else { None };
        let measure = self.tracker.measuring(&settings.following);
        if stale.is_none() && measure.is_none() {
            return false;
        }
        let textures = self.textures.clone();
        let is_reading = self.is_reading.clone();
        calls.add(move || {
            is_reading.set(true);
            if let Some(measure) = measure {
                measure();
            }
            if let Some(used) = stale {
                let read = textures.take().read(used);
                textures.replace(read);
            }
            is_reading.set(false);
        });
        true
    }

    /// Finds the targets as they are now. `is_drawing` also moves their smoothing on.
    pub fn track(&mut self, settings: &OverlaySettings, is_drawing: bool, checks: &Checks) -> Option<Screen> {
        let screen = self.screen()?;
        let seconds = if is_drawing { self.undrawn_seconds.take() } else { 0.0 };
        self.tracker.update(&settings.following, &screen, seconds, checks);
        self.needs_time = settings.following.needs_time();
        Some(screen)
    }

    /// A target as it was last found, and the transform from UV to the viewport's 2D units.
    pub fn target(&self, index: usize) -> Option<(TrackedTarget, Transform2D)> {
        let uv_to_units = self.screen().map(|screen| screen.to_pixels.affine_inverse().scaled_local(screen.size));
        Some((self.tracker.target(index)?, uv_to_units.unwrap_or(Transform2D::IDENTITY)))
    }

    pub fn frame<'a>(&'a self, settings: &OverlaySettings, screen: &'a Screen) -> OverlayFrame<'a> {
        OverlayFrame {
            subject: Subject::new(self.tracker.targets(), settings.intensity, vec2(screen.size)),
            screen,
            textures: self.textures.borrow(),
            patterns: &self.patterns,
            is_overridden: settings.shader_override.is_some(),
        }
    }

    pub fn draw(&mut self, settings: &OverlaySettings, screen: &Screen, checks: &Checks) {
        let frame = self.frame(settings, screen);
        let mut shown = None;
        if let Some(effect) = &settings.effect
            && frame.subject.intensity > 0.0
        {
            if let Some(fault) = effect.texture_fault(&frame.textures) {
                checks.warn_once(fault.topic, || fault.message);
            }
            let mut drawing = effect.draw(&frame);
            if frame.is_overridden {
                drawing.main.patches = frame.whole_screen();
            }
            shown = Some((drawing, self.shaders(&**effect, &settings.shader_override, &screen.viewport)));
        }
        let subject = frame.into_subject();
        self.feed.update(&settings.materials, &subject);
        let (Some((drawing, shaders)), Some(place)) = (shown, &self.place) else {
            return self.hide();
        };
        let renderer = self.renderer.get_or_insert_with(|| OverlayRenderer::new(&screen.viewport));
        renderer.place(screen, settings.layer, place.node.get_index_ex().include_internal(true).done());
        renderer.draw(drawing, shaders);
    }

    pub fn hide(&mut self) {
        if let Some(renderer) = &mut self.renderer {
            renderer.hide();
        }
    }

    /// The warnings for the editor to show on the node.
    pub fn warnings(&self, settings: &OverlaySettings) -> PackedStringArray {
        let Some(screen) = self.screen() else { return PackedStringArray::new() };
        let mut warnings: PackedStringArray =
            self.tracker.warnings(&settings.following, &screen).into_iter().map(GString::from).collect();
        if let Some(effect) = &settings.effect {
            if let Some(warning) = effect.setup_warning(&screen) {
                warnings.push(&warning);
            }
            if let Some(fault) = effect.texture_fault(&self.textures.borrow()) {
                warnings.push(&fault.message);
            }
        }
        let mut materials =
            settings.materials.iter().filter_map(|&id| Gd::<ShaderMaterial>::try_from_instance_id(id).ok());
        if materials.any(|material| material.get_shader().is_none()) {
            warnings.push("One of Materials has no shader. Assign one.");
        }
        warnings
    }

    fn shaders(&self, effect: &dyn OverlayEffect, users: &Held<Shader>, viewport: &Gd<Viewport>) -> EffectShaders {
        match users.id() {
            Some(id) => EffectShaders { main: ShaderChoice::Users(id), backing: None },
            None => effect.shaders(viewport, &self.textures.borrow()),
        }
    }

    /// The textures that the effect uses, if any of them has to be read.
    fn stale_textures(&self, settings: &OverlaySettings) -> Option<Vec<TextureUse>> {
        if settings.intensity <= 0.0 {
            return None;
        }
        let mut used = settings.effect.as_ref().map_or(Vec::new(), |effect| effect.textures());
        used.retain(|one| one.texture.is_some());
        if self.textures.borrow().are_current(&used) { None } else { Some(used) }
    }

    fn interpolates(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.tree.is_physics_interpolation_enabled())
    }
}
