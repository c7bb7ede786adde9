//! The directional light's class.

mod asking;

use std::rc::Rc;

use asking::Asking;
use godot::classes::notify::Node3DNotification;
use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::classes::{DirectionalLight3D, IDirectionalLight3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use limelight_core::blur::Renderer;
use limelight_core::projector::{Dither, SunShare};

use super::caster::Casting;
use super::color_check::ColorCheck;
use super::options::{ColorMode, FILTER_SETTING, Pattern, SunFrame, project_dither};
use super::pattern::{LimelightPatternTexture, PatternOptions};
use super::presets::preset_values;
use super::renderer::{Content, SunRenderer, SunState};
use super::slide::{self, SlideOptions};
use super::sun::{NodeSun, SunSettings};
use crate::projector::scene::WorldCameras;
use crate::projector::source::properties::projector_properties;
use crate::projector::source::{PictureOptions, PictureSource, Reading, SourceHost, TextureDraw};
use crate::property::rules::{intensity, within};
use crate::property::{Checks, ClassEnum, InspectorWatch, hide_exactly};
use crate::render::warm_up::{self, RECTANGLE, WarmUpTimer};
use crate::render::{LastValue, TargetFormat, draws_on_demand, renderer, request_frame};
use crate::runtime::{FrameNode, clock, follow_tree, is_in_tree, is_setting_on, refuse_off_main_thread};

const CLASS: &str = "ProjectorDirectionalLight";

/// A sun that shines through a live picture: cloud shadows, caustics or stained glass.
///
/// The picture is centred on the node, and multiplies the sun's light on every material. Transparent and black parts give
/// no light. It is drawn into the sun's shadows, so it ends at `directional_shadow_max_distance`. With no source, and
/// outside a frame that doesn't repeat, the sun is a plain one.
#[derive(GodotClass)]
#[class(tool, base = DirectionalLight3D)]
pub struct ProjectorDirectionalLight {
    properties: Properties,
    /// `None` once the node is being freed.
    own_sun: Option<NodeSun>,
    renderer: Option<SunRenderer>,
    host: Rc<SourceHost>,
    pattern_texture: Gd<LimelightPatternTexture>,
    /// The share of the pattern's period that has passed.
    pattern_phase: f64,
    /// How far the picture has scrolled right and down, in its own UV.
    scrolled: [f64; 2],
    /// `None` unless the source is `source_texture`, and its colours decide.
    color_check: Option<ColorCheck>,
    asking: Asking,
    warm_up_timer: WarmUpTimer,
    /// What can change without the rendering server hearing of it.
    unheard: LastValue<Option<SunState>>,
    shown_outline: LastValue<Vec<Vector3>>,
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<DirectionalLight3D>,
}

#[godot_api]
impl ProjectorDirectionalLight {
    /// Sets `source_pattern`, and the frame that suits it. It also brings the shadows' splits near. Clouds take the shadows out to 300 m, and the window turns them on.
    #[func(gd_self)]
    fn use_preset(mut this: Gd<Self>, pattern: Choice<Pattern>) {
        if refuse_off_main_thread(CLASS, "use_preset") {
            return;
        }
        for (property, value) in Self::preset(&this, pattern.number()) {
            // A script's `_set` may have freed the light.
            if this.is_instance_valid() {
                this.set(property, &value);
            }
        }
    }

    /// Whether the last frame showed the picture in colour.
    #[func]
    fn is_in_color(&self) -> bool {
        self.renderer.as_ref().is_some_and(SunRenderer::is_in_color)
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        if refuse_off_main_thread(CLASS, "get_setup_warnings") {
            return PackedStringArray::new();
        }
        let sun = SunSettings::of(&self.base());
        let mut warnings = self.sources().warnings();
        for (_, fallback) in fallbacks(&sun, project_dither()) {
            warnings.push(&fallback);
        }
        if sun.bake_mode == LightBakeMode::STATIC {
            warnings.push(
                "A lightmap would bake a plain sun, with no picture. Set Light > Bake Mode to Dynamic or Disabled.",
            );
        }
        warnings
    }
}

projector_properties! {
    class ProjectorDirectionalLight, content_size Vector2i::new(512, 512);

    /// One of the light's own pictures. Used when it has no other source; see `use_preset()`.
    var source_pattern: Choice<Pattern> = Pattern::None;
    /// The share of the ground that the clouds cover.
    var pattern_cover: f32 = 0.45, rule range(0.0, 1.0, 0.001), shown_if Self::has_clouds;
    /// How fast the clouds or the caustics change their shapes: 0 is still.
    var pattern_speed: f32 = 1.0, rule range(0.0, 4.0, 0.01).up_to(1000.0), shown_if Self::has_moving_pattern;

    group "Frame", prefix "frame_";
    /// The picture's width and height, measured across the light.
    var frame_size: Vector2 = Vector2::new(10.0, 10.0), rule range(0.01, 1000.0, 0.01).up_to(1e6).suffix("m");
    /// Tiles the picture without end.
    var frame_repeat: bool = false;
    /// Moves the picture along the node's x and y. What leaves the frame comes back on its other side.
    var frame_scroll: Vector2 = Vector2::ZERO, rule within(1e6).suffix("m/s");
    /// How much the picture darkens the sun. At 0 the sun is a plain one, and the picture costs nothing.
    var frame_opacity: f32 = 1.0, rule intensity();

    group "Rendering";
    /// Whether the picture's colours show, which costs more.
    var color_mode: Choice<ColorMode> = ColorMode::Auto;
    /// Halves the grain of a grey picture on Forward+ and Mobile, by dividing the sun in two. Shadows are drawn twice, with half as many texels.
    var reduce_grain: bool = false;
}

#[godot_api]
impl IDirectionalLight3D for ProjectorDirectionalLight {
    fn init(base: Base<DirectionalLight3D>) -> Self {
        Self {
            properties: Properties::default(),
            own_sun: Some(NodeSun::new(&base.to_init_gd())),
            renderer: None,
            host: SourceHost::new(Checks::of_node(CLASS, &base)),
            pattern_texture: LimelightPatternTexture::new_gd(),
            pattern_phase: 0.0,
            scrolled: [0.0; 2],
            color_check: None,
            asking: Asking::default(),
            warm_up_timer: WarmUpTimer::default(),
            unheard: LastValue::default(),
            shown_outline: LastValue::default(),
            checks: Checks::of_node(CLASS, &base),
            inspector: InspectorWatch::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::EXIT_WORLD => {
                self.renderer = None;
                self.asking.probes = None;
                self.unheard = LastValue::default();
            }
            Node3DNotification::PREDELETE => {
                self.own_sun = None;
                self.release_resources();
            }
            _ => {}
        }
        follow_tree(self, what.into());
        self.host.notify(what.into(), || self.to_gd().upcast());
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_exactly(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

impl FrameNode for ProjectorDirectionalLight {
    fn tick(this: Gd<Self>) {
        if this.bind().dozes_through_tick() {
            return;
        }
        let Some(mut this) = Self::with_sources_updated(this) else { return };
        let reading = if draws_on_demand() { Self::read_picture(&mut this) } else { None };
        if is_in_tree(&this) {
            this.bind_mut().advance(reading.as_ref());
        }
    }

    fn pre_draw(mut this: Gd<Self>) {
        if this.bind().dozes_through_draw() {
            return;
        }
        let reading = Self::read_picture(&mut this);
        if !is_in_tree(&this) {
            return;
        }
        let texture_draw = this.bind_mut().draw(reading.as_ref());
        if let Some(texture_draw) = texture_draw {
            texture_draw.run();
        }
    }
}

impl ProjectorDirectionalLight {
    /// The lines of the editor's gizmo, as pairs of points in the light's space.
    pub fn outline(&self) -> Vec<Vector3> {
        self.frame().outline()
    }

    /// The properties that the preset for the pattern of this number sets, with their values.
    pub fn preset(this: &Gd<Self>, pattern: i32) -> Vec<(&'static str, Variant)> {
        let pattern = this.bind().checks.choice("pattern", pattern, Pattern::VARIANTS);
        preset_values(pattern, &this.clone().upcast())
    }

    /// Whether it is hidden, and has no picture to move on meanwhile.
    fn is_idle(&self) -> bool {
        let is_still = self.frame_scroll() == Vector2::ZERO && self.source_pattern() == Pattern::None;
        is_still && !self.base().is_visible_in_tree()
    }

    fn picture_options(&self) -> PictureOptions {
        let last_resort = (self.source_pattern() != Pattern::None).then(|| self.pattern_texture.clone().upcast());
        PictureOptions { last_resort, is_nearest: false, fixed_frame: None }
    }

    /// Reads the source, and looks for its colours if they decide. `None` if there is no picture. Runs users' code.
    fn read_picture(this: &mut Gd<Self>) -> Option<Reading> {
        let reading = Self::read_source(this).filter(|reading| !reading.source.is_empty_frame())?;
        if !is_in_tree(this) {
            return None;
        }
        let mut light = this.bind_mut();
        let last_check = light.color_check.take();
        let decides = light.color_mode() == ColorMode::Auto && light.source_texture().id() == reading.source.id();
        drop(light);
        if decides && let PictureSource::Texture(texture) = &reading.source {
            let check = ColorCheck::of(texture, last_check);
            if is_in_tree(this) {
                this.bind_mut().color_check = Some(check);
            }
        }
        Some(reading)
    }

    fn frame(&self) -> SunFrame {
        let offset = Vector2::from_array(self.scrolled.map(|part| part as f32));
        SunFrame { size: self.frame_size(), repeats: self.frame_repeat(), offset }
    }

    fn is_shining(&self, sun: &SunSettings) -> bool {
        let light = self.base();
        let is_shown = light.is_inside_tree() && light.is_visible_in_tree() && (in_editor() || !light.is_editor_only());
        is_shown && sun.lights_scene()
    }

    /// Where the engine draws the node, without its scale. `None` if that is no place.
    fn drawn_transform(&self) -> Option<Transform3D> {
        let transform = self.to_gd().upcast::<Node3D>().get_global_transform_interpolated();
        (transform.is_finite() && transform.basis.determinant().is_normal()).then(|| transform.orthonormalized())
    }

    /// `None` while the sun is hidden or a plain one.
    fn state(&self, reading: Option<&Reading>) -> Option<SunState> {
        let reading = reading?;
        let light = self.base();
        let sun = SunSettings::of(&light);
        if !self.is_shining(&sun) || self.frame_opacity() == 0.0 {
            return None;
        }
        let pattern = (reading.source.id() == Some(self.pattern_texture.instance_id())).then(|| PatternOptions {
            pattern: self.source_pattern(),
            cover: self.pattern_cover(),
            speed: self.pattern_speed(),
        });
        let refresh = match pattern {
            Some(pattern) if reading.film.is_none() => pattern.refresh(self.wanted_refresh()),
            _ => reading.refresh(self.wanted_refresh()),
        };
        let (frame, dither) = (self.frame(), project_dither());
        // A cloud's rim is so wide that dots between a lattice's steps would look like blotches. Bands look meant.
        let steps = match dither {
            Dither::Lattice { taps } if pattern.is_some() && self.has_clouds() => taps,
            _ => 0,
        };
        let wraps = frame.repeats || self.scrolled != [0.0; 2];
        let fades_in_srgb = renderer() == Renderer::Compatibility;
        let slide = SlideOptions { opacity: self.frame_opacity(), fades_in_srgb, wraps, steps };
        let casting = Casting {
            scenario: light.get_world_3d()?.get_scenario(),
            transform: self.drawn_transform()?,
            layers: light.get_layer_mask(),
            sun,
            shares: self.shares(pattern, dither),
            dither,
            frame,
        };
        Some(SunState { casting, content: Content { picture: reading.picture_id(), slide, pattern }, refresh })
    }

    fn shares(&self, pattern: Option<PatternOptions>, dither: Dither) -> &'static [SunShare] {
        // With this setting the engine gives all directional lights the first one's shadows.
        if is_setting_on("rendering/shading/overrides/force_vertex_shading") {
            return SunShare::GREY;
        }
        let is_in_color = match (self.color_mode(), pattern) {
            (ColorMode::Auto, Some(options)) => options.pattern == Pattern::Window,
            (ColorMode::Auto, None) => self.color_check.as_ref().is_some_and(|check| check.has_color),
            (mode, _) => mode == ColorMode::Full,
        };
        // Compatibility adds shadowed lights in sRGB, where two halves make more than a whole.
        let can_halve = renderer() != Renderer::Compatibility && dither != Dither::Threshold;
        if is_in_color {
            SunShare::COLORS
        } else if self.reduce_grain() && can_halve {
            SunShare::HALVES
        } else {
            SunShare::GREY
        }
    }

    /// The tick's work. `reading` is given only where frames are drawn on demand.
    fn advance(&mut self, reading: Option<&Reading>) {
        if self.is_live() && self.base().can_process() {
            self.advance_time();
        }
        // The editor shows a still picture where the game will start it.
        if in_editor() && (!self.editor_preview() || self.frame_scroll() == Vector2::ZERO) {
            self.scrolled = [0.0; 2];
        }
        if self.warm_up_timer.is_due() {
            self.warm_up_picture();
        }
        self.pass_on_refresh();
        let needs_frame = self.renderer.as_mut().is_some_and(SunRenderer::rest) || self.asking.interest.is_awake();
        if draws_on_demand() {
            let state = self.state(reading);
            if self.unheard.changes_to(&state) || needs_frame {
                request_frame();
            }
        }
        if in_editor() {
            self.update_editor();
        }
    }

    fn advance_time(&mut self) {
        self.host.advance_time();
        let seconds = clock().delta;
        let speed = self.frame_scroll() / self.frame_size();
        for (scrolled, speed) in self.scrolled.iter_mut().zip([speed.x, -speed.y]) {
            *scrolled = (*scrolled + f64::from(speed) * seconds).rem_euclid(1.0);
        }
        if let Some(period) = self.source_pattern().period() {
            self.pattern_phase = (self.pattern_phase + f64::from(self.pattern_speed()) * seconds / period).fract();
        }
    }

    fn draw(&mut self, reading: Option<&Reading>) -> Option<TextureDraw> {
        let light = self.to_gd().upcast::<DirectionalLight3D>();
        let state = self.state(reading);
        let sun = SunSettings::of(&light);
        self.draw_probes(&sun, state.as_ref().map(|state| &state.casting));
        self.own_sun.as_mut()?.sun.set(&if state.is_some() { sun.for_sky() } else { sun });
        self.pass_on_refresh();

        let Some(reading) = reading else {
            self.renderer = None;
            return None;
        };
        let renderer = self.renderer.get_or_insert_with(|| SunRenderer::new(self.pattern_texture.clone()));
        renderer.feed.steer(Some(&reading.source), light.instance_id());
        let Some(state) = state else {
            renderer.hide();
            return None;
        };
        // The editor shows these on the node.
        if !in_editor() {
            for (topic, fallback) in fallbacks(&state.casting.sun, state.casting.dither) {
                self.checks.warn_once(topic, || fallback);
            }
        }
        let cameras = WorldCameras::of(state.casting.scenario, &light.get_viewport()?);
        renderer.draw(&state, reading, self.pattern_phase, &cameras, self.asking.probes.as_mut());
        renderer.feed.take_texture_draw()
    }

    fn pass_on_refresh(&mut self) {
        if self.host.take_refresh()
            && let Some(renderer) = &mut self.renderer
        {
            renderer.refresh();
        }
    }

    fn warm_up_picture(&self) {
        self.sources().warm_up(slide::SHADER.into(), self.warm_up_timer.is_early());
        if let Some(shader) = self.source_pattern().shader() {
            warm_up::ask(shader, RECTANGLE, TargetFormat::OFFSCREEN);
        }
    }

    fn update_editor(&mut self) {
        let warnings = self.inspector.warnings_are_due().then(|| self.get_setup_warnings());
        self.inspector.update(self.to_gd().upcast(), self.hidden_properties(), warnings);
        let outline = self.outline();
        if self.shown_outline.changes_to(&outline) {
            self.base_mut().update_gizmos();
        }
    }

    fn has_clouds(&self) -> bool {
        self.properties.source_pattern == Pattern::Clouds.into()
    }

    fn has_moving_pattern(&self) -> bool {
        self.properties.source_pattern.variant().and_then(Pattern::period).is_some()
    }
}

/// What is drawn more plainly than was asked for: a topic, and a message that says which setting gives more.
fn fallbacks(sun: &SunSettings, dither: Dither) -> Vec<(&'static str, String)> {
    let mut messages = Vec::new();
    if dither == Dither::Threshold {
        let message = format!(
            "This shadow filter can't show grey, so the picture is cut into light and shade. Set {FILTER_SETTING}, and \
             its .mobile override for phones, to Soft Low or higher."
        );
        messages.push(("filter", message));
    }
    // Only Forward+ has shadows that widen.
    if renderer() == Renderer::ForwardPlus && sun.has_shadows && sun.param(LightParam::SIZE) > 0.0 {
        let message = "Shadows can't widen with distance while the sun has a picture, so Angular Distance only sizes the \
                       sun in the sky. For softer shadows, raise Shadow > Blur.";
        messages.push(("light_angular_distance", message.into()));
    }
    messages
}
