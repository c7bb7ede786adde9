//! Where a film is drawn, and what it inherits there.

use godot::builtin::math::ApproxEq;
use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{CanvasGroup, CanvasItem, Control, Viewport};
use godot::prelude::*;

use crate::render::{Screen, canvas_to_pixels};

#[derive(Clone, Copy, PartialEq)]
pub struct Area {
    pub size: Vector2,
    /// From the area to the node.
    pub transform: Transform2D,
    /// From the area to pixels of the render target.
    pub to_pixels: Transform2D,
}

impl Area {
    /// `None` if there is none. A Node2D has no rectangle to fill, so under one the film fills the screen.
    pub fn of(film: &Gd<Control>) -> Option<Self> {
        let viewport = film.get_viewport()?;
        let (mut size, mut transform) = (film.get_size(), Transform2D::IDENTITY);
        let has_area = |size| Rect2::new(Vector2::ZERO, size).has_area() && size.is_finite();
        let under_node_2d = film.get_parent().is_some_and(|parent| parent.try_cast::<Node2D>().is_ok());
        let to_screen = film.get_global_transform_with_canvas();
        let fills_screen = under_node_2d && !has_area(size) || would_scroll_away(film, &viewport);
        if fills_screen && to_screen.determinant() != 0.0 {
            let screen = Screen::of(viewport.clone());
            (size, transform) =
                (screen.to_pixels.affine_inverse().basis_xform(screen.size), to_screen.affine_inverse());
        }
        has_area(size).then(|| Self { size, transform, to_pixels: canvas_to_pixels(&viewport) * to_screen * transform })
    }

    pub fn rect(&self) -> Rect2 {
        Rect2::new(Vector2::ZERO, self.size)
    }

    /// The whole pixels of the render target around what the film's ancestors don't clip away.
    pub fn shown_pixels(&self, film: &Gd<Control>, to_pixels: Transform2D) -> Rect2 {
        let controls = lineage(film).filter_map(|item| item.try_cast::<Control>().ok());
        let clips = controls.skip(1).filter(|control| control.is_clipping_contents()).map(|control| {
            to_pixels * control.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, control.get_size())
        });
        let shown = clips.fold(self.to_pixels * self.rect(), |shown, clip| {
            Rect2::from_position_end(shown.position.coord_max(clip.position), shown.end().coord_min(clip.end()))
        });
        Rect2::new(shown.position.round(), shown.size.round())
    }
}

/// Under a plain Node, a full rectangle has the screen's size but lies in the world, where a camera leaves it behind.
fn would_scroll_away(film: &Gd<Control>, viewport: &Gd<Viewport>) -> bool {
    viewport.get_camera_2d().is_some()
        && film.get_canvas_layer_node().is_none()
        && film.get_parent().is_some_and(|parent| parent.try_cast::<CanvasItem>().is_err())
        && film.get_rect().approx_eq(&Rect2::new(Vector2::ZERO, viewport.get_visible_rect().size))
}

/// The film, and the items whose look it inherits.
fn lineage(film: &Gd<Control>) -> impl Iterator<Item = Gd<CanvasItem>> {
    let parent = |item: &Gd<CanvasItem>| item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok();
    std::iter::successors(Some(film.clone().upcast::<CanvasItem>()), parent)
}

/// The alpha that the film inherits and adds.
pub fn opacity(film: &Gd<Control>) -> f32 {
    lineage(film).map(|item| item.get_modulate().a).product::<f32>() * film.get_self_modulate().a
}

/// Whether it is inside a CanvasGroup or a `clip_children` mask. The engine draws those into the very
/// buffer that a shader would read the screen from.
pub fn is_grouped(film: &Gd<Control>) -> bool {
    // A group takes only what is on its own z index.
    let mut relative_z = 0;
    for (depth, item) in lineage(film).enumerate() {
        if depth > 0 && relative_z == 0 && is_group(&item) {
            return true;
        }
        relative_z += item.get_z_index();
    }
    false
}

pub fn is_group(item: &Gd<CanvasItem>) -> bool {
    // With nothing drawn there is no mask.
    let draws_nothing =
        || item.get_script().is_none() && ["Control", "Node2D"].iter().any(|&bare| item.get_class() == bare);
    (item.get_clip_children_mode() != ClipChildrenMode::DISABLED && !draws_nothing())
        || item.clone().try_cast::<CanvasGroup>().is_ok()
}
