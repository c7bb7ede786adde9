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
use super::stand_in::StandIn;
use super::texture::{LimelightLightTexture, Shown};
use super::views;
use crate::node::{
    Checks, Choice, Held, InspectorWatch, Lifecycle, WeakNode, editor_shows_scene, hide, in_editor, lifecycle,
    register_enum, release_later,
};
use crate::projector::class::projector_class;
use crate::projector::engine::atlas;
use crate::projector::source::rounds::RoundCounter;
use crate::projector::source::{
    Host, Reading, RefreshMode, SourceSettings, Sources, TextureDraw, TreatmentKey, VideoSettings,
};
use crate::render::{LastValue, draws_on_demand, renderer, request_frame};
use limelight_core::blur::Renderer;

pub fn register_enums() {
    register_enum::<ProjectorLight2D, RefreshMode>();
}

projector_class! {
    /// A 2D light in the shape of a live picture: a SubViewport, a scene, a video or any texture.
    ///
    /// The picture is centred on the node, a pixel to a unit, and `texture_scale` enlarges it. Normal maps,
    /// shadows, masks and blend modes work as for any PointLight2D. Setting `texture` sets `source_texture`.
    pub struct ProjectorLight2D: PointLight2D, on_init = drop, content_size = Vector2i::new(512, 512), {
        /// What `texture` should hold. It must go before the renderer.
        shown: Option<Shown>,
        stand_in: Option<StandIn>,
        renderer: Option<Light2DRenderer>,
        /// What can change without the rendering server hearing of it.
        own_settings: LastValue<Option<(Option<InstanceId>, TreatmentKey, Refresh)>>,
    }

    impl {
        /// Whether a redraw goes straight into the engine's atlas. If not, it rebuilds the atlas and shows a frame late, as it always does on Compatibility.
        #[func]
        fn is_updated_in_place(&self) -> bool {
            atlas::writes_in_place()
        }

        /// Compiles the light's shaders, so that showing it never stutters. Await it behind a loading screen. The light does so by itself soon after it enters the tree.
        #[func]
        fn warm_up(&self) -> Signal {
            self.warm_up_picture();
            crate::render::warm_up::finished(|| true)
        }

        /// The warnings that the editor shows on this node.
        #[func]
        fn get_setup_warnings(&self) -> PackedStringArray {
            self.sources().warnings().iter().map(GString::from).collect()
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
}

#[godot_api]
impl IPointLight2D for ProjectorLight2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if let Some(Lifecycle::Stop) = lifecycle(self, what.into()) {
            let parts = (self.shown.take(), self.stand_in.take(), self.renderer.take());
            let _reentrant = self.base_mut();
            drop(parts);
        }
        if what == CanvasItemNotification::PREDELETE {
            self.release_resources(());
        }
        self.host.notify(what.into(), || self.to_gd().upcast());
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "texture" && self.fallback_texture().is_none() {
            property.usage = PropertyUsageFlags::NONE;
        }
        hide(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

impl ProjectorLight2D {
    /// Runs users' code, and gives the source if that has left the light in the tree.
    fn prepare(this: &Gd<Self>, is_tick: bool) -> Option<Option<Reading>> {
        let is_there = || (this.is_instance_valid() && this.is_inside_tree()).then_some(());
        is_there()?;
        Self::show_texture(this.clone());
        if is_tick {
            is_there()?;
            Self::sources_of(this).update();
        }
        is_there()?;
        let source = (!is_tick || draws_on_demand()).then(|| Self::sources_of(this).read()).flatten();
        is_there().map(|()| source)
    }

    /// Puts our texture in `texture`. One of the user's that is there becomes the source.
    fn show_texture(mut this: Gd<Self>) {
        let id = this.instance_id();
        let mut light = this.bind_mut();
        if let Some(texture) = light.fallback_texture() {
            release_later(light.source_texture.0.replace(texture).to_variant());
        }
        let (picture, factor) = light.renderer.as_ref().and_then(Light2DRenderer::texture).unzip();
        let (factor, stand_in) = (factor.unwrap_or(1.0), light.stand_in.take());
        // A texture must last until the server has let go of it.
        let _old = light.shown.take_if(|shown| !shown.texture.bind().shows(picture.as_ref(), factor));
        let texture = || LimelightLightTexture::of(picture.clone(), factor);
        let shown = light.shown.get_or_insert_with(|| Shown { light: id, texture: texture() });
        let shown = shown.texture.clone().upcast::<Texture2D>();
        let shift = super::renderer::shift(factor, light.is_pixel_art());
        drop(light);
        let mut base = this.clone().upcast::<PointLight2D>();
        let stand_in = picture.filter(|_| factor != 1.0).map(|picture| {
            let mut stand_in = stand_in.unwrap_or_else(StandIn::new);
            stand_in.follow(&base, picture, factor, shift);
            stand_in
        });
        if this.is_instance_valid() && this.is_inside_tree() {
            this.bind_mut().stand_in = stand_in;
            if base.get_texture().as_ref() != Some(&shown) {
                base.set_texture(&shown);
            }
        }
    }

    fn fixed_frame(&self) -> Option<(f32, bool)> {
        None
    }

    fn fallback_texture(&self) -> Option<Gd<Texture2D>> {
        self.base().get_texture()?.try_cast::<LimelightLightTexture>().err()
    }

    fn tick(&mut self, source: Option<&Reading>) {
        self.advance_time();
        self.warm_up_if_due();
        self.pass_on_refresh();
        let state = self.state(source).filter(|state| state.is_seen);
        let changed = self
            .own_settings
            .changes_to(&state.map(|state| (state.reading.source.id(), state.reading.treatment_key(), state.refresh)));
        if self.renderer.as_mut().is_none_or(Light2DRenderer::rest) || changed {
            request_frame();
        }
        if in_editor() {
            self.update_inspector();
        }
    }

    fn draw(&mut self, source: Option<&Reading>) -> Option<TextureDraw> {
        self.round_counter.pre_draw();
        self.pass_on_refresh();
        let (state, id) = (self.state(source), self.base().instance_id());
        self.renderer.get_or_insert_with(Light2DRenderer::new).draw(state.as_ref(), id)
    }

    fn state(&self, source: Option<&Reading>) -> Option<Light2DState> {
        let (reading, light) = (source?.clone(), self.base());
        let refresh = RefreshMode::checked(&self.checks, self.refresh_mode, self.refresh_rate);
        // Compatibility always smooths a light's texture, so there pixel art is enlarged to the screen's pixels first.
        let is_smoothed = reading.nearest && renderer() == Renderer::Compatibility;
        let to_pixels = || light.get_viewport_transform() * light.get_global_transform();
        Some(Light2DState {
            refresh: if self.is_live() { reading.refresh(refresh) } else { Refresh::Manual },
            is_seen: views::is_seen(&light, reading.size),
            sharpness: if is_smoothed { to_pixels().a.length() * light.get_texture_scale() * 0.99 } else { 1.0 },
            reading,
        })
    }

    fn picture_shader(&self) -> &'static str {
        "projector_2d.gdshader"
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
        self.hidden_source_properties()
    }
}
