//! What an effect is given, and what it has to answer.

use glam::Vec2;
use limelight_core::focus::TrackedTarget;
use limelight_core::focus::cover::Patch;

use crate::focus::state::{Drawing, Subject};
use crate::node::Checks;
use crate::render::{Screen, can_read_screen, pixel_size};

/// The properties' lengths are for a screen whose shorter side is this long.
const REFERENCE_SIDE: f32 = 1080.0;
const LONGEST: f32 = 4000.0;

/// An effect's properties, as the user gave them.
pub trait Look {
    fn draw(&self, frame: &Frame) -> Drawing;

    /// Half the size of what it draws around a target, in pixels, for a callout to keep off.
    fn halo(&self, _target: &TrackedTarget, _frame: &Frame) -> Vec2 {
        Vec2::ZERO
    }

    /// For the editor to show on the node.
    fn warning(&self, _screen: &Screen) -> Option<&'static str> {
        None
    }
}

pub struct Frame<'a> {
    pub subject: Subject,
    pub screen: &'a Screen,
    pub checks: &'a Checks,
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
        .then_some("This effect makes a transparent viewport opaque. Move the controller out of that viewport.")
}
