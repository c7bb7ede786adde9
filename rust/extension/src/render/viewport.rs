//! Facts about the game's viewports.

use std::sync::OnceLock;

use godot::classes::{ClassDb, ProjectSettings, SubViewport, Viewport};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::server::renderer;
use crate::runtime::in_editor;

/// The engine keeps all viewports in this group.
pub const VIEWPORT_GROUP: &str = "_viewports";

/// Every viewport in the tree that `one` is in.
pub fn all_viewports(one: &Gd<Viewport>) -> Vec<Gd<Viewport>> {
    one.get_tree().get_nodes_in_group(VIEWPORT_GROUP).iter_shared().filter_map(|node| node.try_cast().ok()).collect()
}

/// The size of the viewport's render target.
pub fn pixel_size(viewport: &Gd<Viewport>) -> Vector2 {
    match viewport.clone().try_cast::<SubViewport>() {
        Ok(sub_viewport) => sub_viewport.get_size().to_vector2(),
        Err(window) => (window.get_visible_rect().size * window.get_stretch_transform().scale()).round(),
    }
}

/// From a CanvasLayer's coordinates to the render target's pixels. Unlike `get_final_transform`, this leaves out a
/// window's black bars.
pub fn canvas_to_pixels(viewport: &Gd<Viewport>) -> Transform2D {
    viewport.get_stretch_transform() * viewport.get_global_canvas_transform()
}

/// Whether the project or the viewport draws 2D textures unfiltered.
pub fn is_pixel_art(viewport: &Gd<Viewport>) -> bool {
    // For both, 0 is Nearest and 3 is Nearest Mipmap.
    let is_nearest = |filter: i32| matches!(filter, 0 | 3);
    let read_setting = || {
        let setting =
            ProjectSettings::singleton().get_setting("rendering/textures/canvas_textures/default_texture_filter");
        setting.try_to().is_ok_and(is_nearest)
    };
    // A game reads the setting only as it starts.
    static IN_GAME: OnceLock<bool> = OnceLock::new();
    let is_set = if in_editor() { read_setting() } else { *IN_GAME.get_or_init(read_setting) };
    is_set || is_nearest(viewport.get_default_canvas_item_texture_filter().ord())
}

/// Whether the viewport's 2D is in linear light. Compatibility stays in sRGB with `hdr_2d`.
pub fn is_linear(viewport: &Gd<Viewport>) -> bool {
    renderer() != Renderer::Compatibility && has_hdr_2d(viewport)
}

/// Whether the viewport's 2D is drawn into floats.
fn has_hdr_2d(viewport: &Gd<Viewport>) -> bool {
    viewport.is_using_hdr_2d() || requests_hdr_output(viewport)
}

/// From Godot 4.7, a window that asks for HDR output draws its 2D as with `hdr_2d`.
fn requests_hdr_output(viewport: &Gd<Viewport>) -> bool {
    static EXISTS: OnceLock<bool> = OnceLock::new();
    *EXISTS.get_or_init(|| ClassDb::singleton().class_has_method("Window", "is_hdr_output_requested"))
        && ClassDb::singleton().class_get_property(viewport, "hdr_output_requested").booleanize()
}

/// The format of a viewport's 2D buffers. A pipeline depends on it, and changing it makes the buffers anew.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TargetFormat {
    pub is_transparent: bool,
    pub is_hdr: bool,
    /// The value of `Viewport.msaa_2d`.
    pub msaa: i32,
}

impl TargetFormat {
    /// The format of our own canvases.
    pub const OFFSCREEN: Self = Self { is_transparent: true, is_hdr: false, msaa: 0 };

    pub fn of(viewport: &Gd<Viewport>) -> Self {
        Self {
            is_transparent: viewport.has_transparent_background(),
            is_hdr: has_hdr_2d(viewport),
            msaa: viewport.get_msaa_2d().ord(),
        }
    }
}
