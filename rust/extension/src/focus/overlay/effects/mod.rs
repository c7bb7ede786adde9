//! The effects. Each file holds one: its settings, its shaders, its uniforms, and the area that it covers.

mod blur;
mod crosshair;
mod effect;
mod marker;
mod spotlight;
mod wipe;

pub use blur::Blur;
pub use crosshair::Crosshair;
pub use effect::{OverlayEffect, OverlayFrame};
pub use marker::MarkerEffect;
pub use spotlight::{LitTargets, Spotlight};
pub use wipe::{Wipe, WipeShape};
