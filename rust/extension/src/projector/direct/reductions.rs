//! Two smaller copies of the picture, which keep fine print steady where it is far away.

use godot::prelude::*;

use crate::projector::source::Picture;
use crate::render::{Material, Offscreen, OffscreenPass, Program};

/// Each copy is at least this many times smaller than what it is made from.
const STEP: f32 = 4.0;
/// A large picture is made smaller than that, until its first copy is no longer than this.
const LONGEST_SIDE: f32 = 384.0;
/// Along each side of a pixel. Only a picture that is over 3,072 long has texels left out.
const MOST_TAPS: i32 = 4;

pub struct Reductions {
    /// The first is made from the picture, and the second from the first.
    copies: [OffscreenPass; 2],
    size: Vector2,
    /// How many times smaller than the picture the first is.
    factor: f32,
    enlargement: f32,
}

impl Reductions {
    /// They are drawn before the viewport `parent`.
    pub fn new(size: Vector2, source_size: Vector2, parent: Rid) -> Self {
        let enlargement = enlargement_of(size, source_size);
        let factor = factor_for(size, enlargement);
        let copies = [(factor, factor), (factor * STEP, STEP)].map(|(in_all, step)| {
            let size = (size / in_all).ceil().coord_max(Vector2::splat(2.0));
            let mut copy = OffscreenPass::new(Offscreen::new(size, parent));
            copy.material.set_shader(Program("projector_reduce.gdshader"));
            copy.material.set("taps", ((step / 2.0) as i32).min(MOST_TAPS));
            copy
        });
        Self { copies, size, factor, enlargement }
    }

    /// Whether they were made for such a picture.
    pub fn suit(&self, size: Vector2, source_size: Vector2) -> bool {
        self.size == size && self.enlargement == enlargement_of(size, source_size)
    }

    pub fn draw(&mut self, picture: Picture) {
        let [smaller, smallest] = &mut self.copies;
        smaller.material.set("picture", picture.texture);
        smaller.material.set("picture_is_linear", picture.linear);
        smaller.target.redraw();
        smallest.material.set("picture", smaller.target.texture);
        smallest.target.redraw();
    }

    /// Sets their uniforms in `projector_direct.gdshaderinc`.
    pub fn describe(&self, material: &mut Material) {
        material.set("smaller_picture", self.copies[0].target.texture);
        material.set("smallest_picture", self.copies[1].target.texture);
        material.set("reduction", Vector2::new(self.factor, self.factor * STEP));
        material.set("enlargement", self.enlargement);
    }
}

/// How many times smaller than the picture its first copy is. A picture that was enlarged from its source gets copies as
/// small as the source would, or it would turn soft while the source's pixels are still large on the screen.
fn factor_for(size: Vector2, enlargement: f32) -> f32 {
    let longest_side = size.x.max(size.y) / enlargement;
    ((longest_side / LONGEST_SIDE / 2.0).ceil() * 2.0).clamp(STEP, 16.0) * enlargement
}

fn enlargement_of(size: Vector2, source_size: Vector2) -> f32 {
    (size.y / source_size.y.max(1.0)).max(1.0)
}
