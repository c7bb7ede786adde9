//! An unseen Control of any shape. The engine settles hover before any node sees the event, so only a Control can keep
//! it from those below.

use godot::classes::control::LayoutDirection;
use godot::classes::node::ProcessMode;
use godot::classes::{CanvasLayer, Control, IControl};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, tool, internal, base = Control)]
pub struct LimelightShield {
    shape: Option<Box<dyn Fn(Vector2) -> bool>>,
}

#[godot_api]
impl IControl for LimelightShield {
    fn has_point(&self, point: Vector2) -> bool {
        self.shape.as_ref().is_some_and(|shape| shape(point))
    }
}

impl LimelightShield {
    /// A shield on a CanvasLayer of its own. `shape` is given points in the viewport's 2D units.
    pub fn on_layer(number: i32, shape: impl Fn(Vector2) -> bool + 'static) -> (Gd<CanvasLayer>, Gd<Control>) {
        let mut shield = Gd::from_object(Self { shape: Some(Box::new(shape)) }).upcast::<Control>();
        // In a right-to-left locale it would sit at the right edge, and `shape` would get shifted points.
        shield.set_layout_direction(LayoutDirection::LTR);
        shield.set_force_pass_scroll_events(false);
        let mut layer = CanvasLayer::new_alloc();
        layer.set_layer(number);
        layer.set_process_mode(ProcessMode::ALWAYS);
        layer.add_child(&shield);
        (layer, shield)
    }
}
