//! One canvas of markers in one viewport: arrows, then icons, then text.

use std::collections::BTreeMap;

use godot::prelude::*;

use super::batch::Batch;
use super::icons::Icons;
use crate::render::{Item, LastValue, Owned, Screen, server};

/// A layer, and the place among that layer's canvases.
pub type Stacking = (i32, i32);

pub struct Sheet {
    pub arrows: Batch,
    /// By icon. `None` is the built-in mark.
    icons: BTreeMap<Option<usize>, Batch>,
    text_parents: [Item; 2],
    canvas: Owned,
    to_pixels: LastValue<Transform2D>,
}

impl Sheet {
    pub fn new(screen: &Screen, (layer, order): Stacking) -> Self {
        let (canvas, viewport) = (Owned(server().canvas_create()), screen.viewport.get_viewport_rid());
        server().viewport_attach_canvas(viewport, canvas.0);
        server().viewport_set_canvas_stacking(viewport, canvas.0, layer, order);
        let text_parents = [i32::MAX - 1, i32::MAX].map(|index| Item::new(canvas.0, index));
        Self {
            arrows: Batch::new(canvas.0, -1),
            icons: BTreeMap::new(),
            text_parents,
            canvas,
            to_pixels: LastValue::default(),
        }
    }

    pub fn batch(&mut self, icon: Option<usize>) -> &mut Batch {
        self.icons.entry(icon).or_insert_with(|| Batch::new(self.canvas.0, icon.map_or(0, |icon| icon as i32 + 1)))
    }

    pub fn text_parents(&self) -> [Rid; 2] {
        self.text_parents.each_ref().map(Item::rid)
    }

    /// Shows what has been added since the last call. Returns whether there was anything.
    pub fn send(&mut self, screen: &Screen, icons: &Icons, is_pixel_art: bool) -> bool {
        if self.to_pixels.changes_to(&screen.to_pixels) {
            server().viewport_set_canvas_transform(
                screen.viewport.get_viewport_rid(),
                self.canvas.0,
                screen.to_pixels.affine_inverse(),
            );
        }
        self.arrows.send(icons.arrow(), false);
        self.icons.retain(|&icon, batch| {
            batch.send(icons.sprite(icon).unwrap_or_else(|| icons.mark()), is_pixel_art && icon.is_some())
        });
        !self.icons.is_empty()
    }
}
