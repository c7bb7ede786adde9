//! Draws a `Drawing` on a canvas of its own. The engine copies the screen anew for each canvas, so
//! the overlay and other screen readers never erase each other.

use godot::classes::{Shader, Viewport};
use godot::prelude::*;
use limelight_core::focus::cover::Patch;

use super::drawing::{Drawing, Pass};
use crate::node::release_later;
use crate::render::{Item, Material, Owned, Screen, server, vector2};

pub struct OverlayRenderer {
    main: PassRenderer,
    backing: Option<PassRenderer>,
    canvas: Owned,
    viewport: Rid,
    stacking: Option<(i32, i32)>,
    to_pixels: Option<Transform2D>,
}

impl OverlayRenderer {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        let (canvas, viewport) = (Owned(server().canvas_create()), viewport.get_viewport_rid());
        server().viewport_attach_canvas(viewport, canvas.0);
        Self { main: PassRenderer::new(canvas.0, 1), backing: None, canvas, viewport, stacking: None, to_pixels: None }
    }

    pub fn canvas(&self) -> Rid {
        self.canvas.0
    }

    pub fn hide(&mut self) {
        self.main.item.show(false);
        self.backing.iter_mut().for_each(|backing| backing.item.show(false));
    }

    /// `order` is the place among canvases of the same layer.
    pub fn place(&mut self, screen: &Screen, layer: i32, order: i32) {
        let (stacking, to_pixels) = ((layer, order), screen.to_pixels);
        if self.stacking.replace(stacking) != Some(stacking) {
            server().viewport_set_canvas_stacking(self.viewport, self.canvas.0, stacking.0, stacking.1);
        }
        if self.to_pixels.replace(to_pixels) != Some(to_pixels) {
            server().viewport_set_canvas_transform(self.viewport, self.canvas.0, to_pixels.affine_inverse());
        }
    }

    /// `linear` is whether the viewport's 2D is in linear light.
    pub fn draw(&mut self, mut drawing: Drawing, shader_override: Option<Gd<Shader>>, linear: bool, size: glam::Vec2) {
        if shader_override.is_some() {
            (drawing.main.patches, drawing.backing) = (vec![[glam::Vec2::ZERO, size]], None);
        }
        let own = if linear && drawing.mixes { Form::Linear } else { Form::Plain };
        self.main.draw(drawing.main, shader_override.map_or(own, Form::Overridden));
        match drawing.backing {
            Some(pass) => {
                self.backing.get_or_insert_with(|| PassRenderer::new(self.canvas.0, 0)).draw(pass, Form::Plain)
            }
            None => self.backing.iter_mut().for_each(|backing| backing.item.show(false)),
        }
    }
}

/// Which shader runs for a pass's program.
#[derive(PartialEq)]
enum Form {
    Plain,
    Linear,
    Overridden(Gd<Shader>),
}

struct PassRenderer {
    item: Item,
    material: Material,
    drawn: Option<(Pass, Form)>,
}

impl PassRenderer {
    fn new(canvas: Rid, index: i32) -> Self {
        let (item, material) = (Item::new(canvas, index), Material::default());
        item.set_material(material.rid());
        Self { item, material, drawn: None }
    }

    fn draw(&mut self, mut pass: Pass, form: Form) {
        self.item.show(true);
        if self.drawn.as_ref().is_none_or(|(last, last_form)| last.program != pass.program || *last_form != form) {
            if let Some((_, Form::Overridden(shader))) = &self.drawn {
                release_later(shader.to_variant());
            }
            let shader = match &form {
                Form::Plain => None,
                Form::Linear => Some(pass.program.variant(&[LINEAR_VARIANT])),
                Form::Overridden(shader) => Some(shader.clone()),
            };
            self.material.choose(pass.program, shader);
        }
        let last = self.drawn.as_ref().map(|(last, _)| last);
        if last.is_some_and(|last| last.copies_screen) != pass.copies_screen {
            server().canvas_item_set_copy_to_backbuffer(self.item.rid(), pass.copies_screen, Rect2::default());
        }
        self.material.set_all(std::mem::take(&mut pass.uniforms));
        if last.is_none_or(|last| last.patches != pass.patches) {
            let rect = |&[near, far]: &Patch| Rect2::from_position_end(vector2(near), vector2(far));
            self.item.cover(&pass.patches.iter().map(rect).collect::<Vec<_>>());
        }
        self.drawn = Some((pass, form));
    }
}

/// It reads the screen, so it can't be a branch of the usual shader: that would cost every game a copy.
pub const LINEAR_VARIANT: &str = "LINEAR_2D";
