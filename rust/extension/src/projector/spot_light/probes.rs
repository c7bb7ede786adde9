//! What a spot light reads back, to tell where its light arrives and what a pointer is on.

use std::rc::Rc;

use glam::{Affine3A, Vec2, Vec3};
use godot::classes::Viewport;
use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::projector::{DepthView, EdgeGain, Frame, Pacer, Throw};

use crate::projector::ask::{DepthProbe, PictureProbe, Shot, Sight};
use crate::projector::framed_picture::FramingPlan;
use crate::projector::scene::SceneCamera;
use crate::projector::settings::Occlusion;
use crate::projector::source::{DrawOrder, Feed, PictureId};
use crate::projector::state::{Framing, ProjectorState};
use crate::render::{LastValue, affine, vec2, vec3};
use crate::runtime::clock;

const NEAR: f32 = 0.025;

pub fn throw_of(state: &ProjectorState) -> Throw {
    let frame = state.framing.frame.clone();
    Throw {
        to_light: Affine3A::from_mat3(frame.turn) * affine(state.pose.transform).inverse(),
        frame,
        source_share: vec2(state.reading.source_size / state.reading.size),
        range: state.pose.range,
        attenuation: state.attenuation,
    }
}

/// The framed picture.
pub struct PictureCopy {
    probe: PictureProbe<(Frame, EdgeGain)>,
    /// The light as it was last drawn.
    throw: Throw,
    pacer: Pacer,
    drawn_for: LastValue<(PictureId, Framing)>,
    order: Rc<DrawOrder>,
}

impl PictureCopy {
    pub fn new(state: &ProjectorState) -> Self {
        Self {
            probe: PictureProbe::default(),
            throw: throw_of(state),
            pacer: Pacer::default(),
            drawn_for: LastValue::default(),
            order: DrawOrder::shared(),
        }
    }

    /// Has it drawn again on the next frame.
    pub fn refresh(&mut self) {
        self.pacer.request();
    }

    /// Call it on each pre-draw.
    pub fn draw(&mut self, state: &ProjectorState, feed: &mut Feed) {
        self.probe.texels.fetch();
        self.throw = throw_of(state);
        if self.drawn_for.changes_to(&(state.reading.picture_id(), state.framing.clone())) {
            self.pacer.request();
        }
        if self.pacer.redraws(state.refresh, clock().game_time, true) {
            let picture = feed.draw(&state.reading, &self.order);
            let plan = FramingPlan::probe(&state.framing);
            let drawn_for = (state.framing.frame.clone(), state.framing.edge_gain);
            let material = self.probe.draw(plan.size(), self.order.framed_parent(), drawn_for);
            plan.paint(material, &state.framing, picture);
        }
    }

    /// The linear light at a point, for a white light whose energy is 1 and that casts no shadow.
    pub fn light_at(&self, point: Vec3) -> Option<Vec3> {
        self.probe.texels.read(|(frame, gain), texels| {
            let (strength, uv) = self.throw.strength_at(frame, *gain, point)?;
            let [r, g, b] = texels.color_at(uv).to_array();
            let color = Color::from_rgb(r, g, b).srgb_to_linear();
            Some(Vec3::new(color.r, color.g, color.b) * strength)
        })
    }
}

/// The depths from the lens.
#[derive(Default)]
pub struct Shadows {
    probe: DepthProbe,
    /// The share of the light that a shadow takes.
    opacity: f32,
}

impl Shadows {
    pub fn refresh(&mut self) {
        self.probe.refresh();
    }

    /// Call it on each pre-draw. `any` is any viewport in the tree.
    pub fn draw(&mut self, state: &ProjectorState, any: &Gd<Viewport>) {
        // The engine's own light has live shadows, whatever the beam's are.
        let occlusion = if state.is_direct { state.settings.occlusion } else { Occlusion::Live };
        if occlusion == Occlusion::Off {
            *self = Self::default();
            return;
        }
        self.opacity = state.light_param(LightParam::SHADOW_OPACITY).unwrap_or(1.0).clamp(0.0, 1.0);
        let view = DepthView {
            to_view: affine(state.pose.transform).inverse(),
            middle: Vec2::ZERO,
            half_size: state.framing.frame.extent,
            is_orthogonal: false,
            near: NEAR,
            far: state.pose.range,
        };
        let sight = Sight::Shadows(state.pose.cull_mask & state.options.caster_mask);
        self.probe.draw(Shot { scenario: state.pose.scenario, view, sight }, any, occlusion == Occlusion::Live);
    }

    /// Where a ray from the lens lands. `None` if it meets nothing, or that is not known yet.
    pub fn landing(&self, lens: Vec3, direction: Vec3) -> Option<Vec3> {
        self.probe.first_surface(lens, direction)
    }

    /// The share of the light that gets past what is more than `margin` before a point. `None` until that is known.
    pub fn share_at(&self, point: Vec3, margin: f32) -> Option<f32> {
        if self.opacity == 0.0 {
            return Some(1.0);
        }
        match self.probe.hides(point, margin) {
            Some(false) => Some(1.0),
            Some(true) => Some(1.0 - self.opacity),
            None => self.probe.has_depths().then_some(0.0),
        }
    }
}

/// The shot of the part of a camera's view that the light can reach. `None` if it reaches none.
pub fn camera_shot(state: &ProjectorState, viewport: &Gd<Viewport>) -> Option<Shot> {
    let camera = SceneCamera::of(viewport)?;
    let pyramid = camera.pyramid(&state.pose, &state.framing.frame);
    // A square keeps its buffers as the camera moves.
    let (middle, half_side) = camera.view.square_around(camera.view.crop(&pyramid)?)?;
    // No lit point is farther from the lens than the range.
    let lens = vec3(camera.transform.affine_inverse() * state.pose.transform.origin);
    let far = (state.pose.range + lens.length()).min(camera.view.depth_to_cover(&pyramid));
    let view = DepthView {
        to_view: affine(camera.transform).inverse(),
        middle,
        half_size: Vec2::splat(half_side),
        is_orthogonal: camera.view.is_orthogonal(),
        near: camera.view.near,
        far: far.max(camera.view.near + 0.1) * 1.01,
    };
    Some(Shot { scenario: camera.scenario, view, sight: Sight::Surfaces(camera.cull_mask) })
}
