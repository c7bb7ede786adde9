//! What a game can ask a spot light.

use glam::Vec3;
use godot::prelude::*;
use limelight_core::projector::{EdgeGain, Throw};

use super::{CLASS, ProjectorSpotLight};
use crate::projector::ask::{Interest, draws_nothing};
use crate::projector::source::Reading;
use crate::projector::spot_light::describe::{LightPlacement, color_of, energy_of, shine_of};
use crate::projector::spot_light::probes::{PictureCopy, Shadows, throw_of};
use crate::projector::spot_light::screen::Moment;
use crate::projector::state::ProjectorState;
use crate::render::{vec2, vec3, vector2, vector3};
use crate::runtime::{is_in_tree, refuse_off_main_thread};

#[derive(Default)]
pub struct Asking {
    interest: Interest,
    picture: Option<PictureCopy>,
    pub shadows: Option<Shadows>,
    /// The light's linear colour on the last frame.
    color: Vec3,
    /// What stands for the picture in a headless game.
    headless: Option<(EdgeGain, Throw)>,
}

impl Asking {
    pub fn refresh(&mut self) {
        if let Some(picture) = &mut self.picture {
            picture.refresh();
        }
        if let Some(shadows) = &mut self.shadows {
            shadows.refresh();
        }
    }

    pub fn needs_frame(&self) -> bool {
        self.interest.is_awake()
    }

    /// Lets go of what it holds in the renderer.
    pub fn rest(&mut self) {
        self.picture = None;
        self.shadows = None;
        self.headless = None;
    }

    /// The light at a point, for an energy of 1.
    fn light_at(&self, point: Vec3, radius: f32) -> Option<Vec3> {
        if let Some((gain, throw)) = &self.headless {
            throw.shown_uv_at(point)?;
            return Some(self.color * throw.strength_at(&throw.frame, *gain, point)?.0);
        }
        let light = self.picture.as_ref()?.light_at(point)?;
        Some(self.color * light * self.shadows.as_ref()?.share_at(point, radius)?)
    }
}

#[godot_api(secondary)]
impl ProjectorSpotLight {
    /// The UV of the source that is thrown towards a point of the world, through the flips, the fit, the keystone, the corners and the screen. It is beyond 0 to 1 beside the picture, and `Vector2.INF` behind the light. Shadows and the range don't count.
    #[func(gd_self)]
    fn get_picture_uv(mut this: Gd<Self>, point: Vector3) -> Vector2 {
        if refuse_off_main_thread(CLASS, "get_picture_uv") {
            return Vector2::INF;
        }
        Self::throw_now(&mut this).and_then(|throw| throw.uv_at(vec3(point))).map_or(Vector2::INF, vector2)
    }

    /// The direction in the world in which a UV of the source leaves the light's position. It undoes [method get_picture_uv]. It is zero while the light is outside the tree or has lost its source.
    #[func(gd_self)]
    fn get_ray_direction(mut this: Gd<Self>, uv: Vector2) -> Vector3 {
        if refuse_off_main_thread(CLASS, "get_ray_direction") {
            return Vector3::ZERO;
        }
        Self::throw_now(&mut this).map_or(Vector3::ZERO, |throw| vector3(throw.ray(vec2(uv))))
    }

    /// The linear light that arrives at a point of the world: the picture's colour, times the light's colour and energy, dimmed by distance. It is black outside the frame, in shadow and while the light is off.
    ///
    /// The middle of a body is in that body's own shadow, so give the `radius` of a ball that holds it: what is that near the point casts no shadow on it. The light is still that of the one point.
    ///
    /// The answer is up to three frames old, and so black for the three frames after the first call. A headless game gets a white picture with no shadows.
    #[func]
    fn get_light_at(&mut self, point: Vector3, #[opt(default = 0.0)] radius: f32) -> Color {
        if refuse_off_main_thread(CLASS, "get_light_at") {
            return Color::BLACK;
        }
        if self.asking.interest.note_question() {
            // Copying a picture that is refreshed by hand draws its source, so the light shows that drawing too.
            self.host.refresh();
        }
        let Some(light) = self.asking.light_at(vec3(point), radius.max(0.0)) else { return Color::BLACK };
        let light = light * energy_of(&self.base(), &self.checks).unwrap_or(0.0);
        Color::from_rgb(light.x, light.y, light.z)
    }
}

impl ProjectorSpotLight {
    /// The picture as the properties and the transforms have it now, even if the light is off. Runs users' code.
    pub(super) fn throw_now(this: &mut Gd<Self>) -> Option<Throw> {
        if !is_in_tree(this) {
            return None;
        }
        Self::with_sources_updated(this.clone())?;
        let reading = Self::look(this, Moment::Now)?;
        if !is_in_tree(this) {
            return None;
        }
        let light = this.bind();
        let state = light.description(light.settings(), LightPlacement::Teleported, &reading).state_in_the_dark()?;
        Some(throw_of(&state))
    }

    pub(super) fn gives_light(&self) -> bool {
        !self.base().is_negative() && shine_of(&self.base(), &self.checks).is_some()
    }

    /// Call it on each tick. A headless game has no pre-draw. Runs users' code.
    pub(super) fn prepare_headless_answers(this: &mut Gd<Self>) {
        if !draws_nothing() || !this.bind_mut().asking.interest.advance(true) {
            return;
        }
        let throw = Self::throw_now(this);
        if is_in_tree(this) {
            let mut light = this.bind_mut();
            light.asking.headless = throw.map(|throw| (throw.frame.edge_gain(throw.attenuation), throw));
            light.note_color();
        }
    }

    fn note_color(&mut self) {
        let color = color_of(&self.base(), &self.checks).filter(|_| !self.base().is_negative());
        let color = color.unwrap_or(Color::BLACK).srgb_to_linear();
        self.asking.color = Vec3::new(color.r, color.g, color.b);
    }

    /// Call it on each pre-draw, after the light is drawn. `state` is `None` for a light that is off.
    pub(super) fn draw_probes(&mut self, state: Option<&ProjectorState>, reading: Option<&Reading>) {
        let is_asked = self.asking.interest.advance(state.is_some());
        let is_pointed_at = self.draw_pointer_probe(state);
        let mut dark = None;
        if is_asked
            && state.is_none()
            && let Some(reading) = reading
        {
            dark = self.description(self.settings(), self.placement(), reading).state_in_the_dark();
        }
        let Some(state) = state.or(dark.as_ref()).filter(|_| is_asked || is_pointed_at) else {
            return self.asking.rest();
        };
        if let Some(viewport) = self.base().get_viewport() {
            self.asking.shadows.get_or_insert_default().draw(state, &viewport);
        }
        if is_asked && let Some(renderer) = &mut self.renderer {
            let picture = self.asking.picture.get_or_insert_with(|| PictureCopy::new(state));
            if renderer.has_redrawn() {
                picture.refresh();
            }
            picture.draw(state, &mut renderer.feed);
            self.note_color();
        }
    }
}
