//! Sizes and places the card, and points it at its target.

use glam::Vec2;
use godot::classes::{BoxContainer, Control, RichTextLabel};
use godot::prelude::*;
use limelight_core::focus::tour::{CardEdge, CardSpace};
use limelight_core::focus::{Area, Side};

use super::nodes::Card;
use super::theme;
use crate::render::{vec2, vector2};

/// These are in units of `CardSizes::em`.
const WIDTH: f32 = 22.0;
const LEAST_WIDTH: f32 = 12.0;
const GAP: f32 = 1.0;
const POINTER: f32 = 0.6;
/// How far the card lets its target move before it follows. The pointer then just reaches the light.
const LEEWAY: f32 = GAP - POINTER;
/// On a screen that is lower than this and wider, a card at an edge would reach the player in the middle.
const LOW_SCREEN: f32 = 30.0;
const STRIP_WIDTH: f32 = 40.0;

/// What a card's place follows from. Lengths are in the viewport's 2D units.
pub struct CardLayout {
    pub screen: Vector2,
    /// The target and the light around it.
    pub beside: Option<(Area, Area)>,
    /// With nothing to be beside, whether the card goes to an edge of the screen, and not to its middle.
    pub is_at_edge: bool,
    /// The light that a card at an edge keeps away from.
    pub away_from: Option<Area>,
    pub wish: Option<Side>,
    pub obstacles: Vec<Area>,
    /// While the player has a pointer down on the card, it doesn't follow a moving target.
    pub stays: bool,
    pub is_shown: bool,
    pub opacity: f32,
    pub layer: i32,
    /// Where the screen is in the 2D editor.
    pub origin: Vector2,
    /// The pointer's colour on a card whose panel has no plain colour.
    pub pointer_color: Color,
}

const FRAMES_TO_FIND_SIZE: u32 = 8;

/// How far a card has come in finding its size for a step.
#[derive(Clone, Copy)]
pub(super) struct Sizing {
    last_size: Vector2,
    frames_left: u32,
}

impl Default for Sizing {
    fn default() -> Self {
        Self { last_size: Vector2::ZERO, frames_left: FRAMES_TO_FIND_SIZE }
    }
}

impl Card {
    pub fn place(&self, layout: &CardLayout) -> Option<()> {
        let mut layer = self.layer.get()?;
        if layer.get_layer() != layout.layer {
            layer.set_layer(layout.layer);
        }
        if layer.get_offset() != layout.origin {
            layer.set_offset(layout.origin);
        }
        layer.set_visible(layout.is_shown);
        self.whole()?.frame.clone().set_size(layout.screen);
        if self.is_built_in {
            let is_strip = self.is_strip(layout);
            self.whole()?.arrange(is_strip);
            self.whole()?.fit(self.room(layout), is_strip);
        }
        if !layout.stays {
            self.whole()?.move_to_place(layout);
        }
        let mut frame = self.whole()?.frame.clone();
        let opacity = if self.has_found_size(layout.opacity > 0.0) { layout.opacity } else { 0.0 };
        frame.set_modulate(Color::WHITE.with_alpha(opacity));
        let is_usable = layout.is_shown && opacity > 0.0;
        self.reach.set(if is_usable { Some(self.root.get_rect()) } else { None });
        Some(())
    }

    /// Containers and wrapped text take some frames to agree on a size, and the card would be seen to jump. Its content
    /// may change until it is due to show.
    fn has_found_size(&self, is_due: bool) -> bool {
        let size = self.root.get_combined_minimum_size().coord_max(self.root.get_size());
        let Sizing { last_size, frames_left } = self.sizing.get();
        let is_found = frames_left == 0 || (size == last_size && size == self.root.get_size());
        let frames_left = match (is_due, is_found) {
            (false, _) => FRAMES_TO_FIND_SIZE,
            (true, true) => 0,
            (true, false) => frames_left - 1,
        };
        self.sizing.set(Sizing { last_size: size, frames_left });
        is_found
    }

    fn whole(&self) -> Option<&Self> {
        if self.is_whole() { Some(self) } else { None }
    }

    fn move_to_place(&self, layout: &CardLayout) {
        let mut root = self.root.clone();
        // It keeps its side for as long as that has room.
        let wishes: Vec<Side> = layout.wish.into_iter().chain(self.side.get()).collect();
        let edge = self.edge_for(layout);
        let space = CardSpace {
            size: vec2(root.get_size()),
            screen: vec2(layout.screen),
            gap: self.sizes.em * GAP,
            beside: layout.beside,
            anchor: edge.map_or(Vec2::splat(0.5), CardEdge::anchor),
            wishes: &wishes,
            obstacles: &layout.obstacles,
        };
        let place = space.place();
        let mut corner = place.corner;
        if place.side.is_some() && place.side == self.side.get() && self.is_seen() {
            corner = space.steadied(corner, vec2(root.get_position()), (self.sizes.em * LEEWAY).floor());
        }
        let corner = corner.round();
        self.side.set(if layout.opacity > 0.0 { place.side } else { None });
        self.edge.set(if layout.opacity > 0.0 { edge } else { None });
        self.point(layout, Area::new(corner, corner + space.size), place.side);
        if root.get_position() != vector2(corner) {
            root.set_position(vector2(corner));
        }
    }

    fn is_seen(&self) -> bool {
        self.reach.get().is_some()
    }

    fn edge_for(&self, layout: &CardLayout) -> Option<CardEdge> {
        if !layout.is_at_edge {
            return None;
        }
        let last = self.edge.get();
        let Some(light) = layout.away_from else { return last.or(Some(CardEdge::Bottom)) };
        let reach = self.root.get_size().y + self.sizes.em * GAP;
        // The top is mostly sky, and the bottom the ground that the player has to cross.
        Some(last.unwrap_or(CardEdge::Top).away_from(light, reach, layout.screen.y))
    }

    /// The screen; or the wider side of the light, for a card that is too tall to go above or below it.
    fn room(&self, layout: &CardLayout) -> Vector2 {
        let gap = self.sizes.em * GAP;
        let mut room = layout.screen - Vector2::splat(gap);
        if let Some((_, halo)) = layout.beside {
            let around = halo.near.max(vec2(layout.screen) - halo.far) - gap * 1.5;
            if self.root.get_size().y > around.y && around.x >= self.sizes.em * LEAST_WIDTH {
                room.x = around.x;
            }
        }
        room
    }

    /// Whether the card should be a low strip, with its buttons beside its text.
    fn is_strip(&self, layout: &CardLayout) -> bool {
        let screen = layout.screen / self.sizes.em;
        layout.beside.is_none() && layout.is_at_edge && screen.y < LOW_SCREEN && screen.x >= LOW_SCREEN
    }

    fn arrange(&self, is_strip: bool) {
        let (Some(mut body), Some(mut row)) = (self.part::<BoxContainer>("Body"), self.part::<Control>("Buttons"))
        else {
            return;
        };
        if body.is_vertical() == is_strip {
            body.set_vertical(!is_strip);
        }
        // The row wraps its buttons unless it is given the room for them.
        let mut width = 0.0;
        if is_strip {
            let gap = row.get_theme_constant("h_separation") as f32;
            for button in self.shown::<Control>("BaseButton") {
                width += button.get_combined_minimum_size().x + gap;
            }
        }
        row.set_custom_minimum_size(Vector2::new(width, 0.0));
    }

    /// Text that the screen has no room for scrolls.
    fn fit(&self, room: Vector2, is_strip: bool) {
        let (mut root, Some(mut text)) = (self.root.clone(), self.part::<RichTextLabel>("Text")) else { return };
        let rest = root.get_combined_minimum_size().y - text.get_custom_minimum_size().y;
        let height = (text.get_content_height() as f32).min(room.y - rest).max(self.sizes.font);
        text.set_custom_minimum_size(Vector2::new(0.0, height.floor()));
        // A font larger than `em` widens the card, but less than in proportion, so that it leaves room for the target.
        let width = (self.sizes.font * self.sizes.em).sqrt() * if is_strip { STRIP_WIDTH } else { WIDTH };
        let size = Vector2::new(width.min(room.x).floor(), 0.0).coord_max(root.get_combined_minimum_size());
        if root.get_size() != size {
            root.set_size(size);
        }
        // No container sizes a hidden label. It would come with one letter on each line, and stretch the card for a frame.
        if let Some(mut hint) = self.part::<Control>("Hint").filter(|hint| !hint.is_visible())
            && let Some(words) = hint.get_parent_control()
        {
            hint.set_position(Vector2::new(0.0, words.get_size().y));
            hint.set_size(Vector2::new(words.get_size().x, 0.0));
        }
    }

    fn point(&self, layout: &CardLayout, card: Area, side: Option<Side>) {
        let mut polygon = PackedVector2Array::new();
        if let (Some(side), Some((target, _))) = (side, layout.beside)
            && !card.reaches_into(target)
        {
            polygon.extend(self.pointer_corners(card, target, side).map(vector2));
        }
        let panel = if self.root.has_theme_stylebox("panel") { self.root.get_theme_stylebox("panel") } else { None };
        let color = panel.and_then(theme::edge_color).unwrap_or(layout.pointer_color);
        let mut pointer = self.pointer.clone();
        if pointer.get_polygon() != polygon || pointer.get_color() != color {
            pointer.set_polygon(&polygon);
            pointer.set_color(color);
        }
    }

    fn pointer_corners(&self, card: Area, target: Area, side: Side) -> [Vec2; 3] {
        let reach = self.sizes.em * POINTER;
        let towards = match side {
            Side::Below => Vec2::NEG_Y,
            Side::Above => Vec2::Y,
            Side::Right => Vec2::NEG_X,
            Side::Left => Vec2::X,
        };
        // It keeps off the round corners, and overlaps the card so that no seam shows.
        let inset = (towards.perp().abs() * (reach + self.sizes.em * 0.8) + towards.abs()).min(card.size() / 2.0);
        let base = (target.center() + towards * 1e5).min(card.far - inset).max(card.near + inset);
        [towards.perp(), towards, -towards.perp()].map(|way| base + way * (reach + 1.0))
    }
}
