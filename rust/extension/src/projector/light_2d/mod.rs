//! ProjectorLight2D. Its sources and its way into the engine's atlas are the 3D light's.

mod node;
mod renderer;
mod stand_in;
mod texture;
mod views;

pub use node::register_enums;
