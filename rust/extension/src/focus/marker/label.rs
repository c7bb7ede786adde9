//! A marker's text. It is drawn again only when it changes, and otherwise only moved.

use glam::Vec2;
use godot::classes::{Font, LabelSettings, ThemeDb};
use godot::prelude::*;

use crate::render::{Item, LastValue, server, vector2};

#[derive(Clone, PartialEq)]
pub struct TextStyle {
    pub font: Option<Gd<Font>>,
    /// In pixels, as is `outline`.
    pub size: i32,
    pub color: Color,
    pub outline: i32,
    pub outline_color: Color,
    /// The screen's size. A resize can drop the glyphs that were drawn, so it counts as a change of style.
    screen: Vec2,
}

impl TextStyle {
    /// The project's font, at its own size if the project's theme gives one. `scale` is the pixels in a 2D unit.
    pub fn usual(mark_size: f32, scale: f32, screen: Vec2) -> Self {
        let themes = ThemeDb::singleton();
        let theme = themes.get_project_theme();
        let size = match &theme {
            Some(theme) if theme.has_default_font_size() => theme.get_default_font_size() as f32 * scale,
            _ => (mark_size * 0.46).max(8.0 * scale),
        };
        let size = size.round() as i32;
        let font = theme.and_then(|theme| theme.get_default_font()).or_else(|| themes.get_fallback_font());
        Self {
            font,
            size,
            color: Color::WHITE,
            outline: size / 3 + 1,
            outline_color: Color::from_rgba(0.06, 0.05, 0.1, 0.9),
            screen,
        }
    }

    pub fn with(&self, settings: &Gd<LabelSettings>, scale: f32) -> Self {
        let pixels = |units: i32| (units as f32 * scale).round().clamp(0.0, 512.0) as i32;
        Self {
            font: settings.get_font().or_else(|| self.font.clone()),
            size: pixels(settings.get_font_size()).max(1),
            color: settings.get_font_color(),
            outline: pixels(settings.get_outline_size()),
            outline_color: settings.get_outline_color(),
            ..*self
        }
    }
}

/// A text's outline and its letters use different textures. All of a sheet's outlines come first, so that each kind is one batch.
pub struct MarkerLabel {
    outline: Item,
    letters: Item,
    parents: [Rid; 2],
    drawn: Option<(String, TextStyle)>,
    size: Vec2,
    place: LastValue<Vec2>,
    alpha: LastValue<f32>,
}

impl MarkerLabel {
    /// Makes the label in `slot` show this text, whose lines are centred on each other.
    pub fn write<'a>(
        slot: &'a mut Option<Box<Self>>,
        parents: [Rid; 2],
        text: &str,
        style: &TextStyle,
    ) -> &'a mut Self {
        if slot.as_ref().is_some_and(|label| label.parents != parents) {
            *slot = None;
        }
        let label = slot.get_or_insert_with(|| Box::new(Self::new(parents)));
        if label.drawn.as_ref().is_none_or(|(old, old_style)| old != text || old_style != style) {
            label.draw(text, style);
            label.drawn = Some((text.into(), style.clone()));
        }
        label
    }

    fn new(parents: [Rid; 2]) -> Self {
        let [outline, letters] = parents.map(|parent| Item::new(parent, 0));
        Self {
            outline,
            letters,
            parents,
            drawn: None,
            size: Vec2::ZERO,
            place: LastValue::default(),
            alpha: LastValue::default(),
        }
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn show(&mut self, center: Vec2, alpha: f32) {
        let corner = (center - self.size / 2.0).round();
        let has_moved = self.place.changes_to(&corner);
        let has_faded = self.alpha.changes_to(&alpha);
        for item in [&self.outline, &self.letters] {
            if has_moved {
                item.set_transform(Transform2D::IDENTITY.translated(vector2(corner)));
            }
            if has_faded {
                server().canvas_item_set_modulate(item.rid(), Color::WHITE.with_alpha(alpha));
            }
        }
    }

    fn draw(&mut self, text: &str, style: &TextStyle) {
        self.outline.clear();
        self.letters.clear();
        let Some(font) = &style.font else { return };
        let widths: Vec<_> =
            text.lines().map(|line| font.get_string_size_ex(line).font_size(style.size).done().x).collect();
        let height = font.get_height_ex().font_size(style.size).done();
        let ascent = font.get_ascent_ex().font_size(style.size).done();
        let spacing = (height * 0.88).round();
        self.size.x = widths.iter().copied().fold(0.0, f32::max);
        self.size.y = height + spacing * (widths.len() as f32 - 1.0);
        for (index, line) in text.lines().enumerate() {
            let start = Vector2::new((self.size.x - widths[index]) / 2.0, ascent + spacing * index as f32).round();
            if style.outline > 0 {
                let outline = font.draw_string_outline_ex(self.outline.rid(), start, line).font_size(style.size);
                outline.size(style.outline).modulate(style.outline_color).done();
            }
            font.draw_string_ex(self.letters.rid(), start, line).font_size(style.size).modulate(style.color).done();
        }
    }
}
