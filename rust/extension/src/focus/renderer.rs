//! Draws a `FocusState` on a canvas of its own. The engine copies the screen anew for each canvas, so
//! the overlay and other screen readers never erase each other.

use godot::classes::{Shader, Viewport};
use godot::prelude::*;
use limelight_core::focus::cover::Patch;

use super::state::{Drawing, FocusState, Mixing};
use crate::node::release_later;
use crate::render::{Item, Material, Owned, Program, server, shared, vector2};

pub struct FocusRenderer {
    effect: Pass,
    /// Under the effect: its plain fill, or the screen in sRGB.
    backing: Option<Pass>,
    canvas: Owned,
    viewport: Rid,
    drawn: Option<FocusState>,
}

impl FocusRenderer {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        let (canvas, viewport) = (Owned(server().canvas_create()), viewport.get_viewport_rid());
        server().viewport_attach_canvas(viewport, canvas.0);
        Self { effect: Pass::new(canvas.0, 1), backing: None, canvas, viewport, drawn: None }
    }

    pub fn canvas(&self) -> Rid {
        self.canvas.0
    }

    pub fn hide(&mut self) {
        self.effect.item.show(false);
        self.backing.iter_mut().for_each(|backing| backing.item.show(false));
    }

    pub fn draw(&mut self, state: FocusState) {
        let last = self.drawn.take();
        let last = last.as_ref();
        if last.is_none_or(|last| last.stacking != state.stacking) {
            server().viewport_set_canvas_stacking(self.viewport, self.canvas.0, state.stacking.0, state.stacking.1);
        }
        if last.is_none_or(|last| last.to_pixels != state.to_pixels) {
            server().viewport_set_canvas_transform(self.viewport, self.canvas.0, state.to_pixels.affine_inverse());
        }
        let drawing = &state.drawing;
        if last.is_none_or(|last| shader_choice(last) != shader_choice(&state)) {
            if let Some(shader) = last.and_then(|last| last.shader_override.as_ref()) {
                release_later(shader.to_variant());
            }
            let variant = || has_linear_variant(&state).then(|| linear_variant(drawing.program));
            self.effect.material.choose(drawing.program, state.shader_override.clone().or_else(variant));
        }
        if last.is_some_and(wants_srgb_screen) != wants_srgb_screen(&state) {
            server().canvas_item_set_copy_to_backbuffer(
                self.effect.item.rid(),
                wants_srgb_screen(&state),
                Rect2::default(),
            );
        }
        for (index, uniform) in drawing.uniforms.iter().enumerate() {
            if last.and_then(|last| last.drawing.uniforms.get(index)) != Some(uniform) {
                self.effect.material.set(uniform.0, uniform.1.to_variant());
            }
        }
        self.effect.cover(&drawing.patches);
        self.draw_backing(drawing, wants_srgb_screen(&state));
        self.drawn = Some(state);
    }

    fn draw_backing(&mut self, drawing: &Drawing, srgb_screen: bool) {
        if drawing.fill.is_none() && !srgb_screen {
            return self.backing.iter_mut().for_each(|backing| backing.item.show(false));
        }
        let backing = self.backing.get_or_insert_with(|| Pass::new(self.canvas.0, 0));
        if let Some((color, patches)) = &drawing.fill {
            backing.material.choose(Program("screen_fill.gdshader"), None);
            backing.material.set("color", *color);
            backing.cover(patches);
        } else {
            backing.material.choose(Program("screen_to_srgb.gdshader"), None);
            backing.cover(&drawing.patches);
        }
    }
}

fn shader_choice(state: &FocusState) -> (Program, Option<&Gd<Shader>>, bool) {
    (state.drawing.program, state.shader_override.as_ref(), has_linear_variant(state))
}

fn has_linear_variant(state: &FocusState) -> bool {
    state.linear && state.shader_override.is_none() && state.drawing.mixing != Mixing::Opaque
}

fn wants_srgb_screen(state: &FocusState) -> bool {
    has_linear_variant(state) && state.drawing.mixing == Mixing::Averaging
}

/// It reads the screen, so it can't be a branch of the usual shader: that would cost every game a copy.
fn linear_variant(program: Program) -> Gd<Shader> {
    // The whole file name is the key of the usual shader.
    shared(program.0.trim_end_matches(".gdshader"), || {
        let mut shader = Shader::new_gd();
        shader.set_code(&format!("#define LINEAR_2D\n{}", program.code()));
        shader
    })
}

/// Rectangles that share a material.
struct Pass {
    item: Item,
    material: Material,
    patches: Vec<Patch>,
}

impl Pass {
    fn new(canvas: Rid, index: i32) -> Self {
        let (item, material) = (Item::new(canvas, index), Material::default());
        item.set_material(material.rid());
        Self { item, material, patches: Vec::new() }
    }

    fn cover(&mut self, patches: &[Patch]) {
        self.item.show(true);
        if self.patches != patches {
            patches.clone_into(&mut self.patches);
            let rect = |&[near, far]: &Patch| Rect2::from_position_end(vector2(near), vector2(far));
            self.item.cover(&patches.iter().map(rect).collect::<Vec<_>>());
        }
    }
}
