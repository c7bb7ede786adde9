//! A tour's card, built in or the user's own. Both are ordinary Controls in the game's viewport, and are filled by the
//! names of their nodes. All that changes a card may run users' code, such as a scripted card's.

mod built_in;
mod content;
mod layout;
mod nodes;
mod selection;
mod show;
mod theme;

pub use content::Content;
pub use layout::CardLayout;
pub use nodes::Card;
pub use show::{CardShow, CardSlot, warm_up};
pub use theme::theme_above;
