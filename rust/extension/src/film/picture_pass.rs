//! The one pass over the whole picture. It comes after the marks, so it sways and tones those too.

use godot::prelude::*;
use limelight_core::film::{FilmFrame, GlowStore, Grade, Stock};

use super::glow::Glow;
use super::later_readers::LaterReaders;
use super::shaders::{ShaderNeeds, ShaderPlace};
use super::soft_copy::SoftCopy;
use super::state::FilmState;
use super::uniforms::{set_grain, set_lens, set_limits, set_picture, set_stray_light, set_tone};
use crate::render::{CopiedPart, Item, LastValue, LoneCopy, NOWHERE, Pass, ScreenCopy, is_compatibility};

/// The fields from `glow_copy` to `pass` are in the order of drawing.
pub struct PicturePass {
    glow_copy: LoneCopy,
    /// The engine's own copy: of the whole screen, or of nothing where `own_copy` makes one.
    engine_copy: Item,
    /// Compatibility lets shaders read mipmaps only once it has made some for one. This has it make them of nothing.
    mipmap_request: Item,
    own_copy: ScreenCopy,
    soft_copy: Pass,
    pass: Pass,
    has_engine_copy: bool,
    chosen_for: LastValue<ShaderKey>,
}

/// All that the choice of a shader depends on. Choosing takes a while, so it is done only when this changes.
#[derive(Clone, PartialEq)]
struct ShaderKey {
    stock: Stock,
    place: ShaderPlace,
    needs_general: bool,
    shader_override: Option<InstanceId>,
}

impl PicturePass {
    /// The number of draw indices that it takes.
    pub const INDICES: i32 = 4;

    pub fn new(parent: Rid, first_index: i32) -> Self {
        let pass = Pass::new(parent, first_index + 3);
        let mipmap_request = Item::screen_copy(parent, first_index + 2, NOWHERE);
        mipmap_request.set_material(pass.material.rid());
        let mut soft_copy = Pass::new(pass.item.rid(), 1);
        soft_copy.item.show(false);
        Self {
            glow_copy: LoneCopy::new(parent, first_index),
            engine_copy: Item::new(parent, first_index + 1),
            mipmap_request,
            own_copy: ScreenCopy::new(&pass.item),
            soft_copy,
            pass,
            has_engine_copy: false,
            chosen_for: LastValue::default(),
        }
    }

    pub fn hide(&mut self) {
        self.glow_copy.item.show(false);
        self.set_engine_copy(None);
        self.mipmap_request.show(false);
        self.pass.item.show(false);
    }

    /// Whether it has used up the one copy that the engine makes for a canvas.
    pub fn has_engine_copy(&self) -> bool {
        self.has_engine_copy
    }

    /// With `patch`, which is in the picture's units, it copies and draws only that part. Around a patch the back buffer
    /// holds a finished frame, which must be neither overwritten nor filmed again.
    pub fn draw(&mut self, frame: &FilmFrame, state: &FilmState, patch: Option<Rect2>) {
        let roll = match &state.event {
            Some(event) if !state.multiply => event.roll,
            _ => 0.0,
        };
        let is_overridden = state.shader_override.is_some();
        let is_needed = frame.stock.needs_pass(!state.multiply) || roll > 0.0 || is_overridden;
        let readable = patch.map_or(Some(state.shown_rect), |patch| patch.intersect(state.shown_rect));
        let Some(readable) = readable.filter(|_| is_needed) else { return self.hide() };
        self.pass.item.show(true);
        self.pass.item.cover(&[patch.unwrap_or(state.picture_rect())]);
        // The stock's own variant can't roll the picture.
        self.choose_shader(state, roll > 0.0);
        let glow_store = state.glow_store.filter(|_| state.has_halation());
        let mut glow = glow_store.and_then(|store| Glow::of(store, readable, state));
        let soft_copy = SoftCopy::of(frame, state).filter(|_| patch.is_none());
        if let Some(copy) = &soft_copy {
            copy.draw(&mut self.soft_copy, state);
            if glow_store == Some(GlowStore::Alpha) {
                glow = glow.map(|glow| glow.shrunk_towards(copy.glow_center(state)));
            }
        } else {
            self.soft_copy.item.show(false);
        }
        self.copy_screen(state, patch, glow.as_ref(), soft_copy.as_ref());

        let material = &mut self.pass.material;
        let mut grade = Grade::new(&frame.stock);
        set_picture(material, frame, state);
        set_grain(material, frame);
        material.set("gain", frame.exposure.gain);
        material.set("vignette_strength", frame.stock.vignette_strength);
        if state.multiply {
            return material.set("tone_filter", grade.filter);
        }
        match &glow {
            Some(glow) => glow.set_uniforms(material, state),
            None if glow_store.is_some() => grade.halation_color = glam::Vec3::ZERO,
            None => {}
        }
        SoftCopy::set_uniforms(soft_copy.as_ref(), material, state);
        material.set("roll", roll);
        set_limits(material, patch, state);
        set_lens(material, frame, state);
        set_tone(material, frame, &grade, state);
        set_stray_light(material, frame, &grade, state);
    }

    fn choose_shader(&mut self, state: &FilmState, needs_general: bool) {
        let place = state.shader_place();
        let key =
            ShaderKey { stock: state.stock.clone(), place, needs_general, shader_override: state.shader_override.id() };
        if self.chosen_for.changes_to(&key) {
            let needs = ShaderNeeds { stock: &state.stock, place };
            let own = if needs_general { needs.general() } else { needs.fastest() };
            self.pass.material.set_shader(own.overridden_by(&state.shader_override));
        }
    }

    fn copy_screen(&mut self, state: &FilmState, patch: Option<Rect2>, glow: Option<&Glow>, soft: Option<&SoftCopy>) {
        let glow_in_mipmap = glow.filter(|glow| glow.store == GlowStore::Mipmap);
        match glow_in_mipmap {
            Some(glow) => glow.draw_into_mipmap(&mut self.glow_copy, state),
            None => self.glow_copy.item.show(false),
        }
        let is_overridden = state.shader_override.is_some();
        let reads_screen = !state.multiply || is_overridden;
        // A user's shader gets the screen as any shader does.
        let needs_mipmaps = is_overridden || (state.has_halation() && state.glow_store.is_none());
        // With nobody else to mind, the engine's copy is the cheapest.
        let is_plain = glow.is_none() && soft.is_none();
        let is_alone = is_plain && state.fills_target() && state.later_readers == LaterReaders::None;
        let engine_can = patch.is_none() && !(state.keeps_alpha && ScreenCopy::engine_loses_alpha());
        if !reads_screen || !state.can_read_screen || (engine_can && (needs_mipmaps || is_alone)) {
            self.own_copy.stop(&self.pass.item);
            self.mipmap_request.show(false);
            return self.set_engine_copy(reads_screen.then(Rect2::default));
        }

        let requests_mipmaps = is_compatibility() && (needs_mipmaps || glow_in_mipmap.is_some());
        self.mipmap_request.show(requests_mipmaps);
        self.set_engine_copy(requests_mipmaps.then_some(NOWHERE));
        let rect = soft.map(|copy| copy.least_copy(state)).or(patch).unwrap_or(state.picture_rect());
        let part = CopiedPart {
            keeps_alpha: state.keeps_alpha,
            has_mipmaps: needs_mipmaps,
            ..CopiedPart::new(rect, state.picture_to_pixels())
        };
        match glow {
            Some(glow) if glow.store == GlowStore::Alpha => {
                glow.draw(self.own_copy.take_and_draw(&self.pass.item, part), state);
            }
            _ => self.own_copy.take(&self.pass.item, part),
        }
    }

    /// See `Item::screen_copy`.
    fn set_engine_copy(&mut self, rect: Option<Rect2>) {
        self.has_engine_copy = rect.is_some();
        self.engine_copy.set_screen_copy(rect);
    }
}
