//! ProjectorDirectionalLight. The engine has no picture for a sun, so a mesh that only casts shadows dithers one into the
//! sun's shadow map, and the shadow filter blends the dots.

mod caster;
mod color_check;
mod node;
mod options;
mod pattern;
mod presets;
mod probes;
mod renderer;
mod slide;
mod sun;

pub use node::ProjectorDirectionalLight;
