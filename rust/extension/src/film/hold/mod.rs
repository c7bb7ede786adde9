//! Repeats a film frame until the next is due.
//!
//! Halfway through a viewport's drawing, the picture can be had only from the back buffer. That keeps its pixels from
//! frame to frame, so a film that has it to itself keeps its frame there. A small group or another film overwrites its part of the buffer,
//! and under it the picture stays live.
//!
//! Failing that, the film keeps the viewport's finished frame, but only if nothing is drawn over the film, since that
//! would be held too. Otherwise it doesn't hold.

mod finished_frame;
mod footprint;
mod frame_hold;
mod items;
mod survey;

pub use footprint::Footprint;
pub use frame_hold::FrameHold;
