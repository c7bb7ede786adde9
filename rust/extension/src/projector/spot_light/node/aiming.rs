//! Where the spot light's frame is aimed, and what is wrong with that.

use glam::{Vec2, Vec3};
use godot::classes::light_3d::Param;
use godot::prelude::*;
use limelight_core::projector::{Frame, FrameSettings, ScreenFace, UNPINNED};

use super::ProjectorSpotLight;
use crate::projector::source::Reading;
use crate::projector::spot_light::describe::{corners_warning, frame_settings};
use crate::projector::spot_light::outline::{PictureSizes, outline};
use crate::projector::spot_light::screen::{self, Moment};
use crate::render::vec2;

/// What the editor's handles need to pin the frame's corners. Points are in the light's space.
pub struct Pinning {
    settings: FrameSettings,
    pins: [Vec2; 4],
    pub range: f32,
}

impl Pinning {
    pub fn rays(&self) -> [Vec3; 4] {
        let plain = Frame::new(&self.settings);
        self.pins.map(|pin| plain.pin_ray(pin))
    }

    /// The pins with one corner on a point. `None` if the corners would then cross, unless they do already.
    pub fn moved(&self, corner: usize, point: Vec3) -> Option<[Vec2; 4]> {
        let mut pins = self.pins;
        *pins.get_mut(corner)? = Frame::new(&self.settings).pin_towards(point)?;
        let is_sound = |pins| Frame::pinned(&self.settings, pins).is_ok();
        (is_sound(pins) || !is_sound(self.pins)).then_some(pins)
    }
}

impl ProjectorSpotLight {
    /// `None` while a screen aims the frame.
    pub fn pinning(&self) -> Option<Pinning> {
        let options = self.settings().frame;
        let settings = frame_settings(&self.base(), &options, self.picture_sizes().frame, &self.checks);
        let range = self.base().get_param(Param::RANGE);
        self.has_no_screen().then_some(Pinning { settings, pins: options.corners, range })
    }

    /// The lines of the editor's gizmo, as pairs of points in the light's space.
    pub fn outline(&self) -> Vec<Vector3> {
        outline(&self.base(), &self.settings().frame, self.picture_sizes(), &self.checks)
    }

    /// Measures the screen, and reads the source for it. Runs users' code.
    pub(super) fn look(this: &mut Gd<Self>, moment: Moment) -> Option<Reading> {
        Self::measure_screen(this, moment);
        if !this.is_instance_valid() {
            return None;
        }
        let reading = Self::read_source(this);
        if this.is_instance_valid() { reading } else { None }
    }

    /// Runs users' code.
    pub(super) fn measure_screen(this: &mut Gd<Self>, moment: Moment) {
        let moment = if this.bind().has_teleported() { Moment::Now } else { moment };
        let node = this.bind().frame_screen();
        let screen = screen::measure(node, &this.clone().upcast(), moment);
        if this.is_instance_valid() {
            this.bind_mut().screen = screen;
        }
    }

    pub(super) fn screen_face(&self) -> Option<ScreenFace> {
        self.screen?.ok()
    }

    /// What is wrong with the screen.
    pub(super) fn screen_warning(&self) -> Option<String> {
        match self.screen? {
            Err(fault) => Some(format!("frame_screen {fault}. Until then the plain frame is used.")),
            Ok(face) if face.center.length() >= self.base().get_param(Param::RANGE) => {
                Some("frame_screen is out of the light's range. Set Spot > Range to well past it.".into())
            }
            Ok(_) => screen::surface_fault(self.frame_screen(), self.is_direct()).map(String::from),
        }
    }

    pub(super) fn aim_warning(&self) -> Option<String> {
        if self.screen.is_some() {
            return self.screen_warning();
        }
        if self.corners() == UNPINNED {
            return None;
        }
        let Pinning { settings, pins, .. } = self.pinning()?;
        Frame::pinned(&settings, pins).err().map(|fault| corners_warning(fault).into())
    }

    pub(super) fn corners(&self) -> [Vec2; 4] {
        if let Ok(corners) = <[Vector2; 4]>::try_from(self.frame_corners().as_slice()) {
            return corners.map(vec2);
        }
        self.checks.warn_once("frame_corners", || {
            "frame_corners doesn't have four points, so the plain frame is used. Give it one for each corner.".into()
        });
        UNPINNED
    }

    pub(super) fn picture_sizes(&self) -> PictureSizes {
        let size = self.content_size().to_vector2();
        self.picture_sizes.unwrap_or(PictureSizes { frame: size, source: size })
    }
}
