//! Where our nodes hide the game's picture behind black bars, so that others can keep to what is left.

use std::cell::RefCell;

use godot::prelude::*;

use crate::runtime::shared;

#[derive(Clone, Copy, PartialEq)]
pub struct BlackBar {
    pub viewport: InstanceId,
    /// In the viewport's pixels.
    pub rect: Rect2,
}

type Listed = RefCell<Vec<BlackBar>>;

/// Lists one node's bars for as long as it lives.
#[derive(Default)]
pub struct BlackBars(Vec<BlackBar>);

impl BlackBars {
    /// The bars of all nodes.
    pub fn all() -> Vec<BlackBar> {
        shared::<Listed>().borrow().clone()
    }

    /// Lists what lies between the outline of an area and that of the picture inside it. Both are in pixels.
    pub fn show(&mut self, viewport: InstanceId, area: Rect2, picture: Rect2) {
        self.hide();
        let sides = [
            Rect2::from_position_end(area.position, Vector2::new(picture.position.x, area.end().y)),
            Rect2::from_position_end(area.position, Vector2::new(area.end().x, picture.position.y)),
            Rect2::from_position_end(Vector2::new(picture.end().x, area.position.y), area.end()),
            Rect2::from_position_end(Vector2::new(area.position.x, picture.end().y), area.end()),
        ];
        for rect in sides {
            if rect.size.x >= 0.5 && rect.size.y >= 0.5 {
                self.0.push(BlackBar { viewport, rect });
                shared::<Listed>().borrow_mut().push(BlackBar { viewport, rect });
            }
        }
    }

    pub fn hide(&mut self) {
        for bar in self.0.drain(..) {
            let listed = shared::<Listed>();
            let mut listed = listed.borrow_mut();
            if let Some(index) = listed.iter().position(|other| *other == bar) {
                listed.remove(index);
            }
        }
    }
}

impl Drop for BlackBars {
    fn drop(&mut self) {
        self.hide();
    }
}
