//! What a marker's parent draws, so that the icon can float over it. Measuring is slow beside the rest of a marker's work,
//! so it is done a few times at first and then on about every 50th frame. The parent's own transform is read on every frame.

use std::rc::Rc;

use glam::Vec3A;
use godot::prelude::*;
use limelight_core::focus::{DrawnBox, Facing};

use crate::focus::tracking::{Margins, Parts};

/// The number of frames between measurings begins at 1 and grows by this factor, since a new node may still be setting up.
const GROWTH: u64 = 3;
const USUAL_FRAMES: u64 = 40;
/// The parent's nodes are listed anew at least on every so many measurings.
const MEASURINGS_TO_A_LISTING: u32 = 16;
/// These are in half sizes of the figure. An origin this near its middle stands for the middle, since animation leaves it be.
const NEAR_MIDDLE: f32 = 0.3;
/// The anchor stays where it is, until it should be this far from there.
const ANCHOR_STICKINESS: f32 = 0.5;

/// What the measuring of all figures shares.
#[derive(Default)]
pub struct Measurer {
    /// The number of ticks so far.
    pub frame: u64,
    pub margins: Rc<Margins>,
}

#[derive(Default)]
pub struct Figure {
    /// The middle and half the size of one box around all that is rigid.
    rigid: Option<(Vec3A, Vec3A)>,
    billboards: Vec<DrawnBox>,
    /// The point that the icon is above, in the parent's own coordinates.
    pub anchor: Vec3A,
    /// The frame on which it is next measured.
    due: u64,
    interval: u64,
    parts: Parts,
    measurings: u32,
}

pub struct Measured {
    boxes: Vec<DrawnBox>,
    parts: Parts,
}

impl Figure {
    pub fn is_empty(&self) -> bool {
        self.rigid.is_none() && self.billboards.is_empty()
    }

    pub fn boxes(&self) -> impl Iterator<Item = DrawnBox> {
        self.rigid
            .map(|(center, half_size)| DrawnBox::upright(center, half_size))
            .into_iter()
            .chain(self.billboards.iter().copied())
    }

    pub fn is_due(&self, frame: u64) -> bool {
        frame >= self.due
    }

    /// The call that measures the parent. It runs users' code. `serial` is the marker's.
    pub fn measuring(
        &mut self,
        parent: InstanceId,
        frame: u64,
        serial: u32,
    ) -> impl FnOnce(&Margins) -> Measured + use<> {
        self.interval = (self.interval * GROWTH).clamp(1, USUAL_FRAMES);
        // The intervals differ a little, so that markers which came together are not measured together for ever.
        self.due = frame + self.interval + self.interval * u64::from(serial % 20) / 40;
        self.measurings = self.measurings.wrapping_add(1);
        let lists_anew = self.interval < USUAL_FRAMES || self.measurings.is_multiple_of(MEASURINGS_TO_A_LISTING);
        let parts = std::mem::take(&mut self.parts);
        move |margins: &Margins| {
            let parts = if lists_anew || !parts.are_current() { Parts::of(parent) } else { parts };
            Measured { boxes: parts.boxes(Some(margins)), parts }
        }
    }

    pub fn set(&mut self, Measured { mut boxes, parts }: Measured) {
        self.parts = parts;
        if let Some(whole) = DrawnBox::around(boxes.iter()) {
            let is_near = whole.center.abs().cmple(whole.half_size * NEAR_MIDDLE);
            let wish = Vec3A::select(is_near, Vec3A::ZERO, whole.center);
            let is_settled = !self.is_empty() && self.interval >= USUAL_FRAMES;
            let slack = if is_settled { whole.half_size * ANCHOR_STICKINESS } else { Vec3A::ZERO };
            self.anchor = Vec3A::select((wish - self.anchor).abs().cmple(slack), self.anchor, wish);
        } else {
            self.anchor = Vec3A::ZERO;
        }
        let is_rigid = |one: &DrawnBox| !one.billboard.has_fixed_size && one.billboard.facing == Facing::Own;
        self.rigid = DrawnBox::around(boxes.iter().filter(|one| is_rigid(one))).map(|all| (all.center, all.half_size));
        boxes.retain(|one| !is_rigid(one));
        boxes.shrink_to_fit();
        self.billboards = boxes;
    }
}
