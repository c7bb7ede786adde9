//! One effect on the screen. `tracking` finds its targets, one of `effects` describes the picture as a `Drawing`, and the
//! `OverlayRenderer` draws what changed.

mod callout_side;
mod drawing;
pub mod effects;
mod gradient;
mod lights;
mod mask;
mod material_feed;
mod renderer;
mod screen_effect;
mod settings;
mod textures;

pub use callout_side::CalloutSide;
pub use gradient::WipePattern;
pub use lights::Lights;
pub use screen_effect::Overlay;
pub use settings::{DIALOG_LAYER, OverlaySettings};
