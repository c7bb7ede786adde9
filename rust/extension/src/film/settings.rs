//! The node's properties, checked, as plain values.

use godot::classes::Shader;
use limelight_core::film::{EventKind, Schedule, Stock};

use crate::property::class_enum;
use crate::runtime::Held;

class_enum! {
    pub enum Blend {
        /// Reads the screen, and so can show every part of a stock.
        Full = BLEND_FULL "Full",
        /// A cheaper overlay that can only darken and tint.
        Multiply = BLEND_MULTIPLY "Multiply",
    }
}

class_enum! {
    pub enum FilmEvent {
        /// A join passes the gate, and the picture jumps for a twelfth of a second.
        Splice = EVENT_SPLICE "Splice",
        /// The picture drops out of frame and shows the frame line, and is racked back within 1.2 seconds.
        Slip = EVENT_SLIP "Slip",
        /// The changeover dot shows at the top right for a sixth of a second.
        CueMark = EVENT_CUE_MARK "Cue Mark",
        /// The lamp burns through the film until all is white, and then the picture returns.
        Burn = EVENT_BURN "Burn",
    }
}

impl From<FilmEvent> for EventKind {
    fn from(event: FilmEvent) -> Self {
        match event {
            FilmEvent::Splice => Self::Splice,
            FilmEvent::Slip => Self::Slip,
            FilmEvent::CueMark => Self::CueMark,
            FilmEvent::Burn => Self::Burn,
        }
    }
}

pub struct FilmSettings {
    pub stock: Stock,
    /// It includes the alpha that the node inherits.
    pub intensity: f32,
    pub blend: Blend,
    pub limit_flashes: bool,
    /// The side of one of the game's pixels, in the node's units. It is `None` unless the game is pixel art.
    pub art_pixel: Option<f32>,
    pub time: f64,
    pub seed: i64,
    pub schedule: Schedule,
    pub shader_override: Held<Shader>,
}
