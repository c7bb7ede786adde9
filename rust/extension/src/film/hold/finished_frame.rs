//! A copy of a viewport's last frame, and a canvas above all its others that shows the copy.

use godot::classes::Viewport;
use godot::prelude::*;

use crate::film::shaders::HELD_COPY;
use crate::render::{Canvas, LazyPass, Offscreen, OffscreenPass, TargetFormat, canvas_to_pixels, server};

pub struct FinishedFrame {
    is_shown: bool,
    cover: LazyPass,
    copy: OffscreenPass,
    canvas: Canvas,
}

impl FinishedFrame {
    pub fn new(viewport: &Gd<Viewport>, size: Vector2) -> Self {
        let original = viewport.get_viewport_rid();
        // As the original's child it is drawn first, while the original still has its last frame.
        let format = TargetFormat { msaa: 0, ..TargetFormat::of(viewport) };
        let mut copy = OffscreenPass::new(Offscreen::with_format(size, original, format));
        copy.material.set_shader(HELD_COPY);
        copy.material.set("frame", server().viewport_get_texture(original));
        let mut canvas = Canvas::new(original);
        canvas.stack(i32::MAX, 0);
        Self { is_shown: false, cover: LazyPass::new(canvas.rid(), 0, HELD_COPY), copy, canvas }
    }

    /// Shows these pixels of the frame that was drawn last before it was shown.
    pub fn show(&mut self, viewport: &Gd<Viewport>, pixels: Rect2) {
        if !self.is_shown {
            self.is_shown = true;
            self.copy.target.redraw();
        }
        self.canvas.use_pixels(canvas_to_pixels(viewport));
        self.cover.cover(&[pixels]).material.set("frame", self.copy.target.texture);
    }

    pub fn hide(&mut self) {
        self.is_shown = false;
        self.cover.hide();
    }
}
