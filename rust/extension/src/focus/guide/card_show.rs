//! Makes, fills, places and focuses a tour's card, while the tour is not borrowed.

use std::cell::Cell;

use godot::classes::{Control, Theme, Viewport};
use godot::prelude::*;
use limelight_core::focus::Side;
use limelight_core::focus::tour::{Access, Command};

use super::card::{Card, Content, Layout};
use super::card_theme::Sizes;
use crate::focus::input::{can_take_focus, controls_under};
use crate::node::{Checks, Helper, in_editor};
use crate::render::LastValue;

/// The card, and what was last done with it. It is lent out while users' code may run.
#[derive(Default)]
pub struct ShownCard {
    pub card: Option<Card>,
    made_for: LastValue<(Option<InstanceId>, Vec<InstanceId>, Option<Sizes>)>,
    content: LastValue<Content>,
    side: Option<Side>,
}

/// Calls the tour's method for each command. It runs users' code.
pub fn commands(tour: &Gd<Node>) -> impl Fn(Command) + Clone + use<> {
    let tour = tour.instance_id();
    move |command| {
        let method = match command {
            Command::Start => "start",
            Command::Next => "next",
            Command::Back => "back",
            Command::Skip => "skip",
        };
        Gd::<Node>::try_from_instance_id(tour).into_iter().for_each(|mut tour| _ = tour.call(method, &[]));
    }
}

/// One frame's work on the card. It runs users' code.
pub struct CardShow {
    pub content: Content,
    pub layout: Layout,
    pub scene: Option<Gd<PackedScene>>,
    pub themes: Vec<Gd<Theme>>,
    pub tour: Gd<Node>,
    pub screen: Gd<Viewport>,
    /// If the focus should start in it.
    pub target: Option<Gd<Node>>,
    pub checks: Checks,
}

impl CardShow {
    pub fn run(mut self, shown: &mut ShownCard, focused_for: &Cell<Option<(Access, bool)>>) -> Option<()> {
        let is_there = || {
            (self.tour.is_instance_valid() && self.tour.is_inside_tree() && self.screen.is_instance_valid())
                .then_some(())
        };
        is_there()?;
        let sizes = self.scene.is_none().then(|| Sizes::of(&self.themes, self.layout.screen));
        let made_for =
            (self.scene.as_ref().map(Gd::instance_id), self.themes.iter().map(Gd::instance_id).collect(), sizes);
        if shown.made_for.changes_to(&made_for) || shown.card.as_ref().is_none_or(|card| card.viewport().is_none()) {
            let own = self.scene.as_ref().and_then(|scene| self.instantiate(scene));
            if is_there().is_none() {
                return own.map(|mut own| own.queue_free());
            }
            let card = Card::new(own, &self.themes, &self.screen, self.layout.screen, commands(&self.tour));
            Helper::attach(&card.viewport()?, &self.tour);
            (shown.card, shown.content) = (Some(card), LastValue::default());
            focused_for.set(None);
        }
        let (card, view) = (shown.card.as_ref()?, self.content.view);
        if shown.content.changes_to(&self.content) {
            card.fill(&self.content);
        }
        is_there()?;
        // It keeps its side for as long as that has room.
        self.layout.wishes.extend(shown.side.filter(|_| self.layout.opacity > 0.0));
        shown.side = card.place(&self.layout, &self.screen);

        let is_new = focused_for.replace(Some((view.access, view.has_next))) != Some((view.access, view.has_next));
        let owner = card.viewport().filter(|viewport| viewport.is_inside_tree() && !in_editor())?.gui_get_focus_owner();
        let in_target = || {
            controls_under(self.target.as_ref().filter(|target| target.is_instance_valid())?)
                .into_iter()
                .find(can_take_focus)
        };
        match view.access {
            Access::Nothing if is_new || owner.is_none() => card.way_on().filter(|_| view.has_next)?.grab_focus(),
            Access::Target | Access::All if is_new => match in_target().filter(|_| view.access == Access::Target) {
                Some(mut control) => control.grab_focus(),
                None => owner?.release_focus(),
            },
            _ => {}
        }
        Some(())
    }

    fn instantiate(&self, scene: &Gd<PackedScene>) -> Option<Gd<Control>> {
        let root = scene.can_instantiate().then(|| scene.instantiate()).flatten();
        let card = root.and_then(|root| root.try_cast().map_err(|mut other| other.queue_free()).ok());
        if card.is_none() {
            godot_warn!(
                "{}",
                self.checks.signed("card_scene has no Control for a root, so the built-in card is used. Give it one.")
            );
        }
        card
    }
}
