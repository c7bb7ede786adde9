//! Copies a part of the screen for one item that reads it.
//!
//! The engine's own copy is of the whole screen, is made once for a canvas, and on Forward+ and Mobile has no alpha. So
//! the item is made a mask, as `clip_children` makes one. The engine copies what is under a mask, leaves the canvas's own
//! copy for later, and draws the mask's child into the back buffer, from where it can read the viewport itself.

use godot::classes::rendering_server::CanvasGroupMode;
use godot::prelude::*;

use super::item::Item;
use super::pass::Pass;
use super::server::{LastValue, is_compatibility, server};
use super::shaders::Program;
use super::viewport::TargetFormat;
use super::warm_up::{self, Geometry};

const WITH_ALPHA: Program = Program("screen_with_alpha.gdshader");

/// Copying this part of the screen changes nothing, but the engine then makes no copy of its own for that canvas.
pub const NOWHERE: Rect2 = Rect2::from_components(-8.0, -8.0, 1.0, 1.0);

/// The geometry of a `ScreenCopy`'s child. The back buffer needs pipelines of its own.
pub const INTO_BACK_BUFFER: Geometry = Geometry("back buffer", |item| {
    let rect = Rect2::new(Vector2::ZERO, Vector2::splat(4.0));
    item.draw_nothing();
    let mut copy = ScreenCopy::new(item);
    copy.take(item, CopiedPart::new(rect, Transform2D::IDENTITY));
    copy.child.item.cover(&[rect]);
    server().canvas_item_set_use_parent_material(copy.child.item.rid(), true);
    Box::new(copy)
});

#[derive(Clone, Copy, PartialEq)]
pub struct CopiedPart {
    /// In the reader's units.
    pub rect: Rect2,
    /// From those to pixels of the render target.
    pub to_pixels: Transform2D,
    pub keeps_alpha: bool,
    pub has_mipmaps: bool,
}

impl CopiedPart {
    pub fn new(rect: Rect2, to_pixels: Transform2D) -> Self {
        Self { rect, to_pixels, keeps_alpha: false, has_mipmaps: false }
    }

    /// The pixels of the back buffer that the copy overwrites.
    pub fn pixels(&self) -> Rect2 {
        (self.to_pixels * self.bounds()).to_rect2i().to_rect2()
    }

    /// The engine rounds a mask's corner and its size down. These bounds then hold every pixel whose middle is in `rect`.
    fn bounds(&self) -> Rect2 {
        let pixels = self.to_pixels * self.rect;
        // Towards 0 is up for a corner that is off the screen.
        let corner = pixels.position + (pixels.position + Vector2::splat(0.501)).sign().coord_min(Vector2::ZERO);
        // Forward+ logs an error for a copy that has a height and no width, or the reverse.
        let size = (pixels.size - Vector2::splat(0.01)).ceil().coord_max(Vector2::ONE);
        let padded = Rect2::new(corner + Vector2::splat(0.501), size);
        self.to_pixels.affine_inverse() * Rect2::new(padded.position, padded.size + Vector2::splat(0.25))
    }
}

pub struct ScreenCopy {
    child: Pass,
    part: LastValue<Option<CopiedPart>>,
}

impl ScreenCopy {
    /// It copies nothing yet. Each method has to be given the same `reader`, which must have something to draw.
    pub fn new(reader: &Item) -> Self {
        let mut child = Pass::new(reader.rid(), 0);
        child.item.show(false);
        Self { child, part: LastValue::default() }
    }

    /// Whether a copy by the engine loses the alpha.
    pub fn engine_loses_alpha() -> bool {
        !is_compatibility()
    }

    /// Warms up what `keeps_alpha` needs.
    pub fn warm_up(format: TargetFormat) {
        if Self::engine_loses_alpha() {
            warm_up::ask(WITH_ALPHA, INTO_BACK_BUFFER, format);
        }
    }

    pub fn take(&mut self, reader: &Item, part: CopiedPart) {
        if !self.part.changes_to(&Some(part)) {
            return;
        }
        self.make_mask(reader, part);
        if part.keeps_alpha && Self::engine_loses_alpha() {
            self.child.material.set_shader(WITH_ALPHA);
            self.child.item.cover(&[part.rect]);
        } else {
            self.child.item.draw_nothing();
        }
    }

    /// Like `take`, and returns a pass that draws over the copy. It has to stay within the part.
    pub fn take_and_draw(&mut self, reader: &Item, part: CopiedPart) -> &mut Pass {
        self.part = LastValue::default();
        self.make_mask(reader, part);
        &mut self.child
    }

    /// Makes the reader an ordinary item again.
    pub fn stop(&mut self, reader: &Item) {
        if self.part.changes_to(&None) {
            server().canvas_item_set_canvas_group_mode(reader.rid(), CanvasGroupMode::DISABLED);
            server().canvas_item_set_custom_rect(reader.rid(), false);
            self.child.item.show(false);
        }
    }

    fn make_mask(&mut self, reader: &Item, part: CopiedPart) {
        server()
            .canvas_item_set_canvas_group_mode_ex(reader.rid(), CanvasGroupMode::CLIP_ONLY)
            .clear_margin(0.0)
            .blur_mipmaps(part.has_mipmaps)
            .done();
        reader.set_bounds(part.bounds());
        self.child.item.set_bounds(part.bounds());
        self.child.item.show(true);
    }
}

/// A `ScreenCopy` with a reader that draws nothing. What it copies stays in the back buffer for the items after it.
pub struct LoneCopy {
    copy: ScreenCopy,
    pub item: Item,
}

impl LoneCopy {
    /// See `Item::new`.
    pub fn new(parent: Rid, index: i32) -> Self {
        let item = Item::new(parent, index);
        item.draw_nothing();
        Self { copy: ScreenCopy::new(&item), item }
    }

    pub fn take(&mut self, part: CopiedPart) {
        self.item.show(true);
        self.copy.take(&self.item, part);
    }

    pub fn take_and_draw(&mut self, part: CopiedPart) -> &mut Pass {
        self.item.show(true);
        self.copy.take_and_draw(&self.item, part)
    }
}
