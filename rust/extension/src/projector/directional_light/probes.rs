//! What a directional light reads back, to tell how much of its light reaches a point.

use glam::{Vec2, Vec3};
use godot::classes::Viewport;
use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use limelight_core::projector::{DepthView, SunShare};

use super::caster::Casting;
use super::slide::{self, SlideOptions};
use super::sun::SunSettings;
use crate::projector::ask::{DepthProbe, PictureProbe, Shot, Sight};
use crate::projector::source::Picture;
use crate::render::{affine, vec3};

/// The side of the picture's copy, without its border.
const SIDE: f32 = 254.0;
/// The shadows are seen for this many metres around the points that were asked about.
const MARGIN: f32 = 16.0;
const WIDEST_RADIUS: f32 = 2000.0;
/// Things that are farther than this towards the sun cast no shadow on a point.
const HEADROOM: f32 = 100.0;
/// A point is forgotten after one to two times this many frames with questions.
const MEMORY: u32 = 120;
/// The view of the shadows has this x axis in the light's space. By that, `projector_sun.gdshader` knows to draw nothing.
const PROBE_AXIS: Vector2 = Vector2::new(0.6, 0.8);

/// A sun has no bounds, so its shadows are looked at where the game has lately asked about them.
#[derive(Default)]
pub struct AskedPlaces {
    older: Option<Aabb>,
    newer: Option<Aabb>,
    was_asked: bool,
    frames: u32,
}

impl AskedPlaces {
    pub fn note(&mut self, point: Vector3) {
        self.newer = Some(self.newer.map_or(Aabb::new(point, Vector3::ZERO), |bounds| bounds.expand(point)));
        self.was_asked = true;
    }

    /// The box around them. Call it once on each pre-draw.
    pub fn advance(&mut self) -> Option<Aabb> {
        self.frames += u32::from(std::mem::take(&mut self.was_asked));
        if self.frames >= MEMORY {
            self.frames = 0;
            self.older = self.newer.take();
        }
        self.older.into_iter().chain(self.newer).reduce(Aabb::merge)
    }
}

#[derive(Default)]
pub struct Probes {
    picture: PictureProbe<()>,
    /// How the picture was last cast. `None` for a plain sun.
    casting: Option<Casting>,
    /// Whether the sun has been a plain one, which is then the answer until a picture has been read.
    has_been_plain: bool,
    /// `None` for a sun without shadows.
    shadows: Option<DepthProbe>,
    /// The share of the light that a shadow or a black picture takes.
    opacity: f32,
}

impl Probes {
    /// Call it on each pre-draw, before the others.
    pub fn begin(&mut self, sun: &SunSettings, casting: Option<&Casting>) {
        self.picture.texels.fetch();
        self.casting = casting.cloned();
        self.has_been_plain |= casting.is_none();
        self.opacity = sun.param(LightParam::SHADOW_OPACITY).clamp(0.0, 1.0);
        self.shadows = sun.has_shadows.then(|| self.shadows.take().unwrap_or_default());
    }

    /// Has a picture that was just drawn copied, before the viewport `parent`.
    pub fn copy_picture(&mut self, picture: Picture, picture_size: Vector2, options: SlideOptions, parent: Rid) {
        let material = self.picture.draw(Vector2::splat(SIDE + 2.0), parent, ());
        // The answer is the same on every renderer.
        let options = SlideOptions { steps: 0, fades_in_srgb: false, ..options };
        slide::paint_level(material, picture, picture_size, Vector2::splat(SIDE), options);
    }

    /// `basis` is the light's, and `any` is any viewport in the tree.
    pub fn draw_shadows(&mut self, places: Aabb, basis: Basis, scenario: Rid, casters: u32, any: &Gd<Viewport>) {
        let Some(shadows) = &mut self.shadows else { return };
        let radius = (places.size.length() / 2.0 + MARGIN).min(WIDEST_RADIUS);
        let place = Transform3D::new(basis, places.center() + basis.col_c() * (radius + HEADROOM));
        let view = DepthView {
            to_view: affine(place.rotated_local(Vector3::BACK, PROBE_AXIS.angle())).inverse(),
            middle: Vec2::ZERO,
            half_size: Vec2::splat(radius),
            is_orthogonal: true,
            near: 1.0,
            far: HEADROOM + 2.0 * radius,
        };
        shadows.draw(Shot { scenario, view, sight: Sight::Shadows(casters) }, any, true);
    }

    /// The share of the sun that reaches a point, past all that is more than `margin` before it. `None` until it is known.
    pub fn share_at(&self, point: Vector3, margin: f32) -> Option<Vec3> {
        let mut share = self.picture_at(point).or(self.has_been_plain.then_some(Vec3::ONE))?;
        if let Some(shadows) = &self.shadows {
            match shadows.hides(vec3(point), margin) {
                Some(true) => share = Vec3::ZERO,
                None if !shadows.has_depths() => return None,
                // A point that is out of view has no shadow until the view has widened.
                _ => {}
            }
        }
        Some(Vec3::ONE.lerp(share, self.opacity))
    }

    fn picture_at(&self, point: Vector3) -> Option<Vec3> {
        let Some(casting) = &self.casting else { return Some(Vec3::ONE) };
        let Some(uv) = casting.frame.uv_at(casting.transform.affine_inverse() * point) else { return Some(Vec3::ONE) };
        let color = self.picture.texels.read(|(), texels| Some(texels.color_at((uv * SIDE + 1.0) / (SIDE + 2.0))))?;
        Some(SunShare::light_through(casting.shares, color))
    }
}
