//! A tour's card, built in or the user's own. Both are filled by the names of their nodes.
//!
//! It lives in a viewport that is never drawn, which keeps its input and focus apart from the game's. Its layer is
//! drawn in the game's viewport. All that changes it may run users' code, such as a scripted card's.

use glam::Vec2;
use godot::classes::control::{LayoutDirection, MouseFilter, SizeFlags};
use godot::classes::node::ProcessMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    BaseButton, Button, CanvasLayer, Control, HBoxContainer, HFlowContainer, Label, MarginContainer, PanelContainer,
    Polygon2D, Range, RichTextLabel, SubViewport, Theme, VBoxContainer, Viewport,
};
use godot::obj::NewAlloc;
use godot::prelude::*;
use limelight_core::focus::tour::{Command, View};
use limelight_core::focus::{Area, CalloutLayout, Side};

use super::card_theme::{self, CARD, NEXT, PROGRESS, SKIP, Sizes, TITLE};
use crate::focus::input::can_take_focus;
use crate::focus::overlay::DIALOG_LAYER;
use crate::node::{Helper, in_editor};
use crate::render::{vec2, vector2};

/// These are in units of `Sizes::em`.
const WIDTH: f32 = 22.0;
const LEAST_WIDTH: f32 = 12.0;
const GAP: f32 = 1.0;
const POINTER: f32 = 0.6;

#[derive(Clone, PartialEq)]
pub struct Content {
    pub title: GString,
    pub text: GString,
    pub uses_bbcode: bool,
    /// Translated, as in "2 of 5".
    pub progress: GString,
    pub view: View,
}

/// In the viewport's 2D units.
pub struct Layout {
    pub screen: Vector2,
    /// The target and the light around it. `None` centres the card.
    pub beside: Option<(Area, Area)>,
    pub wishes: Vec<Side>,
    pub opacity: f32,
    pub has_pointer: bool,
    /// For a card whose panel has no plain colour.
    pub pointer_color: Color,
}

pub struct Card {
    viewport: Helper<SubViewport>,
    /// Holds the game's theme, above the card's own.
    frame: Gd<Control>,
    root: Gd<Control>,
    pointer: Gd<Polygon2D>,
    sizes: Sizes,
    is_built_in: bool,
}

impl Card {
    /// `themes` are the game's, the nearest first.
    pub fn new(
        own: Option<Gd<Control>>,
        themes: &[Gd<Theme>],
        screen: &Gd<Viewport>,
        size: Vector2,
        command: impl Fn(Command) + Clone + 'static,
    ) -> Self {
        let sizes = Sizes::of(themes, size);
        let (is_built_in, root) = (own.is_none(), own.unwrap_or_else(|| built_in(themes, sizes)));
        let (mut viewport, mut layer, mut frame) =
            (SubViewport::new_alloc(), CanvasLayer::new_alloc(), Control::new_alloc());
        viewport.set_size(Vector2i::splat(2));
        viewport.set_update_mode(UpdateMode::DISABLED);
        viewport.set_process_mode(ProcessMode::ALWAYS);
        viewport.set_size_2d_override(size.to_vector2i());
        viewport.notify_mouse_entered();
        layer.set_custom_viewport(screen);
        layer.set_layer(DIALOG_LAYER + 2);
        frame.set_mouse_filter(MouseFilter::IGNORE);
        frame.set_modulate(Color::TRANSPARENT_WHITE);
        frame.set_theme(themes.first());
        // So that a position means the same in any locale. The card itself still mirrors.
        frame.set_layout_direction(LayoutDirection::LTR);
        let mut pointer = Polygon2D::new_alloc();
        pointer.set_antialiased(true);
        let mut card =
            Self { viewport: Helper::new(viewport.clone()), frame: frame.clone(), root, pointer, sizes, is_built_in };
        if card.root.get_layout_direction() == LayoutDirection::INHERITED {
            card.root.set_layout_direction(LayoutDirection::APPLICATION_LOCALE);
        }
        for (name, asked) in [("Back", Command::Back), ("Next", Command::Next), ("Skip", Command::Skip)] {
            let command = command.clone();
            // In the editor nobody can press them, and a hot reload would warn of the connections.
            card.part::<BaseButton>(name)
                .filter(|_| !in_editor())
                .map(|mut button| button.connect("pressed", &Callable::from_fn(name, move |_| command(asked))));
        }
        frame.add_child(&card.root);
        frame.add_child(&card.pointer);
        layer.add_child(&frame);
        viewport.add_child(&layer);
        card
    }

    pub fn viewport(&self) -> Option<Gd<SubViewport>> {
        self.viewport.get().filter(|_| {
            self.root.is_instance_valid() && self.frame.is_instance_valid() && self.pointer.is_instance_valid()
        })
    }

    pub fn area(&self) -> Rect2 {
        self.viewport()
            .filter(|_| self.frame.get_modulate().a > 0.0)
            .map_or(Rect2::default(), |_| self.root.get_global_rect())
    }

    /// The button that goes on, or else the one that skips.
    pub fn way_on(&self) -> Option<Gd<Control>> {
        ["Next", "Skip"].into_iter().filter_map(|name| self.part(name)).find(can_take_focus)
    }

    pub fn fill(&self, content: &Content) {
        let View { index, count, has_next, .. } = content.view;
        self.part::<RichTextLabel>("Text").into_iter().for_each(|mut text| text.set_use_bbcode(content.uses_bbcode));
        for (name, text) in [("Title", &content.title), ("Text", &content.text), ("Progress", &content.progress)] {
            self.part::<Control>(name).into_iter().for_each(|mut part| part.set("text", &text.to_variant()));
        }
        self.part::<Range>("Progress")
            .into_iter()
            .for_each(|mut bar| bar.set_as_ratio((index + 1) as f64 / count as f64));
        if self.is_built_in {
            self.part::<Button>("Next")
                .into_iter()
                .for_each(|mut next| next.set_text(if index + 1 == count { "Done" } else { "Next" }));
        }
        let has_skip = index + 1 < count || !has_next;
        let shown = [
            ("Back", index > 0),
            ("Next", has_next),
            ("Skip", has_skip),
            ("Text", !content.text.is_empty()),
            ("Progress", count > 1),
        ];
        for (name, shows) in shown {
            self.part::<Control>(name).into_iter().for_each(|mut part| part.set_visible(shows));
        }
    }

    /// Gives the side that it has taken.
    pub fn place(&self, layout: &Layout, screen: &Gd<Viewport>) -> Option<Side> {
        let (mut viewport, mut root, gap) = (self.viewport()?, self.root.clone(), self.sizes.em * GAP);
        if viewport.get_size_2d_override() != layout.screen.to_vector2i() {
            viewport.set_size_2d_override(layout.screen.to_vector2i());
        }
        // From Godot 4.5, text is only as sharp as its own viewport asks for.
        if screen.has_method("get_oversampling") {
            viewport.set("oversampling_override", &screen.clone().call("get_oversampling", &[]));
        }
        if self.is_built_in {
            self.fit(self.room(layout));
        }
        self.viewport()?;
        let size = vec2(root.get_size());
        let placed = layout.beside.map(|(target, halo)| {
            CalloutLayout { size, target, halo, screen: vec2(layout.screen), gap }.place(&layout.wishes)
        });
        let corner = placed.map_or(((vec2(layout.screen) - size) / 2.0).max(Vec2::ZERO), |(_, corner)| corner).round();
        if root.get_position() != vector2(corner) {
            root.set_position(vector2(corner));
        }
        self.viewport()?;
        self.point(layout, Area::new(corner, corner + size), placed.map(|(side, _)| side));
        self.frame.clone().set_modulate(Color::WHITE.with_alpha(layout.opacity));
        placed.map(|(side, _)| side)
    }

    /// The screen; or the wider side of the light, for a card that is too tall to go above or below it.
    fn room(&self, layout: &Layout) -> Vector2 {
        let gap = self.sizes.em * GAP;
        let around = layout.beside.map(|(_, halo)| halo.near.max(vec2(layout.screen) - halo.far) - gap * 1.5);
        let aside =
            around.filter(|around| self.root.get_size().y > around.y && around.x >= self.sizes.em * LEAST_WIDTH);
        Vector2::new(aside.map_or(layout.screen.x - gap, |around| around.x), layout.screen.y - gap)
    }

    /// Text that the screen has no room for scrolls.
    fn fit(&self, room: Vector2) -> Option<()> {
        let (mut root, mut text) = (self.root.clone(), self.part::<RichTextLabel>("Text")?);
        let rest = root.get_combined_minimum_size().y - text.get_custom_minimum_size().y;
        let height = (text.get_content_height() as f32).min(room.y - rest).max(self.sizes.font);
        text.set_custom_minimum_size(Vector2::new(0.0, height.floor()));
        // A font larger than `em` widens the card, but less than in proportion, so that it leaves room for the target.
        let width = (self.sizes.font * self.sizes.em).sqrt() * WIDTH;
        let size = Vector2::new(width.min(room.x).floor(), 0.0).coord_max(root.get_combined_minimum_size());
        (root.get_size() != size).then(|| root.set_size(size))
    }

    fn point(&self, layout: &Layout, card: Area, side: Option<Side>) {
        let reach = self.sizes.em * POINTER;
        let corners = side
            .zip(layout.beside)
            .filter(|(_, (target, _))| layout.has_pointer && !card.reaches_into(*target))
            .map(|(side, (target, _))| {
                let towards = match side {
                    Side::Below => Vec2::NEG_Y,
                    Side::Above => Vec2::Y,
                    Side::Right => Vec2::NEG_X,
                    Side::Left => Vec2::X,
                };
                // It keeps off the round corners, and overlaps the card so that no seam shows.
                let inset =
                    (towards.perp().abs() * (reach + self.sizes.em * 0.8) + towards.abs()).min(card.size() / 2.0);
                let base = (target.center() + towards * 1e5).min(card.far - inset).max(card.near + inset);
                [
                    base + towards.perp() * (reach + 1.0),
                    base + towards * (reach + 1.0),
                    base - towards.perp() * (reach + 1.0),
                ]
            });
        let (mut pointer, polygon) =
            (self.pointer.clone(), corners.into_iter().flatten().map(vector2).collect::<PackedVector2Array>());
        let edge = self
            .root
            .has_theme_stylebox("panel")
            .then(|| self.root.get_theme_stylebox("panel"))
            .flatten()
            .and_then(card_theme::edge_color);
        if (pointer.get_polygon(), pointer.get_color()) != (polygon.clone(), edge.unwrap_or(layout.pointer_color)) {
            pointer.set_polygon(&polygon);
            pointer.set_color(edge.unwrap_or(layout.pointer_color));
        }
    }

    fn part<T: Inherits<Node>>(&self, name: &str) -> Option<Gd<T>> {
        self.root.is_instance_valid().then(|| self.root.find_child_ex(name).owned(false).done())??.try_cast().ok()
    }
}

impl Drop for Card {
    /// Its nodes last until the end of the frame.
    fn drop(&mut self) {
        if self.frame.is_instance_valid() {
            self.frame.set_modulate(Color::TRANSPARENT_WHITE);
        }
    }
}

fn built_in(themes: &[Gd<Theme>], sizes: Sizes) -> Gd<Control> {
    fn add<T: Inherits<Control> + Inherits<Node> + NewAlloc>(
        parent: &Gd<impl Inherits<Node>>,
        name: &str,
        variation: &str,
    ) -> Gd<T> {
        let node = T::new_alloc();
        let mut control = node.clone().upcast::<Control>();
        control.set_name(name);
        control.set_theme_type_variation(variation);
        parent.clone().upcast::<Node>().add_child(&control);
        node
    }
    let (mut card, em) = (PanelContainer::new_alloc(), sizes.em);
    card.set_name("Card");
    card.set_theme(&card_theme::filling_gaps(themes, sizes));
    card.set_theme_type_variation(CARD);
    let mut margins = add::<MarginContainer>(&card, "Margins", "");
    for side in ["left", "top", "right", "bottom"] {
        margins.add_theme_constant_override(&format!("margin_{side}"), (em * 1.1) as i32);
    }
    let mut rows = add::<VBoxContainer>(&margins, "Rows", "");
    rows.add_theme_constant_override("separation", (em * 0.6) as i32);

    let mut heading = add::<HBoxContainer>(&rows, "Heading", "");
    heading.add_theme_constant_override("separation", em as i32);
    let mut title = add::<Label>(&heading, "Title", TITLE);
    title.set_autowrap_mode(AutowrapMode::WORD_SMART);
    title.set_h_size_flags(SizeFlags::EXPAND_FILL);
    title.set_custom_minimum_size(Vector2::new(em * 4.0, 0.0));
    add::<Label>(&heading, "Progress", PROGRESS).set_v_size_flags(SizeFlags::SHRINK_CENTER);
    add::<RichTextLabel>(&rows, "Text", "").add_theme_constant_override("line_separation", (em * 0.12) as i32);
    add::<Control>(&rows, "Gap", "");

    let mut buttons = add::<HFlowContainer>(&rows, "Buttons", "");
    buttons.add_theme_constant_override("h_separation", (em * 0.5) as i32);
    add::<Button>(&buttons, "Skip", SKIP).set_text("Skip");
    add::<Control>(&buttons, "Space", "").set_h_size_flags(SizeFlags::EXPAND_FILL);
    add::<Button>(&buttons, "Back", "").set_text("Back");
    add::<Button>(&buttons, "Next", NEXT);
    card.upcast()
}
