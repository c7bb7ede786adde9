//! A canvas of our own, in one of the game's viewports or of ours.

use godot::prelude::*;

use super::server::{LastValue, Owned, server};

pub struct Canvas {
    canvas: Owned,
    viewport: Rid,
    stacking: LastValue<(i32, i32)>,
    to_pixels: LastValue<Transform2D>,
}

impl Canvas {
    pub fn new(viewport: Rid) -> Self {
        let canvas = Owned(server().canvas_create());
        server().viewport_attach_canvas(viewport, canvas.0);
        Self { canvas, viewport, stacking: LastValue::default(), to_pixels: LastValue::default() }
    }

    pub fn rid(&self) -> Rid {
        self.canvas.0
    }

    /// Places it among the CanvasLayers. `order` is its place among the canvases of the same layer.
    pub fn stack(&mut self, layer: i32, order: i32) {
        if self.stacking.changes_to(&(layer, order)) {
            server().viewport_set_canvas_stacking(self.viewport, self.canvas.0, layer, order);
        }
    }

    /// Makes its coordinates the render target's pixels, by undoing the viewport's own `to_pixels`.
    pub fn use_pixels(&mut self, to_pixels: Transform2D) {
        if self.to_pixels.changes_to(&to_pixels) && to_pixels.determinant() != 0.0 {
            server().viewport_set_canvas_transform(self.viewport, self.canvas.0, to_pixels.affine_inverse());
        }
    }
}
