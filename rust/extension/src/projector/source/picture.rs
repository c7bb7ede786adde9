//! A source's picture, as a shader samples it.

use godot::prelude::*;

#[derive(Clone, Copy)]
pub struct Picture {
    pub texture: Rid,
    /// Whether it is in linear light, and not in sRGB.
    pub linear: bool,
    /// The picture from before any film, which loses the alpha.
    pub original: Rid,
}
