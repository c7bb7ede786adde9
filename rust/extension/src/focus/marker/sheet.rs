//! The canvases on which one viewport's markers are drawn. Each draws arrows, then icons, then text.

use godot::prelude::*;

use crate::render::{Canvas, Item, Screen};

#[derive(Clone, Copy, PartialEq)]
pub struct Stacking {
    pub layer: i32,
    /// The place among that layer's canvases.
    pub order: i32,
}

pub struct Sheet {
    /// The parent of all outlines, and that of all letters.
    text_parents: [Item; 2],
    canvas: Canvas,
    stacking: Stacking,
    is_used: bool,
}

impl Sheet {
    /// The parent of the arrows and the icons.
    pub fn canvas(&self) -> Rid {
        self.canvas.rid()
    }

    pub fn text_parents(&self) -> [Rid; 2] {
        self.text_parents.each_ref().map(Item::rid)
    }
}

pub struct Sheets {
    viewport: Rid,
    all: Vec<Sheet>,
}

impl Sheets {
    pub fn new(screen: &Screen) -> Self {
        Self { viewport: screen.viewport.get_viewport_rid(), all: Vec::new() }
    }

    pub fn get(&mut self, stacking: Stacking) -> &Sheet {
        let index = self.all.iter().position(|sheet| sheet.stacking == stacking).unwrap_or(self.all.len());
        if index == self.all.len() {
            let mut canvas = Canvas::new(self.viewport);
            canvas.stack(stacking.layer, stacking.order);
            let text_parents = [i32::MAX - 1, i32::MAX].map(|index| Item::new(canvas.rid(), index));
            self.all.push(Sheet { text_parents, canvas, stacking, is_used: true });
        }
        self.all[index].is_used = true;
        &self.all[index]
    }

    /// Drops the sheets that this frame did not ask for.
    pub fn end_frame(&mut self, screen: &Screen) {
        self.all.retain_mut(|sheet| {
            sheet.canvas.use_pixels(screen.to_pixels);
            std::mem::take(&mut sheet.is_used)
        });
    }
}
