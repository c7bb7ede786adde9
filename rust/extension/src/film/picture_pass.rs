//! The one pass over the whole picture. It comes after the marks, so it sways and tones those too.

use godot::prelude::*;
use limelight_core::film::{FilmFrame, Grade, Stock};

use super::shaders::ShaderNeeds;
use super::state::FilmState;
use super::uniforms::{set_grain, set_lens, set_picture, set_stray_light, set_tone};
use crate::render::{Item, LastValue, Pass, TargetFormat};

pub struct PicturePass {
    screen_copy: Item,
    pass: Pass,
    chosen_for: LastValue<ShaderKey>,
}

/// All that the choice of a shader depends on. Choosing takes a while, so it is done only when this changes.
#[derive(Clone, PartialEq)]
struct ShaderKey {
    stock: Stock,
    multiply: bool,
    is_pixel_art: bool,
    linear: bool,
    format: TargetFormat,
    needs_general: bool,
    shader_override: Option<InstanceId>,
}

impl PicturePass {
    /// The number of draw indices that it takes.
    pub const INDICES: i32 = 2;

    pub fn new(parent: Rid, first_index: i32) -> Self {
        Self {
            screen_copy: Item::screen_copy(parent, first_index, Rect2::default()),
            pass: Pass::new(parent, first_index + 1),
            chosen_for: LastValue::default(),
        }
    }

    pub fn hide(&mut self) {
        self.pass.item.show(false);
        self.screen_copy.show(false);
    }

    /// With `patch`, which is in the picture's units, it copies and draws only that part.
    pub fn draw(&mut self, frame: &FilmFrame, state: &FilmState, patch: Option<Rect2>) {
        let roll = match &state.event {
            Some(event) if !state.multiply => event.roll,
            _ => 0.0,
        };
        let is_overridden = state.shader_override.is_some();
        let is_needed = frame.stock.needs_pass(!state.multiply) || roll > 0.0 || is_overridden;
        if !is_needed {
            return self.hide();
        }
        self.screen_copy.show(!state.multiply || is_overridden);
        self.pass.item.show(true);
        self.pass.item.cover(&[patch.unwrap_or(state.picture_rect())]);
        // The stock's own variant can neither roll the picture nor keep to a patch.
        self.choose_shader(state, roll > 0.0 || patch.is_some());
        if let Some(patch) = patch {
            self.keep_to(patch, state);
        }

        let material = &mut self.pass.material;
        let grade = Grade::new(&frame.stock);
        set_picture(material, frame, state);
        set_grain(material, frame);
        material.set("gain", frame.exposure.gain);
        material.set("vignette_strength", frame.stock.vignette_strength);
        if state.multiply {
            material.set("tone_filter", grade.filter);
        } else {
            material.set("roll", roll);
            set_lens(material, frame, state);
            set_tone(material, frame, &grade, state);
            set_stray_light(material, frame, &grade, state);
        }
    }

    fn choose_shader(&mut self, state: &FilmState, needs_general: bool) {
        let FilmState { multiply, linear, format, .. } = *state;
        let is_pixel_art = state.view.art_pixel.is_some();
        let shader_override = state.shader_override.id();
        let key = ShaderKey {
            stock: state.stock.clone(),
            multiply,
            is_pixel_art,
            linear,
            format,
            needs_general,
            shader_override,
        };
        if self.chosen_for.changes_to(&key) {
            let needs = ShaderNeeds { stock: &state.stock, multiply, is_pixel_art, linear, format };
            let own = if needs_general { needs.general() } else { needs.fastest() };
            self.pass.material.set_shader(own.overridden_by(&state.shader_override));
        }
    }

    /// Around the patch the back buffer holds a finished frame, which must be neither overwritten nor filmed again.
    fn keep_to(&mut self, patch: Rect2, state: &FilmState) {
        self.screen_copy.set_screen_copy(Some(patch));
        let in_area = Rect2::new(state.picture.position + patch.position, patch.size);
        let pixels = (state.area.to_pixels * in_area).grow(-2.0);
        let (near, far) = (pixels.position / state.target_size, pixels.end() / state.target_size);
        self.pass.material.set("read_limits", Vector4::new(near.x, near.y, far.x, far.y));
    }
}
