//! ProjectorSpotLight. The node turns its properties into a `ProjectorState`, which the
//! `ProjectorRenderer` draws with one of two back ends, `engine` or `direct`. `light_2d` is its
//! counterpart in 2D.

mod beam;
mod bounce;
mod cameras;
mod class;
mod direct;
mod engine;
mod eyes;
mod framed_picture;
mod glare;
mod instance;
mod light_2d;
mod node;
mod rehearsal;
mod renderer;
mod settings;
mod source;
mod state;
mod view_environment;
mod warnings;

pub use engine::atlas::register_setting;
pub use node::ProjectorSpotLight;

pub fn register_enums() {
    if crate::runtime::has_3d() {
        node::register_enums();
    }
    light_2d::register_enums();
}
