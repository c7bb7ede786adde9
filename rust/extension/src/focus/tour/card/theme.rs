//! The look of the built-in card. It fills in what the game's own themes leave out.

use godot::builtin::Side;
use godot::classes::theme::DataType;
use godot::classes::{Control, StyleBox, StyleBoxFlat, Theme};
use godot::prelude::*;

/// Theme type variations, by which a game's theme can style the card alone.
pub const CARD: &str = "TourCard";
pub const TITLE: &str = "TourTitle";
pub const PROGRESS: &str = "TourProgress";
pub const NEXT: &str = "TourNext";
pub const SKIP: &str = "TourSkip";
pub const HOLD: &str = "TourHold";

/// Each variation, with its base.
const VARIATIONS: [(&str, &str); 6] = [
    (CARD, "PanelContainer"),
    (TITLE, "Label"),
    (PROGRESS, "Label"),
    (NEXT, "Button"),
    (SKIP, "Button"),
    (HOLD, "ProgressBar"),
];
const DATA_TYPES: [DataType; 6] =
    [DataType::COLOR, DataType::CONSTANT, DataType::FONT, DataType::FONT_SIZE, DataType::ICON, DataType::STYLEBOX];

const PAPER: Color = Color::from_rgb(0.985, 0.985, 0.995);
const INK: Color = Color::from_rgb(0.1, 0.11, 0.16);
const SLATE: Color = Color::from_rgb(0.15, 0.16, 0.21);
const ACCENT: Color = Color::from_rgb(0.2, 0.38, 0.92);
const STATES: [&str; 3] = ["normal", "hover", "pressed"];

/// What the card's lengths follow.
#[derive(Clone, Copy, PartialEq)]
pub struct CardSizes {
    pub font: f32,
    /// The unit of margins and gaps. It is the font size, unless that is large for the screen, as a pixel font's often is.
    pub em: f32,
    /// The least side of a button. At the usual font size that is 44, which a finger can hit.
    pub button: f32,
}

impl CardSizes {
    /// `themes` are the game's, the nearest first.
    pub fn of(themes: &[Gd<Theme>], screen: Vector2) -> Self {
        let own = themes
            .iter()
            .find(|theme| theme.has_font_size("font_size", "Label"))
            .map(|theme| theme.get_font_size("font_size", "Label"));
        let side = screen.x.min(screen.y);
        let usual = if side < 300.0 { (side / 22.5).max(8.0) } else { (side / 42.0).max(16.0) }.round();
        let font = own.map_or(usual, |size| size.max(1) as f32);
        let em = font.min((usual * 1.25).round());
        Self { font, em, button: (em.min(usual) * 2.75).min(side / 6.5).round() }
    }
}

pub fn filling_gaps(themes: &[Gd<Theme>], CardSizes { font, em, .. }: CardSizes) -> Gd<Theme> {
    let style = |name: &str, kind: &str| {
        themes.iter().find(|theme| theme.has_stylebox(name, kind)).and_then(|theme| theme.get_stylebox(name, kind))
    };
    let own_ink = themes
        .iter()
        .find(|theme| theme.has_color("font_color", "Label"))
        .map(|theme| theme.get_color("font_color", "Label"));
    let own_panel = style("panel", "PanelContainer")
        .or_else(|| style("panel", "Panel"))
        .filter(|panel| !panel.is_class("StyleBoxEmpty"));
    let has_buttons = style("normal", "Button").is_some();
    // A game that styles its panels or buttons, and not its text, has made them for Godot's light text.
    let is_dark = match style("panel", CARD).and_then(fill_color) {
        Some(fill) => fill.luminance() < 0.5,
        None => own_panel.is_some() || has_buttons,
    };
    let ink = own_ink.unwrap_or(if is_dark { Color::WHITE } else { INK });
    let paper = if ink.luminance() > 0.5 { SLATE } else { PAPER };

    let mut theme = Theme::new_gd();
    for (variation, base) in VARIATIONS {
        theme.set_type_variation(variation, base);
    }
    let mut panel = flat(paper, em * 0.7, Vector2::ZERO);
    panel.set_shadow_color(Color::from_rgba(0.0, 0.0, 0.0, 0.3));
    panel.set_shadow_size((em * 0.9) as i32);
    panel.set_shadow_offset(Vector2::new(0.0, em * 0.3));
    theme.set_stylebox("panel", CARD, &own_panel.unwrap_or(panel.upcast()));
    if style("fill", "ProgressBar").is_none() {
        theme.set_stylebox("background", HOLD, &flat(ink.with_alpha(0.1), em * 0.2, Vector2::ZERO));
        theme.set_stylebox("fill", HOLD, &flat(ACCENT, em * 0.2, Vector2::ZERO));
    }
    for (kind, share, color) in [(TITLE, 1.25, ink), (PROGRESS, 0.85, ink.with_alpha(0.62))] {
        // A pixel font is only sharp at its own size.
        theme.set_font_size("font_size", kind, if font < 12.0 { font } else { font * share } as i32);
        theme.set_color("font_color", kind, color);
    }
    if themes.iter().all(|theme| !theme.has_color("default_color", "RichTextLabel")) {
        theme.set_color("default_color", "RichTextLabel", ink.with_alpha(0.86));
    }
    if themes.iter().all(|theme| !theme.has_default_font_size()) {
        theme.set_font_size("font_size", "Button", font as i32);
        for kind in ["normal", "bold", "italics", "bold_italics", "mono"] {
            theme.set_font_size(&format!("{kind}_font_size"), "RichTextLabel", font as i32);
        }
    }
    // A variation would take a theme's default size, and not that of its buttons.
    if let Some(own) = themes.iter().find(|theme| theme.has_font_size("font_size", "Button")) {
        let size = own.get_font_size("font_size", "Button");
        for kind in [NEXT, SKIP] {
            theme.set_font_size("font_size", kind, size);
        }
    }
    let buttons = [
        ("Button", ink.with_alpha(0.08), ink),
        (NEXT, ACCENT, Color::WHITE),
        (SKIP, ink.with_alpha(0.0), ink.with_alpha(0.62)),
    ];
    for (kind, fill, text) in buttons.into_iter().filter(|_| !has_buttons) {
        let padding = Vector2::new(if kind == SKIP { 0.6 } else { 1.1 }, 0.55) * em;
        for (steps, state) in STATES.into_iter().enumerate() {
            theme.set_stylebox(state, kind, &flat(fill.blend(ink.with_alpha(0.09 * steps as f32)), em * 0.45, padding));
        }
        let mut ring = flat(Color::TRANSPARENT_BLACK, em * 0.6, Vector2::ZERO);
        ring.set_border_width_all((em / 8.0).max(1.0) as i32);
        ring.set_border_color(ACCENT.lerp(paper, 0.45));
        ring.set_expand_margin_all(em * 0.19);
        theme.set_stylebox("focus", kind, &ring);
        for name in
            ["font_color", "font_hover_color", "font_pressed_color", "font_focus_color", "font_hover_pressed_color"]
        {
            theme.set_color(name, kind, text);
        }
    }
    for own in themes.iter().rev() {
        copy_variations(own, &mut theme);
    }
    theme
}

/// The engine takes any item of the nearest theme, even of a base type, before a variation's in a farther one.
fn copy_variations(from: &Gd<Theme>, to: &mut Gd<Theme>) {
    for (kind, _) in VARIATIONS {
        for data_type in DATA_TYPES {
            for name in from.get_theme_item_list(data_type, kind).as_slice().iter().map(StringName::from) {
                if from.has_theme_item(data_type, &name, kind) {
                    to.set_theme_item(data_type, &name, kind, &from.get_theme_item(data_type, &name, kind));
                }
            }
        }
    }
}

/// `None` unless a plain colour hides most of what is behind the panel.
fn fill_color(panel: Gd<StyleBox>) -> Option<Color> {
    let panel = panel.try_cast::<StyleBoxFlat>().ok()?;
    Some(panel.get_bg_color()).filter(|fill| panel.is_draw_center_enabled() && fill.a > 0.5)
}

/// The colour along a panel's edge, if it has a plain one.
pub fn edge_color(panel: Gd<StyleBox>) -> Option<Color> {
    let panel = panel.try_cast::<StyleBoxFlat>().ok()?;
    if panel.get_border_width_min() > 0 {
        Some(panel.get_border_color())
    } else if panel.is_draw_center_enabled() {
        Some(panel.get_bg_color())
    } else {
        None
    }
}

fn flat(color: Color, radius: f32, padding: Vector2) -> Gd<StyleBoxFlat> {
    let mut style = StyleBoxFlat::new_gd();
    style.set_bg_color(color);
    style.set_corner_radius_all(radius as i32);
    for (side, margin) in
        [(Side::LEFT, padding.x), (Side::RIGHT, padding.x), (Side::TOP, padding.y), (Side::BOTTOM, padding.y)]
    {
        style.set_content_margin(side, margin.round());
    }
    style
}

/// The theme of the outermost Control at or above `node`, which styles the whole interface and not one part.
pub fn theme_above(node: Gd<Node>) -> Option<Gd<Theme>> {
    let nodes =
        std::iter::successors(Some(node), |node| node.get_parent()).take_while(|node| !node.is_class("Viewport"));
    nodes.filter_map(|node| node.try_cast::<Control>().ok()?.get_theme()).last()
}
