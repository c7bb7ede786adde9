//! Makes a projector that is added in the Scene dock bright enough to see in daylight.
//!
//! The class's default can't do that: a saved scene leaves defaults out, and would change with it.

use godot::classes::light_3d::Param;
use godot::classes::{EditorInterface, SpotLight3D};
use godot::prelude::*;

/// The energy of a new projector. It gives a wall 4 m away about twice the light of the default sun.
const ENERGY: f32 = 8.0;

/// Listens to the Scene dock for as long as it lives.
#[derive(GodotClass)]
#[class(tool, init, internal)]
pub struct LimelightNewProjectors;

#[godot_api]
impl LimelightNewProjectors {
    pub fn start() -> Gd<Self> {
        let this = Self::new_gd();
        let Some(editor) = EditorInterface::singleton().get_base_control() else { return this };
        let docks = editor.find_children_ex("*").type_("SceneTreeDock").owned(false).done();
        for mut dock in docks.iter_shared() {
            if dock.has_signal("node_created") {
                dock.connect("node_created", &this.callable("brighten"));
            }
        }
        this
    }

    /// Called for each node that the dock makes. That includes instances of scenes, which keep their energy, but not
    /// copies or changes of type.
    #[func]
    fn brighten(&self, node: Option<Gd<Node>>) {
        let Some(node) = node else { return };
        if !node.is_class("ProjectorSpotLight") || !node.get_scene_file_path().is_empty() {
            return;
        }
        if let Ok(mut light) = node.try_cast::<SpotLight3D>()
            && light.get_param(Param::ENERGY) == 1.0
        {
            light.set_param(Param::ENERGY, ENERGY);
        }
    }
}
