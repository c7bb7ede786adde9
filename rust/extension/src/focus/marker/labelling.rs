//! Words a view's labels, has core find their places, and shows them there.

use glam::Vec2;
use limelight_core::focus::markers::{Importance, Label, Pose, Stage, lay_out_labels};
use limelight_core::focus::{Area, Side};

use super::label::{MarkerLabel, Wording};
use super::lettering::Lettering;
use super::sheet::Sheets;
use super::shown::ShownMarker;
use super::sizes::ARROW_SIZE;
use super::state::MarkerState;

pub struct Labeller<'a> {
    pub lettering: &'a mut Lettering,
    pub stage: &'a Stage,
    /// Whether the markers that merge at the edge have the same text.
    pub kinds_share_text: bool,
}

impl Labeller<'_> {
    /// Brings the marker's text in this view up to date, or removes it if it has none.
    pub fn write(&mut self, shown: &ShownMarker, marker: &mut MarkerState) -> Importance {
        let settings = &marker.settings;
        let wording = Wording {
            name: if shown.count <= 1 || self.kinds_share_text { &settings.text } else { "" },
            count: shown.count,
            distance: settings
                .distance_format
                .as_deref()
                .map(|format| (format, shown.distance / settings.units_per_meter)),
        };
        let slot = &mut marker.in_views.of(shown.viewport).label;
        if wording.importance() == Importance::Unlabelled {
            *slot = None;
        } else {
            MarkerLabel::write(slot, wording, &settings.label_settings, self.lettering);
        }
        wording.importance()
    }

    pub fn show_all(&mut self, all: &[ShownMarker], sheets: &mut Sheets, seconds: f32) {
        let room = &self.stage.room;
        let surroundings = room.area.grown(room.area.size().min_element() / 4.0);
        let mut owners = Vec::with_capacity(all.len());
        let mut labels = Vec::with_capacity(all.len());
        for shown in all {
            if shown.is_noticeable() && shown.icon().overlaps(surroundings) {
                owners.push(shown);
                labels.push(self.describe(shown));
            } else if shown.has_label {
                shown.marker.borrow_mut().in_views.of(shown.viewport).label = None;
            }
        }
        lay_out_labels(&mut labels, room, seconds);
        for (shown, label) in owners.into_iter().zip(&labels).filter(|(shown, _)| shown.has_label) {
            let marker = &mut *shown.marker.borrow_mut();
            let stacking = marker.stacking();
            let Some(text) = &mut marker.in_views.of(shown.viewport).label else { continue };
            text.state = label.state;
            match label.state.spot {
                Some(spot) => {
                    let parents = sheets.get(stacking).text_parents();
                    let corner = label.area(spot, room).near;
                    text.show(parents, spot.is_short, corner, shown.center, shown.alpha * label.state.alpha);
                }
                None => text.hide(),
            }
        }
    }

    fn describe(&mut self, shown: &ShownMarker) -> Label {
        let arrow_size = self.stage.mark * ARROW_SIZE;
        let arrow = shown.arrow(arrow_size).map(|(center, _)| Area::centered(center, Vec2::splat(arrow_size * 0.8)));
        let bare = Label::bare(shown.icon(), arrow.map_or(shown.icon(), |arrow| arrow.with(shown.icon())));
        if !shown.has_label {
            return bare;
        }
        let marker = &mut *shown.marker.borrow_mut();
        let importance = self.write(shown, marker);
        let Some(text) = &marker.in_views.of(shown.viewport).label else { return bare };
        Label {
            sides: sides(shown),
            size: text.size(),
            short_size: text.short_size(),
            gap: text.gap(),
            keeps_to_room: shown.aim.pose != Pose::Loose,
            importance,
            // The metre that is added keeps two things that are both very near from outranking each other by turns.
            distance: shown.distance / marker.settings.units_per_meter + 1.0,
            state: text.state,
            ..bare
        }
    }
}

/// A label keeps off the side that has the marked thing, or the arrow.
fn sides(shown: &ShownMarker) -> &'static [Side] {
    use Side::{Above, Below, Left, Right};
    match shown.aim.pose {
        Pose::AtEdge(place) if place.outward.y > 0.5 => &[Above, Right, Left],
        Pose::AtEdge(place) if place.outward.x > 0.5 => &[Below, Above, Left],
        Pose::AtEdge(place) if place.outward.x < -0.5 => &[Below, Above, Right],
        Pose::AtEdge(_) | Pose::Under => &[Below, Right, Left],
        Pose::Held | Pose::Loose if shown.floats => &[Above, Right, Left],
        Pose::Held | Pose::Loose => &[Below, Above, Right, Left],
    }
}
