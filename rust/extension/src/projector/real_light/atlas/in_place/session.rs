//! The render thread's half: decides, once a frame, between writing and repacking.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::RenderingDevice;
use godot::prelude::*;

use super::device::{MipLevels, Pipelines};
use super::findings::{is_broken, with_findings};
use super::mark::MarkedTexture;
use super::search::{self, Candidate};
use super::trial;
use crate::projector::real_light::atlas::trigger::RepackTrigger;
use crate::render::server;

/// After this many frames in a row that could not be written in place, no more are tried.
const PATIENCE: u8 = 3;

#[derive(Clone, Copy)]
pub struct WriteJob {
    pub marked: MarkedTexture,
    /// The part of the texture that changed. It starts on a multiple of 16, so that it starts on a texel of every level.
    pub area: Rect2i,
    pub mipmaps: bool,
    pub is_new: bool,
}

/// What is known of one atlas. None of it outlives the atlas.
struct KnownAtlas {
    atlas: Candidate,
    levels: Option<MipLevels>,
    places: HashMap<Rid, Vector2i>,
}

impl KnownAtlas {
    fn free(self, device: &mut RenderingDevice) {
        if let Some(levels) = self.levels {
            levels.free(device);
        }
    }
}

impl From<Candidate> for KnownAtlas {
    fn from(atlas: Candidate) -> Self {
        Self { atlas, levels: None, places: HashMap::new() }
    }
}

/// What the main thread may read of a session.
#[derive(Default)]
pub struct Status {
    pub has_run: AtomicBool,
    pub has_given_up: AtomicBool,
}

pub struct Session {
    trigger: RepackTrigger,
    jobs: Vec<WriteJob>,
    known: Option<KnownAtlas>,
    /// A number of the RID counter. If there is a newer atlas than the known one, it was made after this.
    since: u64,
    pipelines: Option<Pipelines>,
    failures: u8,
    status: Arc<Status>,
}

impl Session {
    pub fn new(trigger: RepackTrigger, status: Arc<Status>) -> Self {
        Self { trigger, jobs: Vec::new(), known: None, since: 0, pipelines: None, failures: 0, status }
    }

    pub fn add(&mut self, job: WriteJob) {
        self.jobs.push(job);
    }

    /// Call it a frame after the first `add`.
    pub fn check_that_it_ran(&mut self) {
        if !self.status.has_run.load(Ordering::Relaxed) {
            self.give_up("the engine does not call compositor effects");
        }
    }

    /// The compositor calls this once in each frame that has jobs.
    pub fn run(&mut self) {
        let Some(mut device) = server().get_rendering_device() else { return };
        self.status.has_run.store(true, Ordering::Relaxed);
        let mut jobs = std::mem::take(&mut self.jobs);
        // A light may have been freed since it asked.
        jobs.retain(|job| server().texture_get_rd_texture(job.marked.texture).is_valid());
        self.follow_repack(&mut device);
        let new = jobs.iter().find(|job| job.is_new);
        if let Some(job) = new
            && let Err(reason) = self.try_driver(&mut device, job.marked)
        {
            self.give_up(reason);
        }
        if self.status.has_given_up.load(Ordering::Relaxed) {
            self.repack_now();
        } else if new.is_some() || self.known.is_none() {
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
        if let Some(known) = self.known.take() {
            known.free(&mut device);
        }
        if let Some(pipelines) = self.pipelines.take() {
            pipelines.free(&mut device);
        }
    }

    /// Finds the new atlas if the known one is gone. The game's own decals and lights cause repacks too.
    fn follow_repack(&mut self, device: &mut RenderingDevice) {
        if let Some(gone) = self.known.take_if(|known| !device.texture_is_valid(known.atlas.texture)) {
            self.known = search::find(device, self.since, Some(gone.atlas.texture), false).map(KnownAtlas::from);
        }
    }

    /// Runs the trial, unless it has passed before.
    fn try_driver(&mut self, device: &mut RenderingDevice, new: MarkedTexture) -> Result<(), &'static str> {
        if !with_findings(|findings| findings.trial_has_passed) {
            let pipelines = compiled(&mut self.pipelines, device)?;
            trial::run(device, pipelines, new)?;
            with_findings(|findings| findings.trial_has_passed = true);
        }
        Ok(())
    }

    /// Has the engine copy our textures itself, as they are now.
    fn repack_now(&self) {
        self.trigger.pull();
        if !is_broken("repack_at_once") {
            // Freeing an instance does everything that is due.
            server().free_rid(server().instance_create());
        }
    }

    /// Repacks, and finds the new atlas.
    fn repack(&mut self, device: &mut RenderingDevice) {
        let old = self.known.take();
        let since = search::next_id();
        if old.is_none() || !is_broken("new_atlas") {
            self.repack_now();
        }
        let old_texture = old.as_ref().map(|old| old.atlas.texture);
        if let Some(old) = old
            && device.texture_is_valid(old.atlas.texture)
        {
            old.free(device);
            return self.give_up("a repack does not replace the atlas");
        }
        self.known = search::find(device, since, old_texture, true).map(KnownAtlas::from);
        if self.known.is_none() {
            self.fail("the atlas was not found");
        } else if old_texture.is_some() {
            with_findings(|findings| findings.repacks_free_the_atlas = true);
        } else if !with_findings(|findings| findings.repacks_free_the_atlas) {
            // Nothing is written until a repack has been seen to free the atlas, so this causes a second.
            self.repack(device);
        }
    }

    fn write(&mut self, device: &mut RenderingDevice, jobs: &[WriteJob]) -> Result<(), &'static str> {
        let pipelines = compiled(&mut self.pipelines, device)?;
        let known = self.known.as_mut().ok_or("the atlas was not found")?;
        let levels = known.levels.get_or_insert_with(|| MipLevels::new(device, pipelines, known.atlas));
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

    fn fail(&mut self, reason: &'static str) {
        self.failures = self.failures.saturating_add(1);
        if self.failures >= PATIENCE {
            self.give_up(reason);
        }
    }

    fn give_up(&mut self, reason: &'static str) {
        let had_given_up = self.status.has_given_up.swap(true, Ordering::Relaxed);
        if had_given_up || with_findings(|findings| findings.reported.contains(&reason)) {
            return;
        }
        with_findings(|findings| findings.reported.push(reason));
        godot_warn!(
            "Limelight: projectors now rebuild the decal atlas on each refresh, since {reason}. To start that way, set the project setting limelight/projector/atlas_updates to Rebuild."
        );
    }
}

/// The pipelines in the slot, which are compiled on first use.
fn compiled<'a>(slot: &'a mut Option<Pipelines>, device: &mut RenderingDevice) -> Result<&'a Pipelines, &'static str> {
    if slot.is_none() {
        *slot = Pipelines::new(device);
    }
    slot.as_ref().ok_or("its shaders don't compile")
}
