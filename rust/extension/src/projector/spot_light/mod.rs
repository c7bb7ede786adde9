//! ProjectorSpotLight. On each frame the node's properties become a `ProjectorState`, which the `SpotRenderer` draws.

mod describe;
mod node;
mod outline;
mod probes;
mod renderer;
mod screen;
mod warm_up;
mod warnings;

pub use node::ProjectorSpotLight;
