//! The members that the two lights share. gdext's classes can't inherit from each other, so a macro declares them.

/// Declares a light's class: the sources' properties and methods, and the fields and methods that it is given. The class
/// needs a `renderer`, and `fallback_texture`, `fixed_frame`, `picture_shader` and `is_pixel_art` methods.
macro_rules! projector_class {
    (
        $(#[$($help:tt)*])*
        pub struct $name:ident: $engine_class:ident, on_init = $on_init:ident, content_size = $content_size:expr, { $($fields:tt)* }
        impl { $($members:tt)* }
    ) => {
        $(#[$($help)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $engine_class)]
        pub struct $name {
            /// The viewport to project. If no source is set, the first SubViewport child is used.
            #[export]
            #[var(get, set)]
            source_viewport: PhantomVar<Option<Gd<SubViewport>>>,
            /// A scene to project, which the light hosts in a viewport of its own; see `get_content()`. Used when `source_viewport` is empty.
            #[export]
            #[var(set)]
            content_scene: Option<Gd<PackedScene>>,
            /// The size of the viewport that hosts `content_scene`: from 2 to 4096 on each side.
            #[export]
            #[var(set, hint = NONE, hint_string = "suffix:px")]
            #[init(val = $content_size)]
            content_size: Vector2i,
            /// A texture to project, still or animated. Used when `source_viewport` and `content_scene` are empty.
            #[export]
            source_texture: Held<Texture2D>,
            /// A video to project, with its sound; see `get_video_player()`. Used when the three sources above are empty.
            #[export]
            #[var(set)]
            source_video: Option<Gd<VideoStream>>,
            /// Starts `source_video` again when it ends.
            #[export]
            #[init(val = true)]
            source_video_loop: bool,
            /// Plays `source_video` when it is set, and when the light enters the tree.
            #[export]
            #[init(val = true)]
            source_video_autoplay: bool,
            /// Plays the sound of `source_video` from the light's place in the world; see `get_video_speaker()`.
            #[export]
            source_video_positional: bool,
            /// Ages the picture, whatever its source, as a FilmGrainRect ages the screen.
            #[export]
            film_stock: Held<crate::film::FilmStock>,

            /// When the picture is redrawn. Nothing is redrawn while the light is hidden or out of view.
            #[export]
            #[var(get)]
            refresh_mode: Choice<RefreshMode>,
            /// Redraws per second of game time, with `REFRESH_FIXED_RATE`.
            #[export(range = (0.1, 240.0, 0.1, suffix = "fps"))]
            #[init(val = 24.0)]
            refresh_rate: f32,
            /// Calls `refresh()`, and in the editor loads `content_scene` again.
            #[export_tool_button(fn = Self::press_refresh, name = "Refresh", icon = "Reload")]
            refresh_button: PhantomVar<Callable>,
            /// Keeps the picture live in the editor. When off, the editor shows a still and can idle.
            #[export]
            #[init(val = true)]
            editor_preview: bool,

            $($fields)*
            source: WeakNode,
            #[init(val = Host::new(Checks::of_node(stringify!($name), &base)))]
            host: Rc<Host>,
            #[init(val = Checks::of_node(stringify!($name), &base))]
            checks: Checks,
            round_counter: RoundCounter,
            /// Seconds of unpaused time, for film and dust.
            time: f64,
            warm_up_reminder: crate::render::warm_up::Reminder,
            watch: InspectorWatch,
            #[init(val = $on_init(base.to_init_gd()))]
            _initialized: (),
            base: Base<$engine_class>,
        }

        #[godot_api]
        impl $name {
            $($members)*

            /// Redraws the picture, and a spot light's static occlusion, on the next frame in which the light is seen.
            #[func]
            fn refresh(&self) {
                self.host.refresh();
            }

            /// The root of the hosted `content_scene`, or null.
            #[func(gd_self)]
            fn get_content(this: Gd<Self>) -> Option<Gd<Node>> {
                Self::sources_of(&this).content()
            }

            /// The hidden player of `source_video`, or null. Use it to pause, to seek and to set the volume.
            #[func(gd_self)]
            fn get_video_player(this: Gd<Self>) -> Option<Gd<VideoStreamPlayer>> {
                Self::sources_of(&this).video_player()
            }

            /// The hidden AudioStreamPlayer3D or 2D of `source_video_positional`, or null. Use it to set how far the sound carries, and its bus.
            #[func(gd_self)]
            fn get_video_speaker(this: Gd<Self>) -> Option<Gd<Node>> {
                Self::sources_of(&this).video_speaker()
            }

            #[func]
            fn get_source_viewport(&self) -> Option<Gd<SubViewport>> {
                self.source.get()
            }

            #[func]
            fn set_source_viewport(&mut self, viewport: Option<Gd<SubViewport>>) {
                self.source = WeakNode::new(viewport.as_ref());
                if viewport.is_some() {
                    self.host.note_source();
                }
            }

            #[func]
            fn set_content_scene(&mut self, scene: Option<Gd<PackedScene>>) {
                if scene != self.content_scene {
                    self.host.reload_content();
                    release_later(std::mem::replace(&mut self.content_scene, scene).to_variant());
                    self.host.changed(self.to_gd().upcast());
                }
            }

            #[func]
            fn set_content_size(&mut self, size: Vector2i) {
                if size != self.content_size && self.host.accepts_size(size) {
                    self.content_size = size;
                    self.host.changed(self.to_gd().upcast());
                }
            }

            #[func]
            fn set_source_video(&mut self, source_video: Option<Gd<VideoStream>>) {
                release_later(std::mem::replace(&mut self.source_video, source_video).to_variant());
                self.host.note_video_set();
                self.host.changed(self.to_gd().upcast());
            }

            #[func]
            fn get_refresh_mode(&self) -> Choice<RefreshMode> {
                self.refresh_mode
            }

            #[func(gd_self)]
            fn _limelight_entered(this: Gd<Self>) {
                Self::sources_of(&this).enter();
            }

            #[func(gd_self)]
            fn _limelight_sources_changed(this: Gd<Self>) {
                Self::sources_of(&this).update();
            }
        }

        impl $name {
            /// Ends its borrow before the sources are used.
            fn sources_of(this: &Gd<Self>) -> Sources {
                this.bind().sources()
            }

            fn sources(&self) -> Sources {
                let settings = SourceSettings {
                    viewport: self.source,
                    scene: self.content_scene.clone(),
                    content_size: self.content_size,
                    texture: self.source_texture.0.clone(),
                    video: VideoSettings {
                        stream: self.source_video.clone(),
                        looping: self.source_video_loop,
                        autoplay: self.source_video_autoplay,
                        is_positional: self.source_video_positional,
                    },
                    last_resort: self.fallback_texture(),
                    nearest: self.is_pixel_art(),
                    live: self.is_live(),
                    frame: self.fixed_frame(),
                    film_stock: self.film_stock.0.clone(),
                    time: self.time,
                };
                Sources::new(self.to_gd().upcast(), &self.host, settings)
            }

            /// Their scripts may call the light, so they must go while it is still whole, and so must `others`.
            fn release_resources(&mut self, others: impl Sized) {
                let host = std::mem::replace(&mut self.host, Host::new(Checks::new(stringify!($name))));
                let sources = (host, self.content_scene.take(), self.source_texture.0.take(), self.source_video.take());
                let stock = self.film_stock.0.take();
                let _reentrant = self.base_mut();
                drop((sources, stock, others));
            }

            fn press_refresh(&mut self) {
                if in_editor() {
                    self.host.reload_content();
                }
                self.refresh();
            }

            fn advance_time(&mut self) {
                let delta = self.base().get_process_delta_time();
                self.round_counter.tick(delta);
                if self.is_live() && self.base().can_process() {
                    self.time += limelight_core::projector::sane_delta(delta);
                }
            }

            /// Call on each tick. Returns whether it was due.
            fn warm_up_if_due(&mut self) -> bool {
                self.warm_up_reminder.is_due().then(|| self.warm_up_picture()).is_some()
            }

            fn warm_up_picture(&self) {
                use crate::render::warm_up::{RECTANGLE, ShaderChoice, TargetFormat, ask};
                let is_copied = self.film_stock.0.is_some() || self.fixed_frame().is_some();
                let shaders = [Some(ShaderChoice::Engines), Some(self.picture_shader().into()), is_copied.then(|| "projector_copy.gdshader".into())];
                shaders.into_iter().flatten().for_each(|shader| ask(shader, RECTANGLE, TargetFormat::OFFSCREEN));
                if let Some(stock) = &self.film_stock.0 {
                    crate::film::FilmOverlay::warm_up(stock, self.is_pixel_art(), self.warm_up_reminder.is_early());
                }
            }

            fn pass_on_refresh(&mut self) {
                if self.host.take_refresh() {
                    self.renderer.iter_mut().for_each(|renderer| renderer.refresh());
                }
            }

            fn is_live(&self) -> bool {
                !in_editor() || (self.editor_preview && editor_shows_scene())
            }

            fn update_inspector(&mut self) {
                let (node, hidden) = (self.to_gd().upcast(), self.hidden_properties());
                let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
                self.watch.update(node, hidden, warnings);
            }

            fn hidden_source_properties(&self) -> Vec<&'static str> {
                crate::node::inapplicable(&[
                    ("content_size", self.content_scene.is_some()),
                    ("source_video_", self.source_video.is_some()),
                    ("refresh_rate", self.refresh_mode == RefreshMode::FixedRate.into()),
                ])
            }
        }
    };
}
pub(crate) use projector_class;
