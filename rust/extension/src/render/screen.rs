//! The area that a full-screen effect covers.

use godot::classes::{EditorInterface, ProjectSettings, Viewport};
use godot::prelude::*;

use super::viewport::{canvas_to_pixels, pixel_size};
use crate::runtime::in_editor;

pub struct Screen {
    pub viewport: Gd<Viewport>,
    /// The size in pixels.
    pub size: Vector2,
    /// From the coordinates of a CanvasLayer to pixels.
    pub to_pixels: Transform2D,
    is_2d_editor: bool,
}

impl Screen {
    /// In the 2D editor, the screen is the outline of the game's window.
    pub fn of(viewport: Gd<Viewport>) -> Self {
        let is_2d_editor = in_editor()
            && EditorInterface::singleton().get_editor_viewport_2d().is_some_and(|own| own.upcast() == viewport);
        if !is_2d_editor {
            return Self {
                size: pixel_size(&viewport),
                to_pixels: canvas_to_pixels(&viewport),
                viewport,
                is_2d_editor,
            };
        }
        let size = ["display/window/size/viewport_width", "display/window/size/viewport_height"]
            .map(|name| ProjectSettings::singleton().get_setting(name).try_to_relaxed().unwrap_or(2.0));
        Self { viewport, size: Vector2::from_array(size), to_pixels: Transform2D::IDENTITY, is_2d_editor }
    }

    /// Like `of`, but `None` for a screen that has no pixels, or whose 2D is scaled to nothing.
    pub fn with_area(viewport: Gd<Viewport>) -> Option<Self> {
        let screen = Self::of(viewport);
        let has_area = screen.size.x.min(screen.size.y) >= 1.0 && screen.to_pixels.determinant().is_normal();
        has_area.then_some(screen)
    }

    /// How many of the render target's pixels one of this screen's takes: the 2D editor's zoom, and 1 elsewhere.
    pub fn zoom(&self) -> f32 {
        if self.is_2d_editor { canvas_to_pixels(&self.viewport).a.length() } else { 1.0 }
    }

    pub fn is_transparent(&self) -> bool {
        !self.is_2d_editor && self.viewport.has_transparent_background()
    }
}
