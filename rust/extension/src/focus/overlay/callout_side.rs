//! The side of a target that a callout or a tour's card takes.

use limelight_core::focus::Side;

use crate::property::{ClassEnum, class_enum};

class_enum! {
    pub enum CalloutSide {
        /// Whichever side has room.
        Auto = CALLOUT_AUTO "Auto",
        /// Under the target.
        Below = CALLOUT_BELOW "Below",
        /// Above the target.
        Above = CALLOUT_ABOVE "Above",
        /// To the right of the target.
        Right = CALLOUT_RIGHT "Right",
        /// To the left of the target.
        Left = CALLOUT_LEFT "Left",
    }
}

impl CalloutSide {
    /// `None` for `Auto`.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Auto => None,
            Self::Below => Some(Side::Below),
            Self::Above => Some(Side::Above),
            Self::Right => Some(Side::Right),
            Self::Left => Some(Side::Left),
        }
    }

    pub fn of(side: Option<Side>) -> Self {
        Self::VARIANTS.iter().copied().find(|variant| variant.side() == side).unwrap_or(Self::Auto)
    }
}
