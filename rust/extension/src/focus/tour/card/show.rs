//! Makes, fills and places the card, while the tour is not borrowed.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Control, StyleBoxFlat, Theme, Viewport};
use godot::prelude::*;

use super::content::Content;
use super::layout::CardLayout;
use super::nodes::Card;
use super::theme::CardSizes;
use crate::property::Checks;
use crate::render::warm_up::{self, Geometry, RECTANGLE, ShaderChoice, TargetFormat};
use crate::render::{LastValue, server};
use crate::runtime::Helper;

/// The kinds of geometry that a card's panel and its pointer are drawn with.
const CARD_SHAPES: Geometry = Geometry("card", |item| {
    let (mut panel, corners) = (StyleBoxFlat::new_gd(), [Vector2::ZERO, Vector2::RIGHT * 8.0, Vector2::DOWN * 8.0]);
    // From Godot 4.6 a Polygon2D is a mesh.
    let (mut arrays, mut pointer) = (VarArray::new(), ArrayMesh::new_gd());
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &PackedVector2Array::from(corners).to_variant());
    arrays.set(ArrayType::COLOR.ord() as usize, &PackedColorArray::from([Color::WHITE; 3]).to_variant());
    pointer.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    server().canvas_item_add_mesh(item.rid(), pointer.get_rid());
    panel.draw(item.rid(), Rect2::new(Vector2::ZERO, Vector2::splat(8.0)));
    server().canvas_item_add_polygon(item.rid(), &corners.into(), &[Color::WHITE].into());
    panel.set_corner_radius_all(2);
    panel.draw(item.rid(), Rect2::new(Vector2::ZERO, Vector2::splat(8.0)));
    Box::new(pointer)
});

/// Has the engine's own pipelines for a card compiled on the next frames.
pub fn warm_up(viewport: &Gd<Viewport>) {
    for geometry in [RECTANGLE, CARD_SHAPES] {
        warm_up::ask(ShaderChoice::Engines, geometry, TargetFormat::of(viewport));
    }
}

/// What a card is made from. It is made anew when that changes.
#[derive(Clone, PartialEq)]
struct Recipe {
    scene: Option<InstanceId>,
    themes: Vec<InstanceId>,
    /// The built-in card's sizes.
    sizes: Option<CardSizes>,
}

/// Where a card is kept, with what it was last made from and filled with.
#[derive(Default)]
pub struct CardSlot {
    card: RefCell<Option<Rc<Card>>>,
    recipe: RefCell<LastValue<Recipe>>,
    content: RefCell<LastValue<Content>>,
}

/// One frame's work on the card.
pub struct CardShow {
    pub content: Content,
    pub layout: CardLayout,
    pub scene: Option<Gd<PackedScene>>,
    /// The game's, the nearest first.
    pub themes: Vec<Gd<Theme>>,
    pub tour: Gd<Node>,
    pub checks: Checks,
}

impl CardSlot {
    pub fn card(&self) -> Option<Rc<Card>> {
        self.card.borrow().clone().filter(|card| card.is_whole())
    }

    pub fn clear(&self) {
        if let Some(card) = self.card.take() {
            card.hide();
        }
    }

    /// Runs users' code.
    pub fn show(&self, show: &CardShow) -> Option<()> {
        let sizes = CardSizes::of(&show.themes, show.layout.screen);
        let recipe = Recipe {
            scene: show.scene.as_ref().map(Gd::instance_id),
            themes: show.themes.iter().map(Gd::instance_id).collect(),
            sizes: if show.scene.is_none() { Some(sizes) } else { None },
        };
        let is_new = self.recipe.borrow_mut().changes_to(&recipe);
        if is_new || self.card().is_none() {
            self.clear();
            let card = Rc::new(show.make(sizes)?);
            self.card.replace(Some(card.clone()));
            self.content.take();
            Helper::attach(&card.layer.get()?, &show.tour);
        }
        let has_new_content = self.content.borrow_mut().changes_to(&show.content);
        if has_new_content {
            self.card()?.fill(&show.content);
        }
        self.card()?.place(&show.layout)
    }
}

impl CardShow {
    fn make(&self, sizes: CardSizes) -> Option<Card> {
        let is_there = || self.tour.is_instance_valid() && self.tour.is_inside_tree();
        let own = match &self.scene {
            Some(scene) if is_there() => self.instantiate(scene),
            _ => None,
        };
        if is_there() {
            return Some(Card::new(own, &self.themes, sizes, &self.tour));
        }
        own?.queue_free();
        None
    }

    fn instantiate(&self, scene: &Gd<PackedScene>) -> Option<Gd<Control>> {
        let root = if scene.can_instantiate() { scene.instantiate() } else { None };
        match root.map(Gd::try_cast) {
            Some(Ok(card)) => return Some(card),
            Some(Err(mut other)) => other.queue_free(),
            None => {}
        }
        let fault = "card_scene has no Control for a root, so the built-in card is used. Give it one.";
        godot_warn!("{}", self.checks.signed(fault));
        None
    }
}
