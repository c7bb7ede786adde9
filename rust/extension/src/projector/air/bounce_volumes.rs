//! The bounce on Compatibility: a shader adds the lamp's light to what a view from the lamp's place can see.
//!
//! The shader reads the lamp's texture itself. Only the view needs the place to be read back, which waits for the GPU and
//! so is done seldom. Any place at which the lamp has lately been is in the right room.

use glam::Vec2;
use godot::prelude::*;
use limelight_core::projector::BounceLamp;

use super::bounce_lamp::{LAMP_ANGLE, LampTexture, facing};
use crate::projector::scene::{
    LensView, Surroundings, Viewer, VolumeInputs, Volumes, priority, pyramid_bounds, quads_mesh,
};
use crate::projector::settings::Occlusion;
use crate::projector::state::{Pose, ProjectorState};
use crate::render::{LastValue, Program, server};
use crate::runtime::clock;

const RESOLUTION: f32 = 384.0;
/// The view of the room's colours: its pixels across, and half of what it spans one unit ahead.
const ROOM_RESOLUTION: f32 = 8.0;
const ROOM_EXTENT: f32 = 2.5;
const FRAMES_BETWEEN_READS: u32 = 30;
const FRAMES_BETWEEN_READS_IF_MOVED: u32 = 4;

pub struct BounceVolumes {
    volumes: Volumes,
    view: Option<LensView>,
    /// A few of the colours that the lamp lights, which tell how pale the room is.
    room: Option<LensView>,
    /// The lamp as it was last read, and the one that the view is drawn from.
    read: Option<BounceLamp>,
    shown: Option<BounceLamp>,
    /// `None` while the lamp's texture holds no lamp from the last frame.
    frames_since_read: Option<u32>,
    pose: LastValue<Pose>,
    /// Whether the texture holds a lamp for another pose than the one that was read.
    has_moved: bool,
}

impl BounceVolumes {
    pub fn new() -> Self {
        Self {
            volumes: Volumes::new(quads_mesh(1)),
            view: None,
            room: None,
            read: None,
            shown: None,
            frames_since_read: None,
            pose: LastValue::default(),
            has_moved: false,
        }
    }

    pub fn hide(&mut self) {
        self.volumes.hide();
        self.frames_since_read = None;
        if self.view.as_mut().is_some_and(LensView::has_rested_too_long) {
            self.view = None;
            self.room = None;
        }
    }

    /// Call it before the lamp is drawn for this frame.
    pub fn show(&mut self, state: &ProjectorState, surroundings: &Surroundings, lamp: &LampTexture) {
        if state.settings.occlusion == Occlusion::Off {
            self.view = None;
            self.room = None;
        } else {
            self.read_if_due(state, lamp);
            let Some(read) = self.read else { return self.volumes.hide() };
            self.draw_view(state, surroundings, read);
        }

        let viewers = Viewer::among(surroundings.within_reach(state), surroundings);
        let inputs = VolumeInputs {
            program: Program("projector_bounce.gdshader"),
            unused: &[],
            priority: if surroundings.has_screen_reader() { priority::LAST - 1 } else { priority::FIRST },
            bounds: pyramid_bounds(state).grow(state.pose.range),
            lens: self.view.as_ref(),
        };
        let view = self.view.as_ref().and_then(LensView::transform).unwrap_or_default();
        self.volumes.hide_from(viewers.len());
        for (index, viewer) in viewers.into_iter().enumerate() {
            let material = self.volumes.show(index, viewer, state, surroundings, &inputs);
            material.set("lamp", lamp.texture());
            material.set("bounce_energy", state.settings.bounce);
            material.set("knows_room", self.room.is_some());
            material.set("room_view", self.room.as_ref().map_or(Rid::Invalid, LensView::texture));
            material.set("ambient", viewer.environment(surroundings).ambient());
            material.set("world_to_shadow", view.affine_inverse().to_variant());
        }
    }

    fn read_if_due(&mut self, state: &ProjectorState, lamp: &LampTexture) {
        let wait = if self.has_moved { FRAMES_BETWEEN_READS_IF_MOVED } else { FRAMES_BETWEEN_READS };
        match self.frames_since_read {
            None => self.frames_since_read = Some(if self.read.is_none() { u32::MAX } else { 0 }),
            Some(frames) if frames < wait => self.frames_since_read = Some(frames + 1),
            Some(_) => {
                let image = server().texture_2d_get(lamp.texture());
                self.read = image.and_then(|image| lamp.decode(image.get_data().as_slice())).or(self.read);
                self.frames_since_read = Some(0);
                self.has_moved = false;
            }
        }
        let had_pose = self.pose.last().is_some();
        if self.pose.changes_to(&state.pose) && had_pose {
            self.has_moved = true;
        }
    }

    fn draw_view(&mut self, state: &ProjectorState, surroundings: &Surroundings, read: BounceLamp) {
        let lamp = self.shown.map_or(read, |shown| shown.approach(read));
        self.shown = Some(lamp);
        if self.view.is_none() {
            self.view = LensView::new(surroundings);
        }
        let transform = facing(lamp.place, lamp.direction);
        let pose = Pose { transform, range: (lamp.range * 1.2).clamp(1.0, 4096.0), ..state.pose };
        // Shadows this soft look smooth at half the frame rate.
        if let Some(view) = &mut self.view
            && (view.transform() != Some(transform) || clock().ticks.is_multiple_of(2))
        {
            view.draw_from(pose.clone(), Vec2::splat(LAMP_ANGLE.to_radians().tan()), RESOLUTION, state, surroundings);
        }
        if self.room.is_none() {
            self.room = LensView::of_colors(surroundings);
        }
        if let Some(room) = &mut self.room
            && (room.transform() != Some(transform) || self.frames_since_read == Some(0))
        {
            room.draw_from(pose, Vec2::splat(ROOM_EXTENT), ROOM_RESOLUTION, state, surroundings);
        }
    }
}
