//! What an effect is given, and what it has to answer.

use std::cell::Ref;

use glam::{Vec2, Vec3};
use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::focus::cover::Patch;
use limelight_core::focus::{Area, TrackedTarget};

use crate::focus::overlay::drawing::{Drawing, EffectShaders, Subject};
use crate::focus::overlay::gradient::PatternCache;
use crate::focus::overlay::textures::{TextureUse, Textures};
use crate::render::{CopiedPart, Screen, ScreenCopy};

/// The properties' lengths are for a screen whose shorter side is this long.
const REFERENCE_SIDE: f32 = 1080.0;

/// An effect with its settings, which the node has checked.
pub trait OverlayEffect {
    /// The shaders for `draw` in this viewport. `textures` may not have been read yet.
    fn shaders(&self, viewport: &Gd<Viewport>, textures: &Textures) -> EffectShaders;

    fn draw(&self, frame: &OverlayFrame) -> Drawing;

    /// The textures that have to be read before it is drawn.
    fn textures(&self) -> Vec<TextureUse> {
        Vec::new()
    }

    fn reads_screen(&self) -> bool {
        false
    }

    /// Whether it is there to hide the game. It then never fades out off screen, covers the callout too, and may stop
    /// input and freeze the game.
    fn covers_screen(&self) -> bool {
        false
    }

    /// Whether it shows where things are, also off screen, and so has no use for a target that has gone.
    fn marks_targets(&self) -> bool {
        false
    }

    /// Half the size of the light on a target, then its corner radius, in pixels. `None` if it has none.
    fn light(&self, _target: &TrackedTarget, _frame: &OverlayFrame) -> Option<Vec3> {
        None
    }

    /// What a callout should stand beside, and what is drawn around that, in pixels.
    fn extent(&self, target: &TrackedTarget, frame: &OverlayFrame) -> (Area, Area) {
        let area = frame.area_of(target);
        let light = self.light(target, frame).unwrap_or_default().truncate();
        (area, Area::centered(area.center(), area.size().max(light * 2.0)))
    }

    /// The intensity at which its hole has this radius, in the properties' lengths.
    fn intensity_for_radius(&self, _radius: f32, _frame: &OverlayFrame) -> Option<f32> {
        None
    }

    /// A warning that only the editor shows.
    fn setup_warning(&self, _screen: &Screen) -> Option<String> {
        None
    }

    /// Why one of its textures can't be used. It is logged, and shown in the editor.
    fn texture_fault(&self, _textures: &Textures) -> Option<TextureFault> {
        None
    }
}

pub struct TextureFault {
    /// One message is logged for each topic.
    pub topic: &'static str,
    pub message: String,
}

/// What an effect is drawn from on one frame.
pub struct OverlayFrame<'a> {
    pub subject: Subject,
    pub screen: &'a Screen,
    pub textures: Ref<'a, Textures>,
    pub patterns: &'a PatternCache,
    /// Whether a shader of the user's stands in, which may read any uniform at any pixel.
    pub is_overridden: bool,
}

impl OverlayFrame<'_> {
    /// In pixels.
    pub fn size(&self) -> Vec2 {
        self.subject.screen_size
    }

    /// One of the properties' lengths, in pixels.
    pub fn pixels(&self, length: f32) -> f32 {
        length * (self.size().min_element() / REFERENCE_SIDE)
    }

    /// In pixels.
    pub fn area_of(&self, target: &TrackedTarget) -> Area {
        target.area().mapped(|uv| uv * self.size())
    }

    pub fn into_subject(self) -> Subject {
        self.subject
    }

    pub fn whole_screen(&self) -> Vec<Patch> {
        vec![[Vec2::ZERO, self.size()]]
    }

    /// See `Drawing::alpha_copy`.
    pub fn alpha_copy(&self, has_mipmaps: bool) -> Option<CopiedPart> {
        let screen = CopiedPart::new(Rect2::new(Vector2::ZERO, self.screen.size), Transform2D::IDENTITY);
        let is_needed = self.screen.is_transparent() && ScreenCopy::engine_loses_alpha();
        is_needed.then_some(CopiedPart { keeps_alpha: true, has_mipmaps, ..screen })
    }
}
