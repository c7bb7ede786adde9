//! The rectangle of a plain Control that only holds others. Such a one is often left at its first size, with its children
//! outside it.

use godot::classes::Control;
use godot::prelude::*;

/// Past these, a Control is a whole page, and measuring it on every frame would take too long.
const MOST_CHILDREN: i32 = 16;
const DEEPEST: u32 = 2;

/// The Control's rectangle in its own coordinates, with the Controls that it holds if it is a plain one.
pub fn rect_with_held(control: &Gd<Control>) -> Rect2 {
    rect_to_depth(control, DEEPEST)
}

fn rect_to_depth(control: &Gd<Control>, depth: u32) -> Rect2 {
    let mut rect = Rect2::new(Vector2::ZERO, control.get_size());
    let has_few = (1..=MOST_CHILDREN).contains(&control.get_child_count());
    if depth == 0 || !has_few || control.get_class() != "Control" || control.is_clipping_contents() {
        return rect;
    }
    for child in control.get_children().iter_shared() {
        if let Ok(child) = child.try_cast::<Control>()
            && child.is_visible()
            && !child.is_set_as_top_level()
        {
            let held = child.get_transform() * rect_to_depth(&child, depth - 1);
            if held.is_finite() && held.has_area() {
                rect = rect.merge(held);
            }
        }
    }
    rect
}
