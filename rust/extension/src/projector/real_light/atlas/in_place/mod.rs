//! Overwrites our own rectangles in the decal atlas, between the drawing of our textures and of the game.
//!
//! A rectangle is known to be ours while both of these hold:
//! - the texture's mark was found at its corners, and nowhere else in the atlas;
//! - that atlas still exists. A repack frees it, which is checked at the start and whenever we cause one.
//!
//! In any doubt the engine is made to repack at that same moment, so the frame is still right.

mod device;
mod findings;
mod mark;
mod search;
mod session;
mod trial;
mod writer;

pub use mark::Mark;
pub use writer::Writer;
