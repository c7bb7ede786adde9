//! Adds one marker's icon, arrow and text to a sheet.

use std::fmt::Write;

use glam::Vec2;
use limelight_core::focus::Area;

use super::icons::Icons;
use super::label::{MarkerLabel, TextStyle};
use super::sheet::Sheet;
use super::sizes::{ARROW_SIZE, MarkerSizes};
use super::state::{MarkerSettings, MarkerState};

/// A marker that shows, on one frame. Places are in pixels.
pub struct ShownMarker {
    /// Its index in the list of markers.
    pub marker_index: usize,
    /// The index of this view in the marker's `in_views`.
    pub view_index: usize,
    /// The place of what it marks.
    pub point: Vec2,
    /// The place of its icon, before any sliding.
    pub icon_place: Vec2,
    pub distance: f32,
    pub alpha: f32,
    pub is_at_edge: bool,
    /// At the edge, the number of markers that it stands for. That is 0 if another stands for it.
    pub count: u32,
    pub slide: Vec2,
}

pub struct Painter<'a> {
    pub sizes: MarkerSizes,
    pub room: Area,
    pub icons: &'a Icons,
    pub kinds_share_text: bool,
    pub style: TextStyle,
    pub is_linear: bool,
    /// Each label's text is put together here, which spares an allocation for each marker.
    pub text: String,
    /// The share of the way to its slide that a marker goes on this frame.
    pub ease: f32,
}

impl Painter<'_> {
    pub fn paint(&mut self, shown: &ShownMarker, marker: &mut MarkerState, sheet: &mut Sheet) {
        let settings = &marker.settings;
        let in_view = &mut marker.in_views[shown.view_index];
        let nudge = match in_view.nudge {
            Some(last) if last.distance(shown.slide) > 0.1 => last.lerp(shown.slide, self.ease),
            _ => shown.slide,
        };
        in_view.nudge = Some(nudge);
        if shown.is_at_edge && shown.count == 0 {
            in_view.label = None;
            return;
        }

        let sprite = self.icons.sprite(marker.icon);
        let size = self.sizes.of_icon(sprite, settings.size);
        let mut center = shown.icon_place + nudge;
        if self.sizes.is_pixel_art && sprite.is_some() {
            center = (center - size / 2.0).round() + size / 2.0;
        }
        let mut color = settings.color.with_alpha(shown.alpha);
        if self.is_linear {
            // The engine does not convert a MultiMesh's colours for HDR 2D.
            color = color.srgb_to_linear();
        }
        let icon = if sprite.is_some() { marker.icon } else { None };
        sheet.batch(icon).add(center, size, Vec2::X, color);

        let arrow = shown.is_at_edge.then(|| self.arrow_direction(shown));
        if let Some(direction) = arrow {
            let side = self.sizes.usual * ARROW_SIZE;
            let place = center + direction * (size.max_element() + side) * 0.5;
            sheet.arrows.add(place, Vec2::splat(side), direction, color);
        }

        self.write_text(shown, settings);
        if self.text.is_empty() {
            in_view.label = None;
            return;
        }
        let own_style = settings.label_settings.get().map(|own| self.style.with(own, self.sizes.scale));
        let style = own_style.as_ref().unwrap_or(&self.style);
        let label = MarkerLabel::write(&mut in_view.label, sheet.text_parents(), &self.text, style);
        label.show(self.label_place(center, size, label.size(), arrow), shown.alpha);
    }

    fn arrow_direction(&self, shown: &ShownMarker) -> Vec2 {
        let outward = (shown.icon_place - self.room.center()).normalize_or(Vec2::Y);
        (shown.point - shown.icon_place).normalize_or(outward)
    }

    fn write_text(&mut self, shown: &ShownMarker, settings: &MarkerSettings) {
        let is_group = shown.count > 1;
        self.text.clear();
        if !is_group || self.kinds_share_text {
            self.text.push_str(&settings.text);
        }
        if is_group {
            self.separate(' ');
            _ = write!(self.text, "×{}", shown.count);
        }
        if let Some(format) = &settings.distance_format {
            let meters = format!("{:.0}", shown.distance / settings.units_per_meter);
            self.separate('\n');
            self.text.push_str(&format.replace("{distance}", &meters));
        }
    }

    fn separate(&mut self, separator: char) {
        if !self.text.is_empty() {
            self.text.push(separator);
        }
    }

    /// The label's middle. It goes under the icon, unless an arrow points down there or the room ends.
    fn label_place(&self, icon: Vec2, icon_size: Vec2, label_size: Vec2, arrow: Option<Vec2>) -> Vec2 {
        let half = label_size / 2.0;
        let down = Vec2::new(0.0, icon_size.y / 2.0 + half.y);
        let Some(direction) = arrow else { return icon + down };
        let goes_above = direction.y > 0.75 || icon.y + down.y + half.y > self.room.far.y;
        let place = if goes_above { icon - down } else { icon + down };
        place.min(self.room.far - half - 2.0).max(self.room.near + half + 2.0)
    }
}
