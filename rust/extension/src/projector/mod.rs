//! ProjectorSpotLight. The node turns its properties into a `ProjectorState`, which the
//! `ProjectorRenderer` draws with one of two back ends, `engine` or `direct`.

mod beam;
mod cameras;
mod direct;
mod engine;
mod gate;
mod instance;
mod node;
mod renderer;
mod settings;
mod source;
mod state;
mod warnings;

pub use node::{ProjectorSpotLight, register_enums};
