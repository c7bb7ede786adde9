//! The 2D light's class.

use std::rc::Rc;

use godot::classes::canvas_item::TextureFilter;
use godot::classes::light_2d::BlendMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::viewport::DefaultCanvasItemTextureFilter;
use godot::classes::{IPointLight2D, PointLight2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use limelight_core::blur::Renderer;

use super::probes::{Probes, picture_place, uv_at};
use super::renderer::{Light2DRenderer, Light2DState, SHADER, shift};
use super::scaled_light::ScaledLight;
use super::texture::{LimelightLightTexture, ShownTexture};
use super::views;
use crate::projector::ask::{Interest, draws_nothing};
use crate::projector::real_light::atlas;
use crate::projector::source::properties::projector_properties;
use crate::projector::source::{PictureId, PictureOptions, Reading, SourceHost, TextureDraw};
use crate::property::{Checks, InspectorWatch, hide_exactly};
use crate::render::warm_up::{self, WarmUpTimer};
use crate::render::{LastValue, draws_on_demand, renderer, request_frame};
use crate::runtime::{FrameNode, Lifecycle, follow_tree, is_in_tree, refuse_off_main_thread};

const CLASS: &str = "ProjectorLight2D";

/// A 2D light in the shape of a live picture: a SubViewport, a scene, a video or any texture.
///
/// The picture is centred on the node, a pixel to a unit, and `texture_scale` enlarges it. Normal maps,
/// shadows, masks and blend modes work as for any PointLight2D. Setting `texture` sets `source_texture`.
#[derive(GodotClass)]
#[class(tool, init, base = PointLight2D)]
pub struct ProjectorLight2D {
    properties: Properties,
    /// What `texture` should hold. It must be dropped before the renderer is.
    shown: Option<ShownTexture>,
    scaled_light: Option<ScaledLight>,
    renderer: Option<Light2DRenderer>,
    interest: Interest,
    probes: Option<Probes>,
    #[init(val = SourceHost::new(Checks::of_node(CLASS, &base)))]
    host: Rc<SourceHost>,
    warm_up_timer: WarmUpTimer,
    /// What can change without the rendering server hearing of it. It is `None` while the light is not seen.
    unheard: LastValue<Option<(PictureId, Refresh)>>,
    #[init(val = Checks::of_node(CLASS, &base))]
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<PointLight2D>,
}

#[godot_api]
impl ProjectorLight2D {
    /// Whether a redraw goes straight into the engine's atlas. If not, it rebuilds the atlas and shows a frame late, as it always does on Compatibility.
    #[func]
    fn is_updated_in_place(&self) -> bool {
        !refuse_off_main_thread(CLASS, "is_updated_in_place") && atlas::writes_in_place()
    }

    /// Compiles the light's shaders, so that showing it never stutters. Await it behind a loading screen. The light does so by itself soon after it enters the tree.
    #[func]
    fn warm_up(&self) -> Signal {
        if refuse_off_main_thread(CLASS, "warm_up") {
            return warm_up::refused();
        }
        self.warm_up_picture();
        warm_up::finished(|| true)
    }

    /// The UV of the source at a global position. It is beyond 0 to 1 beside the picture, and `Vector2.INF` if there is none.
    #[func(gd_self)]
    fn get_picture_uv(this: Gd<Self>, point: Vector2) -> Vector2 {
        if refuse_off_main_thread(CLASS, "get_picture_uv") {
            return Vector2::INF;
        }
        Self::uv_now(this, point).unwrap_or(Vector2::INF)
    }

    /// The light that arrives at a global position: the picture's colour, times the light's colour and energy. It is black outside the picture, in shadow and while the light is off or subtracts.
    ///
    /// The middle of an occluder is in its own shadow, so give its `radius`: what is that near the point casts no shadow on it.
    ///
    /// The answer is up to three frames old, and so black for the three frames after the first call. A headless game gets a white picture with no shadows.
    #[func(gd_self)]
    fn get_light_at(mut this: Gd<Self>, point: Vector2, #[opt(default = 0.0)] radius: f32) -> Color {
        if refuse_off_main_thread(CLASS, "get_light_at") || !is_in_tree(&this) {
            return Color::BLACK;
        }
        let base = this.clone().upcast::<PointLight2D>();
        let share = if draws_nothing() {
            let is_inside = |uv: &Vector2| Rect2::new(Vector2::ZERO, Vector2::ONE).contains_point(*uv);
            Self::uv_now(this, point).filter(is_inside).map(|_| glam::Vec3::ONE)
        } else {
            let mut light = this.bind_mut();
            if light.interest.note_question() {
                // Copying a picture that is refreshed by hand draws its source, so the light shows that drawing too.
                light.host.refresh();
            }
            light.probes.as_ref().and_then(|probes| probes.light_at(&base, point, radius.max(0.0)))
        };
        let Some(share) = share else { return Color::BLACK };
        if !views::is_on(&base) || base.get_blend_mode() == BlendMode::SUB {
            return Color::BLACK;
        }
        let color = base.get_color();
        let light =
            (glam::Vec3::new(color.r, color.g, color.b) * share * color.a * base.get_energy()).max(glam::Vec3::ZERO);
        Color::from_rgb(light.x, light.y, light.z)
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        if refuse_off_main_thread(CLASS, "get_setup_warnings") {
            return PackedStringArray::new();
        }
        self.sources().warnings()
    }
}

projector_properties! {
    class ProjectorLight2D, content_size Vector2i::new(512, 512);
}

#[godot_api]
impl IPointLight2D for ProjectorLight2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if let Some(Lifecycle::Stop) = follow_tree(self, what.into()) {
            self.probes = None;
            let parts = (self.shown.take(), self.scaled_light.take(), self.renderer.take());
            // Taking our texture off the light makes the engine call this node.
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
        hide_exactly(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

impl FrameNode for ProjectorLight2D {
    fn tick(mut this: Gd<Self>) {
        if this.bind().dozes_through_tick() {
            return;
        }
        Self::show_texture(&mut this);
        if !is_in_tree(&this) {
            return;
        }
        let Some(mut this) = Self::with_sources_updated(this) else { return };
        let reading = if draws_on_demand() { Self::read_source(&this) } else { None };
        if is_in_tree(&this) {
            this.bind_mut().advance(reading.as_ref());
        }
    }

    fn pre_draw(mut this: Gd<Self>) {
        if this.bind().dozes_through_draw() {
            return;
        }
        this.bind_mut().adopt_users_texture();
        let reading = Self::read_source(&this);
        if !is_in_tree(&this) {
            return;
        }
        let texture_draw = this.bind_mut().draw(reading.as_ref());
        Self::show_texture(&mut this);
        if let Some(texture_draw) = texture_draw {
            texture_draw.run();
        }
    }
}

impl ProjectorLight2D {
    /// Whether it gives no light, and has nothing else to draw.
    fn is_idle(&self) -> bool {
        !views::is_on(&self.base())
    }

    fn picture_options(&self) -> PictureOptions {
        PictureOptions { last_resort: self.users_texture(), is_nearest: self.is_pixel_art(), fixed_frame: None }
    }

    /// What `texture` holds, unless that is ours.
    fn users_texture(&self) -> Option<Gd<Texture2D>> {
        self.base().get_texture()?.try_cast::<LimelightLightTexture>().err()
    }

    fn adopt_users_texture(&mut self) {
        if let Some(texture) = self.users_texture() {
            self.properties.source_texture.replace(Some(texture));
        }
    }

    /// Puts our texture in `texture`, in place of any of the user's, which becomes the source. Runs users' code.
    fn show_texture(this: &mut Gd<Self>) {
        let mut base = this.clone().upcast::<PointLight2D>();
        let mut light = this.bind_mut();
        light.adopt_users_texture();
        let (picture, factor) = match light.renderer.as_ref().and_then(Light2DRenderer::texture) {
            Some((picture, factor)) => (Some(picture), factor),
            None => (None, 1.0),
        };
        // The old texture must last until the server has let go of it, at the end of this function.
        let _old = light.shown.take_if(|shown| !shown.shows(picture.as_ref(), factor));
        let texture = light.shown.get_or_insert_with(|| ShownTexture::new(&base, picture.clone(), factor)).texture();
        let mut scaled = light.scaled_light.take();
        drop(light);
        if let Some(picture) = picture
            && factor != 1.0
        {
            let shift = shift(factor, this.bind().is_pixel_art());
            scaled.get_or_insert_with(ScaledLight::new).follow(&base, picture, factor, shift);
        } else {
            scaled = None;
        }
        if is_in_tree(this) {
            this.bind_mut().scaled_light = scaled;
            if base.get_texture().as_ref() != Some(&texture) {
                base.set_texture(&texture);
            }
        }
    }

    /// The tick's work. `reading` is given only where frames are drawn on demand.
    fn advance(&mut self, reading: Option<&Reading>) {
        if self.is_live() && self.base().can_process() {
            self.host.advance_time();
        }
        if self.warm_up_timer.is_due() {
            self.warm_up_picture();
        }
        self.pass_on_refresh();
        let needs_frame = self.renderer.as_mut().is_none_or(Light2DRenderer::rest);
        let seen = self.state(reading).filter(|state| state.is_seen);
        let has_changed = self.unheard.changes_to(&seen.map(|state| (state.reading.picture_id(), state.refresh)));
        if needs_frame || has_changed || self.interest.is_awake() {
            request_frame();
        }
        if in_editor() {
            let warnings = self.inspector.warnings_are_due().then(|| self.get_setup_warnings());
            self.inspector.update(self.to_gd().upcast(), self.hidden_properties(), warnings);
        }
    }

    fn draw(&mut self, reading: Option<&Reading>) -> Option<TextureDraw> {
        self.pass_on_refresh();
        let state = self.state(reading);
        let id = self.base().instance_id();
        let base = self.to_gd().upcast();
        let renderer = self.renderer.get_or_insert_with(Light2DRenderer::new);
        let was_due = renderer.draw(state.as_ref(), id);
        if self.interest.advance(views::is_on(&base))
            && let Some(state) = &state
        {
            let probes = self.probes.get_or_insert_with(Probes::new);
            if was_due {
                probes.refresh();
            }
            probes.draw(&base, &state.reading, state.refresh, &mut renderer.feed);
        } else {
            self.probes = None;
        }
        renderer.feed.take_texture_draw()
    }

    /// Runs users' code.
    fn uv_now(this: Gd<Self>, point: Vector2) -> Option<Vector2> {
        let this = Self::with_sources_updated(this).filter(is_in_tree)?;
        let size = Self::read_source(&this)?.size;
        if is_in_tree(&this) { uv_at(picture_place(&this.upcast(), size), point) } else { None }
    }

    fn state(&self, reading: Option<&Reading>) -> Option<Light2DState> {
        let reading = reading?.clone();
        let light = self.base();
        let mut sharpness = 1.0;
        // Compatibility always smooths a light's texture, so there pixel art is enlarged to the screen's pixels first.
        if reading.is_nearest && renderer() == Renderer::Compatibility {
            let to_pixels = light.get_viewport_transform() * light.get_global_transform();
            sharpness = to_pixels.a.length() * light.get_texture_scale() * 0.99;
        }
        Some(Light2DState {
            refresh: reading.refresh(self.wanted_refresh()),
            is_on: views::is_on(&light),
            is_seen: views::is_seen(&light, reading.size),
            sharpness,
            reading,
        })
    }

    fn pass_on_refresh(&mut self) {
        if !self.host.take_refresh() {
            return;
        }
        if let Some(probes) = &mut self.probes {
            probes.refresh();
        }
        if let Some(renderer) = &mut self.renderer {
            renderer.refresh();
        }
    }

    fn warm_up_picture(&self) {
        self.sources().warm_up(SHADER.into(), self.warm_up_timer.is_early());
    }

    fn is_pixel_art(&self) -> bool {
        let filter = self.base().get_texture_filter();
        if filter != TextureFilter::PARENT_NODE {
            return filter == TextureFilter::NEAREST;
        }
        let Some(viewport) = self.base().get_viewport() else { return false };
        // It is read as a number, since gdext panics on a value that a later engine has added.
        viewport.get("canvas_item_default_texture_filter") == DefaultCanvasItemTextureFilter::NEAREST.ord().to_variant()
    }
}
