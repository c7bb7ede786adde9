//! ProjectorSpotLight. The node turns its properties into a `Shot`; the `Rig` draws it.

mod audience;
mod beam;
mod clock;
mod content;
mod direct;
mod draw_order;
mod engine_light;
mod feed;
mod gate;
mod instance;
mod node;
mod rig;
mod settings;
mod shot;
mod warnings;

pub use node::ProjectorSpotLight;

pub fn register_enums() {}
