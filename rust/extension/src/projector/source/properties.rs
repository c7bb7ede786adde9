//! The members that every projector has. gdext's classes can't inherit from each other, so a macro declares them.

/// What the shared rows name. The macro imports it into the class's file.
pub mod names {
    pub use godot::classes::{SubViewport, Texture2D, VideoStream, VideoStreamPlayer};
    pub use godot::register::info::PropertyHint;
    pub use limelight_core::projector::{Doze, Refresh};

    pub use crate::film::FilmStock;
    pub use crate::projector::source::settings::{RefreshMode, SourceSettings, VideoSettings};
    pub use crate::projector::source::sources::Sources;
    pub use crate::property::rules::{hint, range};
    pub use crate::property::{Choice, NodeRef};
    pub use crate::runtime::{Held, editor_shows_scene, in_editor};
}

/// Like `properties!`, with the sources' rows before the class's own, and with the sources' methods. The class also needs
/// the field `host: Rc<SourceHost>`, and the methods `picture_options(&self) -> PictureOptions` and `is_idle(&self) -> bool`.
macro_rules! projector_properties {
    (class $class:ident, content_size $content_size:expr; $($rows:tt)*) => {
        use $crate::projector::source::properties::names::*;

        $crate::property::properties! {
            class $class, on_change Self::wake;

            /// The viewport to project. If no source is set, the first SubViewport child is used.
            var source_viewport: NodeRef<SubViewport> = None, set Self::replace_viewport;
            /// A scene to project, which the light hosts in a viewport of its own; see `get_content()`. Used when `source_viewport` is empty.
            var content_scene: Held<PackedScene> = None, set Self::replace_scene;
            /// The size of the viewport that hosts `content_scene`: from 2 to 4096 on each side.
            var content_size: Vector2i = $content_size, rule hint(PropertyHint::NONE, "suffix:px"),
                set Self::resize_content, shown_if Self::has_scene;
            /// A texture to project, still or animated. Used when `source_viewport` and `content_scene` are empty.
            var source_texture: Held<Texture2D> = None;
            /// A video to project, with its sound; see `get_video_player()`. Used when the three sources above are empty.
            var source_video: Held<VideoStream> = None, set Self::replace_video;
            /// Starts `source_video` again when it ends.
            var source_video_loop: bool = true, shown_if Self::has_video;
            /// Plays `source_video` when it is set, and when the light enters the tree.
            var source_video_autoplay: bool = true, shown_if Self::has_video;
            /// Plays the sound of `source_video` from the light's place in the world; see `get_video_speaker()`.
            var source_video_positional: bool = false, shown_if Self::has_video;
            /// Ages the picture, whatever its source, as a FilmGrainRect ages the screen.
            var film_stock: Held<FilmStock> = None;

            /// When the picture is redrawn. Nothing is redrawn while the light is hidden or out of view.
            var refresh_mode: Choice<RefreshMode> = RefreshMode::EveryFrame;
            /// Redraws per second of game time, with `REFRESH_FIXED_RATE`.
            var refresh_rate: f32 = 24.0, rule range(0.1, 240.0, 0.1).suffix("fps"), shown_if Self::has_fixed_rate;
            /// Calls `refresh()`, and in the editor loads `content_scene` again.
            button refresh_button: "Refresh", icon "Reload", press Self::press_refresh;
            /// Keeps the picture live in the editor. When off, the editor shows a still and can idle.
            var editor_preview: bool = true;

            $($rows)*
        }

        #[godot_api(secondary)]
        impl $class {
            /// Redraws the picture, and a spot light's static occlusion, on the next frame in which the light is seen.
            #[func]
            fn refresh(&mut self) {
                self.host.refresh();
            }

            /// The root of the hosted `content_scene`, or null.
            #[func(gd_self)]
            fn get_content(this: Gd<Self>) -> Option<Gd<Node>> {
                Self::with_sources_updated(this)?.bind_mut().host.content_root()
            }

            /// The hidden player of `source_video`, or null. Use it to pause, to seek and to set the volume.
            #[func(gd_self)]
            fn get_video_player(this: Gd<Self>) -> Option<Gd<VideoStreamPlayer>> {
                let mut this = Self::with_sources_updated(this)?;
                let light = this.bind_mut();
                if light.has_video() { light.host.player() } else { None }
            }

            /// The hidden AudioStreamPlayer3D or 2D of `source_video_positional`, or null. Use it to set how far the sound carries, and its bus.
            #[func(gd_self)]
            fn get_video_speaker(this: Gd<Self>) -> Option<Gd<Node>> {
                Self::with_sources_updated(this)?.bind_mut().host.speaker()
            }

            #[func(gd_self)]
            fn _limelight_entered(this: Gd<Self>) {
                let sources = this.bind().sources();
                sources.enter();
            }

            #[func(gd_self)]
            fn _limelight_sources_changed(this: Gd<Self>) {
                Self::with_sources_updated(this);
            }
        }

        impl $class {
            /// The result runs users' code, so end the light's borrow before using it.
            fn sources(&self) -> Sources {
                let settings = SourceSettings {
                    viewport: self.source_viewport(),
                    scene: self.content_scene(),
                    content_size: self.content_size(),
                    texture: self.source_texture(),
                    video: VideoSettings {
                        stream: self.source_video(),
                        loops: self.source_video_loop(),
                        autoplay: self.source_video_autoplay(),
                        is_positional: self.source_video_positional(),
                    },
                    film_stock: self.film_stock(),
                    is_live: self.is_live(),
                    options: self.picture_options(),
                };
                Sources::new(self.to_gd().upcast(), &self.host, settings)
            }

            /// Makes the hosted scene and the video's player match the properties. `None` if users' code freed the light.
            fn with_sources_updated(this: Gd<Self>) -> Option<Gd<Self>> {
                // From a sub-thread process group, this is left to the call that the setter has deferred.
                let may_update = godot::init::is_main_thread() || !this.is_inside_tree();
                if may_update && this.bind().hosts_anything() {
                    let sources = this.bind().sources();
                    sources.update();
                }
                this.is_instance_valid().then_some(this)
            }

            /// Runs users' code. `None` if the source has been freed or is out of the tree.
            fn read_source(this: &Gd<Self>) -> Option<$crate::projector::source::Reading> {
                let sources = this.bind().sources();
                sources.read()
            }

            /// Call it first on each tick. If it returns true, the tick has nothing else to do.
            fn dozes_through_tick(&self) -> bool {
                let is_idle = !in_editor() && !self.properties.source_video_positional && self.is_idle();
                self.host.doze.update(|doze| doze.tick(is_idle));
                let is_dozing = self.host.doze.get().is_dozing();
                if is_dozing && self.base().can_process() {
                    self.host.advance_time();
                }
                is_dozing
            }

            /// A light that has been shown since the tick is drawn in that frame.
            fn dozes_through_draw(&self) -> bool {
                self.host.doze.get().is_dozing() && self.is_idle()
            }

            fn wake(&mut self) {
                self.host.doze.update(Doze::woken);
            }

            fn wanted_refresh(&self) -> Refresh {
                let rate = self.refresh_rate();
                match self.refresh_mode() {
                    RefreshMode::EveryFrame if self.is_live() => Refresh::EveryFrame,
                    RefreshMode::FixedRate if self.is_live() => Refresh::FixedRate(rate.into()),
                    _ => Refresh::Manual,
                }
            }

            fn is_live(&self) -> bool {
                !in_editor() || (self.editor_preview() && editor_shows_scene())
            }

            fn hosts_anything(&self) -> bool {
                self.has_scene() || self.has_video() || self.host.has_helpers()
            }

            fn has_scene(&self) -> bool {
                self.properties.content_scene.is_some()
            }

            fn has_video(&self) -> bool {
                self.properties.source_video.is_some()
            }

            fn has_fixed_rate(&self) -> bool {
                self.properties.refresh_mode == RefreshMode::FixedRate.into()
            }

            fn replace_viewport(&mut self, viewport: Option<Gd<SubViewport>>) {
                self.properties.source_viewport = NodeRef::new(viewport.as_ref());
                if viewport.is_some() {
                    self.host.note_source();
                }
            }

            fn replace_scene(&mut self, scene: Option<Gd<PackedScene>>) {
                if self.properties.content_scene.replace(scene) {
                    self.host.reload_content();
                    self.host.update_soon(self.to_gd().upcast());
                }
            }

            fn resize_content(&mut self, size: Vector2i) {
                if size != self.properties.content_size && self.host.accepts_size(size) {
                    self.properties.content_size = size;
                    self.host.update_soon(self.to_gd().upcast());
                }
            }

            fn replace_video(&mut self, video: Option<Gd<VideoStream>>) {
                self.properties.source_video.replace(video);
                self.host.note_video_set();
                self.host.update_soon(self.to_gd().upcast());
            }

            fn press_refresh(&mut self) {
                if in_editor() {
                    self.host.reload_content();
                }
                self.host.refresh();
            }
        }
    };
}
pub(crate) use projector_properties;
