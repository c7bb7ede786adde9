//! One frame's picture, as a value.

use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Control, Shader, SubViewport, Viewport};
use godot::prelude::*;
use limelight_core::film::{EventFrame, FilmView, GlowStore, Stock, gate};

use super::later_readers::LaterReaders;
use super::placement::{FilmArea, is_grouped, overlap};
use super::reduced_motion;
use super::settings::{Blend, FilmSettings};
use super::shaders::ShaderPlace;
use super::textures::StockTextures;
use crate::render::{
    CopiedPart, Screen, TargetFormat, can_read_screen, is_compatibility, is_linear, pixel_size, vec2, vector2,
};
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
    /// The part of the picture that is not clipped away, in the picture's units. Nothing else may be read.
    pub shown_rect: Rect2,
    /// The size of the render target, in pixels.
    pub target_size: Vector2,
    pub linear: bool,
    pub format: TargetFormat,
    /// Whether it draws on a transparent viewport, and reads that to keep its alpha.
    pub keeps_alpha: bool,
    /// Where halation's glow is kept. With `None`, it is read from the mipmaps of the whole screen.
    pub glow_store: Option<GlowStore>,
    pub own_texture: Option<Rid>,
    /// See `FilmPlace`.
    pub draws_when_read: bool,
    pub later_readers: LaterReaders,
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
    /// Whether the target's alpha matters.
    pub is_transparent: bool,
    /// The target's texture. Only Compatibility needs it, for reading the target from inside a mask.
    pub own_texture: Option<Rid>,
    /// Whether reading that texture would keep the target drawing for ever, since it draws whenever it has been read.
    pub draws_when_read: bool,
    pub later_readers: LaterReaders,
}

impl FilmPlace {
    /// `None` when there is nothing to draw on.
    pub fn of(film: &Gd<Control>, later_readers: LaterReaders) -> Option<Self> {
        let area =
            FilmArea::of(film).filter(|area| area.to_pixels.is_finite() && area.to_pixels.determinant() != 0.0)?;
        Self::with_area(film, area, later_readers)
    }

    /// For choosing shaders in advance, which can be done for a film that covers nothing yet.
    pub fn for_warming_up(film: &Gd<Control>) -> Option<Self> {
        Self::with_area(film, FilmArea::of(film).unwrap_or_default(), LaterReaders::None)
    }

    fn with_area(film: &Gd<Control>, area: FilmArea, later_readers: LaterReaders) -> Option<Self> {
        let viewport = film.get_viewport()?;
        let own_texture = if is_compatibility() { viewport.get_texture() } else { None };
        Some(Self {
            area,
            target_size: pixel_size(&viewport),
            linear: is_linear(&viewport),
            format: TargetFormat::of(&viewport),
            is_grouped: is_grouped(film),
            own_texture: own_texture.map(|texture| texture.get_rid()),
            draws_when_read: is_compatibility() && draws_when_visible(&viewport),
            is_transparent: Screen::of(viewport).is_transparent(),
            later_readers,
        })
    }

    /// What the shaders of a film with these settings depend on here.
    pub fn shader_place(&self, blend: Blend, is_pixel_art: bool, is_overridden: bool) -> ShaderPlace {
        let can_read_screen = self.can_read_screen();
        let keeps_alpha = self.is_transparent && can_read_screen;
        let fills_target = self.area.shown_pixels().encloses(Rect2::new(Vector2::ZERO, self.target_size));
        let glow_store = if is_overridden || (self.draws_when_read && fills_target) {
            None
        } else {
            Some(ShaderPlace::glow_store(self.format, keeps_alpha))
        };
        let multiply = blend != Blend::Full || !can_read_screen;
        ShaderPlace { multiply, is_pixel_art, linear: self.linear, format: self.format, keeps_alpha, glow_store }
    }

    fn can_read_screen(&self) -> bool {
        can_read_screen(self.target_size) && !self.is_grouped
    }
}

fn draws_when_visible(viewport: &Gd<Viewport>) -> bool {
    viewport
        .clone()
        .try_cast::<SubViewport>()
        .is_ok_and(|viewport| viewport.get_update_mode() == UpdateMode::WHEN_VISIBLE)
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
        // A shader that was written for the full blend would erase the group's picture.
        let shader_override = if wants_full && place.is_grouped { Held::NONE } else { settings.shader_override };
        let ShaderPlace { multiply, keeps_alpha, glow_store, .. } =
            place.shader_place(settings.blend, art_pixel.is_some(), shader_override.is_some());
        let shown = area.clip.map_or(picture, |clip| overlap(picture, area.to_pixels.affine_inverse() * clip));
        Self {
            event: settings.schedule.frame(frame, &view),
            stock,
            textures,
            view,
            frame,
            multiply,
            can_read_screen: place.can_read_screen(),
            shader_override,
            area,
            picture,
            shown_rect: Rect2::new(shown.position - picture.position, shown.size),
            target_size: place.target_size,
            linear: place.linear,
            format: place.format,
            keeps_alpha,
            glow_store,
            own_texture: place.own_texture,
            draws_when_read: place.draws_when_read,
            later_readers: if place.is_grouped { LaterReaders::None } else { place.later_readers },
        }
    }

    /// The picture's rectangle in its own coordinates, whose origin is its corner.
    pub fn picture_rect(&self) -> Rect2 {
        Rect2::new(Vector2::ZERO, self.picture.size)
    }

    /// From the picture's coordinates to pixels of the render target.
    pub fn picture_to_pixels(&self) -> Transform2D {
        self.area.to_pixels.translated_local(self.picture.position)
    }

    pub fn pixels_per_unit(&self) -> Vector2 {
        Vector2::new(self.area.to_pixels.a.length(), self.area.to_pixels.b.length())
    }

    /// Whether the picture covers all of the render target.
    pub fn fills_target(&self) -> bool {
        let pixels = (self.picture_to_pixels() * self.shown_rect).grow(0.5);
        self.area.is_upright() && pixels.encloses(Rect2::new(Vector2::ZERO, self.target_size))
    }

    /// A copy of the whole area.
    pub fn copied_area(&self) -> CopiedPart {
        CopiedPart { keeps_alpha: self.keeps_alpha, ..CopiedPart::new(self.area.rect(), self.area.to_pixels) }
    }

    /// Whether the pass is ours, reads the screen, and may be given a copy that a shader has drawn.
    pub fn can_draw_copies(&self) -> bool {
        !self.multiply && self.shader_override.is_none() && !self.draws_when_read
    }

    pub fn has_halation(&self) -> bool {
        self.shader_place().shows_halation(&self.stock)
    }

    pub fn shader_place(&self) -> ShaderPlace {
        let Self { multiply, linear, format, keeps_alpha, glow_store, .. } = *self;
        ShaderPlace { multiply, is_pixel_art: self.view.art_pixel.is_some(), linear, format, keeps_alpha, glow_store }
    }
}
