//! What an effect is given, and what it has to answer.

use std::cell::Ref;

use glam::{Vec2, Vec3};
use limelight_core::focus::cover::Patch;
use limelight_core::focus::{Area, TrackedTarget};

use super::PatternCache;
use crate::focus::overlay::drawing::{Drawing, Subject};
use crate::focus::overlay::textures::{TextureUse, Textures};
use crate::node::Checks;
use crate::render::{Screen, can_read_screen, pixel_size};

/// The properties' lengths are for a screen whose shorter side is this long.
const REFERENCE_SIDE: f32 = 1080.0;
const LONGEST: f32 = 4000.0;

/// An effect's properties, as the user gave them.
pub trait Effect {
    fn draw(&self, frame: &Frame) -> Drawing;

    /// The files of the main shader, and then of any other, that its settings can need.
    fn shaders(&self) -> Vec<&'static str>;

    /// Those that `Frame::textures` should hold.
    fn textures(&self) -> Vec<TextureUse> {
        Vec::new()
    }

    fn reads_screen(&self) -> bool {
        false
    }

    /// Whether it is there to hide the game. It then never fades out off screen, covers the callout too, and may
    /// stop input and pause the game.
    fn covers_screen(&self) -> bool {
        false
    }

    /// Whether it shows where things are, also off screen, and so has no use for a target that has gone.
    fn marks_targets(&self) -> bool {
        false
    }

    /// Whether it dims all but its targets, so that input may be kept to those.
    fn lights_targets(&self) -> bool {
        false
    }

    /// Half the size of the light on a target, then its corner radius, in pixels. `None` if it has none.
    fn light(&self, _target: &TrackedTarget, _frame: &Frame) -> Option<Vec3> {
        None
    }

    /// What a callout should stand beside, and what is drawn around that, in pixels.
    fn extent(&self, target: &TrackedTarget, frame: &Frame) -> (Area, Area) {
        let area = frame.area_of(target);
        let light = self.light(target, frame).unwrap_or_default().truncate();
        (area, Area::centered(area.center(), area.size().max(light * 2.0)))
    }

    /// The intensity at which its hole has this radius, in the properties' lengths.
    fn intensity_for_radius(&self, _radius: f32, _frame: &Frame) -> Option<f32> {
        None
    }

    /// For the editor to show on the node.
    fn warning(&self, _frame: &Frame) -> Option<&'static str> {
        None
    }

    /// Those of its settings that don't apply now, without their prefix.
    fn hidden_settings(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

pub struct Frame<'a> {
    pub subject: Subject,
    pub screen: &'a Screen,
    pub checks: &'a Checks,
    pub textures: Ref<'a, Textures>,
    pub patterns: &'a PatternCache,
    /// Whether a shader of the user's stands in, which may read any uniform at any pixel.
    pub is_overridden: bool,
    /// Whether the viewport's 2D is in linear light.
    pub linear: bool,
}

impl Frame<'_> {
    /// In pixels.
    pub fn size(&self) -> Vec2 {
        self.subject.screen_size
    }

    /// Pixels to one unit of the properties' lengths.
    pub fn scale(&self) -> f32 {
        self.size().min_element() / REFERENCE_SIDE
    }

    /// A property, checked and in pixels.
    pub fn length(&self, name: &'static str, value: f32) -> f32 {
        self.checks.number(name, value, 0.0..=LONGEST) * self.scale()
    }

    /// In pixels.
    pub fn area_of(&self, target: &TrackedTarget) -> Area {
        target.area().mapped(|uv| uv * self.size())
    }

    /// The subject, and `linear`.
    pub fn into_subject(self) -> (Subject, bool) {
        (self.subject, self.linear)
    }

    pub fn whole_screen(&self) -> Vec<Patch> {
        vec![[Vec2::ZERO, self.size()]]
    }

    pub fn can_read_screen(&self) -> bool {
        can_read_screen(pixel_size(&self.screen.viewport))
    }
}

/// The warning of an effect that redraws the screen.
pub fn opacity_warning(screen: &Screen) -> Option<&'static str> {
    screen
        .is_transparent()
        .then_some("This effect makes a transparent viewport opaque. Move this node out of that viewport.")
}
