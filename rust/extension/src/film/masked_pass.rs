//! A pass of the film that reads the screen only on a transparent viewport, to draw on nothing but what is there.

use godot::prelude::*;

use super::shaders::alpha_variant;
use super::state::FilmState;
use crate::render::{CopiedPart, Pass, Program, ScreenCopy};

/// It is made when it is first shown, so that its shader is never compiled if it isn't.
pub struct MaskedPass {
    parent: Rid,
    index: i32,
    program: Program,
    made: Option<(ScreenCopy, Pass)>,
}

impl MaskedPass {
    /// `parent` has the picture's units.
    pub fn new(parent: Rid, index: i32, program: Program) -> Self {
        Self { parent, index, program, made: None }
    }

    pub fn hide(&mut self) {
        if let Some((_, pass)) = &mut self.made {
            pass.item.show(false);
        }
    }

    /// Returns the pass, for giving it something to draw.
    pub fn show(&mut self, state: &FilmState) -> &mut Pass {
        let (copy, pass) = self.made.get_or_insert_with(|| {
            let pass = Pass::new(self.parent, self.index);
            (ScreenCopy::new(&pass.item), pass)
        });
        pass.item.show(true);
        pass.material.set_shader(alpha_variant(self.program, state.keeps_alpha));
        if state.keeps_alpha {
            let part = CopiedPart::new(state.picture_rect(), state.picture_to_pixels());
            copy.take(&pass.item, CopiedPart { keeps_alpha: true, ..part });
        } else {
            copy.stop(&pass.item);
        }
        pass
    }
}
