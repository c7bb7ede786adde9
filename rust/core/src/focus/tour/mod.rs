//! A tour: the order of its steps, what the player may do in each, and where its card goes.

mod card_place;
mod machine;
mod stick_latch;

pub use card_place::{CardEdge, CardPlace, CardSpace};
pub use machine::{Access, Command, Game, Presence, Step, StepView, Tour, TourReport};
pub use stick_latch::StickLatch;
