//! The film's class.

use std::rc::Rc;

use godot::builtin::{AnyArray, Side};
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, Shader};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use limelight_core::film::{Cue, EventKind, Schedule};

use super::clock::FilmClock;
use super::later_readers::{LaterReaders, ReaderSearch};
use super::renderer::FilmRenderer;
use super::settings::{Blend, FilmEvent, FilmSettings};
use super::shaders::WarmUp;
use super::state::{FilmPlace, FilmState};
use super::stock::FilmStock;
use super::textures::TextureReader;
use super::{placement, reduced_motion, warnings};
use crate::property::rules::{CanvasShader, intensity, range};
use crate::property::{Checks, Choice, InspectorWatch, properties, register_enum, remove_usage};
use crate::render::warm_up::{self, WarmUpTimer};
use crate::render::{LastValue, draws_on_demand};
use crate::runtime::{
    FrameNode, Held, Lifecycle, clock, editor_shows_scene, follow_tree, in_editor, is_in_tree, refuse_off_main_thread,
};

const CLASS: &str = "FilmGrainRect";

/// Makes what is behind it look like projected film: grain, flicker, scratches, dust and more.
///
/// It fills its parent and lets input through. For a whole game, put it in a CanvasLayer. The
/// picture depends only on `stock`, `seed`, `film_time` and the events that are cued.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct FilmGrainRect {
    properties: Properties,
    /// The stock that a new node would have too, and that a scene can leave out.
    default_stock: Option<InstanceId>,
    clock: FilmClock,
    /// Whether it filled its parent exactly when it entered the tree.
    entered_unsized: bool,
    warm_up_timer: WarmUpTimer,
    warmed_up: LastValue<WarmUp>,
    textures: Rc<TextureReader>,
    renderer: Option<FilmRenderer>,
    readers: ReaderSearch,
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<Control>,
}

#[godot_api]
impl FilmGrainRect {
    /// A burn has turned the whole picture white. Change the scene now; to stay on white, turn `playing` off.
    #[signal]
    fn burned_through();

    /// Turns flicker, exposure drift, gate weave, `hold_frames` and the jumps of events off in every FilmGrainRect: the switch to offer players.
    #[func]
    fn set_reduced_motion(enabled: bool) {
        reduced_motion::set(enabled);
    }

    /// See `set_reduced_motion()`. It starts as the project setting `limelight/film/reduced_motion`.
    #[func]
    fn is_reduced_motion() -> bool {
        reduced_motion::is_on()
    }

    /// Starts an event. A burn starts now, and any other on the next film frame, or as soon as the flash limit allows. It stays at that `film_time`, so seeking back shows it again.
    #[func]
    fn cue(&mut self, event: Choice<FilmEvent>) {
        let now = self.clock.shown_time();
        let Some(kind) = event.variant() else {
            return self.refuse_cue(event, now);
        };
        if let Some(time) = self.schedule().first_chance(kind.into(), now, self.is_running()) {
            self.cue_at(event, time);
        }
    }

    /// Like `cue()`, for when `film_time` is `time`. Cues are not saved with the scene.
    #[func]
    fn cue_at(&mut self, event: Choice<FilmEvent>, time: f64) {
        match event.variant() {
            Some(kind) if time.is_finite() => self.clock.add_cue(Cue { event: kind.into(), time }),
            _ => self.refuse_cue(event, time),
        }
    }

    /// Forgets what `cue()` and `cue_at()` placed, and so ends such an event at once.
    #[func]
    fn clear_cues(&mut self) {
        self.clock.clear_cues();
    }

    /// Compiles the shaders of these stocks, so that changing to one never stutters and it is drawn by its fastest shader. Await it behind a loading screen. The node does so by itself for its own `stock`.
    #[func]
    fn warm_up(&self, stocks: AnyArray) -> Signal {
        if refuse_off_main_thread(CLASS, "warm_up") {
            return warm_up::refused();
        }
        for stock in stocks.iter_shared() {
            if let Ok(stock) = stock.try_to() {
                if let Some(warm_up) = self.warm_up_for(&stock, true) {
                    warm_up.ask();
                }
            } else {
                self.checks.warn_once("warm_up", || "warm_up() takes an array of FilmStocks. Pass only those.".into());
            }
        }
        warm_up::finished(|| true)
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        if refuse_off_main_thread(CLASS, "get_setup_warnings") {
            return PackedStringArray::new();
        }
        warnings::warnings(&self.to_gd().upcast(), self.blend(), &self.properties.shader_override)
    }

    #[func]
    fn get_film_time(&self) -> f64 {
        self.clock.time()
    }

    #[func]
    fn set_film_time(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.clock.seek(seconds);
        } else {
            self.checks.warn_once("film_time", || format!("film_time {seconds} is refused. Set a number."));
        }
    }
}

properties! {
    class FilmGrainRect;

    /// The look. Setting null brings back the default, a subtle 8 mm.
    var stock: Held<FilmStock> = Some(FilmStock::new_gd()), set Self::replace_stock;
    /// Fades the whole effect, as `modulate.a` does too. At 0 nothing is drawn but a burn.
    var intensity: f32 = 1.0, rule intensity();
    /// How the film meets the picture.
    var blend: Choice<Blend> = Blend::Full, set Self::change_blend;
    /// Holds the effect's own changes of brightness within the general flash threshold of WCAG 2.3.1, for any stock.
    var limit_flashes: bool = true;
    /// Makes the picture itself advance at the stock's `frame_rate`, while the game runs. If something else on the screen reads it, it may have to stop holding for as long as that shows; it never slows what is drawn over the film.
    var hold_frames: bool = false;

    group "Pixel Art";
    /// Keeps the film on the game's own pixels: it weaves by whole ones, and nothing is blurred.
    var pixel_art: bool = false;
    /// The side of one of the game's pixels, in this node's units. Match it to the zoom of a Camera2D or the scale of the sprites.
    var pixel_art_size: f32 = 1.0, rule range(1.0, 16.0, 0.01).down_to(0.001).up_to(4096.0).suffix("px");

    group "Playback";
    /// Whether `film_time` advances. It also stops while the node is paused.
    var playing: bool = true;
    /// The place in the film. Set it to seek, or animate it.
    custom film_time: f64, get get_film_time, set set_film_time, rule range(0.0, 60.0, 0.001).or_beyond().suffix("s");
    /// Chooses the reel: each seed has its own grain and damage.
    var seed: i64 = 0;
    /// Runs the film in the editor. When off, the editor shows the frame at `film_time` and can idle.
    var editor_preview: bool = true;

    group "Events";
    /// The values of `film_time` at which a splice passes. See `EVENT_SPLICE`.
    var splice_times: PackedFloat64Array = PackedFloat64Array::new();
    /// The values of `film_time` at which the frame slips. See `EVENT_SLIP`.
    var slip_times: PackedFloat64Array = PackedFloat64Array::new();
    /// The values of `film_time` at which a cue mark shows. See `EVENT_CUE_MARK`.
    var cue_mark_times: PackedFloat64Array = PackedFloat64Array::new();
    /// The values of `film_time` at which a burn begins. See `EVENT_BURN`.
    var burn_times: PackedFloat64Array = PackedFloat64Array::new();
    /// How long a burn takes to turn the whole picture white.
    var burn_duration: f32 = 2.0, rule range(0.5, 10.0, 0.01).suffix("s");

    group "Shader";
    /// A `canvas_item` shader that replaces `film_full.gdshader` or `film_multiply.gdshader`, and gets their uniforms.
    var shader_override: Held<Shader> = None, rule CanvasShader;
}

#[godot_api]
impl IControl for FilmGrainRect {
    fn init(base: Base<Control>) -> Self {
        let mut control = base.to_init_gd();
        // This is the "Anchors" mode. A Control that is saved in the "Position" mode loses its anchors on loading.
        control.set("layout_mode", &1.to_variant());
        control.set_anchors_preset(LayoutPreset::FULL_RECT);
        control.set_mouse_filter(MouseFilter::IGNORE);
        let properties = Properties::default();
        Self {
            default_stock: properties.stock.id(),
            properties,
            clock: FilmClock::default(),
            entered_unsized: false,
            warm_up_timer: WarmUpTimer::default(),
            warmed_up: LastValue::default(),
            textures: Rc::default(),
            renderer: None,
            readers: ReaderSearch::default(),
            checks: Checks::of_node(CLASS, &base),
            inspector: InspectorWatch::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match follow_tree(self, what.into()) {
            Some(Lifecycle::Start) => {
                let sides = [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM];
                self.entered_unsized = sides.into_iter().all(|side| self.base().get_offset(side) == 0.0);
                placement::raise_if_autoload(&mut self.base_mut());
            }
            Some(Lifecycle::Stop) => self.stop_drawing(),
            None if what == ControlNotification::PREDELETE => {
                // A node that is freed in the tree leaves it only after this.
                self.stop_drawing();
                self.release_resources();
            }
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "stock" && self.has_default_stock() {
            remove_usage(property, PropertyUsageFlags::STORAGE);
            // Godot learns defaults from a node outside the tree, and warns if one is an object.
            if !self.base().is_inside_tree() {
                property.usage = PropertyUsageFlags::NONE;
            }
        } else if property.property_name == "film_time" && self.clock.was_reached_by_playing() {
            remove_usage(property, PropertyUsageFlags::STORAGE);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

impl FrameNode for FilmGrainRect {
    fn tick(mut this: Gd<Self>) {
        if in_editor() {
            this.bind_mut().advance_in_editor();
            Self::undo_dialog_size(&mut this);
        } else {
            let has_burned_through = this.bind_mut().advance();
            if has_burned_through {
                this.signals().burned_through().emit();
            }
        }
        if draws_on_demand() && is_in_tree(&this) {
            Self::draw(&mut this);
        }
    }

    fn pre_draw(mut this: Gd<Self>) {
        this.bind_mut().clock.note_drawn();
        if let Some(state) = Self::draw(&mut this) {
            this.bind_mut().hold_or_show(&state);
        }
    }
}

impl FilmGrainRect {
    pub fn register() {
        Self::register_properties();
        register_enum::<Self, FilmEvent>();
    }

    pub fn multiplies(&self) -> bool {
        self.blend() == Blend::Multiply
    }

    fn replace_stock(&mut self, stock: Option<Gd<FilmStock>>) {
        let stock = stock.unwrap_or_else(|| {
            let default = FilmStock::new_gd();
            // Where it replaces a chosen stock it must be saved, or an instance would load as its scene is.
            self.default_stock = self.has_default_stock().then(|| default.instance_id());
            default
        });
        self.properties.stock = Some(stock).into();
    }

    /// The inspector shows only those of the stock's fields that the blend draws, so it is told of a change.
    fn change_blend(&mut self, blend: Choice<Blend>) {
        if blend != self.properties.blend && in_editor() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
        self.properties.blend = blend;
    }

    fn has_default_stock(&self) -> bool {
        let stock = &self.properties.stock;
        stock.id() == self.default_stock && stock.get().is_some_and(|stock| stock.bind().is_untouched())
    }

    fn refuse_cue(&self, event: Choice<FilmEvent>, time: f64) {
        self.checks.warn_once("cue", || {
            format!("event {} at {time:?} is refused. Pass an EVENT_ constant and a number.", event.number())
        });
    }

    fn is_running(&self) -> bool {
        let node = self.base();
        self.playing() && node.is_inside_tree() && node.can_process()
    }

    /// Moves the film on by a frame. Returns whether a burn has just turned all white.
    fn advance(&mut self) -> bool {
        if self.warm_up_timer.is_due()
            && let Some(stock) = self.properties.stock.get()
            && let Some(warm_up) = self.warm_up_for(stock, self.warm_up_timer.is_early())
            && self.warmed_up.changes_to(&warm_up)
        {
            warm_up.ask();
        }
        let delta = self.is_running().then(|| clock().delta);
        // Most films have no cues, and reading the stock for them would be most of an idle film's cost.
        let schedule = if self.has_cues() { self.schedule() } else { Schedule::empty() };
        self.clock.tick(delta, &schedule)
    }

    fn advance_in_editor(&mut self) {
        if self.is_running() && self.editor_preview() && editor_shows_scene() {
            self.clock.advance_preview(clock().delta);
        } else {
            self.clock.end_preview();
        }
        let warnings = self.inspector.warnings_are_due().then(|| self.get_setup_warnings());
        self.inspector.update(self.to_gd().upcast(), Vec::new(), warnings);
    }

    /// The Create Node dialog shrinks every new Control to 40 by 40, whatever its anchors. This undoes that.
    fn undo_dialog_size(this: &mut Gd<Self>) {
        let entered_unsized = std::mem::take(&mut this.bind_mut().entered_unsized);
        if entered_unsized && this.get_size() == Vector2::splat(40.0) && this.get_offset(Side::RIGHT) != 0.0 {
            this.set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
        }
    }

    fn warm_up_for(&self, stock: &Gd<FilmStock>, with_variant: bool) -> Option<WarmUp> {
        let place = FilmPlace::for_warming_up(&self.to_gd().upcast())?;
        let shader_override = self.shader_override().id();
        Some(WarmUp {
            stock: stock.bind().drawn_values(),
            place: place.shader_place(self.blend(), self.pixel_art(), shader_override.is_some()),
            with_variant,
            holds_frames: self.hold_frames(),
            shader_override,
        })
    }

    fn has_cues(&self) -> bool {
        let Properties { splice_times, slip_times, cue_mark_times, burn_times, .. } = &self.properties;
        let lists = [splice_times, slip_times, cue_mark_times, burn_times];
        self.clock.cues().next().is_some() || lists.iter().any(|times| !times.is_empty())
    }

    fn schedule(&self) -> Schedule {
        let lists = [
            (EventKind::Splice, self.splice_times()),
            (EventKind::Slip, self.slip_times()),
            (EventKind::CueMark, self.cue_mark_times()),
            (EventKind::Burn, self.burn_times()),
        ];
        let mut cues = Vec::new();
        for (event, times) in lists {
            cues.extend(times.as_slice().iter().map(|&time| Cue { event, time }));
        }
        cues.extend(self.clock.cues());
        let frame_rate = self.stock().get().map_or(1.0, |stock| stock.bind().values().frame_rate);
        Schedule::new(cues.into_iter(), frame_rate, self.burn_duration().into(), self.limit_flashes())
    }

    /// `None` while the film is hidden.
    fn settings(&self) -> Option<FilmSettings> {
        let is_burning = self.has_cues() && self.schedule().is_burning(self.clock.shown_time());
        if (self.intensity() == 0.0 && !is_burning) || !self.base().is_visible_in_tree() {
            return None;
        }
        let opacity = placement::opacity(&self.to_gd().upcast());
        let intensity = self.checks.intensity(self.intensity() * opacity);
        if intensity == 0.0 && !(is_burning && opacity > 0.0) {
            return None;
        }
        Some(FilmSettings {
            stock: self.stock().get()?.bind().values(),
            schedule: self.schedule(),
            intensity,
            blend: self.blend(),
            limit_flashes: self.limit_flashes(),
            art_pixel: self.pixel_art().then(|| self.pixel_art_size()),
            time: self.clock.shown_time(),
            seed: self.seed(),
            shader_override: self.shader_override(),
        })
    }

    /// Sends the film's picture to the server, and returns it. `None` if it is hidden.
    fn draw(this: &mut Gd<Self>) -> Option<FilmState> {
        let settings = this.bind().settings();
        let Some(settings) = settings else {
            this.bind_mut().hide();
            return None;
        };
        // Reading a scripted texture runs its code, so the node is not borrowed meanwhile.
        let stock = this.bind().stock();
        let reader = this.bind().textures.clone();
        let textures = reader.read(stock.get()?);
        if !is_in_tree(this) {
            return None;
        }
        let control = this.clone().upcast::<Control>();
        let mut film = this.bind_mut();
        textures.report_faults(&film.checks);
        let later_readers = if film.multiplies() { LaterReaders::None } else { film.readers.advance(&control) };
        let Some(place) = FilmPlace::of(&control, later_readers) else {
            film.hide();
            return None;
        };
        let state = FilmState::new(place, settings, textures);
        let renderer = film.renderer.get_or_insert_with(|| FilmRenderer::new(control.get_canvas_item()));
        renderer.draw(&state);
        renderer.list_bars(control.get_viewport()?.instance_id(), &state);
        Some(state)
    }

    fn stop_drawing(&mut self) {
        self.renderer = None;
        self.textures.forget();
        self.readers = ReaderSearch::default();
    }

    fn hide(&mut self) {
        self.readers = ReaderSearch::default();
        if let Some(renderer) = &mut self.renderer {
            renderer.hide();
        }
    }

    fn hold_or_show(&mut self, state: &FilmState) {
        // Where frames are drawn on demand, a still film would hold back the last change for ever.
        let would_stall = || draws_on_demand() && !self.is_running();
        let holds = self.hold_frames() && !in_editor() && !reduced_motion::is_on() && !would_stall();
        let control = self.to_gd().upcast();
        if let Some(renderer) = &mut self.renderer {
            renderer.hold_or_show(&control, state, holds);
        }
    }
}
