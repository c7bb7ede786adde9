//! FilmGrainRect and FilmStock. The node describes a `Showing`; the `Print` draws it.

mod damage_mask;
mod neighbours;
mod node;
mod print;
mod reduced_motion;
mod stock;

pub use node::{FilmGrainRect, register_enums};
pub use reduced_motion::register_setting;
pub use stock::{FULL_BLEND_ONLY, FilmStock};
