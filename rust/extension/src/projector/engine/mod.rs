//! The engine back end: real lights, which read their pictures from the engine's atlas.

pub mod atlas;
mod light;
mod plate;
mod slide;

pub use light::EngineLight;
pub use plate::{Plate, PlatePlan};
pub use slide::{Look, SlideHolder, SlideKey};
