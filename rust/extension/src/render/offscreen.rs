//! Viewports of our own, which are drawn only on request.

use godot::classes::rendering_server::{
    EnvironmentAmbientSource, EnvironmentBg, EnvironmentReflectionSource, ViewportMsaa, ViewportUpdateMode,
};
use godot::prelude::*;

use super::canvas::Canvas;
use super::item::Item;
use super::material::Material;
use super::server::{LastValue, Owned, server};
use super::viewport::TargetFormat;

/// A viewport with nothing in it.
pub struct OffscreenViewport(Owned);

impl OffscreenViewport {
    /// It is drawn before the viewport `parent`. Those with one parent are drawn in the order in which they were made.
    pub fn new(parent: Rid) -> Self {
        let mut server = server();
        let viewport = server.viewport_create();
        server.viewport_set_update_mode(viewport, ViewportUpdateMode::DISABLED);
        server.viewport_set_parent_viewport(viewport, parent);
        server.viewport_set_active(viewport, true);
        Self(Owned(viewport))
    }

    pub fn rid(&self) -> Rid {
        self.0.0
    }

    /// This waits for the render thread, so ask only once.
    pub fn texture(&self) -> Rid {
        server().viewport_get_texture(self.rid())
    }

    pub fn set_size(&self, size: Vector2i) {
        server().viewport_set_size(self.rid(), size.x, size.y);
    }

    /// Has it drawn once, in the coming frame.
    pub fn redraw(&self) {
        server().viewport_set_update_mode(self.rid(), ViewportUpdateMode::ONCE);
    }
}

/// A texture that a canvas item and its children draw into.
pub struct Offscreen {
    pub item: Item,
    pub texture: Rid,
    pub size: Vector2,
    viewport: OffscreenViewport,
    _canvas: Canvas,
}

impl Offscreen {
    /// It is drawn before the viewport `parent`.
    pub fn new(size: Vector2, parent: Rid) -> Self {
        Self::with_format(size, parent, TargetFormat::OFFSCREEN)
    }

    pub fn with_format(size: Vector2, parent: Rid, format: TargetFormat) -> Self {
        let target = Self::without_texture(size, parent, format);
        Self { texture: target.viewport.texture(), ..target }
    }

    /// One for a drawing that nobody reads. Making it does not wait for the render thread.
    pub fn without_texture(size: Vector2, parent: Rid, format: TargetFormat) -> Self {
        let mut server = server();
        let viewport = OffscreenViewport::new(parent);
        server.viewport_set_disable_3d(viewport.rid(), true);
        server.viewport_set_transparent_background(viewport.rid(), format.is_transparent);
        server.viewport_set_use_hdr_2d(viewport.rid(), format.is_hdr);
        if format.msaa > 0 {
            server.viewport_set_msaa_2d(viewport.rid(), ViewportMsaa::from_ord(format.msaa));
        }
        viewport.set_size(size.to_vector2i());
        let canvas = Canvas::new(viewport.rid());
        Self { item: Item::new(canvas.rid(), 0), texture: Rid::Invalid, size, viewport, _canvas: canvas }
    }

    pub fn rect(&self) -> Rect2 {
        Rect2::new(Vector2::ZERO, self.size)
    }

    pub fn redraw(&self) {
        self.viewport.redraw();
    }
}

/// A texture that one shader fills.
pub struct OffscreenPass {
    pub target: Offscreen,
    pub material: Material,
}

impl OffscreenPass {
    /// Its material has no shader until one is set.
    pub fn new(target: Offscreen) -> Self {
        let material = Material::default();
        target.item.set_material(material.rid());
        target.item.cover(&[target.rect()]);
        Self { target, material }
    }
}

/// A view of a 3D world through a camera of our own.
pub struct Offscreen3D {
    pub viewport: OffscreenViewport,
    camera: Owned,
    /// These three keep the game's tonemap, fog, ambient light, exposure and effects out of the view.
    environment: Owned,
    attributes: Owned,
    compositor: Owned,
    scenario: LastValue<Rid>,
    size: LastValue<Vector2i>,
}

impl Offscreen3D {
    /// It is drawn before the viewport `parent`.
    pub fn new(parent: Rid) -> Self {
        let mut server = server();
        let environment = Owned(server.environment_create());
        server.environment_set_background(environment.0, EnvironmentBg::COLOR);
        server
            .environment_set_ambient_light_ex(environment.0, Color::BLACK)
            .ambient(EnvironmentAmbientSource::DISABLED)
            .sky_contribution(0.0)
            .reflection_source(EnvironmentReflectionSource::DISABLED)
            .done();

        let camera = Owned(server.camera_create());
        let attributes = Owned(server.camera_attributes_create());
        let compositor = Owned(server.compositor_create());
        server.camera_set_environment(camera.0, environment.0);
        server.camera_set_camera_attributes(camera.0, attributes.0);
        server.camera_set_compositor(camera.0, compositor.0);

        let viewport = OffscreenViewport::new(parent);
        server.viewport_attach_camera(viewport.rid(), camera.0);
        server.viewport_set_disable_2d(viewport.rid(), true);
        server.viewport_set_positional_shadow_atlas_size(viewport.rid(), 0);
        Self {
            viewport,
            camera,
            environment,
            attributes,
            compositor,
            scenario: LastValue::default(),
            size: LastValue::default(),
        }
    }

    pub fn camera(&self) -> Rid {
        self.camera.0
    }

    pub fn environment(&self) -> Rid {
        self.environment.0
    }

    /// Its compositor, which has no effects.
    #[cfg(not(target_family = "wasm"))]
    pub fn compositor(&self) -> Rid {
        self.compositor.0
    }

    /// Scales the light of lamps and emission, but not unshaded colours.
    pub fn set_exposure(&self, exposure: f32) {
        server().camera_attributes_set_exposure(self.attributes.0, exposure, 1.0);
    }

    pub fn draw(&mut self, scenario: Rid, size: Vector2i) {
        if self.scenario.changes_to(&scenario) {
            server().viewport_set_scenario(self.viewport.rid(), scenario);
        }
        if self.size.changes_to(&size) {
            self.viewport.set_size(size);
        }
        self.viewport.redraw();
    }

    /// Draws a view that is wanted only for the state that it leaves in the renderer.
    pub fn draw_tiny(&mut self, scenario: Rid) {
        self.draw(scenario, Vector2i::splat(2));
    }
}
