//! Film with no node, over a picture in an offscreen canvas.

use godot::prelude::*;
use limelight_core::film::{Schedule, Stock};

use super::FilmStock;
use super::placement::Area;
use super::renderer::FilmRenderer;
use super::settings::{Blend, Settings};
use super::shaders::ShaderNeeds;
use super::state::{FilmState, Place};
use super::textures::StockTextures;
use crate::node::Checks;
use crate::render::Offscreen;
use crate::render::warm_up::TargetFormat;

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
        let (values, (mask, lut)) = (stock.bind().values(), stock.bind().textures());
        let textures = StockTextures::read(mask, lut);
        textures.faults().for_each(|(name, fault)| checks.warn_once(name, || fault.into()));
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
        let (stock, format) = (&stock.bind().drawn_values(), TargetFormat::OFFSCREEN);
        ShaderNeeds { stock, multiply: false, is_pixel_art, linear: false, format }.warm_up(with_variant);
    }

    pub fn draw(&mut self, stock: &StockReading, time: f64, rect: Rect2, target_size: Vector2, is_pixel_art: bool) {
        let transform = Transform2D::IDENTITY.translated(rect.position);
        let area = Area { size: rect.size, transform, to_pixels: transform };
        let settings = Settings {
            schedule: Schedule::new(std::iter::empty(), stock.values.frame_rate, 1.0, true),
            stock: stock.values.clone(),
            damage_mask: None,
            lut: None,
            intensity: 1.0,
            blend: Blend::Full,
            limit_flashes: true,
            hold_frames: false,
            art_pixel: is_pixel_art.then_some(1.0),
            time,
            seed: 0,
            shader_override: None,
        };
        let place = Place {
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
