//! One scratch, blotch, speck or hair. Each is a small quad, so clean pixels pay nothing for it.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2};

use super::stock::REFERENCE_HEIGHT;
use super::timeline::RandomStream;

/// The marks' shader knows each shape by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageShape {
    Scratch = 0,
    GreenBlotch = 1,
    BlueBlotch = 2,
    Speck = 3,
    Hair = 4,
    // The rest are kinds of debris.
    Dust = 5,
    Dirt = 6,
    ShortHair = 7,
    LongHair = 8,
    ShortScratch = 9,
}

/// Lengths are in picture heights, from the picture's centre.
#[derive(Clone, Debug, PartialEq)]
pub struct DamageMark {
    pub shape: DamageShape,
    /// Whether it is white rather than black.
    pub light: bool,
    pub center: Vec2,
    /// The size is negative on an axis that is mirrored.
    pub size: Vec2,
    pub angle: f32,
    pub opacity: f32,
    /// Where in the mask a scratch or blotch is; two random numbers for the other shapes.
    pub variation: Vec2,
}

impl DamageMark {
    /// A mark anywhere on the picture, any way round. `width` is in pixels of the reference height.
    pub(super) fn scattered(
        shape: DamageShape,
        width: f32,
        opacity: f64,
        aspect: f32,
        random: &mut RandomStream,
    ) -> Self {
        let mirror = if random.chance(0.5) { 1.0 } else { -1.0 };
        Self {
            shape,
            light: false,
            center: Vec2::new(random.between(-0.5, 0.5) * aspect, random.between(-0.5, 0.5)),
            size: Vec2::new(mirror, 1.0) * width / REFERENCE_HEIGHT,
            angle: random.unit() * TAU,
            opacity: opacity as f32 * random.between(0.55, 1.0),
            variation: Vec2::new(random.unit(), random.unit()),
        }
    }

    /// From the square of side 2 in which a shape is defined, to an offset from `center`.
    pub fn axes(&self) -> Mat2 {
        Mat2::from_scale_angle(self.size / 2.0, self.angle)
    }

    /// The corners of the quad to draw. On pixel art it is grown, so that it cuts through none of the mark's pixels.
    pub fn corners(&self, art_pixel: Option<f32>) -> [Vec2; 4] {
        let reach = Vec2::ONE + 2.0 * art_pixel.unwrap_or(0.0) / self.size.abs();
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|corner| self.center + self.axes() * (Vec2::from(corner) * reach))
    }

    /// Centres it on a pixel of this side, and makes it large enough to fill that one.
    pub(super) fn snap(&mut self, pixel: f32, aspect: f32) {
        let corner = Vec2::new(aspect, 1.0) / 2.0;
        let center = (((self.center + corner) / pixel).floor() + 0.5) * pixel - corner;
        if self.shape == DamageShape::Scratch {
            self.center.x = center.x;
            self.angle = 0.0;
        } else {
            self.center = center;
            self.size = self.size.abs().max(Vec2::splat(1.5 * pixel)).copysign(self.size);
        }
    }
}
