//! Finds each label a place beside its icon, such that no two overlap on any frame.
//!
//! A label keeps its place for as long as it can. When two are about to meet, the lesser fades out and looks for another
//! side of its icon, then for room for its short form, and otherwise waits. It takes only a place that will stay free for a
//! while, and waits longer each time that it loses one, so that nothing flickers.

#[cfg(test)]
mod tests;

use glam::Vec2;

use super::room::Room;
use crate::focus::{Area, Side};

const FADE_OUT_SECONDS: f32 = 0.1;
const FADE_IN_SECONDS: f32 = 0.15;
/// A label takes only a place that nothing is heading for within this time.
const FORESIGHT_SECONDS: f32 = 0.7;
/// It is not put out for a greater one within this time.
const LEAST_STAY_SECONDS: f32 = 0.5;
/// The time over which an icon's speed is averaged.
const SPEED_SECONDS: f32 = 0.12;
/// How often a hidden label looks for a place, and how often one that shows looks for a better one.
const HIDDEN_LOOK_SECONDS: f32 = 0.2;
const SHOWN_LOOK_SECONDS: f32 = 0.6;
/// A label waits for this, times the square of the number of places that it has lost lately. One loss is forgotten in
/// `CALMING_SECONDS`.
const WAIT_FOR_A_LOSS: f32 = 0.5;
const CALMING_SECONDS: f32 = 3.0;
/// A label takes the place of one of the same importance whose thing is this many times as far away.
const MUCH_FARTHER: f32 = 1.5;
/// The shares of an icon's size that a label keeps off: when it takes a place, and for as long as it stays there.
const ICON_WHEN_TAKING: f32 = 0.85;
const ICON_WHEN_STAYING: f32 = 0.6;

/// From the greatest to the least. A label may lie over a lesser marker's icon, if it has no other place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    Named,
    /// Its label is only a distance or a count.
    Numbered,
    Unlabelled,
}

/// A label's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub side: Side,
    pub is_short: bool,
}

/// What a label keeps from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct LabelState {
    /// `None` while it is hidden.
    pub spot: Option<Spot>,
    pub alpha: f32,
    is_leaving: bool,
    /// The time since it took its place.
    age: f32,
    /// Whether it has looked for a place yet. The first that it finds at once needs no fading in.
    has_looked: bool,
    /// The time until its next look.
    wait: f32,
    /// The better place that its last look found. It moves once two looks agree.
    better: Option<Spot>,
    /// How many places it has lost lately.
    losses: f32,
    last_center: Option<Vec2>,
    /// In pixels a second.
    velocity: Vec2,
}

/// A marker that shows, with or without a label.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub icon: Area,
    /// The icon together with its arrow.
    pub body: Area,
    /// Where the label may go, from the best side to the worst.
    pub sides: &'static [Side],
    pub size: Vec2,
    pub short_size: Option<Vec2>,
    /// The space that it leaves around itself when it takes a place.
    pub gap: f32,
    /// Whether it stays inside the room. Otherwise it leaves the screen with its icon.
    pub keeps_to_room: bool,
    pub importance: Importance,
    /// Of two that are as important, the nearer is the greater.
    pub distance: f32,
    pub state: LabelState,
}

impl Label {
    /// A marker that has no label.
    pub fn bare(icon: Area, body: Area) -> Self {
        Self {
            icon,
            body,
            sides: &[],
            size: Vec2::ZERO,
            short_size: None,
            gap: 0.0,
            keeps_to_room: false,
            importance: Importance::Unlabelled,
            distance: 0.0,
            state: LabelState::default(),
        }
    }

    /// The gap that suits a font of this size.
    pub fn gap_for(font_size: f32) -> f32 {
        (font_size * 0.4).clamp(6.0, 12.0)
    }

    /// What it covers at a spot. It moves along that side of its icon to stay in the room.
    pub fn area(&self, spot: Spot, room: &Room) -> Area {
        let size = if spot.is_short { self.short_size.unwrap_or(self.size) } else { self.size };
        let mut center = self.icon.center();
        if self.keeps_to_room {
            center = room.hold(center, size + self.gap);
        }
        match spot.side {
            Side::Below => center.y = self.body.far.y + size.y / 2.0,
            Side::Above => center.y = self.body.near.y - size.y / 2.0,
            Side::Right => center.x = self.body.far.x + (size.x + self.gap) / 2.0,
            Side::Left => center.x = self.body.near.x - (size.x + self.gap) / 2.0,
        }
        Area::centered(center, size)
    }

    /// From the best to the worst.
    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let (sides, forms) = (self.sides, if self.short_size.is_some() { 2 } else { 1 });
        let forms = [false, true].into_iter().take(forms);
        forms.flat_map(move |is_short| sides.iter().map(move |&side| Spot { side, is_short }))
    }

    fn outranks(&self, other: &Self) -> bool {
        (self.importance, self.distance * MUCH_FARTHER) < (other.importance, other.distance)
    }

    fn advance(&mut self, seconds: f32) {
        let state = &mut self.state;
        let center = self.icon.center();
        let moved = state.last_center.replace(center).map_or(Vec2::ZERO, |last| center - last);
        if moved.length() > self.icon.size().max_element() * 4.0 {
            // A jump tells nothing of where it is heading.
            state.velocity = Vec2::ZERO;
        } else {
            state.velocity = (state.velocity * SPEED_SECONDS + moved) / (SPEED_SECONDS + seconds);
        }
        state.wait -= seconds;
        state.age += seconds;
        state.losses = (state.losses - seconds / CALMING_SECONDS).max(0.0);
        let fading = if state.is_leaving { -seconds / FADE_OUT_SECONDS } else { seconds / FADE_IN_SECONDS };
        state.alpha = (state.alpha + fading).min(1.0);
        if state.is_leaving && state.alpha <= 0.0 {
            state.spot = None;
        }
    }
}

impl LabelState {
    /// Fades out, and looks for another place `wait` seconds later.
    fn leave(&mut self, wait: f32) {
        self.is_leaving = true;
        self.wait = wait;
    }

    fn give_way(&mut self) {
        self.leave(self.losses * self.losses * WAIT_FOR_A_LOSS);
        self.losses += 1.0;
    }
}

/// Brings each label's state up to this frame, which comes `seconds` after the last.
pub fn lay_out_labels(labels: &mut [Label], room: &Room, seconds: f32) {
    let mut order = Vec::new();
    let mut icons = Vec::with_capacity(labels.len());
    for (index, label) in labels.iter_mut().enumerate() {
        if label.importance != Importance::Unlabelled {
            label.advance(seconds);
        }
        icons.push(Mover { owner: index, area: label.body, velocity: label.state.velocity });
        if label.importance != Importance::Unlabelled && (label.state.spot.is_some() || label.state.wait <= 0.0) {
            order.push((label.importance, label.distance, index));
        }
    }
    order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    let mut crowd = Crowd { labels, room, icons, placed: Vec::new() };
    for &(.., index) in &order {
        crowd.keep_place(index);
    }
    for &(.., index) in &order {
        let state = crowd.labels[index].state;
        match state.spot {
            _ if state.wait > 0.0 => {}
            Some(_) if state.is_leaving => {}
            Some(spot) => crowd.improve_place(index, spot),
            None => crowd.find_place(index),
        }
    }
}

/// An icon or a label on the screen.
#[derive(Clone, Copy)]
struct Mover {
    /// The index of its marker.
    owner: usize,
    area: Area,
    velocity: Vec2,
}

impl Mover {
    /// Whether the two overlap now, or will within `seconds`.
    fn meets(&self, other: &Self, seconds: f32) -> bool {
        let way = (self.velocity - other.velocity) * seconds;
        let (to_enter, to_leave) = (other.area.near - self.area.far, other.area.far - self.area.near);
        if to_enter.cmpge(way.max(Vec2::ZERO)).any() || to_leave.cmple(way.min(Vec2::ZERO)).any() {
            return false;
        }
        // These are the shares of the way at which they begin and cease to overlap, along each axis.
        let way = Vec2::select(way.abs().cmplt(Vec2::splat(1e-6)), Vec2::splat(1e-6), way);
        let (one_end, other_end) = (to_enter / way, to_leave / way);
        one_end.min(other_end).max_element() < one_end.max(other_end).min_element()
    }

    fn grown(self, margin: f32) -> Self {
        Self { area: self.area.grown(margin), ..self }
    }
}

/// How good a place is, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Clear,
    OverLesserIcon,
    Unusable,
}

struct Crowd<'a> {
    labels: &'a mut [Label],
    room: &'a Room,
    icons: Vec<Mover>,
    /// The labels that show on this frame. No two of them overlap.
    placed: Vec<Mover>,
}

impl Crowd<'_> {
    /// Call it for the greater labels first.
    fn keep_place(&mut self, index: usize) {
        let label = &self.labels[index];
        let Some(spot) = label.state.spot else { return };
        let own = self.at(index, spot);
        let mut is_crowded = self.icon_fit(own.grown(-label.gap / 2.0), ICON_WHEN_STAYING, 0.0) == Fit::Unusable;
        let mut overlaps = false;
        for other in self.placed.iter().filter(|other| own.meets(other, FADE_OUT_SECONDS)) {
            overlaps |= own.area.overlaps(other.area);
            is_crowded |= overlaps || !self.labels[other.owner].state.is_leaving;
        }
        let is_misplaced = !label.sides.contains(&spot.side)
            || (spot.is_short && label.short_size.is_none())
            || (label.keeps_to_room && !self.room.has_clear(own.area.grown(-label.gap / 2.0)));
        let state = &mut self.labels[index].state;
        // Only a crowd makes a label wait. One that is alone goes straight to its next place.
        if is_crowded && !state.is_leaving {
            state.give_way();
        } else if is_misplaced && !state.is_leaving {
            state.leave(0.0);
        }
        if overlaps {
            state.spot = None;
        } else {
            self.placed.push(own);
        }
    }

    fn find_place(&mut self, index: usize) {
        let best = self.best_spot(index);
        let state = &mut self.labels[index].state;
        let is_first_look = !std::mem::replace(&mut state.has_looked, true);
        if let Some((spot, _)) = best {
            state.alpha = if is_first_look { 1.0 } else { 0.0 };
            self.take(index, spot);
        } else if !self.make_room(index) {
            // The waits differ, so that the looks of a crowd are spread over many frames.
            self.labels[index].state.wait = HIDDEN_LOOK_SECONDS * (1.0 + (index % 8) as f32 / 8.0);
        }
    }

    fn improve_place(&mut self, index: usize, current: Spot) {
        let label = &self.labels[index];
        let rank = |spot: Spot, fit: Fit| (fit, label.spots().position(|other| other == spot));
        let own = rank(current, self.icon_fit(self.at(index, current).grown(-label.gap / 2.0), ICON_WHEN_STAYING, 0.0));
        let better = self.best_spot(index).filter(|&(spot, fit)| spot != current && rank(spot, fit) < own);
        let better = better.map(|(spot, _)| spot);
        let state = &mut self.labels[index].state;
        state.wait = SHOWN_LOOK_SECONDS;
        if std::mem::replace(&mut state.better, better) == better
            && let Some(spot) = better
        {
            if spot.side != current.side {
                state.alpha = 0.0;
            }
            self.placed.retain(|placed| placed.owner != index);
            self.take(index, spot);
        }
    }

    fn take(&mut self, index: usize, spot: Spot) {
        let state = &mut self.labels[index].state;
        state.spot = Some(spot);
        state.is_leaving = false;
        state.age = 0.0;
        state.better = None;
        state.wait = SHOWN_LOOK_SECONDS * (1.0 + state.losses);
        self.placed.push(self.at(index, spot));
    }

    /// Has far lesser labels leave a spot that only they are in the way of. Returns whether there is one.
    fn make_room(&mut self, index: usize) -> bool {
        let label = self.labels[index];
        for spot in label.spots() {
            // With only just enough room it might not take the spot after all, and the others would go and come for nothing.
            let own = self.at(index, spot).grown(label.gap / 2.0);
            if self.in_the_way(own).all(|other| label.outranks(&self.labels[other]))
                && !self.runs_out_of_room(index, spot)
                && self.icon_fit(own, ICON_WHEN_TAKING, FORESIGHT_SECONDS) != Fit::Unusable
            {
                for other in self.in_the_way(own).collect::<Vec<_>>() {
                    let state = &mut self.labels[other].state;
                    if !state.is_leaving && state.age >= LEAST_STAY_SECONDS {
                        state.give_way();
                    }
                }
                return true;
            }
        }
        false
    }

    fn best_spot(&self, index: usize) -> Option<(Spot, Fit)> {
        let mut over_an_icon = None;
        for spot in self.labels[index].spots() {
            let own = self.at(index, spot);
            if self.in_the_way(own).next().is_some() || self.runs_out_of_room(index, spot) {
                continue;
            }
            match self.icon_fit(own, ICON_WHEN_TAKING, FORESIGHT_SECONDS) {
                Fit::Clear => return Some((spot, Fit::Clear)),
                Fit::OverLesserIcon => over_an_icon = over_an_icon.or(Some((spot, Fit::OverLesserIcon))),
                Fit::Unusable => {}
            }
        }
        over_an_icon
    }

    fn at(&self, index: usize, spot: Spot) -> Mover {
        let label = &self.labels[index];
        Mover { owner: index, area: label.area(spot, self.room), velocity: label.state.velocity }
    }

    /// Whether the label is on an obstacle or out of the room there, or soon will be.
    fn runs_out_of_room(&self, index: usize, spot: Spot) -> bool {
        let label = &self.labels[index];
        let way = label.state.velocity * LEAST_STAY_SECONDS;
        let later = Label { icon: label.icon.moved(way), body: label.body.moved(way), ..*label };
        label.keeps_to_room
            && [label, &later]
                .iter()
                .any(|when| !self.room.has_clear(when.area(spot, self.room).grown(label.gap / 2.0)))
    }

    /// The indices of the labels that keep this one from taking its place.
    fn in_the_way(&self, own: Mover) -> impl Iterator<Item = usize> {
        let own = own.grown(self.labels[own.owner].gap);
        let others = self.placed.iter().filter(move |other| other.owner != own.owner);
        others.filter(move |other| own.meets(other, FORESIGHT_SECONDS)).map(|other| other.owner)
    }

    /// How a place lies to the others' icons, within the next `seconds`.
    fn icon_fit(&self, own: Mover, icon_share: f32, seconds: f32) -> Fit {
        let label = &self.labels[own.owner];
        let mut fit = Fit::Clear;
        for icon in &self.icons {
            if !own.meets(icon, seconds) || icon.owner == own.owner {
                continue;
            }
            let core = Mover { area: Area::centered(icon.area.center(), icon.area.size() * icon_share), ..*icon };
            if own.meets(&core, seconds) {
                if self.labels[icon.owner].importance <= label.importance {
                    return Fit::Unusable;
                }
                fit = Fit::OverLesserIcon;
            }
        }
        fit
    }
}
