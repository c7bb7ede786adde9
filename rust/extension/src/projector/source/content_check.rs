//! Finds out why a viewport would show nothing. It runs no code of the user's, and looks at only a few nodes.

use godot::classes::{CanvasItem, Control, SubViewport};
use godot::prelude::*;

use crate::node::TreeSearch;

const MOST_NODES: usize = 128;
/// These draw around their own position.
const LOCAL: [&str; 4] = ["Sprite2D", "AnimatedSprite2D", "CPUParticles2D", "GPUParticles2D"];
/// With one of these, what is out of view now may come into it.
const MOVERS: [&str; 2] = ["Camera2D", "AnimationMixer"];

pub fn fault(viewport: &Gd<SubViewport>) -> Option<&'static str> {
    let (mut search, mut nodes) = (TreeSearch::under(&viewport.clone().upcast()), Vec::new());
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
    let places: Vec<_> = nodes.iter().filter_map(|node| is_in_view(node, viewport.get_visible_rect())).collect();
    (!places.is_empty() && !places.contains(&true) && !MOVERS.into_iter().any(has)).then_some(
        "The projected 2D scene lies outside its viewport, whose origin is the top left corner. Move it inside, or add a Camera2D to it.",
    )
}

/// `None` for a node that draws nothing. One whose extent is unknown counts as in view.
fn is_in_view(node: &Gd<Node>, view: Rect2) -> Option<bool> {
    let item = node.clone().try_cast::<CanvasItem>().ok()?;
    let (to_view, class) = (item.get_global_transform_with_canvas(), item.get_class().to_string());
    if item.get_script().is_none() && ["Node2D", "Control"].contains(&class.as_str()) {
        return None;
    }
    Some(match item.try_cast::<Control>() {
        Ok(control) => (to_view * Rect2::new(Vector2::ZERO, control.get_size())).intersects(view),
        Err(item) => {
            let starts_at_corner = class.ends_with("Sprite2D") && !is_on(&item, "centered");
            !LOCAL.contains(&class.as_str())
                || view.grow(if starts_at_corner { 0.5 } else { -0.5 }).contains_point(to_view.origin)
        }
    })
}

/// Past any script.
fn is_on(item: &Gd<CanvasItem>, property: &str) -> bool {
    godot::classes::ClassDb::singleton().class_get_property(item, property).booleanize()
}
