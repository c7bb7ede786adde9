//! How input travels from the window through containers and dialogs to a viewport.

use godot::classes::window::Flags;
use godot::classes::{SubViewportContainer, Viewport, Window};
use godot::prelude::*;

/// The viewport, and then each from which the engine passes input on to it.
pub fn outward(viewport: Gd<Viewport>) -> Vec<Gd<Viewport>> {
    let outer = |viewport: &Gd<Viewport>| {
        let parent = viewport.get_parent()?;
        let gets_input = match viewport.clone().try_cast::<Window>() {
            Ok(window) => window.is_embedded(),
            Err(_) => parent.is_class("SubViewportContainer"),
        };
        if gets_input { parent.get_viewport() } else { None }
    };
    std::iter::successors(Some(viewport), outer).collect()
}

/// Where the viewport's input comes in: the root, another native window, or a viewport that a script feeds.
pub fn outermost(viewport: Gd<Viewport>) -> Gd<Viewport> {
    outward(viewport.clone()).pop().unwrap_or(viewport)
}

/// From the 2D units of one viewport to those of another that shares its window.
pub fn transform_between(from: &Gd<Viewport>, to: &Gd<Viewport>) -> Transform2D {
    if from == to {
        return Transform2D::IDENTITY;
    }
    let to_window = to.get_screen_transform();
    if !to_window.determinant().is_normal() {
        return Transform2D::IDENTITY;
    }
    to_window.affine_inverse() * from.get_screen_transform()
}

/// False inside a hidden SubViewportContainer or Window, at any depth.
pub fn is_shown(viewport: Gd<Viewport>) -> bool {
    let outer = |viewport: &Gd<Viewport>| viewport.get_parent()?.get_viewport();
    std::iter::successors(Some(viewport), outer).all(|viewport| match viewport.try_cast::<Window>() {
        Ok(window) => window.is_visible(),
        Err(viewport) => {
            let container = viewport.get_parent().and_then(|parent| parent.try_cast::<SubViewportContainer>().ok());
            container.is_none_or(|container| container.is_visible_in_tree())
        }
    })
}

/// The embedded dialogs and lists that are open. They get input before any node does. Tooltips don't count.
pub fn dialogs(viewport: &Gd<Viewport>) -> Vec<Gd<Window>> {
    let windows = viewport.get_embedded_subwindows();
    windows.iter_shared().filter(|window| !window.get_flag(Flags::MOUSE_PASSTHROUGH)).collect()
}

/// What an embedded window covers with its title bar, in the 2D units of the viewport that embeds it.
pub fn window_area(window: &Gd<Window>) -> Rect2 {
    let area = Rect2i::new(window.get_position(), window.get_size()).to_rect2();
    if window.get_flag(Flags::BORDERLESS) {
        return area;
    }
    area.grow_side(godot::builtin::Side::TOP, window.get_theme_constant("title_height") as f32)
}
