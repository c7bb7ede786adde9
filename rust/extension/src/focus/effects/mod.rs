//! The effects. Each file holds one: its settings, its uniforms, and the area that it covers.

mod blur;
mod crosshair;
mod frame;
mod marker;
mod spotlight;
mod wipe;

pub use blur::Blur;
pub use crosshair::Crosshair;
pub use frame::{Frame, Look};
pub use marker::Marker;
pub use spotlight::Spotlight;
pub use wipe::{Gradient, Mask, PatternCache, Wipe, WipePattern, WipeShape};

use crate::node::class_enum;

macro_rules! effects {
    ($($(#[doc = $help:literal])+ $variant:ident = $constant:ident $label:literal $prefix:literal,)+) => {
        class_enum! {
            pub enum Effect {
                $($(#[doc = $help])+ $variant = $constant $label,)+
            }
        }

        impl Effect {
            /// What the names of its properties start with.
            pub fn prefix(self) -> &'static str {
                match self {
                    $(Self::$variant => $prefix,)+
                }
            }
        }
    };
}

effects! {
    /// Two lines that cross on the target.
    Crosshair = EFFECT_CROSSHAIR "Crosshair" "crosshair_",
    /// Blurs all but a circle around the target.
    Blur = EFFECT_BLUR "Blur" "blur_",
    /// Covers the screen, closing on the target.
    Wipe = EFFECT_WIPE "Wipe" "wipe_",
    /// Dims all but the targets.
    Spotlight = EFFECT_SPOTLIGHT "Spotlight" "spotlight_",
    /// Draws nothing, and still follows the targets and feeds [member materials].
    None = EFFECT_NONE "None" "none_",
    /// A mark over each target, and an arrow at the screen's edge towards each that is off screen.
    Marker = EFFECT_MARKER "Marker" "marker_",
}
