//! One frame's picture, as a value.

use godot::classes::{Control, Shader};
use godot::prelude::*;
use limelight_core::film::{EventFrame, Stock, View, gate};

use super::placement::{Area, is_grouped};
use super::settings::{Blend, Settings};
use super::shaders::ShaderNeeds;
use super::textures::StockTextures;
use super::{reduced_motion, screen_readers};
use crate::render::warm_up::TargetFormat;
use crate::render::{can_read_screen, is_linear, pixel_size, vec2, vector2};

#[derive(Clone, PartialEq)]
pub struct FilmState {
    pub stock: Stock,
    pub textures: StockTextures,
    pub view: View,
    pub frame: i64,
    pub event: Option<EventFrame>,
    pub multiply: bool,
    /// False where a shader would read nothing from the screen.
    pub can_read_screen: bool,
    pub shader_override: Option<Gd<Shader>>,
    pub area: Area,
    /// The part of the area between the gate's bars.
    pub picture: Rect2,
    /// In pixels.
    pub target_size: Vector2,
    pub linear: bool,
    pub format: TargetFormat,
    pub copy_after: bool,
}

/// Where a film is drawn.
pub struct Place {
    pub area: Area,
    /// In pixels.
    pub target_size: Vector2,
    pub linear: bool,
    pub format: TargetFormat,
    pub is_grouped: bool,
    /// Whether something later in its canvas may read the screen.
    pub shares_canvas: bool,
}

impl Place {
    /// `None` when there is nothing to draw on.
    pub fn of(film: &Gd<Control>) -> Option<Self> {
        let viewport = film.get_viewport()?;
        Some(Self {
            area: Area::of(film).filter(|area| area.to_pixels.is_finite())?,
            target_size: pixel_size(&viewport),
            linear: is_linear(&viewport),
            format: TargetFormat::of(&viewport),
            is_grouped: is_grouped(film),
            shares_canvas: screen_readers::may_share_canvas(film.clone().upcast()),
        })
    }
}

impl FilmState {
    pub fn shader_needs(&self) -> ShaderNeeds<'_> {
        let Self { multiply, linear, format, .. } = *self;
        ShaderNeeds { stock: &self.stock, multiply, is_pixel_art: self.view.art_pixel.is_some(), linear, format }
    }

    pub fn new(place: Place, settings: Settings, textures: StockTextures) -> Self {
        let Place { area, target_size, linear, format, is_grouped: grouped, shares_canvas } = place;
        let pixels_per_unit = area.to_pixels.b.length().max(1e-6);
        let art_pixel = settings.art_pixel.map(|side| side.max(pixels_per_unit.recip()));

        let mut stock = settings.stock;
        if textures.lut().is_none() {
            stock.lut_strength = 0.0;
        }
        let step = art_pixel.unwrap_or(pixels_per_unit.recip());
        let bars = vector2(gate::bars(vec2(area.size), stock.gate_aspect as f32, settings.intensity, step));
        let picture = Rect2::new(bars, area.size - bars * 2.0);
        let frame = stock.frame_at(settings.time);
        let view = View {
            seed: settings.seed,
            aspect: picture.size.aspect().clamp(0.01, 100.0),
            pixel_height: (pixels_per_unit * picture.size.y).round(),
            art_pixel: art_pixel.map(|side| (side / picture.size.y).clamp(1e-6, 1.0)),
            intensity: settings.intensity,
            limit_flashes: settings.limit_flashes,
            recent_event: settings.schedule.is_recent(frame),
            steady: reduced_motion::is_on(),
        };

        let full = settings.blend == Blend::Full;
        let can_read_screen = can_read_screen(target_size) && !grouped;
        Self {
            event: settings.schedule.frame(frame, &view),
            stock,
            textures,
            view,
            frame,
            multiply: !(full && can_read_screen),
            can_read_screen,
            // One that was written for the full blend would erase the group's picture.
            shader_override: settings.shader_override.filter(|_| !(full && grouped)),
            area,
            picture,
            target_size,
            linear,
            format,
            copy_after: full && !grouped && shares_canvas,
        }
    }
}
