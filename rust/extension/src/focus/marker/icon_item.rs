//! One icon or arrow on the screen. Its texture draws itself into it as into a TextureRect, and from then on it is only
//! moved. The engine draws neighbours that share a texture in one batch.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::rendering_server::CanvasItemTextureFilter as Filter;
use godot::prelude::*;

use super::icons::Icon;
use crate::render::{Item, server, vector2};
use crate::runtime::UserCalls;

/// What an item needs to be made anew for.
#[derive(Clone, Copy, PartialEq)]
pub struct IconLook {
    pub parent: Rid,
    pub draw_index: i32,
    pub filter: Filter,
}

pub struct IconItem {
    /// A drawing that is still to be done keeps it alive.
    item: Rc<Item>,
    /// The item's, at hand.
    rid: Rid,
    look: IconLook,
    /// The icon's revision and the tint, when it was last drawn. Tinting the item instead would end a batch on Compatibility.
    drawn: Option<(u64, Color)>,
    transform: Transform2D,
}

impl IconItem {
    pub fn new(look: IconLook) -> Self {
        let item = Item::new(look.parent, look.draw_index);
        server().canvas_item_set_default_texture_filter(item.rid(), look.filter);
        Self { rid: item.rid(), item: Rc::new(item), look, drawn: None, transform: Transform2D::IDENTITY }
    }

    pub fn show(&mut self, icon: &Icon, look: IconLook, color: Color, calls: &mut UserCalls) -> &mut Self {
        if self.look != look {
            *self = Self::new(look);
        }
        if self.drawn.replace((icon.revision, color)) != Some((icon.revision, color)) {
            let (item, texture, size) = (self.item.clone(), icon.texture.clone(), vector2(icon.size));
            // A scripted texture draws with users' code.
            calls.add(move || {
                item.clear();
                if let Some(texture) = texture.get() {
                    texture.draw_rect_ex(item.rid(), Rect2::new(-size / 2.0, size), false).modulate(color).done();
                }
            });
        }
        self
    }

    /// `x_axis` is the way, in pixels, from one of the icon's texels to the next on its right.
    pub fn place(&mut self, center: Vec2, x_axis: Vec2) {
        let transform = Transform2D::from_cols(vector2(x_axis), vector2(x_axis.perp()), vector2(center));
        if std::mem::replace(&mut self.transform, transform) != transform {
            server().canvas_item_set_transform(self.rid, transform);
        }
    }
}
