//! Film: a [`Stock`], a seed and a time decide a [`FilmFrame`], and nothing else does.

mod built_in;
pub mod cube;
mod damage;
mod damage_mark;
mod debris;
mod events;
mod exposure;
mod flash_limit;
mod frame;
pub mod gate;
mod glow;
mod grade;
mod grain;
mod halation;
pub mod lut_image;
pub mod mask;
pub mod mask_layout;
pub mod preset;
pub mod softness;
mod stock;
mod timeline;

pub use built_in::BUILT_IN_NAMES;
pub use damage_mark::{DamageMark, DamageShape};
pub use events::{Cue, EventFrame, EventKind, Schedule};
pub use exposure::{Exposure, Leak};
pub use frame::{FilmFrame, FilmView};
pub use glow::{GlowPlan, GlowStore};
pub use grade::Grade;
pub use grain::Grain;
pub use halation::HalationTaps;
pub use stock::{Parameter, REFERENCE_HEIGHT, Stock};
