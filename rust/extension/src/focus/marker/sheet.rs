//! One canvas of markers in one viewport. It draws arrows, then icons, then text.

use std::collections::BTreeMap;

use godot::prelude::*;

use super::batch::Batch;
use super::icons::Icons;
use crate::render::{Canvas, Item, Screen};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stacking {
    pub layer: i32,
    /// The place among that layer's canvases.
    pub order: i32,
}

pub struct Sheet {
    pub arrows: Batch,
    /// A batch for each icon's index. `None` stands for the built-in mark.
    icons: BTreeMap<Option<usize>, Batch>,
    /// The parent of all outlines, and that of all letters.
    text_parents: [Item; 2],
    canvas: Canvas,
}

impl Sheet {
    pub fn new(screen: &Screen, stacking: Stacking) -> Self {
        let mut canvas = Canvas::new(screen.viewport.get_viewport_rid());
        canvas.stack(stacking.layer, stacking.order);
        Self {
            arrows: Batch::new(canvas.rid(), -1),
            icons: BTreeMap::new(),
            text_parents: [i32::MAX - 1, i32::MAX].map(|index| Item::new(canvas.rid(), index)),
            canvas,
        }
    }

    pub fn batch(&mut self, icon: Option<usize>) -> &mut Batch {
        let draw_index = icon.map_or(0, |icon| icon as i32 + 1);
        self.icons.entry(icon).or_insert_with(|| Batch::new(self.canvas.rid(), draw_index))
    }

    pub fn text_parents(&self) -> [Rid; 2] {
        self.text_parents.each_ref().map(Item::rid)
    }

    /// Shows what has been added since the last call.
    pub fn send(&mut self, screen: &Screen, icons: &Icons, is_pixel_art: bool) {
        self.canvas.use_pixels(screen.to_pixels);
        self.arrows.send(icons.arrow(), false);
        self.icons.retain(|_, batch| !batch.is_empty());
        for (&icon, batch) in &mut self.icons {
            let sprite = icons.sprite(icon).unwrap_or_else(|| icons.mark());
            batch.send(sprite, is_pixel_art && icon.is_some());
        }
    }

    /// Whether the last `send` showed nothing.
    pub fn is_empty(&self) -> bool {
        self.icons.is_empty()
    }
}
