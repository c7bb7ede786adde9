//! ProjectorSpotLight. The node turns its properties into a `Shot`; the `Rig` draws it.

mod air;
mod audience;
mod beam;
mod clock;
mod content;
mod direct_light;
mod draw_order;
mod engine_light;
mod feed;
mod gate;
mod lens_view;
mod node;
mod rig;
mod settings;
mod shot;
mod volume;
mod warnings;

pub use node::ProjectorSpotLight;

pub fn register_enums() {}
