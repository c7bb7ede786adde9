//! The engine back end: real lights, which read their pictures from the engine's atlas.

pub mod atlas;
mod light;
mod light_texture;
mod shared_texture;

pub use light::{RealLight, engine_fault};
pub use light_texture::{LightTexture, TexturePlan};
pub use shared_texture::{PictureKey, PictureShape, TextureUser};
