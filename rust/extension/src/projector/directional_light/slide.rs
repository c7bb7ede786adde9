//! The picture as the caster reads it: the share of light that passes, at several sizes in one texture. A viewport has
//! no mipmaps, and without the smaller sizes a fine picture would glitter in the far cascades.

use glam::{Vec2, Vec4};
use godot::prelude::*;

use crate::projector::source::Picture;
use crate::render::{Material, Offscreen, Pass, Program, vec2};

pub const SHADER: Program = Program("projector_sun_slide.gdshader");
const LONGEST_SIDE: f32 = 2048.0;
/// Each is half the size of the one before. After them comes one texel that holds the picture's mean.
const SIZES: i32 = 6;
const MOST_TAPS: f32 = 12.0;

/// A change to any of these has the slide drawn again.
#[derive(Clone, Copy, PartialEq)]
pub struct SlideOptions {
    pub opacity: f32,
    /// Compatibility adds a shadowed light in sRGB, where an opacity must be applied too if it is to look the same.
    pub fades_in_srgb: bool,
    /// Whether the picture's opposite edges meet.
    pub wraps: bool,
    /// Unless it is 0, greys are drawn towards this many even steps.
    pub steps: i32,
}

struct Level {
    /// In texels. There is a border of one more around it, so that filtering never reads another level.
    area: Rect2,
    pass: Pass,
}

pub struct Slide {
    levels: Vec<Level>,
    target: Offscreen,
    picture_size: Vector2,
}

impl Slide {
    /// It is drawn before the viewport `parent`.
    pub fn new(picture_size: Vector2, parent: Rid) -> Self {
        let full = picture_size.round().clamp(Vector2::ONE, Vector2::splat(LONGEST_SIDE));
        let mut areas = vec![Rect2::new(Vector2::ONE, full)];
        let mut corner = Vector2::new(full.x + 3.0, 1.0);
        for level in 1..=SIZES {
            let size = if level < SIZES { (full / 2f32.powi(level)).ceil() } else { Vector2::ONE };
            areas.push(Rect2::new(corner, size));
            corner.y += size.y + 2.0;
        }
        let end = areas.iter().fold(Vector2::ZERO, |end, area| end.coord_max(area.end()));
        let target = Offscreen::new(end + Vector2::ONE, parent);
        let mut levels = Vec::new();
        for area in areas {
            let pass = Pass::new(target.item.rid(), 0);
            pass.item.cover(&[area.grow(1.0)]);
            levels.push(Level { area, pass });
        }
        Self { levels, target, picture_size }
    }

    pub fn picture_size(&self) -> Vector2 {
        self.picture_size
    }

    pub fn draw(&mut self, picture: Picture, options: SlideOptions) {
        for Level { area, pass } in &mut self.levels {
            paint_level(&mut pass.material, picture, self.picture_size, area.size, options);
        }
        self.target.redraw();
    }

    /// Sets the slide's uniforms in `projector_sun.gdshader`.
    pub fn describe(&self, material: &mut Material) {
        let in_uv = |Level { area, .. }: &Level| {
            let (corner, size) = (area.position / self.target.size, area.size / self.target.size);
            Vec4::new(corner.x, corner.y, size.x, size.y)
        };
        material.set("slide", self.target.texture);
        material.set("slide_pixels", self.levels[0].area.size);
        material.set("levels", self.levels.iter().map(in_uv).collect::<Vec<_>>());
    }
}

/// Sets up a material that draws the picture at this `size`, and a border of one texel around that.
pub fn paint_level(
    material: &mut Material,
    picture: Picture,
    picture_size: Vector2,
    size: Vector2,
    options: SlideOptions,
) {
    material.set_shader(SHADER);
    material.set("picture", picture.texture);
    material.set("picture_is_linear", picture.linear);
    material.set("level_size", size);
    // A tap blends two pixels each way.
    material.set("taps", (vec2(picture_size / size) / 2.0).ceil().min(Vec2::splat(MOST_TAPS)));
    material.set("opacity", options.opacity);
    material.set("fades_in_srgb", options.fades_in_srgb);
    material.set("wraps", options.wraps);
    material.set("steps", options.steps as f32);
}
