//! The lights that project a live picture. Each node has a folder of its own, and these parts are shared:
//!
//! - `source`: where the picture comes from, and when it is drawn.
//! - `real_light`: the engine back end, in which the engine's own light holds the picture.
//! - `direct`: the direct back end, in which a shader adds the picture's light to the scene.
//! - `air`: the beam, the glare and the bounce.
//! - `ask`: copies of the picture and of depths, for what a game asks.
//! - `click`: input for the Controls in a picture.
//! - `scene`: what those shaders need of the scene, such as its cameras and a view from the lens.

mod air;
mod ask;
mod click;
mod direct;
mod directional_light;
mod framed_picture;
mod light_2d;
mod real_light;
mod scene;
mod server_light;
mod settings;
mod source;
mod spot_light;
mod state;

pub use directional_light::ProjectorDirectionalLight;
pub use light_2d::ProjectorLight2D;
pub use real_light::atlas::register_setting;
pub use spot_light::ProjectorSpotLight;
