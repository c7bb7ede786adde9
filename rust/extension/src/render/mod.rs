//! The drawing layer. The nodes draw through the rendering server, so there is nothing of theirs to select, save or
//! duplicate. Each wrapper here frees what it made when it is dropped, and passes on only what has changed.

mod black_bars;
mod camera;
mod canvas;
mod convert;
mod device;
mod instance;
mod item;
mod kept;
mod material;
mod mesh;
mod offscreen;
mod pass;
mod reading;
mod screen;
mod screen_copy;
mod screen_reading;
mod server;
mod shaders;
mod texture;
mod uniform;
mod viewport;
pub mod warm_up;

pub use black_bars::BlackBars;
pub use camera::{Camera, camera_projection};
pub use canvas::Canvas;
pub use convert::{affine, area, basis, eye, flat_affine, smoothstep_edges, vec2, vec3, vector2, vector3};
pub use device::largest_texture;
pub use instance::{Instance, MeshPass};
pub use item::Item;
pub use kept::kept;
pub use material::{Material, blur_uniforms, level_uniforms};
pub use mesh::triangle_mesh;
pub use offscreen::{Offscreen, Offscreen3D, OffscreenPass, OffscreenViewport};
pub use pass::{LazyPass, Pass};
pub use reading::{LateReader, read_back};
pub use screen::Screen;
pub use screen_copy::{CopiedPart, INTO_BACK_BUFFER, LoneCopy, NOWHERE, ScreenCopy};
pub use screen_reading::{
    ScreenReader, can_read_screen, has_vertex_function, item_reads_screen, reads_screen, writes_alpha, writes_position,
};
pub use server::{
    LastValue, Owned, draws_on_demand, is_compatibility, on_render_thread, renderer, request_frame, server,
};
pub use shaders::{Program, ShaderChoice};
pub use texture::{Cutout, Sprite, TextureWatch, readable_image, sheet_of, shown_pixels, uncompressed};
pub use uniform::{Uniform, Uniforms};
pub use viewport::{
    TargetFormat, VIEWPORT_GROUP, all_viewports, canvas_to_pixels, is_linear, is_pixel_art, pixel_size,
};
