//! Where a projector's picture comes from and when it is drawn. It is the same for every kind of light.

mod content_check;
mod draw_order;
mod feed;
mod host;
mod hosted_scene;
mod picture;
mod preview;
pub mod properties;
mod reading;
mod settings;
mod sources;
mod speaker;
mod steered_viewport;
mod treated_picture;
mod video;

pub use draw_order::DrawOrder;
pub use feed::{Feed, TextureDraw};
pub use host::SourceHost;
pub use picture::Picture;
pub use reading::{PictureId, PictureSource, Reading};
pub use settings::{FixedFrame, PictureOptions};
pub use treated_picture::COPY;
