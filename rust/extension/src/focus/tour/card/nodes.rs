//! The card's nodes, and finding its parts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::control::{LayoutDirection, MouseFilter};
use godot::classes::{BaseButton, CanvasLayer, Control, Panel, Polygon2D, Theme, VScrollBar};
use godot::prelude::*;
use limelight_core::focus::Side;
use limelight_core::focus::tour::CardEdge;

use super::built_in::built_in;
use super::layout::Sizing;
use super::theme::CardSizes;
use crate::focus::input::LimelightShield;
use crate::focus::tour::mouse::is_captured;
use crate::runtime::{Helper, WeakNode, in_editor};

pub struct Card {
    pub(super) layer: Helper<CanvasLayer>,
    /// It holds the game's theme and the card's opacity. The pointer reaches the card only within `reach`.
    pub(super) frame: Gd<Control>,
    pub(super) root: Gd<Control>,
    pub(super) pointer: Gd<Polygon2D>,
    /// Marks the selected button while the game keeps the focus from it.
    pub(super) ring: Gd<Panel>,
    pub(super) sizes: CardSizes,
    pub(super) is_built_in: bool,
    pub(super) reach: Rc<Cell<Option<Rect2>>>,
    /// The side of the target that it has taken in this step.
    pub(super) side: Cell<Option<Side>>,
    /// The same for the edge of the screen.
    pub(super) edge: Cell<Option<CardEdge>>,
    pub(super) sizing: Cell<Sizing>,
    pub(super) selected: Cell<WeakNode>,
    /// The buttons that can't take the focus for now.
    pub(super) unfocusable: RefCell<Vec<InstanceId>>,
}

impl Card {
    /// `themes` are the game's, the nearest first. The buttons call the tour's methods.
    pub fn new(own: Option<Gd<Control>>, themes: &[Gd<Theme>], sizes: CardSizes, tour: &Gd<Node>) -> Self {
        let is_built_in = own.is_none();
        let mut root = own.unwrap_or_else(|| built_in(themes, sizes));
        if root.get_layout_direction() == LayoutDirection::INHERITED {
            root.set_layout_direction(LayoutDirection::APPLICATION_LOCALE);
        }
        let reach = Rc::new(Cell::new(None));
        let own_reach = reach.clone();
        let (layer, mut frame) = LimelightShield::on_layer(0, move |point| is_within(own_reach.get(), point));
        // The engine looks for a Control under the pointer among a clipping one's children only where that has the point.
        frame.set_clip_contents(true);
        frame.set_modulate(Color::TRANSPARENT_WHITE);
        frame.set_theme(themes.first());
        // It has no size, so that anchors don't stretch the user's card.
        let mut holder = Control::new_alloc();
        let (mut pointer, mut ring) = (Polygon2D::new_alloc(), Panel::new_alloc());
        // Where a project forces right-to-left, they would be mirrored whatever their parent is.
        holder.set_layout_direction(LayoutDirection::LTR);
        ring.set_layout_direction(LayoutDirection::LTR);
        pointer.set_antialiased(true);
        ring.set_mouse_filter(MouseFilter::IGNORE);
        ring.hide();
        holder.add_child(&root);
        holder.add_child(&pointer);
        holder.add_child(&ring);
        frame.add_child(&holder);
        let card = Self {
            layer: Helper::new(layer),
            frame,
            root,
            pointer,
            ring,
            sizes,
            is_built_in,
            reach,
            side: Cell::default(),
            edge: Cell::default(),
            sizing: Cell::default(),
            selected: Cell::default(),
            unfocusable: RefCell::default(),
        };
        for (name, method) in [("Back", "back"), ("Next", "next"), ("Skip", "skip")] {
            if let Some(mut button) = card.part::<BaseButton>(name)
                && !in_editor()
            {
                button.connect("pressed", &tour.callable(method));
            }
        }
        card
    }

    /// False once the game has freed any of its nodes.
    pub fn is_whole(&self) -> bool {
        let has_decorations = self.pointer.is_instance_valid() && self.ring.is_instance_valid();
        self.layer.get().is_some() && self.frame.is_instance_valid() && self.root.is_instance_valid() && has_decorations
    }

    pub fn is_opaque(&self) -> bool {
        self.is_whole() && self.frame.get_modulate().a >= 1.0
    }

    /// Whether a pointer here is on the card, and may use it.
    pub fn has_point(&self, point: Vector2) -> bool {
        is_within(self.reach.get(), point)
    }

    pub fn holds(&self, control: &Gd<Control>) -> bool {
        self.is_whole() && (*control == self.frame || self.frame.is_ancestor_of(control))
    }

    pub fn end_step(&self) {
        self.reach.set(None);
        self.side.set(None);
        self.edge.set(None);
        self.sizing.set(Sizing::default());
        self.forget_selection();
    }

    /// Its nodes last until the end of the frame in which it is dropped.
    pub fn hide(&self) {
        self.reach.set(None);
        if let Some(mut layer) = self.layer.get() {
            layer.hide();
        }
    }

    pub fn button_at(&self, point: Vector2) -> Option<Gd<BaseButton>> {
        let is_there =
            |button: &Gd<BaseButton>| button.get_global_rect().contains_point(point) && !button.is_disabled();
        self.shown::<BaseButton>("BaseButton").into_iter().rfind(is_there)
    }

    /// That of a text that is too long for the card.
    pub fn scroll_bar(&self) -> Option<Gd<VScrollBar>> {
        self.shown("VScrollBar").into_iter().next()
    }

    /// Scrolls by this many heights of the text. Returns whether it has moved.
    pub fn scroll_pages(&self, pages: f64) -> bool {
        let Some(mut bar) = self.scroll_bar() else { return false };
        let (before, page) = (bar.get_value(), bar.get_page());
        bar.set_value(before + pages * page);
        bar.is_instance_valid() && bar.get_value() != before
    }

    pub(super) fn part<T: Inherits<Node>>(&self, name: &str) -> Option<Gd<T>> {
        if !self.root.is_instance_valid() {
            return None;
        }
        self.root.find_child_ex(name).owned(false).done()?.try_cast().ok()
    }

    /// The card's Controls of this class that show, in the tree's order.
    pub(super) fn shown<T: Inherits<Node>>(&self, class: &str) -> Vec<Gd<T>> {
        if !self.is_whole() {
            return Vec::new();
        }
        let all = self.frame.find_children_ex("*").type_(class).owned(false).done();
        let shows = |node: &Gd<Node>| node.clone().try_cast::<Control>().is_ok_and(|it| it.is_visible_in_tree());
        all.iter_shared().filter(shows).filter_map(|node| node.try_cast().ok()).collect()
    }
}

/// A captured mouse sits in the middle of the screen, and a card there must not take its moves.
fn is_within(reach: Option<Rect2>, point: Vector2) -> bool {
    reach.is_some_and(|area| area.contains_point(point)) && !is_captured()
}
