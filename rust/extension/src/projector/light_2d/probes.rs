//! What a 2D light reads back, to tell where its light arrives.

use std::rc::Rc;

use glam::{UVec2, Vec3};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, PointLight2D};
use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh};

use crate::projector::ask::{PictureProbe, ReadBack};
use crate::projector::source::{COPY, DrawOrder, Feed, PictureId, Reading};
use crate::render::{Canvas, Item, LastValue, OffscreenViewport, Owned, kept, server, vec2};
use crate::runtime::clock;

/// The most texels on a side of the picture's copy, and those on each side of the shadows'.
const RESOLUTION: f32 = 256.0;
/// No light of a game reaches a canvas on this layer.
const LAYER: i32 = 1 << 24;
/// Nothing of a game is on this visibility layer.
const VISIBILITY: u32 = 1 << 31;
/// The side of the light's white texture.
const WHITE_SIDE: f32 = 4.0;

/// From the picture's UV to the light's canvas.
pub fn picture_place(light: &Gd<PointLight2D>, picture_size: Vector2) -> Transform2D {
    let size = picture_size * light.get_texture_scale();
    let corner = light.get_texture_offset() - size / 2.0;
    light.get_global_transform() * Transform2D::from_cols(Vector2::RIGHT * size.x, Vector2::DOWN * size.y, corner)
}

/// `None` for a picture with no area.
pub fn uv_at(place: Transform2D, point: Vector2) -> Option<Vector2> {
    place.determinant().is_normal().then(|| place.affine_inverse() * point).filter(|uv| uv.is_finite())
}

pub struct Probes {
    /// Each copy notes the picture's own size.
    picture: PictureProbe<Vector2>,
    shadows: Option<ShadowProbe>,
    pacer: Pacer,
    drawn_for: LastValue<PictureId>,
    order: Rc<DrawOrder>,
}

impl Probes {
    pub fn new() -> Self {
        let (picture, pacer, drawn_for) = Default::default();
        Self { picture, shadows: None, pacer, drawn_for, order: DrawOrder::shared() }
    }

    pub fn refresh(&mut self) {
        self.pacer.request();
    }

    /// Call it on each pre-draw.
    pub fn draw(&mut self, light: &Gd<PointLight2D>, reading: &Reading, refresh: Refresh, feed: &mut Feed) {
        self.picture.texels.fetch();
        if self.drawn_for.changes_to(&reading.picture_id()) {
            self.pacer.request();
        }
        if self.pacer.redraws(refresh, clock().game_time, true) {
            let picture = feed.draw(reading, &self.order);
            let size = reading.size.round().clamp(Vector2::splat(2.0), Vector2::splat(RESOLUTION));
            let material = self.picture.draw(size, self.order.framed_parent(), reading.size);
            material.set_shader(COPY);
            material.set("picture", picture.texture);
            material.set("picture_is_linear", picture.linear);
        }
        self.shadows.take_if(|shadows| !light.is_shadow_enabled() || shadows.occluders != light.get_canvas());
        if light.is_shadow_enabled() {
            let shadows = self.shadows.get_or_insert_with(|| ShadowProbe::new(light.get_canvas(), &self.order));
            shadows.draw(light, picture_place(light, reading.size));
        }
    }

    /// The picture's sRGB colour at a point, less its shadows. What is within `radius` of the point casts none.
    pub fn light_at(&self, light: &Gd<PointLight2D>, point: Vector2, radius: f32) -> Option<Vec3> {
        let color = self.picture.texels.read(|&size, texels| {
            let uv = uv_at(picture_place(light, size), point)?;
            Rect2::new(Vector2::ZERO, Vector2::ONE).contains_point(uv).then(|| texels.color_at(vec2(uv)))
        })?;
        let Some(shadows) = &self.shadows else { return Some(color) };
        shadows.mask.read(|area, texels| {
            // The mask's own blur must not count as a shadow on the body's near side.
            let reach = if radius > 0.0 { radius + area.size.x / RESOLUTION * 1.5 } else { 0.0 };
            let nearer = point.move_toward(light.get_global_position(), reach);
            Some(color * texels.color_at(vec2((nearer - area.position) / area.size)).x)
        })
    }
}

/// A white sheet under a white light of our own, in a viewport that has the game's occluders but draws none of its items.
struct ShadowProbe {
    /// Each mask notes the part of the canvas that it covers.
    mask: ReadBack<Rect2>,
    light: Owned,
    sheet: Item,
    canvas: Canvas,
    /// The game's canvas.
    occluders: Rid,
    texture: Rid,
    viewport: OffscreenViewport,
}

impl ShadowProbe {
    fn new(occluders: Rid, order: &DrawOrder) -> Self {
        let mut server = server();
        let viewport = OffscreenViewport::new(order.framed_parent());
        viewport.set_size(Vector2i::splat(RESOLUTION as i32));
        server.viewport_set_disable_3d(viewport.rid(), true);
        server.viewport_set_transparent_background(viewport.rid(), true);
        server.viewport_set_canvas_cull_mask(viewport.rid(), VISIBILITY);
        server.viewport_attach_canvas(viewport.rid(), occluders);
        let mut canvas = Canvas::new(viewport.rid());
        canvas.stack(LAYER, 0);
        server.canvas_set_modulate(canvas.rid(), Color::BLACK);
        let sheet = Item::new(canvas.rid(), 0);
        server.canvas_item_set_light_mask(sheet.rid(), i32::MAX);

        let light = Owned(server.canvas_light_create());
        let white = white_texture();
        server.canvas_light_attach_to_canvas(light.0, canvas.rid());
        server.canvas_light_set_texture(light.0, white.get_rid());
        server.canvas_light_set_layer_range(light.0, LAYER, LAYER);
        server.canvas_light_set_shadow_enabled(light.0, true);
        server.canvas_light_set_shadow_color(light.0, Color::TRANSPARENT_BLACK);
        Self { mask: ReadBack::default(), light, sheet, canvas, occluders, texture: viewport.texture(), viewport }
    }

    fn draw(&mut self, light: &Gd<PointLight2D>, picture_place: Transform2D) {
        self.mask.fetch();
        let origin = light.get_global_position();
        let bounds = picture_place * Rect2::new(Vector2::ZERO, Vector2::ONE);
        let side = bounds.size.x.max(bounds.size.y);
        if !side.is_normal() || !bounds.is_finite() {
            return;
        }
        let area = Rect2::new(bounds.center() - Vector2::splat(side / 2.0), Vector2::splat(side));
        let to_pixels = Transform2D::IDENTITY.translated(-area.position).scaled(Vector2::splat(RESOLUTION / side));
        let mut server = server();
        for canvas in [self.occluders, self.canvas.rid()] {
            server.viewport_set_canvas_transform(self.viewport.rid(), canvas, to_pixels);
        }
        self.sheet.clear();
        server.canvas_item_add_rect(self.sheet.rid(), area, Color::WHITE);
        let reach = origin.distance_to(area.center()) + side;
        server.canvas_light_set_transform(self.light.0, Transform2D::IDENTITY.translated(origin));
        server.canvas_light_set_texture_scale(self.light.0, 2.0 * reach / WHITE_SIDE);
        server.canvas_light_set_item_shadow_cull_mask(self.light.0, light.get_item_shadow_cull_mask());
        self.viewport.redraw();
        self.mask.expect(self.texture, UVec2::splat(RESOLUTION as u32), area);
    }
}

/// The server has one too, but leaks it.
fn white_texture() -> Gd<ImageTexture> {
    kept("white light", || {
        let image = Image::create_empty(WHITE_SIDE as i32, WHITE_SIDE as i32, false, Format::RGBA8);
        let texture = image.and_then(|mut image| {
            image.fill(Color::WHITE);
            ImageTexture::create_from_image(&image)
        });
        texture.unwrap_or_default()
    })
}
