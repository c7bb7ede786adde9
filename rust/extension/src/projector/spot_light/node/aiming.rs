//! Where the spot light's frame is aimed, and what is wrong with that.

use godot::classes::light_3d::Param;
use godot::prelude::*;
use limelight_core::projector::{Frame, ScreenFace, UNPINNED};

use super::ProjectorSpotLight;
use crate::projector::source::Reading;
use crate::projector::spot_light::describe::{corners_warning, frame_settings};
use crate::projector::spot_light::outline::{PictureSizes, outline};
use crate::projector::spot_light::screen::{self, Moment};
use crate::render::vec2;

impl ProjectorSpotLight {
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
        let options = self.settings().frame;
        let settings = frame_settings(&self.base(), &options, self.picture_sizes().frame, &self.checks);
        Frame::pinned(&settings, options.corners).err().map(|fault| corners_warning(fault).into())
    }

    pub(super) fn corners(&self) -> [glam::Vec2; 4] {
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
