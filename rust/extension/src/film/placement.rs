//! Where a film is drawn, and what it inherits there.

use godot::builtin::math::ApproxEq;
use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{CanvasGroup, CanvasItem, Control, ProjectSettings, RenderingServer, Viewport};
use godot::prelude::*;

use crate::render::{Screen, canvas_to_pixels};

/// The rectangle that a film covers.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FilmArea {
    pub size: Vector2,
    /// From the area to the node.
    pub transform: Transform2D,
    /// From the area to pixels of the render target.
    pub to_pixels: Transform2D,
    /// The pixels that its ancestors clip it to, if they do.
    pub clip: Option<Rect2>,
}

impl FilmArea {
    /// `None` if the film covers nothing.
    pub fn of(film: &Gd<Control>) -> Option<Self> {
        let viewport = film.get_viewport()?;
        let to_screen = film.get_global_transform_with_canvas();
        let mut size = film.get_size();
        let mut transform = Transform2D::IDENTITY;
        // A Node2D has no rectangle to fill, so under one the film fills the screen.
        let is_under_node_2d = film.get_parent().is_some_and(|parent| parent.try_cast::<Node2D>().is_ok());
        let fills_screen = (is_under_node_2d && !has_area(size)) || would_scroll_away(film, &viewport);
        if fills_screen && to_screen.determinant() != 0.0 {
            let screen = Screen::of(viewport.clone());
            size = screen.to_pixels.affine_inverse().basis_xform(screen.size);
            transform = to_screen.affine_inverse();
        }
        if !has_area(size) {
            return None;
        }
        let canvas_to_pixels = canvas_to_pixels(&viewport);
        let clip = clip_of(film).map(|clip| canvas_to_pixels * clip);
        Some(Self { size, transform, to_pixels: canvas_to_pixels * to_screen * transform, clip })
    }

    pub fn rect(&self) -> Rect2 {
        Rect2::new(Vector2::ZERO, self.size)
    }

    /// Whether its sides run along the screen's.
    pub fn is_upright(&self) -> bool {
        self.to_pixels.a.y == 0.0 && self.to_pixels.b.x == 0.0 && self.to_pixels.determinant() != 0.0
    }

    /// The whole pixels of the render target that the film covers and its ancestors don't clip away.
    pub fn shown_pixels(&self) -> Rect2 {
        let covered = self.to_pixels * self.rect();
        let shown = self.clip.map_or(covered, |clip| overlap(covered, clip));
        Rect2::new(shown.position.round(), shown.size.round())
    }
}

/// What the film's ancestors clip it to, in its viewport's 2D units.
fn clip_of(film: &Gd<Control>) -> Option<Rect2> {
    let ancestors = lineage(film).skip(1).filter_map(|item| item.try_cast::<Control>().ok());
    ancestors
        .filter(|ancestor| ancestor.is_clipping_contents())
        .map(|ancestor| rect_in_canvas(&ancestor))
        .reduce(overlap)
}

/// It is empty if they don't meet.
pub fn overlap(one: Rect2, other: Rect2) -> Rect2 {
    one.intersect(other).unwrap_or_default()
}

/// The box around a Control, in its viewport's 2D units.
pub fn rect_in_canvas(control: &Gd<Control>) -> Rect2 {
    control.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, control.get_size())
}

fn has_area(size: Vector2) -> bool {
    size.x > 0.0 && size.y > 0.0 && size.is_finite()
}

/// Whether a camera would leave the film behind. Under a plain Node, a full rectangle has the screen's size but lies in
/// the world.
fn would_scroll_away(film: &Gd<Control>, viewport: &Gd<Viewport>) -> bool {
    viewport.get_camera_2d().is_some()
        && film.get_canvas_layer_node().is_none()
        && film.get_parent().is_some_and(|parent| parent.try_cast::<CanvasItem>().is_err())
        && film.get_rect().approx_eq(&Rect2::new(Vector2::ZERO, viewport.get_visible_rect().size))
}

/// An autoload is drawn before the scene, where a film would have nothing to age. This puts it over the scene, unless the
/// user has given it a place.
pub fn raise_if_autoload(film: &mut Gd<Control>) {
    let is_under_root = film.get_parent().is_some_and(|parent| parent.get_parent().is_none());
    let is_autoload =
        is_under_root && ProjectSettings::singleton().has_setting(&format!("autoload/{}", film.get_name()));
    if is_autoload && film.get_z_index() == 0 {
        film.set_z_index(RenderingServer::CANVAS_ITEM_Z_MAX);
    }
}

/// The film, and the items whose look it inherits.
fn lineage(film: &Gd<Control>) -> impl Iterator<Item = Gd<CanvasItem>> {
    let parent = |item: &Gd<CanvasItem>| {
        if item.is_set_as_top_level() { None } else { item.get_parent()?.try_cast().ok() }
    };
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

/// Whether it is a CanvasGroup, or a mask for its children.
pub fn is_group(item: &Gd<CanvasItem>) -> bool {
    if item.clone().try_cast::<CanvasGroup>().is_ok() {
        return true;
    }
    // A node that draws nothing is no mask, whatever its mode.
    let draws_nothing =
        || item.get_script().is_none() && ["Control", "Node2D"].iter().any(|&bare| item.get_class() == bare);
    item.get_clip_children_mode() != ClipChildrenMode::DISABLED && !draws_nothing()
}
