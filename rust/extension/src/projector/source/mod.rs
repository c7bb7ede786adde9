//! Where a projector's picture comes from and when it is drawn, for the 3D and the 2D light alike.

mod borrowed;
mod content;
mod content_check;
mod draw_order;
mod feed;
mod host;
mod kinds;
pub mod rounds;
mod speaker;
mod treated_picture;
mod video;

pub use draw_order::DrawOrder;
pub use feed::{Feed, Picture, TextureDraw};
pub use host::{Host, Sources};
pub use kinds::{Reading, RefreshMode, Source, SourceSettings, TreatmentKey};
pub use video::VideoSettings;
