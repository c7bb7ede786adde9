//! The light that doesn't land on the lit surface: the beam in the air, the lens's glare, and the bounce.

mod beam;
mod bounce;
mod bounce_lights;
mod glare;

pub use beam::Beam;
pub use bounce::Bounce;
pub use glare::Glare;
