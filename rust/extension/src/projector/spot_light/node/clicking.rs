//! Tells the router where pointers meet a spot light's picture.

use std::rc::Rc;

use godot::classes::{InputEvent, SubViewport, Viewport};
use godot::prelude::*;

use super::{CLASS, ProjectorSpotLight};
use crate::projector::ask::{DepthProbe, Interest, draws_nothing};
use crate::projector::click::{Projected, Router, Spot};
use crate::projector::source::PictureSource;
use crate::projector::spot_light::probes::camera_shot;
use crate::projector::state::ProjectorState;
use crate::render::{Camera, vec3, vector2, vector3};
use crate::runtime::{WeakNode, in_editor, is_in_tree, refuse_off_main_thread, run_deferred};

/// A screen counts as the first surface even if the depths have one this many metres before it.
const SCREEN_SLACK: f32 = 0.02;
/// The places on each of the picture's axes that tell whether it is in view.
const SAMPLED_UVS: [f32; 5] = [0.02, 0.25, 0.5, 0.75, 0.98];

#[derive(Default)]
pub struct Clicking {
    router: Option<Rc<Router>>,
    /// That of scripts, which send events at points.
    interest: Interest,
    /// The viewport whose camera last saw the light, and that camera's depths while it does.
    viewport: WeakNode,
    surfaces: Option<DepthProbe>,
}

impl Clicking {
    /// Depths come only while frames are drawn.
    pub fn needs_frame(&self) -> bool {
        self.surfaces.is_some() || self.interest.is_awake()
    }

    /// Call it when the light leaves the tree. What is held is let go later, since that runs users' code.
    pub fn stop(&mut self) {
        self.surfaces = None;
        if let Some(router) = self.router.take() {
            run_deferred(move || router.stop());
        }
    }
}

#[godot_api(secondary)]
impl ProjectorSpotLight {
    /// Gives an event to the Controls in the picture, as if it had happened at a point of the world, such as where a RayCast3D or a VR pointer hits. Returns whether they took it.
    ///
    /// A mouse's or a finger's event gets its place from `point`, and is dropped beside the picture and in shadow, unless it goes on with a press. Any other event is passed on as it is. It works with [member interactive] off too, but then knows the shadows only from three frames after the first call.
    #[func(gd_self)]
    fn push_input_at(mut this: Gd<Self>, event: Option<Gd<InputEvent>>, point: Vector3) -> bool {
        if refuse_off_main_thread(CLASS, "push_input_at") || !is_in_tree(&this) {
            return false;
        }
        let Some(event) = event else { return false };
        this.bind_mut().clicking.interest.note_question();
        let router = this.bind_mut().router();
        router.send_at(&event, point)
    }

    /// Whether a LineEdit or a TextEdit in the picture is being edited. `Input` still reports the keys that it gets, so keep the player still while this is true.
    #[func]
    fn is_typing(&self) -> bool {
        let router = self.clicking.router.as_ref();
        !refuse_off_main_thread(CLASS, "is_typing") && router.is_some_and(|router| router.edited_field().is_some())
    }
}

impl ProjectorSpotLight {
    /// Call it on each tick. Runs users' code.
    pub(super) fn route_input(this: &mut Gd<Self>) {
        let mut light = this.bind_mut();
        if in_editor() || (!light.interactive() && light.clicking.router.is_none()) {
            return;
        }
        let viewport = if light.interactive() { light.input_viewport() } else { None };
        let (router, host) = (light.router(), light.host.clone());
        drop(light);
        if router.tick(viewport) {
            host.refresh();
        }
    }

    /// Call it on each pre-draw. Returns whether the light's shadows are needed.
    pub(super) fn draw_pointer_probe(&mut self, state: Option<&ProjectorState>) -> bool {
        let is_scripted = self.clicking.interest.advance(state.is_some());
        if self.interactive()
            && !in_editor()
            && let Some(state) = state
            && matches!(state.reading.source, PictureSource::Viewport(_))
            && let Some(seen_by) = &state.seen_by
            && let Some(shot) = camera_shot(state, &seen_by.viewport)
        {
            self.clicking.viewport = WeakNode::new(Some(&seen_by.viewport));
            self.clicking.surfaces.get_or_insert_default().draw(shot, &seen_by.viewport, true);
            return true;
        }
        self.clicking.surfaces = None;
        is_scripted
    }

    fn router(&mut self) -> Rc<Router> {
        let light = ProjectedSpot(self.base().instance_id());
        self.clicking.router.get_or_insert_with(|| Router::new(light)).clone()
    }

    fn input_viewport(&self) -> Option<Gd<Viewport>> {
        self.clicking.viewport.get().filter(is_in_tree).or_else(|| self.base().get_viewport())
    }
}

struct ProjectedSpot(InstanceId);

impl ProjectedSpot {
    fn light(&self) -> Option<Gd<ProjectorSpotLight>> {
        Gd::try_from_instance_id(self.0).ok().filter(is_in_tree)
    }

    /// Whether the picture lands outside the view, as it does for a player in the cone who faces the lens. Runs users' code.
    fn is_looked_away_from(&self) -> Option<bool> {
        let viewport = self.light()?.bind().input_viewport()?;
        let camera = Camera::of(&viewport)?.node;
        let middle = viewport.get_visible_rect().center();
        let ahead = self.surface_along(camera.project_ray_origin(middle), camera.project_ray_normal(middle));
        if ahead.and_then(|point| self.spot_at(point)).is_some_and(|spot| spot.is_shown) {
            return Some(false);
        }
        let mut this = self.light()?;
        let throw = ProjectorSpotLight::throw_now(&mut this)?;
        let lens = throw.to_light.inverse().transform_point3(glam::Vec3::ZERO);
        let light = this.bind();
        let shadows = light.asking.shadows.as_ref()?;
        let uvs = SAMPLED_UVS.into_iter().flat_map(|u| SAMPLED_UVS.map(|v| glam::Vec2::new(u, v)));
        let landings: Vec<_> = uvs.filter_map(|uv| shadows.landing(lens, throw.ray(uv))).collect();
        let camera = Camera::of(&light.input_viewport()?)?.node;
        Some(!landings.is_empty() && !landings.into_iter().any(|point| camera.is_position_in_frustum(vector3(point))))
    }
}

impl Projected for ProjectedSpot {
    fn picture(&self) -> Option<Gd<SubViewport>> {
        let light = self.light()?;
        if !light.bind().gives_light() || !light.can_process() {
            return None;
        }
        let PictureSource::Viewport(mut viewport) = ProjectorSpotLight::read_source(&light)?.source else {
            return None;
        };
        let hosted = self.light()?.bind().host.content_viewport();
        // A scene's own viewport is deaf until now. Its popups have to open inside the picture.
        if hosted.as_ref() == Some(&viewport) && viewport.is_input_disabled() {
            viewport.set_disable_input(false);
            viewport.set_embedding_subwindows(true);
        }
        Some(viewport)
    }

    fn surface_along(&self, origin: Vector3, direction: Vector3) -> Option<Vector3> {
        let mut this = self.light()?;
        let throw = ProjectorSpotLight::throw_now(&mut this)?;
        let (origin, direction) = (vec3(origin), vec3(direction));
        let light = this.bind();
        let viewer = throw.to_light.transform_point3(origin);
        if light.screen_face().is_some_and(|face| face.is_hidden_from(viewer)) {
            return None;
        }
        // A screen is known exactly, also where it is transparent and has no depth.
        let on_screen = light.screen_face().and_then(|face| {
            let hit = face.hit(viewer, throw.to_light.transform_vector3(direction))?;
            Some(throw.to_light.inverse().transform_point3(hit))
        });
        let reach = light.interactive_distance();
        let is_in_reach = |point: &glam::Vec3| reach == 0.0 || point.distance(origin) <= reach;
        if draws_nothing() {
            return on_screen.filter(is_in_reach).map(vector3);
        }
        let surfaces = light.clicking.surfaces.as_ref()?;
        let on_screen = on_screen.filter(|&point| surfaces.hides(point, SCREEN_SLACK) == Some(false));
        on_screen.or_else(|| surfaces.first_surface(origin, direction)).filter(is_in_reach).map(vector3)
    }

    fn spot_at(&self, point: Vector3) -> Option<Spot> {
        let mut this = self.light()?;
        let (throw, point) = (ProjectorSpotLight::throw_now(&mut this)?, vec3(point));
        let share = this.bind().asking.shadows.as_ref().and_then(|shadows| shadows.share_at(point, 0.0));
        let is_shown = throw.shown_uv_at(point).is_some() && share != Some(0.0);
        Some(Spot { uv: vector2(throw.uv_at(point).filter(|uv| uv.is_finite())?), is_shown })
    }

    fn is_seen(&self) -> bool {
        let sees_cone = self.light().is_some_and(|light| light.bind().clicking.surfaces.is_some());
        draws_nothing() || (sees_cone && self.is_looked_away_from() != Some(true))
    }
}
