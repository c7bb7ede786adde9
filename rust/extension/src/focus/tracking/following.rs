//! What is followed and how, as plain values.

use godot::prelude::*;

use crate::property::class_enum;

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

impl Followed {
    pub fn node(&self) -> Option<InstanceId> {
        match self {
            Self::Node(id) => Some(*id),
            Self::Pointer(_) | Self::Fixed(_) => None,
        }
    }
}

pub struct Following {
    /// It has from 1 to `MAX_TARGETS` entries.
    pub followed: Vec<Followed>,
    pub offset: Vector2,
    pub offset_3d: Vector3,
    pub off_screen: OffScreenMode,
    pub smoothing: f32,
    pub glide_duration: f32,
    /// Whether a Node2D or a Node3D counts as the box around what it draws.
    pub uses_bounds: bool,
    /// Whether the effect points at things. Such an effect shows nothing once its targets have gone, and never takes the
    /// middle of the screen for a target that carries the camera.
    pub marks_targets: bool,
}

impl Following {
    /// Follows the node exactly. With none, it stays in the middle.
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

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.followed.iter().filter_map(Followed::node)
    }
}
