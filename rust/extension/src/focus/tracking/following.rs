//! What is followed and how, as plain values.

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
pub enum Followed {
    Node(InstanceId),
    /// In the viewport's 2D units, if an event has told where.
    Pointer(Option<Vector2>),
    /// In UV.
    Fixed(Vector2),
}

pub struct Following {
    /// Never empty.
    pub followed: Vec<Followed>,
    pub offset: Vector2,
    pub offset_3d: Vector3,
    pub off_screen: OffScreenMode,
    pub smoothing: f32,
    pub glide_duration: f32,
    /// Whether a Node2D or a Node3D counts as the box around what it draws.
    pub uses_bounds: bool,
    /// For an effect that points at things. It shows nothing once its targets have gone, and never takes the
    /// middle of the screen for a target that carries the camera.
    pub marks_targets: bool,
}

impl Following {
    /// Exactly on the node, or else in the middle.
    pub fn of(node: Option<InstanceId>) -> Self {
        Self {
            followed: vec![node.map_or(Followed::Fixed(Vector2::splat(0.5)), Followed::Node)],
            offset: Vector2::ZERO,
            offset_3d: Vector3::ZERO,
            off_screen: OffScreenMode::Clamp,
            smoothing: 0.0,
            glide_duration: 0.0,
            uses_bounds: false,
            marks_targets: false,
        }
    }

    /// Whether the focus moves with time, and not only with its targets.
    pub fn needs_time(&self) -> bool {
        self.smoothing != 0.0 || self.glide_duration != 0.0 || self.off_screen == OffScreenMode::Fade
    }

    pub fn checked(mut self, checks: &Checks) -> Self {
        if self.followed.len() > MAX_TARGETS {
            checks.warn_once("extra_targets", || TOO_MANY_TARGETS.into());
            self.followed.truncate(MAX_TARGETS);
        }
        if let Some(Followed::Fixed(uv)) = self.followed.first_mut() {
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
        self.followed.iter().filter_map(|one| if let Followed::Node(id) = one { Some(*id) } else { None })
    }
}
