//! Draws a `Drawing` on a canvas of its own. The engine copies the screen anew for each canvas, so the overlay and other
//! screen readers never erase each other.

use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::focus::cover::Patch;

use super::drawing::{Drawing, EffectShaders, PassPlan};
use crate::render::{Canvas, LastValue, Pass, Screen, ShaderChoice, vector2};

pub struct OverlayRenderer {
    main: PassRenderer,
    backing: Option<PassRenderer>,
    canvas: Canvas,
}

impl OverlayRenderer {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        let canvas = Canvas::new(viewport.get_viewport_rid());
        Self { main: PassRenderer::new(&canvas, 1), backing: None, canvas }
    }

    pub fn canvas(&self) -> Rid {
        self.canvas.rid()
    }

    pub fn hide(&mut self) {
        self.main.hide();
        self.hide_backing();
    }

    /// `order` is the place among canvases of the same layer.
    pub fn place(&mut self, screen: &Screen, layer: i32, order: i32) {
        self.canvas.stack(layer, order);
        self.canvas.use_pixels(screen.to_pixels);
    }

    pub fn draw(&mut self, drawing: Drawing, shaders: EffectShaders) {
        self.main.draw(drawing.main, shaders.main);
        let (Some(plan), Some(program)) = (drawing.backing, shaders.backing) else {
            return self.hide_backing();
        };
        let backing = self.backing.get_or_insert_with(|| PassRenderer::new(&self.canvas, 0));
        backing.draw(plan, program.into());
    }

    fn hide_backing(&mut self) {
        if let Some(backing) = &mut self.backing {
            backing.hide();
        }
    }
}

struct PassRenderer {
    pass: Pass,
    patches: LastValue<Vec<Patch>>,
    copies_screen: LastValue<bool>,
}

impl PassRenderer {
    fn new(canvas: &Canvas, index: i32) -> Self {
        Self {
            pass: Pass::new(canvas.rid(), index),
            patches: LastValue::default(),
            copies_screen: LastValue::default(),
        }
    }

    fn hide(&mut self) {
        self.pass.item.show(false);
    }

    fn draw(&mut self, plan: PassPlan, shader: ShaderChoice) {
        self.pass.item.show(true);
        self.pass.material.set_shader(shader);
        self.pass.material.set_all(plan.uniforms);
        if self.copies_screen.changes_to(&plan.copies_screen) {
            let whole_screen = Rect2::default();
            self.pass.item.set_screen_copy(if plan.copies_screen { Some(whole_screen) } else { None });
        }
        if self.patches.changes_to(&plan.patches) {
            let rect = |&[near, far]: &Patch| Rect2::from_position_end(vector2(near), vector2(far));
            self.pass.item.cover(&plan.patches.iter().map(rect).collect::<Vec<_>>());
        }
    }
}
