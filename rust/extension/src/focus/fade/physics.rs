//! The physics servers. They are called by name, since an engine may be built without them.

use godot::classes::Engine;
use godot::prelude::*;

/// Each server, with the class of its characters.
const SERVERS: [(&str, &str); 2] = [("PhysicsServer2D", "CharacterBody2D"), ("PhysicsServer3D", "CharacterBody3D")];
/// Both servers' constants.
const BODY_MODE_STATIC: i32 = 0;
const BODY_MODE_KINEMATIC: i32 = 1;
const BODY_STATE_TRANSFORM: i32 = 0;

fn server(name: &str) -> Option<Gd<Object>> {
    let engine = Engine::singleton();
    if engine.has_singleton(name) { engine.get_singleton(name) } else { None }
}

pub fn set_active(is_active: bool) {
    for (name, _) in SERVERS {
        if let Some(mut server) = server(name) {
            server.call("set_active", vslice![is_active]);
        }
    }
}

/// Puts each character that was moved under cover at its new place. A server moves a kinematic body only at the end of
/// its next step, so a new door would find it in its old place. Runs users' code.
pub fn place_characters(root: &Gd<Node>) {
    for (name, class) in SERVERS {
        let Some(mut server) = server(name) else { continue };
        let characters: Vec<_> = root.find_children_ex("*").type_(class).owned(false).done().iter_shared().collect();
        for mut character in characters {
            if !character.is_instance_valid() || !character.is_inside_tree() {
                continue;
            }
            let (body, place) = (character.call("get_rid", &[]), character.call("get_global_transform", &[]));
            let is_kinematic = server.call("body_get_mode", vslice![body]) == BODY_MODE_KINEMATIC.to_variant();
            if is_kinematic && server.call("body_get_state", vslice![body, BODY_STATE_TRANSFORM]) != place {
                server.call("body_set_mode", vslice![body, BODY_MODE_STATIC]);
                server.call("body_set_state", vslice![body, BODY_STATE_TRANSFORM, place]);
                server.call("body_set_mode", vslice![body, BODY_MODE_KINEMATIC]);
            }
        }
    }
}
