//! The film's public face.

use godot::builtin::Side;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, Shader};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use limelight_core::film::{Cue, Event, Schedule};

use super::clock::FilmClock;
use super::renderer::FilmRenderer;
use super::settings::{Blend, FilmEvent, Settings};
use super::shaders::{self, ShaderNeeds};
use super::state::{FilmState, Place};
use super::stock::FilmStock;
use super::textures::{StockTextures, built_in_mask};
use super::{placement, reduced_motion, warnings};
use crate::node::{
    Checks, Choice, ClassEnum, Held, InspectorWatch, Lifecycle, editor_shows_scene, in_editor, lifecycle,
    register_enum, release_later,
};
use crate::render::draws_on_demand;
use crate::render::is_linear;
use crate::render::warm_up::{self, Reminder, TargetFormat};
use godot::builtin::AnyArray;

pub fn register_enums() {
    register_enum::<FilmGrainRect, Blend>();
    register_enum::<FilmGrainRect, FilmEvent>();
}

/// Makes what is behind it look like projected film: grain, flicker, scratches, dust and more.
///
/// It fills its parent and lets input through. For a whole game, put it in a CanvasLayer. The
/// picture depends only on `stock`, `seed`, `film_time` and the events that are cued.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct FilmGrainRect {
    /// The look. Setting null brings back the default, a subtle 8 mm.
    #[export]
    #[var(set)]
    stock: Option<Gd<FilmStock>>,
    /// Fades the whole effect, as `modulate.a` does too. At 0 nothing is drawn.
    #[export(range = (0.0, 1.0, 0.001))]
    intensity: f32,
    /// How the film meets the picture.
    #[export]
    #[var(get, set)]
    blend: Choice<Blend>,
    /// Holds the effect's own changes of brightness within the general flash threshold of WCAG 2.3.1, for any stock.
    #[export]
    limit_flashes: bool,
    /// Makes the picture itself advance at the stock's `frame_rate`, while the game runs. If something else on the screen reads it, it may have to stop holding for as long as that shows; it never slows what is drawn over the film.
    #[export]
    hold_frames: bool,

    /// Keeps the film on the game's own pixels: it weaves by whole ones, and nothing is blurred.
    #[export_group(name = "Pixel Art")]
    #[export]
    pixel_art: bool,
    /// The side of one of the game's pixels, in this node's units. Match it to the zoom of a Camera2D or the scale of the sprites.
    #[export(range = (1.0, 16.0, 0.01, or_greater, suffix = "px"))]
    pixel_art_size: f32,

    /// Whether `film_time` advances. It also stops while the node is paused.
    #[export_group(name = "Playback")]
    #[export]
    playing: bool,
    /// The place in the film. Set it to seek, or animate it.
    #[export(range = (0.0, 60.0, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(get, set)]
    film_time: PhantomVar<f64>,
    /// Chooses the reel: each seed has its own grain and damage.
    #[export]
    seed: i64,
    /// Runs the film in the editor. When off, the editor shows the frame at `film_time` and can idle.
    #[export]
    editor_preview: bool,

    /// The values of `film_time` at which a splice passes. See `EVENT_SPLICE`.
    #[export_group(name = "Events")]
    #[export]
    splice_times: PackedFloat64Array,
    /// The values of `film_time` at which the frame slips. See `EVENT_SLIP`.
    #[export]
    slip_times: PackedFloat64Array,
    /// The values of `film_time` at which a cue mark shows. See `EVENT_CUE_MARK`.
    #[export]
    cue_mark_times: PackedFloat64Array,
    /// The values of `film_time` at which a burn begins. See `EVENT_BURN`.
    #[export]
    burn_times: PackedFloat64Array,
    /// How long a burn takes to turn the whole picture white.
    #[export(range = (0.5, 10.0, 0.01, suffix = "s"))]
    burn_duration: f32,

    /// A `canvas_item` shader that replaces `film_full.gdshader` or `film_multiply.gdshader`, and gets their uniforms.
    #[export_group(name = "Shader")]
    #[export]
    shader_override: Held<Shader>,

    /// The stock that a new node would have too, and that a scene can leave out.
    default_stock: Option<InstanceId>,
    clock: FilmClock,
    entered_unsized: bool,
    warm_up_reminder: Reminder,
    renderer: Option<FilmRenderer>,
    checks: Checks,
    watch: InspectorWatch,
    base: Base<Control>,
}

#[godot_api]
impl IControl for FilmGrainRect {
    fn init(base: Base<Control>) -> Self {
        let mut control = base.to_init_gd();
        // The "Anchors" mode. A Control that is saved in the "Position" mode loses its anchors on loading.
        control.set("layout_mode", &1.to_variant());
        control.set_anchors_preset(LayoutPreset::FULL_RECT);
        control.set_mouse_filter(MouseFilter::IGNORE);
        let stock = FilmStock::new_gd();
        Self {
            default_stock: Some(stock.instance_id()),
            stock: Some(stock),
            intensity: 1.0,
            blend: Blend::Full.into(),
            limit_flashes: true,
            hold_frames: false,
            pixel_art: false,
            pixel_art_size: 1.0,
            playing: true,
            film_time: PhantomVar::default(),
            seed: 0,
            editor_preview: true,
            splice_times: PackedFloat64Array::new(),
            slip_times: PackedFloat64Array::new(),
            cue_mark_times: PackedFloat64Array::new(),
            burn_times: PackedFloat64Array::new(),
            burn_duration: 2.0,
            shader_override: Held::default(),
            clock: FilmClock::default(),
            entered_unsized: false,
            warm_up_reminder: Reminder::default(),
            renderer: None,
            checks: Checks::of_node("FilmGrainRect", &base),
            watch: InspectorWatch::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match lifecycle(self, what.into()) {
            Some(Lifecycle::Start) => {
                let sides = [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM];
                self.entered_unsized = sides.into_iter().all(|side| self.base().get_offset(side) == 0.0);
            }
            Some(Lifecycle::Stop) => {
                let shader = self.renderer.as_ref().and_then(FilmRenderer::shader_override);
                if shader != self.shader_override.0 {
                    release_later(shader.to_variant());
                }
                self.renderer = None;
            }
            None if what == ControlNotification::PREDELETE => {
                // Their scripts may call this node as they go, so they go while it still has its fields.
                let resources = (self.renderer.take(), self.stock.take(), self.shader_override.0.take());
                let _reentrant = self.base_mut();
                drop(resources);
            }
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unsaved = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::STORAGE.ord());
        if property.property_name == "stock" && self.has_default_stock() {
            // Godot learns defaults from a node outside the tree, and warns if one is an object.
            property.usage = if self.base().is_inside_tree() { unsaved } else { PropertyUsageFlags::NONE };
        } else if property.property_name == "film_time" && self.clock.was_reached_by_playing() {
            property.usage = unsaved;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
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
        let (now, is_running) = (self.clock.shown_time(), self.running_delta().is_some());
        let kind = usize::try_from(event.number()).ok().and_then(|index| FilmEvent::VARIANTS.get(index));
        let time = kind.map_or(Some(now), |&kind| self.own_schedule().first_chance(kind.into(), now, is_running));
        time.into_iter().for_each(|time| self.cue_at(event, time));
    }

    /// Compiles the shaders of these stocks, so that changing to one never stutters and it is drawn by its fastest shader. Await it behind a loading screen. The node does so by itself for its own `stock`.
    #[func]
    fn warm_up(&self, stocks: AnyArray) -> Signal {
        for stock in stocks.iter_shared() {
            match stock.try_to() {
                Ok(stock) => self.warm_up_stock(&stock, true),
                Err(_) => self
                    .checks
                    .warn_once("warm_up", || "warm_up() takes an array of FilmStocks. Pass only those.".into()),
            }
        }
        warm_up::finished(|| true)
    }

    /// Like `cue()`, for when `film_time` is `time`. Cues are not saved with the scene.
    #[func]
    fn cue_at(&mut self, event: Choice<FilmEvent>, time: f64) {
        let known = usize::try_from(event.number()).ok().and_then(|index| FilmEvent::VARIANTS.get(index));
        match known.filter(|_| time.is_finite()) {
            Some(&event) => self.clock.add_cue(Cue { event: event.into(), time }),
            None => self.checks.warn_once("cue", || {
                format!("event {} at {time} is refused. Pass an EVENT_ constant and a number.", event.number())
            }),
        }
    }

    /// Forgets what `cue()` and `cue_at()` placed, and so ends such an event at once.
    #[func]
    fn clear_cues(&mut self) {
        self.clock.clear_cues();
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        warnings::warnings(&self.to_gd().upcast(), self.checks.variant("blend", self.blend), &self.shader_override.0)
    }

    #[func]
    fn set_stock(&mut self, stock: Option<Gd<FilmStock>>) {
        let new = stock.unwrap_or_else(|| {
            let default = FilmStock::new_gd();
            // Where it replaces a chosen stock it must be saved, or an instance would load as its scene is.
            self.default_stock = self.has_default_stock().then(|| default.instance_id());
            default
        });
        self.stock.replace(new).into_iter().for_each(FilmStock::release);
    }

    #[func]
    fn set_blend(&mut self, blend: Choice<Blend>) {
        if std::mem::replace(&mut self.blend, blend) != blend && in_editor() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
    }

    #[func]
    fn get_film_time(&self) -> f64 {
        self.clock.time()
    }

    #[func]
    fn set_film_time(&mut self, seconds: f64) {
        if !seconds.is_finite() {
            return self.checks.warn_once("film_time", || format!("film_time {seconds} is refused. Set a number."));
        }
        self.clock.seek(seconds);
    }

    #[func]
    fn get_blend(&self) -> Choice<Blend> {
        self.blend
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if !this.is_inside_tree() {
            return;
        }
        if in_editor() {
            Self::tend_editor(this.clone());
        } else if this.bind_mut().advance() {
            this.signals().burned_through().emit();
        }
        if draws_on_demand() && this.is_instance_valid() {
            Self::draw(this, false);
        }
    }

    #[func(gd_self)]
    fn _limelight_pre_draw(mut this: Gd<Self>) {
        this.bind_mut().clock.note_drawn();
        Self::draw(this, true);
    }
}

impl FilmGrainRect {
    pub fn multiplies(&self) -> bool {
        self.checks.variant("blend", self.blend) == Blend::Multiply
    }

    fn has_default_stock(&self) -> bool {
        self.stock
            .as_ref()
            .is_none_or(|stock| Some(stock.instance_id()) == self.default_stock && stock.bind().is_untouched())
    }

    /// The frame's length, unless the film stands still.
    fn running_delta(&self) -> Option<f64> {
        (self.playing && self.base().is_inside_tree() && self.base().can_process())
            .then(|| self.base().get_process_delta_time())
    }

    /// Returns whether a burn has just turned all white.
    fn advance(&mut self) -> bool {
        if self.warm_up_reminder.is_due() {
            self.stock.iter().for_each(|stock| self.warm_up_stock(stock, self.warm_up_reminder.is_early()));
        }
        self.clock.tick(self.running_delta(), &self.own_schedule())
    }

    fn warm_up_stock(&self, stock: &Gd<FilmStock>, with_variant: bool) {
        let Some(viewport) = self.base().get_viewport() else { return };
        let (stock, format, linear) = (&stock.bind().drawn_values(), TargetFormat::of(&viewport), is_linear(&viewport));
        let multiply = self.multiplies() || placement::is_grouped(&self.to_gd().upcast());
        ShaderNeeds { stock, multiply, is_pixel_art: self.pixel_art, linear, format }.warm_up(with_variant);
        let shader_override = self.checks.shader_override(&self.shader_override.0);
        shaders::warm_up_extras(self.hold_frames, shader_override.map(|shader| shader.instance_id()), format);
        built_in_mask();
    }

    fn own_schedule(&self) -> Schedule {
        self.schedule(self.stock.as_ref().map_or(1.0, |stock| stock.bind().values().frame_rate))
    }

    fn schedule(&self, frame_rate: f64) -> Schedule {
        let lists = [
            (Event::Splice, &self.splice_times),
            (Event::Slip, &self.slip_times),
            (Event::CueMark, &self.cue_mark_times),
            (Event::Burn, &self.burn_times),
        ];
        let listed =
            lists.into_iter().flat_map(|(event, times)| times.as_slice().iter().map(move |&time| Cue { event, time }));
        let burn_duration = self.checks.number("burn_duration", self.burn_duration, 0.5..=10.0);
        Schedule::new(listed.chain(self.clock.cues()), frame_rate, burn_duration.into(), self.limit_flashes)
    }

    fn tend_editor(mut this: Gd<Self>) {
        let entered_unsized = {
            let mut film = this.bind_mut();
            let delta = film.running_delta().filter(|_| film.editor_preview && editor_shows_scene());
            film.clock.preview(delta);
            let warnings = film.watch.warnings_are_due().then(|| film.get_setup_warnings());
            let node = film.to_gd().upcast();
            film.watch.update(node, Vec::new(), warnings);
            std::mem::take(&mut film.entered_unsized)
        };
        // The Create Node dialog shrinks every new Control to this, whatever its anchors.
        if entered_unsized && this.get_size() == Vector2::splat(40.0) && this.get_offset(Side::RIGHT) != 0.0 {
            this.set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
        }
    }

    /// `None` while the film is hidden.
    fn settings(&self) -> Option<Settings> {
        let intensity = self.checks.intensity(self.intensity * placement::opacity(&self.to_gd().upcast()));
        let resource = self.stock.as_ref().filter(|_| intensity > 0.0 && self.base().is_visible_in_tree())?.bind();
        let (stock, (damage_mask, lut)) = (resource.values(), resource.textures());
        // Where frames are drawn on demand, a still film would hold back the last change for ever.
        let can_hold =
            || !(in_editor() || reduced_motion::is_on() || draws_on_demand() && self.running_delta().is_none());
        Some(Settings {
            schedule: self.schedule(stock.frame_rate),
            stock,
            damage_mask,
            lut,
            intensity,
            blend: self.checks.variant("blend", self.blend),
            limit_flashes: self.limit_flashes,
            hold_frames: self.hold_frames && can_hold(),
            art_pixel: self
                .pixel_art
                .then(|| self.checks.number("pixel_art_size", self.pixel_art_size, 0.001..=4096.0)),
            time: self.clock.shown_time(),
            seed: self.seed,
            shader_override: self.checks.shader_override(&self.shader_override.0),
        })
    }

    /// Reading a scripted texture runs its code, and so does letting go of one. The node is not borrowed then.
    fn draw(mut this: Gd<Self>, frame_follows: bool) {
        let settings = this.bind().settings();
        let Some(settings) = settings else {
            return this.bind_mut().renderer.iter_mut().for_each(FilmRenderer::hide);
        };
        let textures = StockTextures::read(settings.damage_mask.clone(), settings.lut.clone());
        if !this.is_instance_valid() || !this.is_inside_tree() {
            return;
        }
        // These may be the last references by now, so they outlive the borrow.
        let _resources = (settings.damage_mask.clone(), settings.lut.clone(), settings.shader_override.clone());
        let _old_shader = this.bind().renderer.as_ref().map(FilmRenderer::shader_override);

        let (control, hold_frames) = (this.clone().upcast::<Control>(), settings.hold_frames);
        let mut film = this.bind_mut();
        textures.faults().for_each(|(name, fault)| film.checks.warn_once(name, || fault.into()));
        let Some(state) = Place::of(&control).map(|place| FilmState::new(place, settings, textures)) else {
            return film.renderer.iter_mut().for_each(FilmRenderer::hide);
        };
        let renderer = film.renderer.get_or_insert_with(|| FilmRenderer::new(control.get_canvas_item()));
        renderer.draw(&state);
        if frame_follows {
            renderer.pace(&control, &state, hold_frames);
        }
    }
}
