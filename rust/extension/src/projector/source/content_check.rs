//! Finds out why a viewport would show nothing. It runs no code of the user's, and looks at only a few nodes.

use godot::classes::{CanvasItem, ClassDb, Control, SubViewport};
use godot::prelude::*;

use crate::runtime::TreeSearch;

const MOST_NODES: usize = 128;
/// Nodes of these classes draw around their own position.
const LOCAL: [&str; 4] = ["Sprite2D", "AnimatedSprite2D", "CPUParticles2D", "GPUParticles2D"];
/// With a node of one of these classes, what is out of view now may come into it.
const MOVERS: [&str; 2] = ["Camera2D", "AnimationMixer"];

/// `None` if nothing is wrong, or if the viewport has too many nodes to tell.
pub fn fault(viewport: &Gd<SubViewport>) -> Option<&'static str> {
    let mut nodes = Vec::new();
    let mut search = TreeSearch::under(&viewport.clone().upcast());
    search.advance(MOST_NODES, |node| {
        nodes.push(node.clone());
        true
    });
    if !search.is_done() {
        return None;
    }
    let has = |class: &str| nodes.iter().any(|node| node.is_class(class));
    let has_scenery = ["VisualInstance3D", "GridMap", "WorldEnvironment", "CanvasItem"].into_iter().any(has);
    if viewport.is_using_own_world_3d() && has("Camera3D") && !has_scenery {
        return Some(
            "The projected camera is alone in a world of its own. To film this world, put it in a SubViewport under the light, with Own World 3D off.",
        );
    }
    let in_view: Vec<_> = nodes.iter().filter_map(|node| is_in_view(node, viewport.get_visible_rect())).collect();
    let all_are_outside = !in_view.is_empty() && !in_view.contains(&true);
    if all_are_outside && !MOVERS.into_iter().any(has) {
        return Some(
            "The projected 2D scene lies outside its viewport, whose origin is the top left corner. Move it inside, or add a Camera2D to it.",
        );
    }
    None
}

/// `None` for a node that draws nothing. One whose extent is unknown counts as in view.
fn is_in_view(node: &Gd<Node>, view: Rect2) -> Option<bool> {
    let item = node.clone().try_cast::<CanvasItem>().ok()?;
    let class = item.get_class().to_string();
    if item.get_script().is_none() && ["Node2D", "Control"].contains(&class.as_str()) {
        return None;
    }
    let to_view = item.get_global_transform_with_canvas();
    if let Ok(control) = item.clone().try_cast::<Control>() {
        return Some((to_view * Rect2::new(Vector2::ZERO, control.get_size())).intersects(view));
    }
    if !LOCAL.contains(&class.as_str()) {
        return Some(true);
    }
    // ClassDB reads the property past any script.
    let is_centered =
        !class.ends_with("Sprite2D") || ClassDb::singleton().class_get_property(&item, "centered").booleanize();
    // Something that is centred on the view's corner is three quarters outside it.
    let margin = if is_centered { -0.5 } else { 0.5 };
    Some(view.grow(margin).contains_point(to_view.origin))
}
