//! Film with no node, over a picture in an offscreen canvas.

use godot::classes::Engine;
use godot::prelude::*;
use limelight_core::film::{Schedule, Stock};

use super::later_readers::LaterReaders;
use super::placement::FilmArea;
use super::reduced_motion;
use super::renderer::FilmRenderer;
use super::settings::{Blend, FilmSettings};
use super::shaders::{ShaderNeeds, ShaderPlace};
use super::state::{FilmPlace, FilmState};
use super::stock::FilmStock;
use super::textures::{StockTextures, TextureReader};
use crate::property::Checks;
use crate::render::{Offscreen, TargetFormat, is_compatibility};
use crate::runtime::Held;

/// A stock as it is on one frame.
#[derive(Clone)]
pub struct StockReading {
    pub id: InstanceId,
    pub values: Stock,
    textures: StockTextures,
}

impl StockReading {
    /// A scripted texture's code runs during this.
    pub fn of(stock: &Gd<FilmStock>, reader: &TextureReader, checks: &Checks) -> Self {
        let values = stock.bind().values();
        let textures = reader.read(stock);
        textures.report_faults(checks);
        Self { id: stock.instance_id(), values, textures }
    }

    /// How often in a second of game time a moving picture under this film needs drawing. `None` is on every frame.
    /// As with `hold_frames`, slow motion doesn't make it coarser, and reduced motion turns the holding off.
    pub fn picture_rate(&self) -> Option<f64> {
        let time_scale = Engine::singleton().get_time_scale().min(1.0);
        (time_scale > 1e-3 && !reduced_motion::is_on()).then(|| self.values.frame_rate / time_scale)
    }
}

/// The film makes what it covers opaque, as a print is.
pub struct FilmOverlay {
    renderer: FilmRenderer,
    texture: Rid,
}

impl FilmOverlay {
    /// It is drawn over the items of `target` whose index is below -1.
    pub fn new(target: &Offscreen) -> Self {
        Self { renderer: FilmRenderer::new(target.item.rid()), texture: target.texture }
    }

    pub fn warm_up(stock: &Gd<FilmStock>, is_pixel_art: bool, with_variant: bool) {
        let stock = &stock.bind().drawn_values();
        let format = TargetFormat::OFFSCREEN;
        let glow_store = Some(ShaderPlace::glow_store(format, false));
        let place =
            ShaderPlace { multiply: false, is_pixel_art, linear: false, format, keeps_alpha: false, glow_store };
        ShaderNeeds { stock, place }.warm_up(with_variant);
    }

    /// Ages the part `rect` of the target, as the film is at `time`.
    pub fn draw(&mut self, stock: &StockReading, time: f64, rect: Rect2, target_size: Vector2, is_pixel_art: bool) {
        let transform = Transform2D::IDENTITY.translated(rect.position);
        let area = FilmArea { size: rect.size, transform, to_pixels: transform, clip: None };
        let settings = FilmSettings {
            schedule: Schedule::new(std::iter::empty(), stock.values.frame_rate, 1.0, true),
            stock: stock.values.clone(),
            intensity: 1.0,
            blend: Blend::Full,
            limit_flashes: true,
            art_pixel: is_pixel_art.then_some(1.0),
            time,
            seed: 0,
            shader_override: Held::NONE,
        };
        let place = FilmPlace {
            area,
            target_size,
            linear: false,
            format: TargetFormat::OFFSCREEN,
            is_grouped: false,
            is_transparent: false,
            own_texture: is_compatibility().then_some(self.texture),
            draws_when_read: false,
            later_readers: LaterReaders::None,
        };
        self.renderer.draw(&FilmState::new(place, settings, stock.textures.clone()));
    }
}
