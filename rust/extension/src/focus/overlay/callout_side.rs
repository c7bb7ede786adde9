//! The side of a target that a callout or a tour's card takes.

use limelight_core::focus::Side;

use crate::node::class_enum;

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

const SIDES: [(CalloutSide, Side); 4] = [
    (CalloutSide::Below, Side::Below),
    (CalloutSide::Above, Side::Above),
    (CalloutSide::Right, Side::Right),
    (CalloutSide::Left, Side::Left),
];

impl CalloutSide {
    /// `None` for `Auto`.
    pub fn side(self) -> Option<Side> {
        SIDES.iter().find(|(own, _)| *own == self).map(|(_, side)| *side)
    }

    pub fn of(side: Option<Side>) -> Self {
        SIDES.iter().find(|(_, own)| Some(*own) == side).map_or(Self::Auto, |(named, _)| *named)
    }
}
