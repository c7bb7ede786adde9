//! A marker that shows in a view, on one frame.

use glam::Vec2;
use godot::prelude::*;
use limelight_core::focus::Area;
use limelight_core::focus::markers::Aim;

use super::state::SharedMarker;

/// A marker that is fainter than this has no label, and is in no other's way.
const FAINTEST: f32 = 0.02;

/// Places and sizes are in pixels.
pub struct ShownMarker {
    pub marker: SharedMarker,
    pub viewport: InstanceId,
    /// The place of what it marks.
    pub point: Vec2,
    pub floats: bool,
    /// Whether an offset holds it to its point, so that it doesn't make room for other icons.
    pub is_pinned: bool,
    /// How far to the right it is heading, to make that room.
    pub shift: f32,
    pub icon_size: Vec2,
    pub aim: Aim,
    /// The middle of the icon, once the markers at the edge have made room for each other.
    pub center: Vec2,
    /// In the world's own units.
    pub distance: f32,
    pub alpha: f32,
    /// The number of markers that it stands for. At the edge that may be several, or 0 if another stands for it.
    pub count: u32,
    /// Whether it has a label, or had one on the last frame. It is known once the icon has been drawn.
    pub has_label: bool,
}

impl ShownMarker {
    pub fn is_noticeable(&self) -> bool {
        self.count > 0 && self.alpha >= FAINTEST
    }

    pub fn icon(&self) -> Area {
        Area::centered(self.center, self.icon_size)
    }

    /// The middle and the direction of its arrow, whose side is `size`. `None` unless it is at the edge.
    pub fn arrow(&self, size: f32) -> Option<(Vec2, Vec2)> {
        let place = self.aim.pose.edge_place()?;
        let direction = (self.point - place.point).normalize_or(place.outward);
        Some((self.center + direction * (self.icon_size.max_element() + size) * 0.5, direction))
    }
}
