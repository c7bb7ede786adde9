//! Reads a LUT out of an image. Nothing but the colours tells the layouts apart.

use glam::Vec3;

use super::cube::LARGEST_3D;
use super::grade::LUMA;

/// A table's side, and its RGBA8 bytes with red changing fastest. `None` if no table has as many points as the image.
pub fn table_in(bytes: &[u8], width: usize) -> Option<(usize, Vec<u8>)> {
    let height = bytes.len().checked_div(width * 4)?;
    let fits =
        |&side: &usize| side.pow(3) == width * height && width.is_multiple_of(side) && height.is_multiple_of(side);
    let side = (2..=LARGEST_3D).find(fits)?;
    let image = LutImage { bytes, width, height, side };
    let layout = image.layout();
    let mut table = Vec::with_capacity(bytes.len());
    for index in 0..side.pow(3) {
        table.extend_from_slice(image.texel(layout, [index % side, index / side % side, index / (side * side)]));
    }
    Some((side, table))
}

#[derive(Clone, Copy)]
enum Layout {
    /// The table's rows, one after another.
    Hald,
    /// A square for each blue, in reading order, with red to the right and green downwards.
    Squares,
    GreenUp,
    /// `Squares`, as a program writes it whose images begin at the bottom. For a strip that is `GreenUp`.
    UpsideDown,
}

struct LutImage<'a> {
    bytes: &'a [u8],
    width: usize,
    height: usize,
    side: usize,
}

impl LutImage<'_> {
    fn layout(&self) -> Layout {
        let is_smoother_than = |other| self.roughness(Layout::Hald) < self.roughness(other);
        if self.width == self.height && is_smoother_than(Layout::Squares) && is_smoother_than(Layout::UpsideDown) {
            return Layout::Hald;
        }
        // A look may well turn things round, as a negative does. So the image counts as turned only if more green would
        // make the picture darker, and turning it back parts white from black much further.
        if self.green_slope() >= 0.0 {
            return Layout::Squares;
        }
        let turned = if self.contrast(Layout::UpsideDown) > self.contrast(Layout::GreenUp) {
            Layout::UpsideDown
        } else {
            Layout::GreenUp
        };
        if self.contrast(turned) > 1.3 * self.contrast(Layout::Squares).abs() { turned } else { Layout::Squares }
    }

    fn texel(&self, layout: Layout, [red, green, blue]: [usize; 3]) -> &[u8] {
        let Self { width, height, side, .. } = *self;
        let across = width / side;
        let (x, top) = (blue % across * side + red, blue / across * side);
        let pixel = match layout {
            Layout::Hald => (blue * side + green) * side + red,
            Layout::Squares => (top + green) * width + x,
            Layout::GreenUp => (top + side - 1 - green) * width + x,
            Layout::UpsideDown => (height - 1 - top - green) * width + x,
        };
        &self.bytes[pixel * 4..][..4]
    }

    fn color(&self, layout: Layout, point: [usize; 3]) -> Vec3 {
        let texel = self.texel(layout, point);
        Vec3::new(texel[0].into(), texel[1].into(), texel[2].into())
    }

    /// How much lighter white comes out than black.
    fn contrast(&self, layout: Layout) -> f32 {
        (self.color(layout, [self.side - 1; 3]) - self.color(layout, [0; 3])).dot(LUMA)
    }

    /// How much lighter the squares are at the bottom than at the top.
    fn green_slope(&self) -> f32 {
        let level = |point| self.color(Layout::Squares, point).dot(LUMA);
        (0..self.side).map(|grey| level([grey, self.side - 1, grey]) - level([grey, 0, grey])).sum()
    }

    /// How much neighbours in the table differ, over some thousands of its points. Read the right way, they are alike.
    fn roughness(&self, layout: Layout) -> f32 {
        let cells = self.side - 1;
        let mut sum = 0.0;
        for index in (0..cells.pow(3)).step_by(1 + self.side.pow(3) / 4099) {
            let [red, green, blue] = [0, 1, 2].map(|axis| index / cells.pow(axis) % cells);
            for next in [[red + 1, green, blue], [red, green + 1, blue], [red, green, blue + 1]] {
                sum += self.color(layout, [red, green, blue]).distance_squared(self.color(layout, next));
            }
        }
        sum
    }
}
