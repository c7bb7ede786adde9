//! Stands in for `in_place` on the web, which has no RenderingDevice.

use godot::prelude::*;

use super::trigger::RepackTrigger;
use crate::render::Offscreen;

pub struct Mark;

impl Mark {
    pub fn new(_: &Offscreen) -> Self {
        Self
    }
}

pub struct Writer;

impl Writer {
    pub fn is_possible() -> bool {
        false
    }

    pub fn new(_: RepackTrigger) -> Self {
        Self
    }

    pub fn has_given_up(&self) -> bool {
        true
    }

    pub fn follow_up(&mut self) {}

    pub fn write(&mut self, _: &Mark, _: Rect2i, _: bool, _: bool) {}
}
