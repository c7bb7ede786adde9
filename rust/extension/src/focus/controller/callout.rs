//! Keeps the user's Control beside the first target, and draws it over the effect.

use godot::classes::{CanvasItem, Container, Control};
use godot::prelude::*;
use limelight_core::focus::{Area, CalloutLayout, Side};

use crate::focus::overlay::CalloutSide;
use crate::focus::tracking::{Tracker, lineage};
use crate::render::{Item, LastValue, Screen, server, vec2, vector2};
use crate::runtime::{ChangeWatch, UserCalls};

pub const FREED: &str = "Callout was freed. Set it to null first, or assign another Control.";

/// Why the Control can't be placed, if it can't.
pub fn fault(callout: &Gd<Control>, screen: &Screen, first_target: Option<InstanceId>) -> Option<&'static str> {
    let target = first_target.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
    if target.is_some_and(|target| target.instance_id() == callout.instance_id() || callout.is_ancestor_of(&target)) {
        Some("Callout holds the target, so it can't go beside it. Choose another Control.")
    } else if callout.get_viewport().is_some_and(|home| home != screen.viewport) {
        Some("Callout is in another viewport, so it is not placed. Put it in the controller's.")
    } else if !callout.is_set_as_top_level()
        && callout.get_parent().is_some_and(|it| it.try_cast::<Container>().is_ok())
    {
        Some("Callout is placed by its Container. Move it out of the Container, or turn on its Top Level.")
    } else {
        None
    }
}

/// Where the callout should be. Lengths are in pixels.
pub struct CalloutRequest {
    pub control: Gd<Control>,
    pub target: Area,
    pub halo: Area,
    pub wish: CalloutSide,
    pub gap: f32,
    /// The effect's canvas and layer, while it would dim or blur the callout.
    pub overlay: Option<(Rid, i32)>,
}

#[derive(Default)]
pub struct Callout {
    side: Option<Side>,
    raised: Option<RaisedItem>,
}

impl Callout {
    pub fn side(&self) -> CalloutSide {
        CalloutSide::of(self.side)
    }

    /// `None` lets go of the Control. Returns whether it has changed sides.
    pub fn update(
        &mut self,
        request: Option<CalloutRequest>,
        screen: &Screen,
        tracker: &Tracker,
        calls: &mut UserCalls,
    ) -> bool {
        let Some(request) = request else {
            *self = Self::default();
            return false;
        };
        let item = request.control.clone().upcast::<CanvasItem>();
        let to_pixels = tracker.parent_transform(&item, screen);
        self.raise(&item, request.overlay, to_pixels);

        let transform = to_pixels * item.get_transform();
        let own = Area::new(glam::Vec2::ZERO, vec2(request.control.get_size()));
        let now = own.mapped(|corner| vec2(transform * vector2(corner)));
        let CalloutRequest { target, halo, gap, .. } = request;
        let layout = CalloutLayout { size: now.size(), target, halo, screen: vec2(screen.size), gap };
        // It stays on its side for as long as that has room.
        let (side, corner) = layout.place(&request.wish.side().into_iter().chain(self.side).collect::<Vec<_>>());
        if !to_pixels.determinant().is_normal() {
            return false;
        }
        let step = to_pixels.affine_inverse().basis_xform(vector2(corner - now.near));
        if !step.is_finite() {
            return false;
        }
        if step.length() > 0.01 {
            let position = request.control.get_position() + step;
            calls.on(&request.control, move |mut control| control.set_position(position));
        }
        self.side.replace(side) != Some(side)
    }

    fn raise(&mut self, item: &Gd<CanvasItem>, overlay: Option<(Rid, i32)>, to_pixels: Transform2D) {
        let own_layer = item.get_canvas_layer_node().map_or(0, |layer| layer.get_layer());
        let canvas = overlay.filter(|&(_, layer)| own_layer <= layer && item.is_visible_in_tree()).map(|(rid, _)| rid);
        self.raised.take_if(|raised| (Some(raised.canvas), raised.item) != (canvas, item.instance_id()));
        if let Some(canvas) = canvas {
            self.raised.get_or_insert_with(|| RaisedItem::new(item, canvas)).follow(item, to_pixels);
        }
    }
}

/// Has the renderer draw an item on the effect's canvas, under a stand-in for its ancestors. The scene is not touched.
struct RaisedItem {
    item: InstanceId,
    canvas: Rid,
    stand_in: Item,
    /// Raised when the item redraws, as it does on entering a canvas. That gives it its own parent back.
    entered: ChangeWatch,
    look: LastValue<(Transform2D, Color)>,
}

impl RaisedItem {
    fn new(item: &Gd<CanvasItem>, canvas: Rid) -> Self {
        let stand_in = Item::new(canvas, i32::MAX);
        let entered = ChangeWatch::default();
        entered.listen(item.clone().upcast(), "draw");
        server().canvas_item_set_parent(item.get_canvas_item(), stand_in.rid());
        Self { item: item.instance_id(), canvas, stand_in, entered, look: LastValue::default() }
    }

    fn follow(&mut self, item: &Gd<CanvasItem>, to_pixels: Transform2D) {
        if self.entered.take() {
            server().canvas_item_set_parent(item.get_canvas_item(), self.stand_in.rid());
        }
        let tint = lineage(item.clone()).iter().skip(1).fold(Color::WHITE, |tint, link| tint * link.get_modulate());
        if self.look.changes_to(&(to_pixels, tint)) {
            server().canvas_item_set_transform(self.stand_in.rid(), to_pixels);
            server().canvas_item_set_modulate(self.stand_in.rid(), tint);
        }
    }
}

impl Drop for RaisedItem {
    fn drop(&mut self) {
        if let Some(item) = Gd::<CanvasItem>::try_from_instance_id(self.item).ok().filter(|item| item.is_inside_tree())
        {
            let parent =
                lineage(item.clone()).get(1).map_or_else(|| item.get_canvas(), |parent| parent.get_canvas_item());
            server().canvas_item_set_parent(item.get_canvas_item(), parent);
        }
    }
}
