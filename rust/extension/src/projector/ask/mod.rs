//! What a light needs to tell a game of itself: small copies of its picture and of depths, read back from the GPU.
//!
//! On each pre-draw, a light first has each probe `fetch` what it drew on the last frame, and then draws it again.

mod depth_probe;
mod interest;
mod picture_probe;
mod read_back;

pub use depth_probe::{DepthProbe, Shot, Sight};
pub use interest::Interest;
pub use picture_probe::PictureProbe;
pub use read_back::{ReadBack, draws_nothing};
