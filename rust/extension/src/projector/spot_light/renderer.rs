//! Everything that draws one spot light, and the order in which it happens.

use std::rc::Rc;

use limelight_core::projector::{Pacer, Refresh};

use crate::projector::air::{Beam, Bounce, Fog, Glare, MeanLight, Room, RoomNeeds};
use crate::projector::direct::DirectLight;
use crate::projector::framed_picture::{FramedPicture, FramingPlan};
use crate::projector::real_light::RealLight;
use crate::projector::scene::{LensUse, LensView, SharedScene, Surroundings};
use crate::projector::settings::{Occlusion, ProjectorSettings};
use crate::projector::source::{DrawOrder, Feed, PictureId};
use crate::projector::state::{Framing, ProjectorState, SeenBy};
use crate::render::LastValue;
use crate::runtime::clock;

pub struct SpotRenderer {
    real: Option<RealLight>,
    direct: Option<DirectLight>,
    beam: Option<Beam>,
    glare: Option<Glare>,
    bounce: Option<Bounce>,
    room: Room,
    fog: Option<Fog>,
    mean: Option<MeanLight>,
    /// The picture's broad colours, for the glare, the bounce and the mean light.
    colors: FramedPicture,
    lens: Option<LensView>,
    scene: Option<SharedScene>,
    pub feed: Feed,
    order: Rc<DrawOrder>,
    pacer: Pacer,
    drawn_for: LastValue<DrawnFor>,
    is_seen: bool,
    has_redrawn: bool,
}

/// When any of this changes, the picture is drawn again at once.
#[derive(Clone, PartialEq)]
struct DrawnFor {
    picture: PictureId,
    framing: Framing,
    refresh: Refresh,
    is_direct: bool,
    has_beam: bool,
    has_spill: bool,
}

impl DrawnFor {
    fn of(state: &ProjectorState) -> Self {
        Self {
            picture: state.reading.picture_id(),
            framing: state.framing.clone(),
            refresh: state.refresh,
            is_direct: state.is_direct,
            has_beam: state.settings.beam.is_some(),
            has_spill: state.settings.glare > 0.0 || state.settings.bounce > 0.0,
        }
    }
}

impl SpotRenderer {
    pub fn new() -> Self {
        Self {
            real: None,
            direct: None,
            beam: None,
            glare: None,
            bounce: None,
            room: Room::default(),
            fog: None,
            mean: None,
            colors: FramedPicture::default(),
            lens: None,
            scene: None,
            feed: Feed::default(),
            order: DrawOrder::shared(),
            pacer: Pacer::default(),
            drawn_for: LastValue::default(),
            is_seen: false,
            has_redrawn: false,
        }
    }

    pub fn refresh(&mut self) {
        self.pacer.request();
        if let Some(lens) = &mut self.lens {
            lens.refresh();
        }
    }

    /// Call it on each tick. Returns whether the light needs a frame to be drawn. Dust and bounce move if it `is_live`.
    pub fn rest(&mut self, is_live: bool) -> bool {
        self.feed.rest();
        if !self.is_seen {
            return false;
        }
        self.room.look();
        let is_moving = is_live && (self.bounce.is_some() || self.beam.is_some() || self.mean.is_some());
        is_moving
            || self.pacer.is_due(self.last_refresh(), clock().game_time)
            || self.real.as_ref().is_some_and(RealLight::needs_frame)
    }

    /// Whether it has drawn with these parts, and so compiled their shaders. The glare may never have faced a camera.
    pub fn has_drawn(&self, settings: &ProjectorSettings) -> bool {
        (self.real.is_some() || self.direct.is_some())
            && (self.beam.is_some() || settings.beam.is_none())
            && (self.bounce.is_some() || settings.bounce == 0.0)
            && settings.glare == 0.0
    }

    /// Whether the last `draw` drew the picture again.
    pub fn has_redrawn(&self) -> bool {
        self.has_redrawn
    }

    /// `state` is `None` for a light that is hidden or dark.
    pub fn draw(&mut self, state: Option<&ProjectorState>) {
        if let Some(state) = state
            && self.drawn_for.changes_to(&DrawnFor::of(state))
        {
            self.pacer.request();
        }
        let seen_by = state.and_then(|state| state.seen_by.as_ref());
        self.is_seen = seen_by.is_some();
        let is_due = self.pacer.redraws(self.last_refresh(), clock().game_time, self.is_seen);
        self.has_redrawn = is_due;
        match (state, seen_by) {
            (Some(state), Some(seen_by)) => self.show(state, seen_by, is_due),
            _ => self.hide(),
        }
        if let Some(mean) = &mut self.mean {
            match state {
                Some(state) => mean.show(state),
                None => mean.hide(),
            }
        }
    }

    fn last_refresh(&self) -> Refresh {
        self.drawn_for.last().map_or(Refresh::Manual, |drawn_for| drawn_for.refresh)
    }

    fn hide(&mut self) {
        if let Some(real) = &mut self.real {
            real.hide(self.pacer.is_stale());
        }
        if let Some(direct) = &mut self.direct {
            direct.hide();
        }
        if let Some(beam) = &mut self.beam {
            beam.hide();
        }
        if let Some(glare) = &mut self.glare {
            glare.hide();
        }
        if let Some(bounce) = &mut self.bounce {
            bounce.hide();
        }
        if let Some(fog) = &mut self.fog {
            fog.hide();
        }
        if self.lens.as_mut().is_some_and(LensView::has_rested_too_long) {
            self.lens = None;
        }
    }

    fn show(&mut self, state: &ProjectorState, seen_by: &SeenBy, is_due: bool) {
        keep(&mut self.real, !state.is_direct, RealLight::new);
        keep(&mut self.direct, state.is_direct, DirectLight::new);
        keep(&mut self.beam, state.settings.beam.is_some(), || Beam::new(&self.order));
        keep(&mut self.glare, state.settings.glare > 0.0, Glare::new);
        keep(&mut self.bounce, state.settings.bounce > 0.0, || Bounce::new(self.order.last_parent()));
        let needs = self.room.needs(state, &seen_by.viewport);
        let has_new_fog = keep(&mut self.fog, needs.even_fog.is_some(), Fog::new);
        let has_new_mean = keep(&mut self.mean, needs.indirect || needs.uneven_fog, MeanLight::new);
        if !self.needs_colors() {
            self.colors.clear();
        }
        let uses_shaders = self.direct.is_some()
            || self.beam.is_some()
            || self.glare.is_some()
            || self.bounce.is_some()
            || self.fog.is_some();

        self.draw_pictures(state, is_due || has_new_fog || has_new_mean, uses_shaders || self.mean.is_some());
        if let Some(mean) = &mut self.mean
            && let Some(colors) = self.colors.texture()
        {
            mean.read(colors, &needs);
        }
        if let Some(real) = &mut self.real {
            real.show(state);
        }
        keep(&mut self.scene, uses_shaders, SharedScene::get);
        if let Some(scene) = &self.scene {
            let surroundings = Surroundings::of(state, seen_by, scene);
            self.show_shaders(state, &surroundings, seen_by, &needs);
        } else {
            self.lens = None;
        }
    }

    fn needs_colors(&self) -> bool {
        self.glare.is_some() || self.bounce.is_some() || self.mean.is_some()
    }

    /// Draws the source, and from it the framed picture of each part that needs a new one.
    fn draw_pictures(&mut self, state: &ProjectorState, is_due: bool, uses_shaders: bool) {
        // A real light may share its picture with others, so it has a say of its own.
        let real_is_due = self.real.as_mut().is_some_and(|real| real.wants_picture(state, is_due));
        let shaders_are_due = is_due && uses_shaders;
        if !real_is_due && !shaders_are_due {
            return;
        }
        let picture = self.feed.draw(&state.reading, &self.order);
        let parent = self.order.framed_parent();
        if real_is_due && let Some(real) = &mut self.real {
            real.draw_picture(state, picture, parent);
        }
        if !shaders_are_due {
            return;
        }
        if let Some(direct) = &mut self.direct {
            direct.draw_picture(state, picture, &self.order);
        }
        if let Some(beam) = &mut self.beam {
            beam.draw_picture(state, picture, &self.order);
        }
        if let Some(fog) = &mut self.fog {
            fog.draw_picture(state, picture, &self.order);
        }
        if self.needs_colors() {
            self.colors.draw(&FramingPlan::colors(&state.framing), &state.framing, picture, parent);
        }
    }

    fn show_shaders(
        &mut self,
        state: &ProjectorState,
        surroundings: &Surroundings,
        seen_by: &SeenBy,
        needs: &RoomNeeds,
    ) {
        // Each use covers the lesser ones, and `None` is the least.
        let mut lens_use = self.direct.as_mut().and_then(|direct| direct.prepare(state, surroundings));
        if self.beam.is_some() || self.fog.is_some() {
            lens_use = lens_use.max(Some(LensUse::Air));
        }
        if state.settings.occlusion == Occlusion::Off {
            lens_use = None;
        }
        let has_shadows = lens_use.is_some();
        if self.bounce.is_some() {
            lens_use = lens_use.max(Some(LensUse::Bounce));
        }
        self.draw_lens(state, surroundings, lens_use, seen_by.frame_size);

        let shadows = if has_shadows { self.lens.as_ref() } else { None };
        if let Some(direct) = &mut self.direct {
            let shafts = if Beam::draws_own_shafts() { None } else { self.beam.as_ref() };
            direct.show(state, surroundings, shadows, shafts);
        }
        if let Some(beam) = &mut self.beam {
            beam.show(state, surroundings, shadows);
        }
        if let Some(fog) = &mut self.fog
            && let Some(environment) = &needs.even_fog
        {
            fog.show(state, &seen_by.viewport, environment, shadows);
        }
        let Some(colors) = self.colors.texture() else { return };
        if let Some(glare) = &mut self.glare {
            glare.show(state, surroundings, colors);
        }
        if let Some(bounce) = &mut self.bounce
            && let Some(lens) = &self.lens
        {
            bounce.show(state, surroundings, lens, colors);
        }
    }

    fn draw_lens(&mut self, state: &ProjectorState, surroundings: &Surroundings, needed: Option<LensUse>, size: f32) {
        let Some(needed) = needed else {
            self.lens = None;
            return;
        };
        if self.lens.is_none() {
            self.lens = LensView::new(surroundings);
        }
        if let Some(lens) = &mut self.lens {
            lens.draw(state, surroundings, needed, size);
        }
    }
}

/// Keeps a part in its slot for as long as it `is_wanted`. Returns whether it is new.
fn keep<T>(slot: &mut Option<T>, is_wanted: bool, create: impl FnOnce() -> T) -> bool {
    let is_new = is_wanted && slot.is_none();
    if is_new {
        *slot = Some(create());
    } else if !is_wanted {
        *slot = None;
    }
    is_new
}
