//! One frame's picture, as a value.

use godot::classes::{Control, Shader};
use godot::prelude::*;
use limelight_core::film::{EventFrame, FilmView, Stock, gate};

use super::placement::{FilmArea, is_grouped};
use super::settings::{Blend, FilmSettings};
use super::textures::StockTextures;
use super::{later_readers, reduced_motion};
use crate::render::{TargetFormat, can_read_screen, is_linear, pixel_size, vec2, vector2};
use crate::runtime::Held;

#[derive(Clone, PartialEq)]
pub struct FilmState {
    pub stock: Stock,
    pub textures: StockTextures,
    pub view: FilmView,
    pub frame: i64,
    pub event: Option<EventFrame>,
    pub multiply: bool,
    /// False where a shader would read nothing from the screen.
    pub can_read_screen: bool,
    pub shader_override: Held<Shader>,
    pub area: FilmArea,
    /// The part of the area between the gate's bars.
    pub picture: Rect2,
    /// The size of the render target, in pixels.
    pub target_size: Vector2,
    pub linear: bool,
    pub format: TargetFormat,
    /// Whether to copy the screen again after the film, for a later reader in its canvas.
    pub copy_after: bool,
}

/// Where a film is drawn.
pub struct FilmPlace {
    pub area: FilmArea,
    /// The size of the render target, in pixels.
    pub target_size: Vector2,
    pub linear: bool,
    pub format: TargetFormat,
    /// See `placement::is_grouped`.
    pub is_grouped: bool,
    /// Whether something later in its canvas may read the screen.
    pub shares_canvas: bool,
}

impl FilmPlace {
    /// `None` when there is nothing to draw on.
    pub fn of(film: &Gd<Control>) -> Option<Self> {
        let viewport = film.get_viewport()?;
        Some(Self {
            area: FilmArea::of(film).filter(|area| area.to_pixels.is_finite())?,
            target_size: pixel_size(&viewport),
            linear: is_linear(&viewport),
            format: TargetFormat::of(&viewport),
            is_grouped: is_grouped(film),
            shares_canvas: later_readers::may_exist(film),
        })
    }
}

impl FilmState {
    pub fn new(place: FilmPlace, settings: FilmSettings, textures: StockTextures) -> Self {
        let mut stock = settings.stock;
        if textures.lut().is_none() {
            stock.lut_strength = 0.0;
        }
        let frame = stock.frame_at(settings.time);

        let area = place.area;
        let pixels_per_unit = area.to_pixels.b.length().max(1e-6);
        let screen_pixel = pixels_per_unit.recip();
        let art_pixel = settings.art_pixel.map(|side| side.max(screen_pixel));
        let step = art_pixel.unwrap_or(screen_pixel);
        let bars = vector2(gate::bars(vec2(area.size), stock.gate_aspect as f32, settings.intensity, step));
        let picture = Rect2::new(bars, area.size - bars * 2.0);
        let view = FilmView {
            seed: settings.seed,
            aspect: picture.size.aspect().clamp(0.01, 100.0),
            pixel_height: (pixels_per_unit * picture.size.y).round(),
            art_pixel: art_pixel.map(|side| (side / picture.size.y).clamp(1e-6, 1.0)),
            intensity: settings.intensity,
            limit_flashes: settings.limit_flashes,
            recent_event: settings.schedule.is_recent(frame),
            steady: reduced_motion::is_on(),
        };

        let wants_full = settings.blend == Blend::Full;
        let can_read_screen = can_read_screen(place.target_size) && !place.is_grouped;
        // A shader that was written for the full blend would erase the group's picture.
        let shader_override = if wants_full && place.is_grouped { Held::NONE } else { settings.shader_override };
        Self {
            event: settings.schedule.frame(frame, &view),
            stock,
            textures,
            view,
            frame,
            multiply: !wants_full || !can_read_screen,
            can_read_screen,
            shader_override,
            area,
            picture,
            target_size: place.target_size,
            linear: place.linear,
            format: place.format,
            copy_after: wants_full && !place.is_grouped && place.shares_canvas,
        }
    }

    /// The picture's rectangle in its own coordinates, whose origin is its corner.
    pub fn picture_rect(&self) -> Rect2 {
        Rect2::new(Vector2::ZERO, self.picture.size)
    }
}
