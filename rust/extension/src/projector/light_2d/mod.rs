//! ProjectorLight2D. It shares its sources, and its way into the engine's atlas, with the 3D light.

mod node;
mod probes;
mod renderer;
mod scaled_light;
mod texture;
mod views;

pub use node::ProjectorLight2D;
