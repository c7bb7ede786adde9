//! How bright a lit view's light is, and how dim the view.
//!
//! The game's lights can't be left out of a lit view. So ours is made so bright, and the view so dim, that they round to
//! nothing.

use limelight_core::blur::Renderer;

use crate::render::renderer;

/// Compatibility's colours end at 1, which stands for a highlight this many times white.
const HEADROOM: f32 = 4.0;

/// What a white surface gives back, where an unshaded white gives 1. Half floats limit it.
pub fn boost() -> f32 {
    if renderer() == Renderer::Compatibility { 1024.0 } else { 256.0 }
}

/// The exposure of the view's camera. At the lower one, even the sun's 100,000 lux are nothing. But refraction divides by
/// it, and on Mobile has only half floats to do that in.
pub fn of_camera(physical_units: bool) -> f32 {
    if renderer() == Renderer::Mobile && !physical_units { 1.0 / 64.0 } else { 1e-8 }
}

/// The exposure of the view's tonemap, which brings the boost into Compatibility's range.
pub fn of_tonemap() -> f32 {
    if renderer() == Renderer::Compatibility { 1.0 / (boost() * HEADROOM) } else { 1.0 }
}
