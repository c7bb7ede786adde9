//! Finds out whether a still picture has any colour.

use godot::classes::Texture2D;
use godot::classes::image::Interpolation;
use godot::prelude::*;

use crate::render::{TextureWatch, shown_pixels};
use crate::runtime::clock;

/// The side to which the picture is shrunk.
const SIDE: i32 = 48;
/// A pixel has colour if its channels differ by more than this. Compression tints grey by less.
const LEAST_CHROMA: f32 = 0.08;
const LEAST_COLORED_PIXELS: usize = 8;
/// A texture that keeps changing is read only once it has rested for this many ticks, since a read waits for the GPU.
const REST: u64 = 20;

pub struct ColorCheck {
    texture: InstanceId,
    watch: TextureWatch,
    /// The tick of the last change that has not been read.
    changed_on: Option<u64>,
    pub has_color: bool,
}

impl ColorCheck {
    /// The check for `texture`, which is `last` if that still holds. Runs users' code.
    pub fn of(texture: &Gd<Texture2D>, last: Option<Self>) -> Self {
        let Some(mut check) = last.filter(|last| last.texture == texture.instance_id()) else {
            return Self::read(texture);
        };
        if check.watch.has_changed() {
            check.watch = TextureWatch::new(&texture.clone().upcast());
            check.changed_on = Some(clock().ticks);
        }
        match check.changed_on {
            Some(tick) if clock().ticks >= tick + REST => Self::read(texture),
            _ => check,
        }
    }

    fn read(texture: &Gd<Texture2D>) -> Self {
        let watch = TextureWatch::new(&texture.clone().upcast());
        let has_color = !watch.is_live() && has_color(texture);
        Self { texture: texture.instance_id(), watch, changed_on: None, has_color }
    }
}

fn has_color(texture: &Gd<Texture2D>) -> bool {
    let Some(mut image) = shown_pixels(texture) else { return false };
    image.resize_ex(SIDE, SIDE).interpolation(Interpolation::NEAREST).done();
    let is_colored = |index: &i32| {
        let Color { r, g, b, a } = image.get_pixel(index % SIDE, index / SIDE);
        (r.max(g).max(b) - r.min(g).min(b)) * a > LEAST_CHROMA
    };
    (0..SIDE * SIDE).filter(is_colored).count() >= LEAST_COLORED_PIXELS
}
