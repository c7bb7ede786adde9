//! Where a spotlight leaves the screen bright.

use glam::{Vec2, Vec3};
use godot::prelude::*;

use super::effects::{OverlayEffect, OverlayFrame};
use crate::render::vec2;

/// One target's light, in the screen's pixels. A shape is half a size, and a corner radius.
#[derive(Clone)]
struct LitShape {
    center: Vec2,
    shape: Vec3,
    /// The target's own part of it, without the padding.
    own_shape: Vec3,
}

/// The lights on all targets. The points that it is asked about are in the viewport's 2D units.
#[derive(Clone, Default)]
pub struct Lights {
    lights: Vec<LitShape>,
    to_pixels: Transform2D,
}

impl Lights {
    /// A hidden or clipped Control has none.
    pub fn of(effect: &dyn OverlayEffect, frame: &OverlayFrame) -> Self {
        let mut lights = Vec::new();
        for target in frame.subject.targets.iter().filter(|target| target.weight > 0.0) {
            if let Some(shape) = effect.light(target, frame) {
                let own_shape = shape.lerp((frame.area_of(target).size() / 2.0).extend(0.0), target.boxiness);
                lights.push(LitShape { center: target.center * frame.size(), shape, own_shape });
            }
        }
        Self { lights, to_pixels: frame.screen.to_pixels }
    }

    pub fn is_empty(&self) -> bool {
        self.lights.is_empty()
    }

    pub fn reach(&self, point: Vector2) -> bool {
        self.lights.iter().any(|light| self.is_within(point, light.center, light.shape))
    }

    /// Whether it is lit, and not just by the padding.
    pub fn is_on_target(&self, point: Vector2) -> bool {
        self.lights.iter().any(|light| self.is_within(point, light.center, light.own_shape))
    }

    fn is_within(&self, point: Vector2, center: Vec2, shape: Vec3) -> bool {
        let offset = (vec2(self.to_pixels * point) - center).abs();
        (offset - shape.truncate() + shape.z).max(Vec2::ZERO).length() <= shape.z
    }
}
