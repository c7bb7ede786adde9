//! A wipe whose straight edge crosses the screen.

use glam::{UVec2, Vec2};

use super::cover::{Coverage, Tiling};

const TILES: UVec2 = UVec2::new(32, 18);

pub struct Line {
    direction: Vec2,
    screen: Vec2,
    front: f32,
    edge_width: f32,
}

impl Line {
    /// `direction` is a unit vector, and `cover` runs from 0, where the front touches the first corner, to 1,
    /// where the edge behind it has left the last. Lengths are in pixels.
    pub fn new(direction: Vec2, screen: Vec2, cover: f32, edge_width: f32) -> Self {
        let reach = direction * screen;
        let front = reach.min(Vec2::ZERO).element_sum() + (reach.abs().element_sum() + edge_width) * cover;
        Self { direction, screen, front, edge_width }
    }

    /// How far along `direction` the cover has come, from the screen's top left corner.
    pub fn front(&self) -> f32 {
        self.front
    }

    pub fn tiling(&self) -> Tiling {
        let size = self.screen / TILES.as_vec2();
        // Tiles are rounded to whole pixels, and the edge is antialiased.
        let reach = (self.direction * size).abs().element_sum() / 2.0 + 2.0;
        Tiling::new(self.screen, TILES, |tile| {
            let behind = self.front - self.direction.dot((tile.as_vec2() + 0.5) * size);
            Coverage::between(behind - reach, behind + reach, self.edge_width)
        })
    }
}
