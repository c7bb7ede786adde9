//! Makes a projector that is added in the Scene dock bright enough to see in daylight.
//!
//! The class's default can't do that: a saved scene leaves defaults out, and would change with it.

use godot::classes::light_3d::Param;
use godot::classes::{EditorInterface, SpotLight3D};
use godot::prelude::*;

/// Gives a wall 4 m away about twice the light of the default sun.
const ENERGY: f32 = 8.0;

/// Works for as long as it lives.
#[derive(GodotClass)]
#[class(tool, init, internal)]
pub struct LimelightNewProjectors;

#[godot_api]
impl LimelightNewProjectors {
    pub fn start() -> Gd<Self> {
        let this = Self::new_gd();
        let editor = EditorInterface::singleton().get_base_control();
        let docks = editor.map(|editor| editor.find_children_ex("*").type_("SceneTreeDock").owned(false).done());
        for mut dock in docks.unwrap_or_default().iter_shared().filter(|dock| dock.has_signal("node_created")) {
            dock.connect("node_created", &this.callable("brighten"));
        }
        this
    }

    /// The dock also reports instances of scenes, but not copies or changes of type.
    #[func]
    fn brighten(&self, node: Option<Gd<Node>>) {
        let is_new = |node: &Gd<Node>| node.is_class("ProjectorSpotLight") && node.get_scene_file_path().is_empty();
        if let Some(mut light) = node.filter(is_new).and_then(|node| node.try_cast::<SpotLight3D>().ok())
            && light.get_param(Param::ENERGY) == 1.0
        {
            light.set_param(Param::ENERGY, ENERGY);
        }
    }
}
