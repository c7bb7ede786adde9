//! Film with no node, over a picture in an offscreen canvas.

use godot::prelude::*;
use limelight_core::film::{Schedule, Stock};

use super::placement::FilmArea;
use super::renderer::FilmRenderer;
use super::settings::{Blend, FilmSettings};
use super::shaders::ShaderNeeds;
use super::state::{FilmPlace, FilmState};
use super::stock::FilmStock;
use super::textures::StockTextures;
use crate::property::Checks;
use crate::render::{Offscreen, TargetFormat};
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
    pub fn of(stock: &Gd<FilmStock>, checks: &Checks) -> Self {
        let values = stock.bind().values();
        let textures = StockTextures::read(stock);
        textures.report_faults(checks);
        Self { id: stock.instance_id(), values, textures }
    }
}

pub struct FilmOverlay(FilmRenderer);

impl FilmOverlay {
    /// It is drawn over the items of `target` whose index is below -1.
    pub fn new(target: &Offscreen) -> Self {
        Self(FilmRenderer::new(target.item.rid()))
    }

    pub fn warm_up(stock: &Gd<FilmStock>, is_pixel_art: bool, with_variant: bool) {
        let stock = &stock.bind().drawn_values();
        let format = TargetFormat::OFFSCREEN;
        ShaderNeeds { stock, multiply: false, is_pixel_art, linear: false, format }.warm_up(with_variant);
    }

    /// Ages the part `rect` of the target, as the film is at `time`.
    pub fn draw(&mut self, stock: &StockReading, time: f64, rect: Rect2, target_size: Vector2, is_pixel_art: bool) {
        let transform = Transform2D::IDENTITY.translated(rect.position);
        let area = FilmArea { size: rect.size, transform, to_pixels: transform };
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
            shares_canvas: false,
        };
        self.0.draw(&FilmState::new(place, settings, stock.textures.clone()));
    }
}
