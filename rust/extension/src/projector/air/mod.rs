//! The light that doesn't land on the lit surface: the beam in the air, the lens's glare, the bounce, and what the engine's
//! fog and global illumination get.

mod air_picture;
mod beam;
mod beam_floor;
mod bounce;
mod bounce_lamp;
mod bounce_lights;
mod bounce_volumes;
mod fog;
mod glare;
mod mean_light;
mod room;

pub use beam::Beam;
pub use bounce::Bounce;
pub use fog::Fog;
pub use glare::Glare;
pub use mean_light::MeanLight;
pub use room::{Room, RoomNeeds};
