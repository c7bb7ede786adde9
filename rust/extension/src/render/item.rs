//! A canvas item of our own.

use godot::prelude::*;

use super::server::{LastValue, Owned, server};

pub struct Item {
    item: Owned,
    visible: LastValue<bool>,
}

impl Item {
    /// `parent` is a canvas or another item. Items of one parent draw in the order of their `index`.
    pub fn new(parent: Rid, index: i32) -> Self {
        let mut server = server();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, parent);
        server.canvas_item_set_draw_index(item, index);
        // Its parent decides which viewports see it.
        server.canvas_item_set_visibility_layer(item, u32::MAX);
        // A lit item would need a pipeline of its own.
        server.canvas_item_set_light_mask(item, 0);
        // It is placed just before each frame, not on physics ticks.
        server.canvas_item_set_interpolated(item, false);
        Self { item: Owned(item), visible: LastValue::default() }
    }

    /// An item that copies this part of the screen to the back buffer. An empty `rect` copies all of it.
    pub fn screen_copy(parent: Rid, index: i32, rect: Rect2) -> Self {
        let item = Self::new(parent, index);
        item.set_screen_copy(Some(rect));
        item
    }

    pub fn rid(&self) -> Rid {
        self.item.0
    }

    pub fn set_material(&self, material: Rid) {
        server().canvas_item_set_material(self.rid(), material);
    }

    pub fn set_transform(&self, transform: Transform2D) {
        server().canvas_item_set_transform(self.rid(), transform);
    }

    /// Has this part of the screen copied before the item is drawn. See `screen_copy`.
    pub fn set_screen_copy(&self, rect: Option<Rect2>) {
        server().canvas_item_set_copy_to_backbuffer(self.rid(), rect.is_some(), rect.unwrap_or_default());
    }

    /// Replaces the bounds that the engine would work out from what the item draws.
    pub fn set_bounds(&self, rect: Rect2) {
        server().canvas_item_set_custom_rect_ex(self.rid(), true).rect(rect).done();
    }

    /// Keeps the item and its children inside this rectangle.
    pub fn clip_to(&self, rect: Rect2) {
        server().canvas_item_set_clip(self.rid(), true);
        self.set_bounds(rect);
    }

    pub fn show(&mut self, visible: bool) {
        if self.visible.changes_to(&visible) {
            server().canvas_item_set_visible(self.rid(), visible);
        }
    }

    pub fn clear(&self) {
        server().canvas_item_clear(self.rid());
    }

    /// Gives it one command that draws nothing. The engine passes over an item that has none.
    pub fn draw_nothing(&self) {
        self.clear();
        server().canvas_item_add_set_transform(self.rid(), Transform2D::IDENTITY);
    }

    /// Makes it draw these rectangles and nothing else. They are transparent, so that a shader that fails to compile
    /// draws nothing instead of white.
    pub fn cover(&self, rects: &[Rect2]) {
        self.clear();
        for &rect in rects {
            if rect.has_area() {
                server().canvas_item_add_rect(self.rid(), rect, Color::TRANSPARENT_WHITE);
            }
        }
    }
}
