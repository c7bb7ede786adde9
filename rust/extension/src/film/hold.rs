//! Repeats a film frame until the next is due.
//!
//! The engine gives no hold of the picture halfway through a viewport's drawing, except in the back
//! buffer. That keeps its pixels from frame to frame, so a film that has it to itself keeps its frame
//! there. Under a small group, which overwrites its part of the buffer, the picture stays live. Failing that, the film keeps
//! the viewport's finished frame, but only if nothing is drawn over it, which would be held too. Otherwise it doesn't hold.

use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::{Control, Engine, SubViewport, Viewport};
use godot::prelude::*;

use super::hold_survey::HoldSurvey;
use super::layers::Layer;
use super::pass::screen_copy;
use super::state::FilmState;
use crate::render::{Item, Owned, Program, canvas_to_pixels, has_hdr_2d, server};

/// Copying this changes nothing, but the engine then makes no copy of its own for that canvas.
const NOWHERE: Rect2 = Rect2::from_components(-8.0, -8.0, 1.0, 1.0);
/// With a render thread, asking the server for a viewport's update mode stalls it.
const FRAMES_BETWEEN_ASKING: u32 = 30;
/// With more of the picture live than this, it would not look held.
const MOST_LIVE_SHARE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    /// The film draws a new picture.
    No,
    /// It does, and then copies the screen.
    KeepInBackBuffer,
    /// It draws only the live patches: the hold does the rest.
    Repeat,
}

/// A held frame is good for as long as this stays the same.
#[derive(Clone, Copy, PartialEq)]
struct Validity {
    frame: i64,
    pixels: Rect2,
    target_size: Vector2,
    /// Changing one of these makes the viewport's buffers anew.
    format: (bool, bool, i32),
    in_back_buffer: bool,
}

pub struct FrameHold {
    survey: HoldSurvey,
    /// The pixels of the back buffer that have been overwritten since the frame was kept. None overlaps another.
    spoiled: Vec<Rect2>,
    kept: Option<Validity>,
    /// In seconds that ignore the time scale.
    age: f64,
    frames: u32,
    viewport_always_draws: bool,
    no_copy: Item,
    repeat: Layer,
    /// For each canvas under the film that reads the screen. Nothing of it shows on a repeated frame.
    no_copies_below: Vec<(Rid, Item)>,
    finished_frame: Option<FinishedFrame>,
}

impl FrameHold {
    /// `no_copy_index` comes before all that the film draws, and `index` after.
    pub fn new(tree: &Gd<SceneTree>, parent: Rid, no_copy_index: i32, index: i32) -> Self {
        Self {
            survey: HoldSurvey::new(tree),
            spoiled: Vec::new(),
            kept: None,
            age: 0.0,
            frames: 0,
            viewport_always_draws: true,
            no_copy: screen_copy(parent, no_copy_index, NOWHERE),
            repeat: Layer::new(parent, index, Program("film_held_screen.gdshader")),
            no_copies_below: Vec::new(),
            finished_frame: None,
        }
    }

    pub fn update(&mut self, film: &Gd<Control>, state: &FilmState) -> Holding {
        let Some(viewport) = film.get_viewport() else { return Holding::No };
        let pixels = state.area.shown_pixels(film, canvas_to_pixels(&viewport));
        let company = self.survey.company(film, &viewport);
        let fills_screen = pixels.encloses(Rect2::new(Vector2::ZERO, state.target_size));
        let transparent = viewport.has_transparent_background();
        let spoiled: Vec<_> = company.spoiled.iter().filter_map(|area| area.intersect(pixels)).collect();
        let has_room = spoiled.iter().map(|area| area.area()).sum::<f32>() <= pixels.area() * MOST_LIVE_SHARE;
        let is_upright = state.area.to_pixels.a.y == 0.0
            && state.area.to_pixels.b.x == 0.0
            && state.area.to_pixels.determinant() != 0.0;
        let in_back_buffer = state.can_read_screen
            && !transparent
            && !company.spoils_all
            && (spoiled.is_empty() || has_room && is_upright)
            && (fills_screen || company.readers_below.is_empty());
        let can_hold = in_back_buffer || !company.has_anything_above;
        let format = (has_hdr_2d(&viewport), transparent, viewport.get_msaa_2d().ord());
        let now = Validity { frame: state.frame, pixels, target_size: state.target_size, format, in_back_buffer };

        // In slow motion and in a pause the picture still moves at the stock's rate.
        self.age += film.get_process_delta_time() / Engine::singleton().get_time_scale();
        let is_due = self.age.is_nan() || self.age * state.stock.frame_rate > 0.999;
        let repeats = self.always_draws(&viewport) && can_hold && self.kept == Some(now) && !is_due;
        if !repeats {
            if self.kept.is_some_and(|kept| (kept.target_size, kept.format) != (now.target_size, now.format)) {
                self.finished_frame = None;
            }
            (self.kept, self.age) = (Some(now), 0.0);
            self.spoiled.clear();
        }
        spoiled.into_iter().filter(|_| in_back_buffer).for_each(|area| self.note_spoiled(area));

        let from_back_buffer = repeats && in_back_buffer;
        self.no_copy.show(from_back_buffer);
        self.stop_copies_below(company.readers_below.into_iter().filter(|_| in_back_buffer), repeats);
        if from_back_buffer {
            self.repeat.cover(&self.live_patches(state).into_iter().fold(vec![state.area.rect()], without));
        } else {
            self.repeat.hide();
        }
        if in_back_buffer {
            self.finished_frame = None;
        } else if repeats {
            self.finished_frame
                .get_or_insert_with(|| FinishedFrame::new(&viewport, state.target_size))
                .show(&viewport, pixels);
        } else {
            self.finished_frame.iter_mut().for_each(FinishedFrame::hide);
        }
        match (repeats, in_back_buffer) {
            (true, _) => Holding::Repeat,
            (false, true) => Holding::KeepInBackBuffer,
            (false, false) => Holding::No,
        }
    }

    /// Where the picture has to be drawn anew on a repeated frame, in the area's units.
    pub fn live_patches(&self, state: &FilmState) -> Vec<Rect2> {
        self.spoiled.iter().map(|&pixels| state.area.to_pixels.affine_inverse() * pixels).collect()
    }

    fn note_spoiled(&mut self, area: Rect2) {
        let mut area = Rect2::from_position_end(area.position.floor(), area.end().ceil());
        while let Some(index) = self.spoiled.iter().position(|other| other.intersects(area)) {
            area = area.merge(self.spoiled.swap_remove(index));
        }
        self.spoiled.push(area);
    }

    /// A viewport that is drawn on request, as a projector's is, may skip the frame that should be kept.
    fn always_draws(&mut self, viewport: &Gd<Viewport>) -> bool {
        if self.frames.is_multiple_of(FRAMES_BETWEEN_ASKING) && viewport.clone().try_cast::<SubViewport>().is_ok() {
            let mode = server().viewport_get_update_mode(viewport.get_viewport_rid());
            self.viewport_always_draws = mode != ViewportUpdateMode::DISABLED && mode != ViewportUpdateMode::ONCE;
        }
        self.frames = self.frames.wrapping_add(1);
        self.viewport_always_draws
    }

    fn stop_copies_below(&mut self, canvases: impl Iterator<Item = Rid>, stop: bool) {
        let mut old = std::mem::take(&mut self.no_copies_below);
        for canvas in canvases {
            if self.no_copies_below.iter().any(|(known, _)| *known == canvas) {
                continue;
            }
            let known = old.iter().position(|(known, _)| *known == canvas).map(|at| old.swap_remove(at).1);
            let mut item = known.unwrap_or_else(|| {
                let item = screen_copy(canvas, i32::MIN, NOWHERE);
                server().canvas_item_set_z_index(item.rid(), -4096);
                item
            });
            item.show(stop);
            self.no_copies_below.push((canvas, item));
        }
    }
}

/// The parts of `rects` that are outside `hole`.
fn without(rects: Vec<Rect2>, hole: Rect2) -> Vec<Rect2> {
    let around = |rect: Rect2| {
        let Some(hole) = hole.intersect(rect) else { return vec![rect] };
        let (near, far) = (rect.position, rect.end());
        let corners = [
            (near, Vector2::new(far.x, hole.position.y)),
            (Vector2::new(near.x, hole.end().y), far),
            (Vector2::new(near.x, hole.position.y), Vector2::new(hole.position.x, hole.end().y)),
            (Vector2::new(hole.end().x, hole.position.y), Vector2::new(far.x, hole.end().y)),
        ];
        corners
            .into_iter()
            .map(|(near, far)| Rect2::from_position_end(near, far))
            .filter(|part| part.has_area())
            .collect()
    };
    rects.into_iter().flat_map(around).collect()
}

/// A copy of a viewport's last frame, and a canvas above all its others that shows the copy.
struct FinishedFrame {
    is_shown: bool,
    cover: Layer,
    _copier: Layer,
    copy: Owned,
    copy_texture: Rid,
    _canvases: [Owned; 2],
}

impl FinishedFrame {
    fn new(viewport: &Gd<Viewport>, size: Vector2) -> Self {
        let mut server = server();
        let (original, copy) = (viewport.get_viewport_rid(), Owned(server.viewport_create()));
        let canvases = [(); 2].map(|()| Owned(server.canvas_create()));
        server.viewport_set_size(copy.0, size.x as i32, size.y as i32);
        server.viewport_set_disable_3d(copy.0, true);
        server.viewport_set_transparent_background(copy.0, viewport.has_transparent_background());
        server.viewport_set_use_hdr_2d(copy.0, has_hdr_2d(viewport));
        server.viewport_set_update_mode(copy.0, ViewportUpdateMode::DISABLED);
        // So it is drawn first, while the original still has its last frame.
        server.viewport_set_parent_viewport(copy.0, original);
        server.viewport_attach_canvas(copy.0, canvases[0].0);
        server.viewport_set_active(copy.0, true);
        server.viewport_attach_canvas(original, canvases[1].0);
        server.viewport_set_canvas_stacking(original, canvases[1].0, i32::MAX, 0);

        let [mut copier, cover] = [0, 1].map(|at| Layer::new(canvases[at].0, 0, Program("film_held_copy.gdshader")));
        copier.cover(&[Rect2::new(Vector2::ZERO, size)]).1.set("frame", server.viewport_get_texture(original));
        let copy_texture = server.viewport_get_texture(copy.0);
        Self { is_shown: false, cover, _copier: copier, copy, copy_texture, _canvases: canvases }
    }

    fn show(&mut self, viewport: &Gd<Viewport>, pixels: Rect2) {
        if !std::mem::replace(&mut self.is_shown, true) {
            server().viewport_set_update_mode(self.copy.0, ViewportUpdateMode::ONCE);
        }
        let (item, material) = self.cover.cover(&[pixels]);
        material.set("frame", self.copy_texture);
        let to_pixels = canvas_to_pixels(viewport);
        if to_pixels.determinant() != 0.0 {
            server().canvas_item_set_transform(item.rid(), to_pixels.affine_inverse());
        }
    }

    fn hide(&mut self) {
        self.is_shown = false;
        self.cover.hide();
    }
}
