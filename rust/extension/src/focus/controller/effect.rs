//! The choice of what a controller draws.

use crate::property::class_enum;

class_enum! {
    pub enum Effect {
        /// Two lines that cross on the target.
        Crosshair = EFFECT_CROSSHAIR "Crosshair",
        /// Blurs all but a circle around the target.
        Blur = EFFECT_BLUR "Blur",
        /// Covers the screen, closing on the target.
        Wipe = EFFECT_WIPE "Wipe",
        /// Dims all but the targets.
        Spotlight = EFFECT_SPOTLIGHT "Spotlight",
        /// Draws nothing, and still follows the targets and feeds [member materials].
        None = EFFECT_NONE "None",
        /// A mark over each target, and an arrow at the screen's edge towards each that is off screen.
        Marker = EFFECT_MARKER "Marker",
    }
}
