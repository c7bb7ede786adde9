//! Where the targets are drawn: in 2D, 3D and the GUI, through viewports, clipping and interpolation.

mod bounds;
mod canvas_item;
mod clipping;
mod displays;
mod first_target;
mod following;
mod holder;
mod interpolation;
mod lineage;
mod locate;
mod margins;
mod outline;
mod picture;
mod probe;
mod room;
mod scrolling;
mod showing;
mod split_screen;
mod tracker;
mod viewers;

pub use canvas_item::drawn_transform;
pub use first_target::FirstTarget;
pub use following::{Followed, Following, OffScreenMode};
pub use interpolation::Probes;
pub use lineage::lineage;
pub use margins::Margins;
pub use outline::Parts;
pub use probe::LimelightMotionProbe;
pub use room::{TakenPart, room_in};
pub use scrolling::Scrolling;
pub use tracker::Tracker;
pub use viewers::World;
