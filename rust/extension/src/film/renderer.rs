//! Compares a film's state with the last one, and tells the rendering server.

use godot::classes::Control;
use godot::prelude::*;
use limelight_core::film::FilmFrame;

use super::event::draw_event;
use super::hold::{Footprint, FrameHold};
use super::later_readers::LaterReaders;
use super::marks::draw_marks;
use super::masked_pass::MaskedPass;
use super::picture_pass::PicturePass;
use super::shaders::{BARS, DARK_MARKS, EVENTS, LIGHT_MARKS};
use super::state::FilmState;
use super::textures::DamageMask;
use crate::render::{BlackBars, Item, LastValue, LazyPass};

/// The draw index of the first patch, which follows the marks and the whole picture's pass.
const FIRST_PATCH_INDEX: i32 = 2 + PicturePass::INDICES;
/// A gate that is at least this opaque hides what is under it.
const HIDING_GATE: f64 = 0.5;
/// How far `gate()` in film.gdshaderinc darkens the picture's edge, in heights of the picture.
const SURROUND: f32 = 0.029;
/// How much farther a round corner reaches, in heights, for each pixel of `gate_radius`.
const CORNER_SHARE: f32 = (1.0 - std::f32::consts::FRAC_1_SQRT_2) / 1080.0;

/// The fields up to `copy_after` are in the order of drawing.
pub struct FilmRenderer {
    dark_marks: LazyPass,
    light_marks: MaskedPass,
    pass: PicturePass,
    /// These take the place of `pass` on the parts of a held frame that stay live.
    patches: Vec<PicturePass>,
    event: MaskedPass,
    /// The parent of all the above, which it clips to the picture.
    picture: Item,
    bars: LazyPass,
    hold: Option<FrameHold>,
    copy_after: Item,
    root: Item,
    listed_bars: BlackBars,
    footprint: Option<Footprint>,
    mask: Option<DamageMask>,
    shown: LastValue<FilmState>,
    frame: Option<FilmFrame>,
}

impl FilmRenderer {
    pub fn new(canvas_item: Rid) -> Self {
        // It goes under the node's own children, whose indices begin at 0.
        let root = Item::new(canvas_item, -1);
        let picture = Item::new(root.rid(), 0);
        Self {
            dark_marks: LazyPass::new(picture.rid(), 0, DARK_MARKS),
            light_marks: MaskedPass::new(picture.rid(), 1, LIGHT_MARKS),
            pass: PicturePass::new(picture.rid(), 2),
            patches: Vec::new(),
            event: MaskedPass::new(picture.rid(), i32::MAX, EVENTS),
            picture,
            bars: LazyPass::new(root.rid(), 1, BARS),
            hold: None,
            copy_after: Item::screen_copy(root.rid(), 5, Rect2::default()),
            root,
            listed_bars: BlackBars::default(),
            footprint: None,
            mask: None,
            shown: LastValue::default(),
            frame: None,
        }
    }

    pub fn hide(&mut self) {
        self.root.show(false);
        self.hold = None;
        self.footprint = None;
        self.listed_bars.hide();
    }

    /// Tells other nodes where the gate's bars and its surround are.
    pub fn list_bars(&mut self, viewport: InstanceId, FilmState { area, picture, stock, view, .. }: &FilmState) {
        let mut clear = *picture;
        if stock.gate_strength >= HIDING_GATE {
            let inset = (SURROUND + stock.gate_radius as f32 * CORNER_SHARE) * view.intensity;
            clear = clear.grow(-inset * picture.size.y);
        }
        self.listed_bars.show(viewport, area.to_pixels * area.rect(), area.to_pixels * clear);
    }

    pub fn draw(&mut self, state: &FilmState) {
        self.root.show(true);
        if self.shown.last().is_some_and(|last| last.textures != state.textures) {
            self.mask = None;
        }
        if !self.shown.changes_to(state) {
            return;
        }
        self.root.set_transform(state.area.transform);
        self.picture.set_transform(Transform2D::IDENTITY.translated(state.picture.position));
        self.picture.clip_to(state.picture_rect());

        let mask = self.mask.get_or_insert_with(|| state.textures.mask());
        let frame = FilmFrame::new(&state.stock, &state.view, &mask.layout, state.frame);
        let (mut light, dark): (Vec<_>, Vec<_>) = frame.marks.iter().partition(|mark| mark.light);
        if state.multiply {
            // Light marks would show on a transparent viewport.
            light.clear();
        }
        if dark.is_empty() {
            self.dark_marks.hide();
        } else {
            draw_marks(self.dark_marks.cover(&[]), &dark, mask, state);
        }
        if light.is_empty() {
            self.light_marks.hide();
        } else {
            draw_marks(self.light_marks.show(state), &light, mask, state);
        }
        self.pass.draw(&frame, state, None);
        draw_event(&mut self.event, &frame, state);
        self.draw_bars(state);
        self.copy_after.show(self.copies_after(state));
        self.frame = Some(frame);
    }

    /// Chooses between the new picture and the held one. Call it after `draw`, once for each frame that is drawn.
    pub fn hold_or_show(&mut self, film: &Gd<Control>, state: &FilmState, holds_frames: bool) {
        let mut repeats = false;
        let mut live_patches = Vec::new();
        if holds_frames {
            let hold = self.hold.get_or_insert_with(|| FrameHold::new(&film.get_tree(), self.root.rid(), -1, 3));
            repeats = hold.update(film, state);
            if repeats {
                live_patches = hold.live_patches(state);
            }
        } else {
            self.hold = None;
        }
        self.picture.show(!repeats || !live_patches.is_empty());
        self.draw_patches(&live_patches, state);
        let overwritten = self.overwritten_pixels(state);
        self.footprint.get_or_insert_with(|| Footprint::new(film.instance_id())).set(overwritten);
    }

    /// Whether the screen has to be copied again after the film, for a later reader in its canvas.
    fn copies_after(&self, state: &FilmState) -> bool {
        match state.later_readers {
            LaterReaders::None | LaterReaders::Unlikely => false,
            LaterReaders::One => self.pass.has_engine_copy(),
            LaterReaders::Several => true,
        }
    }

    /// The part of the back buffer that the film may overwrite.
    fn overwritten_pixels(&self, state: &FilmState) -> Rect2 {
        if self.copies_after(state) || state.shader_override.is_some() {
            return Rect2::new(Vector2::ZERO, state.target_size);
        }
        let copies = !state.multiply || state.keeps_alpha || self.hold.is_some();
        if copies { state.copied_area().pixels() } else { Rect2::default() }
    }

    /// Draws the picture only in these parts of the area. With none, it goes back to drawing all of it.
    fn draw_patches(&mut self, patches: &[Rect2], state: &FilmState) {
        let Some(frame) = &self.frame else { return };
        if patches.is_empty() {
            if !self.patches.is_empty() {
                self.patches.clear();
                self.pass.draw(frame, state, None);
            }
            return;
        }
        self.pass.hide();
        self.patches.truncate(patches.len());
        for index in self.patches.len()..patches.len() {
            let first_index = FIRST_PATCH_INDEX + PicturePass::INDICES * index as i32;
            self.patches.push(PicturePass::new(self.picture.rid(), first_index));
        }
        for (pass, patch) in self.patches.iter_mut().zip(patches) {
            pass.draw(frame, state, Some(Rect2::new(patch.position - state.picture.position, patch.size)));
        }
    }

    fn draw_bars(&mut self, FilmState { area, picture, view, .. }: &FilmState) {
        if picture.position == Vector2::ZERO {
            return self.bars.hide();
        }
        // They overlap the picture by a fifth of a pixel. Otherwise a pixel whose middle is on the edge may get neither.
        let overlap = 0.2 * picture.size.y / view.pixel_height.max(1.0);
        let size = if picture.position.x > 0.0 {
            Vector2::new(picture.position.x + overlap, area.size.y)
        } else {
            Vector2::new(area.size.x, picture.position.y + overlap)
        };
        self.bars.cover(&[Rect2::new(Vector2::ZERO, size), Rect2::new(area.size - size, size)]);
    }
}
