//! One effect on the screen. `tracking` finds its targets, one of `effects` describes the picture as a `Drawing`,
//! and the `OverlayRenderer` draws what changed.

mod callout_side;
mod drawing;
pub mod effects;
mod lights;
mod material_feed;
mod renderer;
pub mod textures;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Shader, ShaderMaterial, Viewport};
use godot::prelude::*;
use limelight_core::focus::TrackedTarget;

pub use self::callout_side::CalloutSide;
use self::drawing::Subject;
use self::effects::{Effect, Frame, PatternCache};
pub use self::lights::Lights;
use self::material_feed::MaterialFeed;
use self::renderer::OverlayRenderer;
use self::textures::Textures;
use super::tracking::{Following, OffScreenMode, Tracker};
use crate::node::{Checks, UnscaledClock, UserCalls, in_editor};
use crate::render::warm_up::{self, RECTANGLE, Reminder, ShaderChoice, TargetFormat};
use crate::render::{Program, Screen, ScreenReader, draws_on_demand, is_linear, vec2};

/// The engine draws embedded windows on this layer.
pub const DIALOG_LAYER: i32 = 1024;

pub struct OverlaySettings {
    /// `None` draws nothing, and still follows the targets.
    pub effect: Option<Box<dyn Effect>>,
    /// 0 while it is hidden.
    pub intensity: f32,
    pub following: Following,
    pub layer: i32,
    pub shader_override: Option<Gd<Shader>>,
    pub materials: Vec<InstanceId>,
}

impl OverlaySettings {
    pub fn new(effect: Option<Box<dyn Effect>>, intensity: f32, mut following: Following, layer: i32) -> Self {
        following.marks_targets = effect.as_ref().is_some_and(|effect| effect.marks_targets());
        // A wipe that faded out would uncover what it is there to hide, and markers have their arrows.
        let must_stay = following.marks_targets || effect.as_ref().is_some_and(|effect| effect.covers_screen());
        if must_stay && following.off_screen == OffScreenMode::Fade {
            following.off_screen = OffScreenMode::Clamp;
        }
        Self { effect, intensity, following, layer, shader_override: None, materials: Vec::new() }
    }
}

/// While in the tree. Asking the engine for these on every frame would take longer than following a target.
struct Place {
    node: Gd<Node>,
    viewport: Gd<Viewport>,
    tree: Gd<SceneTree>,
    _reader: ScreenReader,
}

#[derive(Default)]
pub struct Overlay {
    pub tracker: Tracker,
    textures: Rc<RefCell<Textures>>,
    /// A script that is asked for a size may ask the node where its target is.
    is_reading: Rc<Cell<bool>>,
    patterns: PatternCache,
    feed: MaterialFeed,
    renderer: Option<OverlayRenderer>,
    place: Option<Place>,
    clock: UnscaledClock,
    undrawn_seconds: f32,
    needs_time: bool,
    was_drawn: bool,
    pub warm_up_reminder: Reminder,
    /// In the 2D editor, the place in the level at which the game's window is taken to be.
    pub preview_origin: Vector2,
}

impl Overlay {
    /// `reads_screen` is given the node's id, and should ask the method of that name.
    pub fn enter_tree(&mut self, node: &Gd<Node>, reads_screen: fn(InstanceId) -> bool) {
        self.place = None;
        self.place = node.get_viewport().zip(node.get_tree_or_null()).map(|(viewport, tree)| {
            let _reader = ScreenReader::new(viewport.instance_id(), node.instance_id(), reads_screen);
            Place { node: node.clone(), viewport, tree, _reader }
        });
    }

    pub fn exit_tree(&mut self) {
        (self.renderer, self.place, self.clock) = Default::default();
        self.tracker.keep_probes(std::iter::empty(), &mut UserCalls::default());
    }

    /// What may hold the last reference to a scripted resource, to be dropped while the node is not borrowed.
    pub fn take_resources(&mut self) -> impl Sized + use<> {
        (self.textures.take(), self.renderer.take())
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
        let is_linear = self.viewport().is_some_and(|viewport| is_linear(&viewport));
        let is_replaced_by_reader = || settings.shader_override.as_ref().is_some_and(crate::render::reads_screen);
        let effect = settings.effect.as_ref().filter(|_| settings.intensity > 0.0);
        effect.is_some_and(|effect| effect.reads_screen() || is_linear || is_replaced_by_reader())
    }

    /// Has the shaders of this effect compiled on the next frames.
    pub fn warm_up(&self, effect: Option<&dyn Effect>, shader_override: Option<&Gd<Shader>>) {
        let Some((effect, viewport)) = effect.zip(self.viewport()) else { return };
        let (files, format) = (effect.shaders(), TargetFormat::of(&viewport));
        let mut shaders: Vec<ShaderChoice> = files.iter().map(|&file| file.into()).collect();
        if let Some(shader) = shader_override {
            shaders = vec![ShaderChoice::Users(shader.instance_id())];
        } else if is_linear(&viewport) {
            shaders.push(ShaderChoice::Ours(Program(files[0]), vec![renderer::LINEAR_VARIANT]));
            shaders.extend(effect.reads_screen().then(|| "screen_to_srgb.gdshader".into()));
        }
        shaders.into_iter().for_each(|shader| warm_up::ask(shader, RECTANGLE, format));
    }

    /// An overlay that only follows and draws has nothing to do before pre-draw, if that has been coming.
    pub fn needs_tick(&self) -> bool {
        !self.was_drawn || self.needs_time || self.tracker.needs_tick() || self.interpolates() || draws_on_demand()
    }

    pub fn skip_tick(&mut self) {
        (self.was_drawn, self.clock) = Default::default();
    }

    /// Returns whether to draw now, since no pre-draw may come.
    pub fn tick(&mut self, following: &Following, calls: &mut UserCalls) -> bool {
        let interpolates = self.interpolates() && !in_editor();
        self.tracker.keep_probes(following.nodes().filter(|_| interpolates), calls);
        self.undrawn_seconds =
            self.clock.tick(self.place.as_ref().map_or(0.0, |place| place.node.get_process_delta_time()));
        !std::mem::take(&mut self.was_drawn) || draws_on_demand()
    }

    pub fn note_draw(&mut self, is_pre_draw: bool) {
        self.was_drawn |= is_pre_draw;
    }

    /// Reads what is out of date of the user's meshes and, with `to_draw`, textures. Returns whether anything was.
    pub fn read(&self, settings: &OverlaySettings, to_draw: bool, calls: &mut UserCalls) -> bool {
        if self.is_reading.get() {
            return false;
        }
        let used = (to_draw && settings.intensity > 0.0)
            .then(|| settings.effect.iter().flat_map(|effect| effect.textures()).collect());
        let stale = used.filter(|used: &Vec<_>| !self.textures.borrow().are_current(used));
        let measuring = self.tracker.measuring(&settings.following);
        let is_due = stale.is_some() || measuring.is_some();
        if is_due {
            let (textures, is_reading) = (self.textures.clone(), self.is_reading.clone());
            calls.add(move || {
                is_reading.set(true);
                measuring.into_iter().for_each(|measure| measure());
                stale.into_iter().for_each(|used| _ = textures.replace(textures.take().read(used)));
                is_reading.set(false);
            });
        }
        is_due
    }

    /// Finds the targets as they are now. `is_drawing` also moves their smoothing on.
    pub fn track(&mut self, settings: &OverlaySettings, is_drawing: bool, checks: &Checks) -> Option<Screen> {
        let screen = self.screen()?;
        let seconds = if is_drawing { std::mem::take(&mut self.undrawn_seconds) } else { 0.0 };
        self.tracker.update(&settings.following, &screen, seconds, checks);
        self.needs_time = settings.following.needs_time();
        Some(screen)
    }

    /// A target as it was last found, and the transform from UV to the viewport's 2D units.
    pub fn target(&self, index: usize) -> Option<(TrackedTarget, Transform2D)> {
        let uv_to_units = self.screen().map(|screen| screen.to_pixels.affine_inverse().scaled_local(screen.size));
        Some((self.tracker.target(index)?, uv_to_units.unwrap_or(Transform2D::IDENTITY)))
    }

    pub fn frame<'a>(&'a self, settings: &OverlaySettings, screen: &'a Screen, checks: &'a Checks) -> Frame<'a> {
        let subject = Subject::new(self.tracker.targets(), settings.intensity, vec2(screen.size));
        Frame {
            linear: subject.intensity > 0.0 && is_linear(&screen.viewport),
            subject,
            screen,
            checks,
            textures: self.textures.borrow(),
            patterns: &self.patterns,
            is_overridden: settings.shader_override.is_some(),
        }
    }

    pub fn draw(&mut self, settings: &OverlaySettings, screen: &Screen, checks: &Checks) {
        let frame = self.frame(settings, screen, checks);
        let drawing =
            settings.effect.as_ref().filter(|_| frame.subject.intensity > 0.0).map(|effect| effect.draw(&frame));
        let (subject, linear) = frame.into_subject();
        self.feed.update(&settings.materials, &subject);
        let Some((drawing, place)) = drawing.zip(self.place.as_ref()) else {
            return self.hide();
        };
        let renderer = self.renderer.get_or_insert_with(|| OverlayRenderer::new(&screen.viewport));
        renderer.place(screen, settings.layer, place.node.get_index_ex().include_internal(true).done());
        renderer.draw(drawing, settings.shader_override.clone(), linear, subject.screen_size);
    }

    pub fn hide(&mut self) {
        self.renderer.iter_mut().for_each(OverlayRenderer::hide);
    }

    /// For the editor to show on the node.
    pub fn warnings(&self, settings: &OverlaySettings, checks: &Checks) -> Vec<&'static str> {
        let Some(screen) = self.screen() else { return Vec::new() };
        let mut warnings = self.tracker.warnings(&settings.following, &screen);
        warnings
            .extend(settings.effect.as_ref().and_then(|effect| effect.warning(&self.frame(settings, &screen, checks))));
        let mut materials =
            settings.materials.iter().filter_map(|&id| Gd::<ShaderMaterial>::try_from_instance_id(id).ok());
        warnings.extend(
            materials.any(|one| one.get_shader().is_none()).then_some("One of Materials has no shader. Assign one."),
        );
        warnings
    }

    fn interpolates(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.tree.is_physics_interpolation_enabled())
    }
}
