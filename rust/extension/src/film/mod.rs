//! FilmGrainRect and FilmStock. The node's settings become a `FilmState`, which the `FilmRenderer` draws.

mod clock;
mod cube_loader;
mod hold;
mod hold_survey;
mod layers;
mod node;
mod overlay;
mod pass;
mod placement;
mod preset_file;
mod reduced_motion;
mod renderer;
mod screen_readers;
mod settings;
mod shaders;
mod state;
mod stock;
mod textures;
mod warnings;

pub use cube_loader::{add_cube_loader, remove_cube_loader};
pub use node::{FilmGrainRect, register_enums};
pub use overlay::{FilmOverlay, StockReading};
pub use reduced_motion::register_setting;
pub use stock::FilmStock;
