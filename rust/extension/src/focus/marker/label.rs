//! A marker's text in one view. It is drawn again only when it changes, and otherwise only moved.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::LabelSettings;
use godot::prelude::*;
use limelight_core::focus::markers::{Importance, Label, LabelState};

use super::lettering::{Lettering, ShapedLine, TextStyle};
use crate::render::{Item, LastValue, server, vector2};
use crate::runtime::Held;

/// A distance keeps its last whole number until it is this far from it, so that it doesn't tremble between two.
const METER_STICKINESS: f32 = 0.6;

/// What a label says.
#[derive(Clone, Copy, PartialEq)]
pub struct Wording<'a> {
    pub name: &'a str,
    /// The number of markers that it stands for.
    pub count: u32,
    /// The format of the distance, and that in metres.
    pub distance: Option<(&'a str, f32)>,
}

impl Wording<'_> {
    pub fn importance(&self) -> Importance {
        if !self.name.is_empty() {
            Importance::Named
        } else if self.count > 1 || self.distance.is_some() {
            Importance::Numbered
        } else {
            Importance::Unlabelled
        }
    }

    /// The whole text, and what is left of it where room is short.
    fn texts(&self) -> (String, Option<String>) {
        let count = (self.count > 1).then(|| format!("×{}", self.count));
        let distance = self.distance.map(|(format, meters)| format.replace("{distance}", &format!("{meters:.0}")));
        let mut whole = self.name.to_owned();
        for (separator, part) in [(' ', &count), ('\n', &distance)] {
            if let Some(part) = part {
                if !whole.is_empty() {
                    whole.push(separator);
                }
                whole.push_str(part);
            }
        }
        let short = count.or(distance).filter(|short| *short != whole);
        (whole, short)
    }
}

/// A text that has been set in lines.
struct Block {
    lines: Vec<(ShapedLine, f32)>,
    size: Vec2,
}

pub struct MarkerLabel {
    pub state: LabelState,
    name: String,
    count: u32,
    distance: Option<(String, f32)>,
    style: Rc<TextStyle>,
    whole: Block,
    short: Option<Block>,
    items: Option<LabelItems>,
}

/// A text's outline and its letters use different textures. All of a sheet's outlines come first, so that each kind is one batch.
struct LabelItems {
    outline: Item,
    letters: Item,
    parents: [Rid; 2],
    /// Whether the short form was drawn, and the x that its lines were centred on.
    drawn: LastValue<(bool, f32)>,
    place: LastValue<Vec2>,
    alpha: LastValue<f32>,
}

impl MarkerLabel {
    /// Makes the label in `slot` say this.
    pub fn write<'a>(
        slot: &'a mut Option<Box<Self>>,
        mut wording: Wording,
        settings: &Held<LabelSettings>,
        lettering: &mut Lettering,
    ) -> &'a Self {
        let last = slot.as_ref().map(|label| label.wording());
        if let Some((_, meters)) = &mut wording.distance {
            let last_meters = last.and_then(|last| last.distance).map(|(_, last)| last);
            *meters = last_meters.filter(|last| (last - *meters).abs() < METER_STICKINESS).unwrap_or(meters.round());
        }
        let is_current =
            last == Some(wording) && slot.as_ref().is_some_and(|label| lettering.is_current(&label.style, settings));
        let outdated = slot.take_if(|_| !is_current);
        slot.get_or_insert_with(|| {
            let (state, items) = outdated.map(|label| (label.state, label.items)).unwrap_or_default();
            Box::new(Self { state, ..Self::new(wording, lettering.style(settings), items) })
        })
    }

    pub fn size(&self) -> Vec2 {
        self.whole.size
    }

    pub fn short_size(&self) -> Option<Vec2> {
        self.short.as_ref().map(|short| short.size)
    }

    /// The space that it wants around itself.
    pub fn gap(&self) -> f32 {
        Label::gap_for(self.style.size as f32)
    }

    pub fn hide(&mut self) {
        self.items = None;
    }

    /// `parents` are those of all outlines and of all letters. `icon` is the middle of the icon.
    pub fn show(&mut self, parents: [Rid; 2], is_short: bool, corner: Vec2, icon: Vec2, alpha: f32) {
        self.items.take_if(|items| items.parents != parents);
        let items = self.items.get_or_insert_with(|| LabelItems::new(parents));
        let block = if is_short { self.short.as_ref().unwrap_or(&self.whole) } else { &self.whole };
        // A single line can't move within the label. The quarter keeps an exact half from being rounded either way by turns.
        let middle =
            if block.lines.len() > 1 { (icon.x - corner.x + 0.25).round().clamp(0.0, block.size.x) } else { 0.0 };
        if items.drawn.changes_to(&(is_short, middle)) {
            items.draw(block, middle, &self.style);
        }
        let has_moved = items.place.changes_to(&corner.round());
        let has_faded = items.alpha.changes_to(&alpha);
        for item in [&items.outline, &items.letters] {
            if has_moved {
                item.set_transform(Transform2D::IDENTITY.translated(vector2(corner.round())));
            }
            if has_faded {
                server().canvas_item_set_modulate(item.rid(), Color::WHITE.with_alpha(alpha));
            }
        }
    }

    fn new(wording: Wording, style: Rc<TextStyle>, items: Option<LabelItems>) -> Self {
        let set = |text: String| {
            let (lines, size) = style.set(&text);
            Block { lines, size }
        };
        let (whole, short) = wording.texts();
        Self {
            state: LabelState::default(),
            name: wording.name.into(),
            count: wording.count,
            distance: wording.distance.map(|(format, meters)| (format.into(), meters)),
            whole: set(whole),
            short: short.map(set),
            style,
            items: items.map(|items| LabelItems { drawn: LastValue::default(), ..items }),
        }
    }

    fn wording(&self) -> Wording<'_> {
        let distance = self.distance.as_ref().map(|(format, meters)| (format.as_str(), *meters));
        Wording { name: &self.name, count: self.count, distance }
    }
}

impl LabelItems {
    fn new(parents: [Rid; 2]) -> Self {
        let [outline, letters] = parents.map(|parent| Item::new(parent, 0));
        let (drawn, place, alpha) = Default::default();
        Self { outline, letters, parents, drawn, place, alpha }
    }

    /// Each line is centred on `middle`, as far as the longest leaves it room.
    fn draw(&self, block: &Block, middle: f32, style: &TextStyle) {
        self.outline.clear();
        self.letters.clear();
        for (ShapedLine { line, size }, top) in &block.lines {
            let left = (middle - size.x / 2.0).min(block.size.x - size.x - style.margin()).max(style.margin());
            let corner = Vector2::new(left.round(), *top);
            if style.outline > 0 {
                line.draw_outline_ex(self.outline.rid(), corner)
                    .outline_size(style.outline)
                    .color(style.outline_color)
                    .done();
            }
            line.draw_ex(self.letters.rid(), corner).color(style.color).done();
        }
    }
}
