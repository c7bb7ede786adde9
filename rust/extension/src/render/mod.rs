//! What the nodes share for drawing. They draw through the rendering server, so there is
//! nothing of theirs to select, save or duplicate.

mod camera;
mod canvas;
mod device;
mod material;
mod screen;
mod screen_readers;
mod shaders;
mod uniform;
pub mod warm_up;

pub use camera::{Camera, all_viewports};
pub use canvas::{Item, Offscreen, canvas_to_pixels, has_hdr_2d, is_linear, pixel_size};
pub use device::{LateReader, largest_texture};
pub use material::{Material, blur_uniforms};
pub use screen::Screen;
pub use screen_readers::ScreenReader;
pub use shaders::{Program, kept, reads_screen, release_kept};
pub use uniform::{Uniform, Uniforms};

use godot::classes::{Image, Os, RenderingServer, Texture2D};
use godot::prelude::*;
use limelight_core::blur::Renderer;

pub fn server() -> Gd<RenderingServer> {
    RenderingServer::singleton()
}

/// The renderer in use, which after a fallback is not the one in the project's settings.
pub fn renderer() -> Renderer {
    static RENDERER: std::sync::OnceLock<Renderer> = std::sync::OnceLock::new();
    *RENDERER.get_or_init(|| match server().get_current_rendering_method().to_string().as_str() {
        "gl_compatibility" => Renderer::Compatibility,
        "mobile" => Renderer::Mobile,
        _ => Renderer::ForwardPlus,
    })
}

/// Asks for a frame in the editor and in low-processor mode, which draw only after a change.
pub fn request_frame() {
    if draws_on_demand() {
        // The server has no call for this, but takes any write as a change.
        let item = Owned(server().canvas_item_create());
        server().canvas_item_set_visible(item.0, false);
    }
}

/// Whether frames are drawn only after a change, so that a change must not wait for a frame.
pub fn draws_on_demand() -> bool {
    crate::node::in_editor() || Os::singleton().is_in_low_processor_usage_mode()
}

/// On Compatibility the screen texture of a small viewport is black.
pub fn can_read_screen(target_size: Vector2) -> bool {
    renderer() != Renderer::Compatibility || target_size.x.min(target_size.y) > 40.0
}

/// An uncompressed copy of the texture's pixels, if it has any.
pub fn readable_image(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let mut image = Image::new_gd();
    image.copy_from(&texture.get_image().filter(|image| !image.is_empty())?);
    if image.is_compressed() {
        image.decompress();
    }
    image.clear_mipmaps();
    (!image.is_compressed()).then_some(image)
}

/// Something in the rendering server that is freed with this.
pub struct Owned(pub Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        server().free_rid(self.0);
    }
}

/// The last value that was passed on, to pass on only changes.
pub struct LastValue<T>(Option<T>);

impl<T> Default for LastValue<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq + Clone> LastValue<T> {
    pub fn last(&self) -> Option<&T> {
        self.0.as_ref()
    }

    pub fn changes_to(&mut self, value: &T) -> bool {
        let changed = self.0.as_ref() != Some(value);
        if changed {
            self.0 = Some(value.clone());
        }
        changed
    }
}

pub fn vec2(vector: Vector2) -> glam::Vec2 {
    vector.to_array().into()
}

pub fn vector2(vector: glam::Vec2) -> Vector2 {
    Vector2::from_array(vector.to_array())
}

pub fn vector3(vector: glam::Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array())
}

/// A shader's `smoothstep` is undefined unless its second edge is above its first.
pub fn smoothstep_edges(begin: f32, end: f32) -> Vector2 {
    Vector2::new(begin, end.max(begin + 1e-3 + begin.abs() * 1e-5))
}
