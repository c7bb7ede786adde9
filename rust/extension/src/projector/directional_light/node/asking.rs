//! How the directional light answers a game that asks for its light.

use glam::Vec3;
use godot::classes::DirectionalLight3D;
use godot::classes::rendering_server::LightParam;
use godot::prelude::*;

use super::{CLASS, ProjectorDirectionalLight};
use crate::projector::ask::{Interest, draws_nothing};
use crate::projector::directional_light::caster::Casting;
use crate::projector::directional_light::probes::{AskedPlaces, Probes};
use crate::projector::directional_light::sun::SunSettings;
use crate::runtime::refuse_off_main_thread;

#[derive(Default)]
pub struct Asking {
    pub interest: Interest,
    places: AskedPlaces,
    /// `None` until the light is asked, and while it rests.
    pub probes: Option<Probes>,
}

#[godot_api(secondary)]
impl ProjectorDirectionalLight {
    /// The linear light at a point of the world: the picture there, times `light_color` and `light_energy`. It is black in shadow, and while the light is off or negative. Nothing within `radius` of the point casts a shadow on it, so pass one that holds a body.
    ///
    /// The answer is up to three frames old, and so black for the three frames after the first call. A headless game gets a plain sun with no shadows.
    #[func]
    fn get_light_at(&mut self, point: Vector3, #[opt(default = 0.0)] radius: f32) -> Color {
        if refuse_off_main_thread(CLASS, "get_light_at") || !point.is_finite() {
            return Color::BLACK;
        }
        self.asking.interest.note_question();
        self.asking.places.note(point);
        let sun = SunSettings::of(&self.base());
        if !self.is_shining(&sun) || sun.is_negative {
            return Color::BLACK;
        }
        let share = match &self.asking.probes {
            _ if draws_nothing() => Vec3::ONE,
            Some(probes) => probes.share_at(point, radius.max(0.0)).unwrap_or_default(),
            None => Vec3::ZERO,
        };
        let color = self.base().get_color().srgb_to_linear();
        let light = (Vec3::new(color.r, color.g, color.b) * share * sun.param(LightParam::ENERGY)).max(Vec3::ZERO);
        Color::from_rgb(light.x, light.y, light.z)
    }
}

impl ProjectorDirectionalLight {
    /// Call it on each pre-draw, before the picture is drawn. `casting` is `None` for a plain sun.
    pub(super) fn draw_probes(&mut self, sun: &SunSettings, casting: Option<&Casting>) {
        let is_shining = self.is_shining(sun);
        if !self.asking.interest.advance(is_shining) {
            self.asking.probes = None;
            return;
        }
        if self.asking.probes.is_none() {
            // The picture is copied only as it is drawn.
            self.host.refresh();
        }
        let light = self.to_gd().upcast::<DirectionalLight3D>();
        let transform = self.drawn_transform();
        let probes = self.asking.probes.get_or_insert_default();
        // A light that is off keeps its last answer for when it comes on again.
        if !is_shining {
            return;
        }
        probes.begin(sun, casting);
        if let Some(places) = self.asking.places.advance()
            && let Some(transform) = transform
            && let Some((world, viewport)) = light.get_world_3d().zip(light.get_viewport())
        {
            probes.draw_shadows(places, transform.basis, world.get_scenario(), sun.caster_mask, &viewport);
        }
    }
}
