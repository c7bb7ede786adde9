//! The render thread's half: decides, once a frame, between writing and repacking.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::RenderingDevice;
use godot::prelude::*;

use super::device::{Levels, Pipelines};
use super::mark::Marked;
use super::search::{self, Candidate};
use crate::projector::engine::atlas::trigger::Trigger;
use crate::render::server;

/// After this many frames in a row that could not be written in place, no more are tried.
const PATIENCE: u8 = 3;

/// Until this has been seen, nothing is written: the first repack is followed by one that changes nothing.
static REPACKS_FREE_THE_ATLAS: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub struct Job {
    pub marked: Marked,
    /// What changed. It starts on a multiple of 16, so that it starts on a texel of every level.
    pub area: Rect2i,
    pub mipmaps: bool,
    pub is_new: bool,
}

/// What is known of one atlas. None of it outlives the atlas.
struct Known {
    atlas: Candidate,
    levels: Option<Levels>,
    places: HashMap<Rid, Vector2i>,
}

impl From<Candidate> for Known {
    fn from(atlas: Candidate) -> Self {
        Self { atlas, levels: None, places: HashMap::new() }
    }
}

pub struct Session {
    trigger: Trigger,
    jobs: Vec<Job>,
    round: u64,
    known: Option<Known>,
    /// An atlas that is not known was made after this number was given out.
    since: u64,
    pipelines: Option<Pipelines>,
    failures: u8,
    has_given_up: Arc<AtomicBool>,
}

impl Session {
    pub fn new(trigger: Trigger, has_given_up: Arc<AtomicBool>) -> Self {
        Self { trigger, jobs: Vec::new(), round: 0, known: None, since: 0, pipelines: None, failures: 0, has_given_up }
    }

    pub fn add(&mut self, job: Job, round: u64) {
        if std::mem::replace(&mut self.round, round) != round && !self.jobs.is_empty() {
            self.fail("the engine does not call compositor effects");
        }
        self.jobs.push(job);
    }

    pub fn run(&mut self) {
        let Some(mut device) = server().get_rendering_device() else { return };
        let mut jobs = std::mem::take(&mut self.jobs);
        // A light may have been freed since it asked.
        jobs.retain(|job| server().texture_get_rd_texture(job.marked.texture).is_valid());
        self.follow_repack(&mut device);
        if jobs.iter().any(|job| job.is_new) || self.known.is_none() {
            self.repack(&mut device);
        } else if let Err(reason) = self.write(&mut device, &jobs) {
            self.fail(reason);
            self.repack(&mut device);
        } else {
            self.failures = 0;
        }
        self.since = search::next_id();
    }

    pub fn end(&mut self) {
        let Some(mut device) = server().get_rendering_device() else { return };
        self.known.take().and_then(|known| known.levels).into_iter().for_each(|levels| levels.free(&mut device));
        self.pipelines.take().into_iter().for_each(|pipelines| pipelines.free(&mut device));
    }

    /// The game's own decals and lights cause repacks too.
    fn follow_repack(&mut self, device: &mut RenderingDevice) {
        if let Some(gone) = self.known.take_if(|known| !device.texture_is_valid(known.atlas.texture)) {
            self.known = search::find(device, self.since, Some(gone.atlas.texture), false).map(Known::from);
        }
    }

    /// The engine copies our textures itself, as they are now.
    fn repack(&mut self, device: &mut RenderingDevice) {
        let (old, since) = (self.known.take(), search::next_id());
        self.trigger.pull();
        // Freeing an instance does everything that is due.
        server().free_rid(server().instance_create());
        let old_texture = old.as_ref().map(|old| old.atlas.texture);
        if old_texture.is_some_and(|texture| device.texture_is_valid(texture)) {
            old.and_then(|old| old.levels).into_iter().for_each(|levels| levels.free(device));
            return self.fail("a repack does not replace the atlas");
        }
        self.known = search::find(device, since, old_texture, true).map(Known::from);
        if self.known.is_none() {
            self.fail("the atlas was not found");
        } else if old_texture.is_some() {
            REPACKS_FREE_THE_ATLAS.store(true, Ordering::Relaxed);
        } else if !REPACKS_FREE_THE_ATLAS.load(Ordering::Relaxed) {
            self.repack(device);
        }
    }

    fn write(&mut self, device: &mut RenderingDevice, jobs: &[Job]) -> Result<(), &'static str> {
        if self.pipelines.is_none() {
            self.pipelines = Pipelines::new(device);
        }
        let (Some(pipelines), Some(known)) = (&self.pipelines, &mut self.known) else {
            return Err("its shaders don't compile");
        };
        let levels = known.levels.get_or_insert_with(|| Levels::new(device, pipelines, known.atlas));
        let unplaced: Vec<_> =
            jobs.iter().map(|job| job.marked).filter(|marked| !known.places.contains_key(&marked.texture)).collect();
        if !unplaced.is_empty() {
            let places =
                levels.locate(device, pipelines, &unplaced).ok_or("a picture is not in the atlas exactly once")?;
            known.places.extend(unplaced.iter().map(|marked| marked.texture).zip(places));
        }
        for job in jobs {
            let place = *known.places.get(&job.marked.texture).ok_or("a picture has no place")?;
            let Some(area) = job.area.intersect(Rect2i::new(Vector2i::ZERO, job.marked.size)) else { continue };
            if !levels.copy(device, server().texture_get_rd_texture(job.marked.texture), area, place) {
                return Err("a picture can't be copied");
            }
            if job.mipmaps {
                levels.shrink(device, pipelines, Rect2i::new(place + area.position, area.size));
            }
        }
        Ok(())
    }

    fn fail(&mut self, reason: &str) {
        self.failures = self.failures.saturating_add(1);
        if self.failures == PATIENCE {
            self.has_given_up.store(true, Ordering::Relaxed);
            godot_warn!(
                "Limelight: projectors now rebuild the decal atlas on each refresh, since {reason}. To start that way, set the project setting limelight/projector/atlas_updates to Rebuild."
            );
        }
    }
}
