//! Lets a player work the Controls in a projected picture. It knows no light: one that is `Projected` tells it where
//! a pointer meets the picture.

mod delivery;
mod listener;
mod router;

pub use delivery::Spot;
pub use router::{Projected, Router};
