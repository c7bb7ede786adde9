//! Decides on each frame whether the last one is repeated, and from where.

use std::collections::BTreeMap;

use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::{Control, SubViewport, Viewport};
use godot::prelude::*;

use super::finished_frame::FinishedFrame;
use super::survey::{HoldSurvey, Obstacles};
use crate::film::shaders::HELD_SCREEN;
use crate::film::state::FilmState;
use crate::render::{Item, LazyPass, LoneCopy, NOWHERE, TargetFormat, server};
use crate::runtime::clock;

/// With a render thread, asking the server for a viewport's update mode stalls it, so it is asked only this often.
const FRAMES_BETWEEN_ASKING: u32 = 30;
/// With more of the picture live than this, it would not look held.
const MOST_LIVE_SHARE: f32 = 0.25;
const LOWEST_Z_INDEX: i32 = -4096;

/// A kept frame is good for as long as this stays the same.
#[derive(Clone, Copy, PartialEq)]
struct KeptFrame {
    frame: i64,
    pixels: Rect2,
    target_size: Vector2,
    format: TargetFormat,
    in_back_buffer: bool,
}

pub struct FrameHold {
    survey: HoldSurvey,
    kept: Option<KeptFrame>,
    /// The real seconds since the frame was kept.
    age: f64,
    /// The pixels of the back buffer that have been overwritten since then. No rectangle overlaps another.
    overwritten: Vec<Rect2>,
    frames: u32,
    viewport_always_draws: bool,
    /// While it shows, the engine doesn't copy the screen for the film's canvas.
    copy_blocker: Item,
    /// The same for each canvas under the film that reads the screen. Nothing of those shows on a repeated frame.
    copy_blockers_below: BTreeMap<Rid, Item>,
    /// It shows the frame that is in the back buffer.
    repeat: LazyPass,
    /// It puts a new frame there.
    keeper: LoneCopy,
    finished_frame: Option<FinishedFrame>,
}

impl FrameHold {
    /// `first_index` comes before all that the film draws, and `last_index` and the next one after.
    pub fn new(tree: &Gd<SceneTree>, parent: Rid, first_index: i32, last_index: i32) -> Self {
        Self {
            survey: HoldSurvey::new(tree),
            kept: None,
            age: 0.0,
            overwritten: Vec::new(),
            frames: 0,
            viewport_always_draws: true,
            copy_blocker: Item::screen_copy(parent, first_index, NOWHERE),
            copy_blockers_below: BTreeMap::new(),
            repeat: LazyPass::new(parent, last_index, HELD_SCREEN),
            keeper: LoneCopy::new(parent, last_index + 1),
            finished_frame: None,
        }
    }

    /// Returns whether the frame is a repeated one. The film then draws only the live patches, and this draws the rest.
    pub fn update(&mut self, film: &Gd<Control>, state: &FilmState) -> bool {
        let Some(viewport) = film.get_viewport() else { return false };
        let pixels = state.area.shown_pixels();
        let mut obstacles = self.survey.obstacles(film, &viewport);
        obstacles.overwritten = obstacles.overwritten.iter().filter_map(|area| area.intersect(pixels)).collect();
        let in_back_buffer = can_use_back_buffer(state, pixels, &obstacles);
        let now = KeptFrame {
            frame: state.frame,
            pixels,
            target_size: state.target_size,
            format: state.format,
            in_back_buffer,
        };

        // In slow motion and in a pause the picture still moves at the stock's rate.
        self.age += clock().unscaled_delta;
        let is_due = self.age * state.stock.frame_rate > 0.999;
        let can_hold = self.always_draws(&viewport) && (in_back_buffer || !obstacles.has_anything_above);
        let repeats = can_hold && self.kept == Some(now) && !is_due;
        if !repeats {
            self.keep(now);
        }
        if in_back_buffer {
            self.use_back_buffer(state, obstacles, repeats);
        } else {
            self.use_finished_frame(&viewport, now, repeats);
        }
        repeats
    }

    /// Where the picture has to be drawn anew on a repeated frame, in the area's units.
    pub fn live_patches(&self, state: &FilmState) -> Vec<Rect2> {
        self.overwritten.iter().map(|&pixels| state.area.to_pixels.affine_inverse() * pixels).collect()
    }

    fn keep(&mut self, frame: KeptFrame) {
        let has_new_buffers = |kept: KeptFrame| kept.target_size != frame.target_size || kept.format != frame.format;
        if self.kept.is_some_and(has_new_buffers) {
            self.finished_frame = None;
        }
        self.kept = Some(frame);
        self.age = 0.0;
        self.overwritten.clear();
    }

    fn use_back_buffer(&mut self, state: &FilmState, obstacles: Obstacles, repeats: bool) {
        self.finished_frame = None;
        for area in obstacles.overwritten {
            self.note_overwritten(area);
        }
        self.copy_blocker.show(repeats);
        self.copy_blockers_below.retain(|canvas, _| obstacles.readers_below.contains(canvas));
        for canvas in obstacles.readers_below {
            self.copy_blockers_below.entry(canvas).or_insert_with(|| first_copy_in(canvas)).show(repeats);
        }
        if !repeats {
            self.keeper.take(state.copied_area());
            return self.repeat.hide();
        }
        self.keeper.item.show(false);
        let mut held = vec![state.area.rect()];
        for patch in self.live_patches(state) {
            held = held.into_iter().flat_map(|rect| without(rect, patch)).collect();
        }
        self.repeat.cover(&held).material.set("keeps_alpha", state.keeps_alpha);
    }

    fn use_finished_frame(&mut self, viewport: &Gd<Viewport>, frame: KeptFrame, repeats: bool) {
        self.copy_blocker.show(false);
        self.copy_blockers_below.clear();
        self.repeat.hide();
        self.keeper.item.show(false);
        if repeats {
            let finished = self.finished_frame.get_or_insert_with(|| FinishedFrame::new(viewport, frame.target_size));
            finished.show(viewport, frame.pixels);
        } else if let Some(finished) = &mut self.finished_frame {
            finished.hide();
        }
    }

    fn note_overwritten(&mut self, area: Rect2) {
        let mut area = Rect2::from_position_end(area.position.floor(), area.end().ceil());
        while let Some(index) = self.overwritten.iter().position(|other| other.intersects(area)) {
            area = area.merge(self.overwritten.swap_remove(index));
        }
        self.overwritten.push(area);
    }

    /// Whether the viewport is drawn on every frame. One that is drawn on request, as a projector's is, may skip the
    /// frame that should be kept.
    fn always_draws(&mut self, viewport: &Gd<Viewport>) -> bool {
        if self.frames.is_multiple_of(FRAMES_BETWEEN_ASKING) && viewport.clone().try_cast::<SubViewport>().is_ok() {
            let mode = server().viewport_get_update_mode(viewport.get_viewport_rid());
            self.viewport_always_draws = mode != ViewportUpdateMode::DISABLED && mode != ViewportUpdateMode::ONCE;
        }
        self.frames = self.frames.wrapping_add(1);
        self.viewport_always_draws
    }
}

/// Whether a frame of the film, which covers these `pixels`, would last in the back buffer.
fn can_use_back_buffer(state: &FilmState, pixels: Rect2, obstacles: &Obstacles) -> bool {
    if !state.can_read_screen || obstacles.may_overwrite_all {
        return false;
    }
    // To keep the alpha, the marks of a live patch would copy the whole picture.
    if state.keeps_alpha && !obstacles.overwritten.is_empty() {
        return false;
    }
    // Blocking a lower canvas's copy would spoil what shows of it beside the film.
    let fills_screen = pixels.encloses(Rect2::new(Vector2::ZERO, state.target_size));
    if !fills_screen && !obstacles.readers_below.is_empty() {
        return false;
    }
    let live_area: f32 = obstacles.overwritten.iter().map(|area| area.area()).sum();
    obstacles.overwritten.is_empty() || (state.area.is_upright() && live_area <= pixels.area() * MOST_LIVE_SHARE)
}

/// An item that is drawn first in the canvas, and copies nothing.
fn first_copy_in(canvas: Rid) -> Item {
    let item = Item::screen_copy(canvas, i32::MIN, NOWHERE);
    server().canvas_item_set_z_index(item.rid(), LOWEST_Z_INDEX);
    item
}

/// The parts of `rect` that are outside `hole`.
fn without(rect: Rect2, hole: Rect2) -> Vec<Rect2> {
    let Some(hole) = hole.intersect(rect) else { return vec![rect] };
    let (near, far) = (rect.position, rect.end());
    let above = Rect2::from_position_end(near, Vector2::new(far.x, hole.position.y));
    let below = Rect2::from_position_end(Vector2::new(near.x, hole.end().y), far);
    let left =
        Rect2::from_position_end(Vector2::new(near.x, hole.position.y), Vector2::new(hole.position.x, hole.end().y));
    let right =
        Rect2::from_position_end(Vector2::new(hole.end().x, hole.position.y), Vector2::new(far.x, hole.end().y));
    [above, below, left, right].into_iter().filter(|part| part.has_area()).collect()
}
