//! The 2D light's public face.

use std::rc::Rc;

use godot::classes::canvas_item::TextureFilter;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::viewport::DefaultCanvasItemTextureFilter;
use godot::classes::{IPointLight2D, PointLight2D, SubViewport, Texture2D, VideoStream, VideoStreamPlayer};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use limelight_core::projector::Refresh;

use super::renderer::{Light2DRenderer, Light2DState};
use super::texture::{LimelightLightTexture, Shown};
use super::views;
use crate::node::{
    Checks, Choice, Held, InspectorWatch, Lifecycle, WeakNode, editor_shows_scene, hide, in_editor, lifecycle,
    register_enum, release_later,
};
use crate::projector::engine::atlas;
use crate::projector::source::clock::Attendance;
use crate::projector::source::{Host, RefreshMode, Source, SourceSettings, Sources, TextureDraw, VideoSettings};
use crate::render::{LastValue, draws_on_demand, request_frame};

pub fn register_enums() {
    register_enum::<ProjectorLight2D, RefreshMode>();
}

/// A 2D light in the shape of a live picture: a SubViewport, a scene, a video or any texture.
///
/// The picture is centred on the node, a pixel to a unit, and `texture_scale` enlarges it. Normal maps,
/// shadows, masks and blend modes work as for any PointLight2D. Setting `texture` sets `source_texture`.
#[derive(GodotClass)]
#[class(tool, init, base = PointLight2D)]
pub struct ProjectorLight2D {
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
    #[init(val = Vector2i::new(512, 512))]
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

    /// When the picture is redrawn. Nothing is redrawn while the light is hidden or far off screen.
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

    source: WeakNode,
    #[init(val = Host::new(Checks::of_node("ProjectorLight2D", &base)))]
    host: Rc<Host>,
    #[init(val = Checks::of_node("ProjectorLight2D", &base))]
    checks: Checks,
    /// What `texture` should hold. It must go before the renderer.
    shown: Option<Shown>,
    renderer: Option<Light2DRenderer>,
    attendance: Attendance,
    /// What can change without the rendering server hearing of it.
    own_settings: LastValue<Option<(Option<InstanceId>, Vector2, Refresh)>>,
    watch: InspectorWatch,
    base: Base<PointLight2D>,
}

#[godot_api]
impl IPointLight2D for ProjectorLight2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if let Some(Lifecycle::Stop) = lifecycle(self, what.into()) {
            let parts = (self.shown.take(), self.renderer.take());
            let _reentrant = self.base_mut();
            drop(parts);
        }
        if what == CanvasItemNotification::PREDELETE {
            self.release_resources();
        }
        self.host.notify(what.into(), || self.to_gd().upcast());
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "texture" && self.users_texture().is_none() {
            property.usage = PropertyUsageFlags::NONE;
        }
        hide(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl ProjectorLight2D {
    /// Redraws the picture on the next frame in which the light is seen.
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

    /// Whether a redraw goes straight into the engine's atlas. If not, it rebuilds the atlas and shows a frame late, as it always does on Compatibility.
    #[func]
    fn is_updated_in_place(&self) -> bool {
        atlas::writes_in_place()
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        self.sources().warnings().iter().map(GString::from).collect()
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

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if let Some(source) = Self::prepare(&this, true) {
            this.bind_mut().tick(source.as_ref());
        }
    }

    #[func(gd_self)]
    fn _limelight_pre_draw(mut this: Gd<Self>) {
        let Some(source) = Self::prepare(&this, false) else { return };
        let texture_draw = this.bind_mut().draw(source.as_ref());
        Self::show_texture(this);
        texture_draw.into_iter().for_each(TextureDraw::run);
    }
}

impl ProjectorLight2D {
    /// Runs users' code, and gives the source if that has left the light in the tree.
    fn prepare(this: &Gd<Self>, is_tick: bool) -> Option<Option<(Source, Vector2)>> {
        let is_there = || (this.is_instance_valid() && this.is_inside_tree()).then_some(());
        is_there()?;
        Self::show_texture(this.clone());
        if is_tick {
            is_there()?;
            Self::sources_of(this).update();
        }
        is_there()?;
        let source = (!is_tick || draws_on_demand()).then(|| Self::sources_of(this).measure()).flatten();
        is_there().map(|()| source)
    }

    /// Puts our texture in `texture`. One of the user's that is there becomes the source.
    fn show_texture(mut this: Gd<Self>) {
        let id = this.instance_id();
        let mut light = this.bind_mut();
        if let Some(texture) = light.users_texture() {
            release_later(light.source_texture.0.replace(texture).to_variant());
        }
        let plate = light.renderer.as_ref().and_then(Light2DRenderer::plate);
        // A texture must last until the server has let go of it.
        let _old = light.shown.take_if(|shown| !shown.texture.bind().shows(plate.as_ref()));
        let shown = light.shown.get_or_insert_with(|| Shown { light: id, texture: LimelightLightTexture::of(plate) });
        let shown = shown.texture.clone().upcast::<Texture2D>();
        drop(light);
        if this.get_texture().as_ref() != Some(&shown) {
            this.upcast::<PointLight2D>().set_texture(&shown);
        }
    }

    fn users_texture(&self) -> Option<Gd<Texture2D>> {
        self.base().get_texture()?.try_cast::<LimelightLightTexture>().err()
    }

    /// Their scripts may call the light, so they must go while it is still whole.
    fn release_resources(&mut self) {
        let host = std::mem::replace(&mut self.host, Host::new(Checks::new("ProjectorLight2D")));
        let sources = (host, self.content_scene.take(), self.source_texture.0.take(), self.source_video.take());
        let _reentrant = self.base_mut();
        drop(sources);
    }

    fn press_refresh(&mut self) {
        if in_editor() {
            self.host.reload_content();
        }
        self.refresh();
    }

    fn tick(&mut self, source: Option<&(Source, Vector2)>) {
        self.attendance.tick(self.base().get_process_delta_time());
        self.pass_on_refresh();
        let state = self.state(source).filter(|state| state.is_seen);
        let changed =
            self.own_settings.changes_to(&state.map(|state| (state.source.id(), state.picture_size, state.refresh)));
        if self.renderer.as_mut().is_none_or(Light2DRenderer::rest) || changed {
            request_frame();
        }
        if in_editor() {
            let (node, hidden) = (self.to_gd().upcast(), self.hidden_properties());
            let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
            self.watch.update(node, hidden, warnings);
        }
    }

    fn draw(&mut self, source: Option<&(Source, Vector2)>) -> Option<TextureDraw> {
        self.attendance.pre_draw();
        self.pass_on_refresh();
        let (state, id) = (self.state(source), self.base().instance_id());
        self.renderer.get_or_insert_with(Light2DRenderer::new).draw(state.as_ref(), id)
    }

    fn pass_on_refresh(&mut self) {
        if self.host.take_refresh() {
            self.renderer.iter_mut().for_each(Light2DRenderer::refresh);
        }
    }

    fn state(&self, source: Option<&(Source, Vector2)>) -> Option<Light2DState> {
        let (source, picture_size) = source?.clone();
        let refresh = RefreshMode::checked(&self.checks, self.refresh_mode, self.refresh_rate);
        Some(Light2DState {
            refresh: if self.is_live() && !source.is_still() { refresh } else { Refresh::Manual },
            is_seen: views::is_seen(&self.base(), picture_size),
            source,
            picture_size,
        })
    }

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
            },
            last_resort: self.users_texture(),
            nearest: self.is_pixel_art(),
            live: self.is_live(),
        };
        Sources::new(self.to_gd().upcast(), &self.host, settings)
    }

    fn is_live(&self) -> bool {
        !in_editor() || (self.editor_preview && editor_shows_scene())
    }

    fn is_pixel_art(&self) -> bool {
        match self.base().get_texture_filter() {
            TextureFilter::PARENT_NODE => self.base().get_viewport().is_some_and(|viewport| {
                // As a number, since gdext panics on a value that a later engine has added.
                viewport.get("canvas_item_default_texture_filter")
                    == DefaultCanvasItemTextureFilter::NEAREST.ord().to_variant()
            }),
            filter => filter == TextureFilter::NEAREST,
        }
    }

    /// Prefixes of the properties that have no effect now.
    fn hidden_properties(&self) -> Vec<&'static str> {
        let rules = [
            (self.content_scene.is_none(), "content_size"),
            (self.source_video.is_none(), "source_video_"),
            (self.refresh_mode != RefreshMode::FixedRate.into(), "refresh_rate"),
        ];
        rules.into_iter().filter_map(|(hidden, name)| hidden.then_some(name)).collect()
    }
}
