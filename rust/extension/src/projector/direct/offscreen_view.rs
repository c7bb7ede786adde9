//! A 3D viewport of our own, which is drawn only when asked.

use godot::classes::rendering_server::{
    EnvironmentAmbientSource, EnvironmentBg, EnvironmentReflectionSource, ViewportUpdateMode,
};
use godot::prelude::*;

use crate::render::{LastValue, Owned, server};

pub struct OffscreenView {
    viewport: Owned,
    camera: Owned,
    /// These keep the game's tonemap, fog, ambient light, exposure and effects out of the view.
    environment: Owned,
    attributes: Owned,
    _compositor: Owned,
    scenario: LastValue<Rid>,
    size: LastValue<Vector2i>,
}

impl OffscreenView {
    /// Views with one parent are drawn in the order in which they were made, and before the parent.
    pub fn new(parent: Rid) -> Self {
        let mut server = server();
        let (viewport, camera) = (server.viewport_create(), server.camera_create());
        let (environment, attributes) = (server.environment_create(), server.camera_attributes_create());
        let compositor = server.compositor_create();
        server.environment_set_background(environment, EnvironmentBg::COLOR);
        server
            .environment_set_ambient_light_ex(environment, Color::BLACK)
            .ambient(EnvironmentAmbientSource::DISABLED)
            .sky_contribution(0.0)
            .reflection_source(EnvironmentReflectionSource::DISABLED)
            .done();
        server.camera_set_environment(camera, environment);
        server.camera_set_camera_attributes(camera, attributes);
        server.camera_set_compositor(camera, compositor);
        server.viewport_attach_camera(viewport, camera);
        server.viewport_set_disable_2d(viewport, true);
        server.viewport_set_positional_shadow_atlas_size(viewport, 0);
        server.viewport_set_update_mode(viewport, ViewportUpdateMode::DISABLED);
        server.viewport_set_parent_viewport(viewport, parent);
        server.viewport_set_active(viewport, true);
        Self {
            viewport: Owned(viewport),
            camera: Owned(camera),
            environment: Owned(environment),
            attributes: Owned(attributes),
            _compositor: Owned(compositor),
            scenario: LastValue::default(),
            size: LastValue::default(),
        }
    }

    pub fn viewport(&self) -> Rid {
        self.viewport.0
    }

    pub fn camera(&self) -> Rid {
        self.camera.0
    }

    pub fn environment(&self) -> Rid {
        self.environment.0
    }

    /// Scales the light of lamps and emission, but not unshaded colours.
    pub fn set_exposure(&self, exposure: f32) {
        server().camera_attributes_set_exposure(self.attributes.0, exposure, 1.0);
    }

    pub fn draw(&mut self, scenario: Rid, size: Vector2i) {
        if self.scenario.changes_to(&scenario) {
            server().viewport_set_scenario(self.viewport.0, scenario);
        }
        if self.size.changes_to(&size) {
            server().viewport_set_size(self.viewport.0, size.x, size.y);
        }
        server().viewport_set_update_mode(self.viewport.0, ViewportUpdateMode::ONCE);
    }

    /// For a view that is drawn only for the state that it leaves in the renderer.
    pub fn draw_tiny(&mut self, scenario: Rid) {
        self.draw(scenario, Vector2i::splat(2));
    }
}
