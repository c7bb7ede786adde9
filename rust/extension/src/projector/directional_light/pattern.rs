//! The pictures that come with the light. Shaders draw them, so they need no files and can move.

use godot::classes::ITexture2D;
use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::options::Pattern;
use crate::render::{Offscreen, OffscreenPass, Program};

const SIDE: i32 = 384;
/// Clouds change so slowly that this many redraws a second look smooth. Scrolling needs no redraw.
const CLOUD_RATE: f64 = 10.0;

impl Pattern {
    pub fn shader(self) -> Option<Program> {
        match self {
            Self::None => None,
            Self::Clouds => Some(Program("projector_sun_clouds.gdshader")),
            Self::Caustics => Some(Program("projector_sun_caustics.gdshader")),
            Self::Window => Some(Program("projector_sun_window.gdshader")),
        }
    }

    /// The seconds after which it repeats itself at its usual speed. `None` if it is still.
    pub fn period(self) -> Option<f64> {
        match self {
            Self::Clouds => Some(400.0),
            Self::Caustics => Some(24.0),
            Self::None | Self::Window => None,
        }
    }
}

/// A change to any of these has the pattern drawn again.
#[derive(Clone, Copy, PartialEq)]
pub struct PatternOptions {
    pub pattern: Pattern,
    pub cover: f32,
    pub speed: f32,
}

impl PatternOptions {
    /// The refresh that was `asked` for, but no more often than the pattern needs.
    pub fn refresh(&self, asked: Refresh) -> Refresh {
        if self.pattern.period().is_none() || self.speed == 0.0 {
            Refresh::Manual
        } else if self.pattern == Pattern::Clouds && asked == Refresh::EveryFrame {
            Refresh::FixedRate(CLOUD_RATE * f64::from(self.speed.max(1.0)))
        } else {
            asked
        }
    }
}

/// Draws a pattern, and keeps the texture that stands for it current.
pub struct PatternPass {
    pass: Option<OffscreenPass>,
    texture: Gd<LimelightPatternTexture>,
}

impl PatternPass {
    pub fn new(texture: Gd<LimelightPatternTexture>) -> Self {
        Self { pass: None, texture }
    }

    /// Has it drawn before the viewport `parent`. `phase` is the share of its period that has passed.
    pub fn draw(&mut self, options: PatternOptions, phase: f64, parent: Rid) {
        let Some(shader) = options.pattern.shader() else { return };
        let size = Vector2::splat(SIDE as f32);
        let pass = self.pass.get_or_insert_with(|| OffscreenPass::new(Offscreen::new(size, parent)));
        pass.material.set_shader(shader);
        pass.material.set("phase", phase);
        pass.material.set("cover", options.cover);
        pass.target.redraw();
        self.texture.bind_mut().picture = Some(pass.target.texture);
    }
}

/// Stands for the pattern among the light's sources, so that film and refreshing treat it as any other texture.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Texture2D)]
pub struct LimelightPatternTexture {
    picture: Option<Rid>,
}

#[godot_api]
impl ITexture2D for LimelightPatternTexture {
    fn get_width(&self) -> i32 {
        SIDE
    }

    fn get_height(&self) -> i32 {
        SIDE
    }

    fn get_rid(&self) -> Rid {
        self.picture.unwrap_or(Rid::Invalid)
    }
}
