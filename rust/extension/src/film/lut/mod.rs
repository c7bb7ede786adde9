//! Turns each kind of texture that a LUT comes in into what the shader reads.

mod compression;
mod cube_loader;
mod cube_texture;
mod reading;

pub use cube_loader::{add_cube_loader, remove_cube_loader};
pub use cube_texture::is_broken;
pub use reading::Lut;
