//! Adds one marker's icon, arrow and text to a sheet.

use std::fmt::Write;

use glam::Vec2;
use limelight_core::focus::Area;

use super::icons::Icons;
use super::label::{Label, TextStyle};
use super::marker::{Marker, Styles};
use super::sheet::Sheet;

/// In usual sizes.
pub const ARROW_SIZE: f32 = 0.62;

/// A marker that shows, on one frame. Lengths are in pixels.
pub struct Sighted {
    /// In the list of markers, and in that marker's views.
    pub index: usize,
    pub place: usize,
    /// Of what it marks, and of its icon before any sliding.
    pub point: Vec2,
    pub held: Vec2,
    pub distance: f32,
    pub alpha: f32,
    /// Of the markers that it stands for at the edge. 0 if another stands for it, and `None` away from the edge.
    pub count: Option<u32>,
    pub slide: Vec2,
}

/// The sizes in a view, in pixels.
pub struct Sizes {
    /// Pixels to a 2D unit.
    pub scale: f32,
    pub usual: f32,
    pub is_pixel_art: bool,
}

impl Sizes {
    /// Pixel art is enlarged by a whole number, and other pictures fit the size with their longer side.
    pub fn of_icon(&self, icons: &Icons, icon: Option<usize>, size: f32) -> Vec2 {
        let side = if size > 0.0 { size * self.scale } else { self.usual };
        let Some(sprite) = icons.sprite(icon) else { return Vec2::splat(side) };
        let factor = side / sprite.size.max_element();
        let is_whole = self.is_pixel_art && size <= 0.0 && factor > 0.25 * self.scale;
        sprite.size * if is_whole { (factor / self.scale).round().max(1.0) * self.scale } else { factor }
    }
}

pub struct Painter<'a> {
    pub sizes: Sizes,
    pub room: Area,
    pub icons: &'a Icons,
    pub styles: &'a Styles,
    pub style: TextStyle,
    pub is_linear: bool,
    pub text: String,
    /// The share of the way to its slide that a marker goes on this frame.
    pub ease: f32,
}

impl Painter<'_> {
    pub fn paint(&mut self, one: &Sighted, marker: &mut Marker, sheet: &mut Sheet) {
        let Marker { settings, icon, in_views, .. } = marker;
        let in_view = &mut in_views[one.place];
        let nudge = in_view
            .nudge
            .filter(|nudge| nudge.distance(one.slide) > 0.1)
            .map_or(one.slide, |nudge| nudge.lerp(one.slide, self.ease));
        in_view.nudge = Some(nudge);
        if one.count == Some(0) {
            return in_view.label = None;
        }
        let icon = icon.filter(|_| self.icons.sprite(*icon).is_some());
        let size = self.sizes.of_icon(self.icons, icon, settings.size);
        let mut center = one.held + nudge;
        if self.sizes.is_pixel_art && icon.is_some() {
            center = (center - size / 2.0).round() + size / 2.0;
        }
        // A MultiMesh's colours are not converted for HDR 2D.
        let color = if self.is_linear { settings.color.srgb_to_linear() } else { settings.color }.with_alpha(one.alpha);
        sheet.batch(icon).add(center, size, Vec2::X, color);
        let way = one.count.map(|_| {
            (one.point - one.held).try_normalize().unwrap_or((one.held - self.room.center()).normalize_or(Vec2::Y))
        });
        let arrow = self.sizes.usual * ARROW_SIZE;
        if let Some(way) = way {
            sheet.arrows.add(center + way * (size.max_element() + arrow) * 0.5, Vec2::splat(arrow), way, color);
        }

        let count = one.count.filter(|&count| count > 1);
        self.text.clear();
        self.text.push_str(if count.is_none() || self.styles.kinds_share_text { &settings.text } else { "" });
        if let Some(count) = count {
            _ = write!(self.text, "{}×{count}", if self.text.is_empty() { "" } else { " " });
        }
        if let Some(format) = &settings.distance_format {
            let meters = format!("{:.0}", one.distance / settings.units_per_meter);
            _ = write!(
                self.text,
                "{}{}",
                if self.text.is_empty() { "" } else { "\n" },
                format.replace("{distance}", &meters)
            );
        }
        let own_style = settings.label_settings.as_ref().map(|own| self.style.with(own, self.sizes.scale));
        let style = own_style.as_ref().unwrap_or(&self.style);
        if self.text.is_empty() {
            in_view.label = None;
        } else {
            let label = Label::write(&mut in_view.label, sheet.text_parents(), &self.text, style);
            let (half, drop) = (label.size() / 2.0, (size.y + label.size().y) / 2.0);
            // It goes above the icon where an arrow points down, or there is no room under it.
            let is_above = way.is_some_and(|way| way.y > 0.75 || center.y + drop + half.y > self.room.far.y);
            let place = center + Vec2::new(0.0, if is_above { -drop } else { drop });
            label.show(
                if way.is_some() {
                    place.min(self.room.far - half - 2.0).max(self.room.near + half + 2.0)
                } else {
                    place
                },
                one.alpha,
            );
        }
    }
}
