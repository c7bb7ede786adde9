//! The fonts, sizes and colours of a view's labels, and the lines that have been shaped in them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec2;
use godot::classes::{Font, LabelSettings, TextLine, ThemeDb};
use godot::prelude::*;

use crate::render::vec2;
use crate::runtime::{ChangeWatch, Held};

/// A style forgets its shaped lines once it has this many.
const MOST_LINES: usize = 2048;
/// The largest font and outline, in pixels.
const LARGEST: f32 = 512.0;
/// From one line of a label to the next, in heights of a line.
const LINE_SPACING: f32 = 0.88;

/// All that a view's text depends on, besides the theme and the LabelSettings.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct TextScale {
    /// The size of a usual mark, in pixels.
    pub mark: f32,
    /// The number of pixels in a 2D unit.
    pub unit: f32,
    /// A line that is wider than this many pixels ends in an ellipsis.
    pub widest: f32,
    /// The screen's size. A resize can drop the glyphs that were drawn.
    pub screen: Vec2,
    /// A hash of the locale, which may choose other glyphs.
    pub language: u32,
}

#[derive(Default)]
pub struct Lettering {
    scale: TextScale,
    /// The style for each LabelSettings in use, and for none.
    styles: HashMap<Option<InstanceId>, Rc<TextStyle>>,
}

impl Lettering {
    pub fn begin_frame(&mut self, scale: TextScale) {
        let has_scaled = std::mem::replace(&mut self.scale, scale) != scale;
        self.styles.retain(|_, style| !has_scaled && Rc::strong_count(style) > 1 && !style.changed.is_raised());
    }

    /// Whether a style that was given for these settings on an earlier frame is still right.
    pub fn is_current(&self, style: &TextStyle, settings: &Held<LabelSettings>) -> bool {
        style.settings == settings.id() && style.scale == self.scale && !style.changed.is_raised()
    }

    pub fn style(&mut self, settings: &Held<LabelSettings>) -> Rc<TextStyle> {
        self.styles.entry(settings.id()).or_insert_with(|| Rc::new(TextStyle::new(settings.get(), self.scale))).clone()
    }
}

pub struct TextStyle {
    font: Held<Font>,
    /// In pixels, as is `outline`.
    pub size: i32,
    pub color: Color,
    pub outline: i32,
    pub outline_color: Color,
    settings: Option<InstanceId>,
    scale: TextScale,
    /// A font that changes frees the glyphs that were drawn with it.
    changed: ChangeWatch,
    lines: RefCell<HashMap<String, ShapedLine>>,
}

#[derive(Clone)]
pub struct ShapedLine {
    pub line: Gd<TextLine>,
    pub size: Vec2,
}

impl TextStyle {
    /// With no settings it has the project's font, at its own size if the project's theme gives one.
    fn new(settings: Option<&Gd<LabelSettings>>, scale: TextScale) -> Self {
        let changed = ChangeWatch::default();
        let themes = ThemeDb::singleton();
        let theme = themes.get_project_theme();
        let font = settings.and_then(|settings| settings.get_font());
        let font = font.or_else(|| theme.as_ref()?.get_default_font()).or_else(|| themes.get_fallback_font());
        changed.listen(themes.upcast(), "fallback_changed");
        let sources = [settings.cloned().map(Gd::upcast), theme.clone().map(Gd::upcast), font.clone().map(Gd::upcast)];
        for source in sources.into_iter().flatten() {
            changed.listen(source, "changed");
        }

        let pixels = |units: f32| (units * scale.unit).round().clamp(0.0, LARGEST) as i32;
        let size = match (settings, &theme) {
            (Some(settings), _) => pixels(settings.get_font_size() as f32),
            (None, Some(theme)) if theme.has_default_font_size() => pixels(theme.get_default_font_size() as f32),
            _ => pixels((scale.mark * 0.46 / scale.unit).max(8.0)),
        };
        Self {
            font: font.into(),
            size: size.max(1),
            color: settings.map_or(Color::WHITE, |settings| settings.get_font_color()),
            outline: settings.map_or(size / 3 + 1, |settings| pixels(settings.get_outline_size() as f32)),
            outline_color: settings.map_or(Color::from_rgba(0.06, 0.05, 0.1, 0.9), |own| own.get_outline_color()),
            settings: settings.map(Gd::instance_id),
            scale,
            changed,
            lines: RefCell::default(),
        }
    }

    /// The text's lines, each with the way down to its top, and the size of all that they and their outline cover.
    pub fn set(&self, text: &str) -> (Vec<(ShapedLine, f32)>, Vec2) {
        let mut lines = Vec::new();
        let mut size = Vec2::ZERO;
        // A font leaves about this much above and below its letters by itself.
        let margin = (self.margin() - self.size as f32 * 0.1).max(0.0).round();
        let mut top = margin;
        for line in text.lines().map(|line| self.shaped(line)) {
            size = Vec2::new(size.x.max(line.size.x + 2.0 * self.margin()), top + line.size.y + margin);
            let height = line.size.y.max(self.size as f32);
            lines.push((line, top));
            top += (height * LINE_SPACING).round();
        }
        (lines, size)
    }

    /// How far the outline reaches from the letters, with a pixel for rounding.
    pub fn margin(&self) -> f32 {
        (self.outline as f32 / 4.0).ceil() + 1.0
    }

    fn shaped(&self, text: &str) -> ShapedLine {
        let mut lines = self.lines.borrow_mut();
        if let Some(known) = lines.get(text) {
            return known.clone();
        }
        if lines.len() >= MOST_LINES {
            lines.clear();
        }
        let mut line = TextLine::new_gd();
        if let Some(font) = self.font.get() {
            line.add_string(text, font, self.size);
        }
        let widest = (self.scale.widest - self.size as f32 - 2.0 * self.margin()).max(1.0);
        if line.get_size().x > widest {
            line.set_width(widest);
        }
        let size = vec2(line.get_size());
        let shaped = ShapedLine { size: size.with_x(size.x.min(widest)), line };
        lines.insert(text.into(), shaped.clone());
        shaped
    }
}
