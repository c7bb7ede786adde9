//! What the controller follows and how, checked, as plain values. Each effect has its own settings.

use godot::prelude::*;
use limelight_core::focus::MAX_TARGETS;

use crate::node::{Checks, class_enum};
use crate::render::vector2;

pub const TOO_MANY_TARGETS: &str = "Only the first 8 targets are followed. Remove some from Extra Targets.";
const FARTHEST_OFFSET: f32 = 1e6;

class_enum! {
    pub enum OffScreenMode {
        /// The effect waits at the screen's edge.
        Clamp = OFF_SCREEN_CLAMP "Clamp",
        /// The effect leaves with the target.
        Follow = OFF_SCREEN_FOLLOW "Follow",
        /// The effect fades out at the screen's edge. A wipe clamps instead.
        Fade = OFF_SCREEN_FADE "Fade",
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Node(InstanceId),
    /// In the viewport's 2D units.
    Pointer(Vector2),
    /// In UV.
    Fixed(Vector2),
}

pub struct Following {
    /// Never empty.
    pub sources: Vec<Source>,
    pub offset: Vector2,
    pub offset_3d: Vector3,
    pub off_screen: OffScreenMode,
    pub smoothing: f32,
    pub glide_duration: f32,
}

impl Following {
    pub fn checked(mut self, checks: &Checks) -> Self {
        if self.sources.len() > MAX_TARGETS {
            checks.warn_once("extra_targets", || TOO_MANY_TARGETS.into());
            self.sources.truncate(MAX_TARGETS);
        }
        if let Some(Source::Fixed(uv)) = self.sources.first_mut() {
            *uv = vector2(checks.vector("fixed_point", *uv, 100.0));
        }
        let offset_3d = |part| checks.number("offset_3d", part, -FARTHEST_OFFSET..=FARTHEST_OFFSET);
        Self {
            offset: vector2(checks.vector("offset", self.offset, FARTHEST_OFFSET)),
            offset_3d: Vector3::from_array(self.offset_3d.to_array().map(offset_3d)),
            smoothing: checks.number("smoothing", self.smoothing, 0.0..=60.0),
            glide_duration: checks.number("glide_duration", self.glide_duration, 0.0..=60.0),
            ..self
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.sources.iter().filter_map(|source| if let Source::Node(id) = source { Some(*id) } else { None })
    }
}
