//! 2D drawing: canvas items, offscreen canvases, and a viewport's pixels.

use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::{ClassDb, SubViewport, Viewport};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::{LastValue, Owned, renderer, server};

/// The size of the viewport's render target.
pub fn pixel_size(viewport: &Gd<Viewport>) -> Vector2 {
    match viewport.clone().try_cast::<SubViewport>() {
        Ok(sub_viewport) => sub_viewport.get_size().to_vector2(),
        Err(window) => (window.get_visible_rect().size * window.get_stretch_transform().scale()).round(),
    }
}

/// Unlike `get_final_transform`, this leaves out a window's black bars.
pub fn canvas_to_pixels(viewport: &Gd<Viewport>) -> Transform2D {
    viewport.get_stretch_transform() * viewport.get_global_canvas_transform()
}

/// Whether the viewport's 2D is in linear light. Compatibility stays in sRGB with `hdr_2d`.
pub fn is_linear(viewport: &Gd<Viewport>) -> bool {
    renderer() != Renderer::Compatibility && has_hdr_2d(viewport)
}

/// Whether the viewport's 2D is drawn into floats.
pub fn has_hdr_2d(viewport: &Gd<Viewport>) -> bool {
    viewport.is_using_hdr_2d() || requests_hdr_output(viewport)
}

/// From Godot 4.7, a window that asks for HDR output draws its 2D as with `hdr_2d`.
fn requests_hdr_output(viewport: &Gd<Viewport>) -> bool {
    static EXISTS: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    *EXISTS.get_or_init(|| ClassDb::singleton().class_has_method("Window", "is_hdr_output_requested"))
        && ClassDb::singleton().class_get_property(viewport, "hdr_output_requested").booleanize()
}

pub struct Item {
    item: Owned,
    visible: LastValue<bool>,
}

impl Item {
    /// Items of one parent draw in the order of their `index`.
    pub fn new(parent: Rid, index: i32) -> Self {
        let item = Owned(server().canvas_item_create());
        server().canvas_item_set_parent(item.0, parent);
        server().canvas_item_set_draw_index(item.0, index);
        // Its parent decides which viewports see it.
        server().canvas_item_set_visibility_layer(item.0, u32::MAX);
        // A lit item would need a pipeline of its own.
        server().canvas_item_set_light_mask(item.0, 0);
        // It is placed just before each frame, not on physics ticks.
        server().canvas_item_set_interpolated(item.0, false);
        Self { item, visible: LastValue::default() }
    }

    pub fn rid(&self) -> Rid {
        self.item.0
    }

    pub fn set_material(&self, material: Rid) {
        server().canvas_item_set_material(self.rid(), material);
    }

    pub fn show(&mut self, visible: bool) {
        if self.visible.changes_to(&visible) {
            server().canvas_item_set_visible(self.rid(), visible);
        }
    }

    /// Transparent, so that a shader that fails to compile draws nothing instead of white.
    pub fn cover(&self, rects: &[Rect2]) {
        let mut server = server();
        server.canvas_item_clear(self.rid());
        for &rect in rects.iter().filter(|rect| rect.has_area()) {
            server.canvas_item_add_rect(self.rid(), rect, Color::TRANSPARENT_WHITE);
        }
    }
}

/// A texture that one canvas item draws into, on request.
pub struct Offscreen {
    pub item: Item,
    pub texture: Rid,
    pub size: Vector2,
    viewport: Owned,
    _canvas: Owned,
}

impl Offscreen {
    /// It is drawn before the viewport `parent`.
    pub fn new(size: Vector2, parent: Rid) -> Self {
        let target = Self::without_texture(size, parent);
        Self { texture: server().viewport_get_texture(target.viewport()), ..target }
    }

    /// For a drawing that nobody reads. Asking for the texture waits for the render thread.
    pub fn without_texture(size: Vector2, parent: Rid) -> Self {
        let mut server = server();
        let (viewport, canvas) = (Owned(server.viewport_create()), Owned(server.canvas_create()));
        server.viewport_set_size(viewport.0, size.x as i32, size.y as i32);
        server.viewport_set_disable_3d(viewport.0, true);
        server.viewport_set_transparent_background(viewport.0, true);
        server.viewport_set_update_mode(viewport.0, ViewportUpdateMode::DISABLED);
        server.viewport_set_parent_viewport(viewport.0, parent);
        server.viewport_attach_canvas(viewport.0, canvas.0);
        server.viewport_set_active(viewport.0, true);
        Self { item: Item::new(canvas.0, 0), texture: Rid::Invalid, size, viewport, _canvas: canvas }
    }

    pub fn viewport(&self) -> Rid {
        self.viewport.0
    }

    pub fn rect(&self) -> Rect2 {
        Rect2::new(Vector2::ZERO, self.size)
    }

    pub fn redraw(&self) {
        server().viewport_set_update_mode(self.viewport.0, ViewportUpdateMode::ONCE);
    }
}
