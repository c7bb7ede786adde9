//! Compares a state with the last one, and tells the rendering server.

use godot::classes::{Control, Shader, Texture};
use godot::prelude::*;
use limelight_core::film::FilmFrame;
use limelight_core::film::mask_layout::MaskLayout;

use super::hold::{FrameHold, Holding};
use super::layers::{Layer, draw_event, draw_marks};
use super::pass::{Pass, screen_copy};
use super::state::FilmState;
use crate::render::{Item, LastValue, Program, server};

/// Fields are in the order of drawing.
pub struct FilmRenderer {
    dark_marks: Layer,
    light_marks: Layer,
    pass: Pass,
    /// In place of `pass`, on the parts of a held frame that stay live.
    patches: Vec<Pass>,
    event: Layer,
    /// Holds those, and clips them to the picture.
    picture: Item,
    bars: Layer,
    hold: Option<FrameHold>,
    copy_after: Item,
    root: Item,
    mask: Option<(Gd<Texture>, MaskLayout)>,
    shown: LastValue<FilmState>,
    frame: Option<FilmFrame>,
}

impl FilmRenderer {
    pub fn new(canvas_item: Rid) -> Self {
        // Under the node's own children, whose indices begin at 0.
        let root = Item::new(canvas_item, -1);
        let picture = Item::new(root.rid(), 0);
        server().canvas_item_set_clip(picture.rid(), true);
        Self {
            dark_marks: Layer::new(picture.rid(), 0, Program("film_dark_marks.gdshader")),
            light_marks: Layer::new(picture.rid(), 1, Program("film_light_marks.gdshader")),
            pass: Pass::new(picture.rid(), 2),
            patches: Vec::new(),
            event: Layer::new(picture.rid(), i32::MAX, Program("film_events.gdshader")),
            picture,
            bars: Layer::new(root.rid(), 1, Program("film_bars.gdshader")),
            hold: None,
            copy_after: screen_copy(root.rid(), 4, Rect2::default()),
            root,
            mask: None,
            shown: LastValue::default(),
            frame: None,
        }
    }

    pub fn hide(&mut self) {
        self.root.show(false);
        self.hold = None;
    }

    /// The user's shader, of which this may have the last reference.
    pub fn shader_override(&self) -> Option<Gd<Shader>> {
        self.pass.shader_override()
    }

    pub fn draw(&mut self, state: &FilmState) {
        self.root.show(true);
        if self.shown.last().is_some_and(|last| last.textures != state.textures) {
            // The new one first, so that a built-in mask that stays is not painted again.
            self.mask = Some(state.textures.mask());
        }
        if !self.shown.changes_to(state) {
            return;
        }
        server().canvas_item_set_transform(self.root.rid(), state.area.transform);
        server()
            .canvas_item_set_transform(self.picture.rid(), Transform2D::IDENTITY.translated(state.picture.position));
        let clip = Rect2::new(Vector2::ZERO, state.picture.size);
        server().canvas_item_set_custom_rect_ex(self.picture.rid(), true).rect(clip).done();

        let (mask, layout) = self.mask.get_or_insert_with(|| state.textures.mask());
        let frame = FilmFrame::new(&state.stock, &state.view, layout, state.frame);
        let (light, dark): (Vec<_>, Vec<_>) = frame.marks.iter().partition(|mark| mark.light);
        draw_marks(&mut self.dark_marks, &dark, mask, state);
        // Light marks would show on a transparent viewport.
        draw_marks(&mut self.light_marks, if state.multiply { &[] } else { &light }, mask, state);
        self.pass.draw(&frame, state, None);
        draw_event(&mut self.event, &frame, state);
        self.draw_bars(state);
        self.copy_after.show(state.copy_after);
        self.frame = Some(frame);
    }

    /// Chooses between the new picture and the held one. Call it once for each frame that is drawn.
    pub fn pace(&mut self, film: &Gd<Control>, state: &FilmState, hold_frames: bool) {
        if !hold_frames {
            self.hold = None;
        } else if self.hold.is_none() {
            self.hold = Some(FrameHold::new(&film.get_tree(), self.root.rid(), -1, 3));
        }
        let holding = self.hold.as_mut().map_or(Holding::No, |hold| hold.update(film, state));
        let live = self.hold.as_ref().filter(|_| holding == Holding::Repeat).map(|hold| hold.live_patches(state));
        self.picture.show(live.as_ref().is_none_or(|live| !live.is_empty()));
        self.copy_after.show(state.copy_after || holding == Holding::KeepInBackBuffer);
        self.draw_patches(&live.unwrap_or_default(), state);
    }

    fn draw_patches(&mut self, live: &[Rect2], state: &FilmState) {
        let Some(frame) = self.frame.as_ref().filter(|_| !(live.is_empty() && self.patches.is_empty())) else { return };
        if live.is_empty() {
            self.pass.draw(frame, state, None);
        } else {
            self.pass.hide();
        }
        let mut indices = (4 + 2 * self.patches.len() as i32..).step_by(2);
        self.patches.resize_with(live.len(), || Pass::new(self.picture.rid(), indices.next().unwrap_or_default()));
        for (pass, patch) in self.patches.iter_mut().zip(live) {
            pass.draw(frame, state, Some(Rect2::new(patch.position - state.picture.position, patch.size)));
        }
    }

    fn draw_bars(&mut self, FilmState { area, picture, view, .. }: &FilmState) {
        if picture.position == Vector2::ZERO {
            return self.bars.hide();
        }
        // A fifth of a pixel. Without it, one whose middle is on the picture's edge can be left to neither.
        let overlap = 0.2 * picture.size.y / view.pixel_height.max(1.0);
        let size = match picture.position.x > 0.0 {
            true => Vector2::new(picture.position.x + overlap, area.size.y),
            false => Vector2::new(area.size.x, picture.position.y + overlap),
        };
        self.bars.cover(&[Rect2::new(Vector2::ZERO, size), Rect2::new(area.size - size, size)]);
    }
}
