//! Our own shaders, meshes and textures. Each is made once for all nodes, and kept until the library stops, because a
//! freed shader would have to be compiled again.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::prelude::*;

use crate::runtime::shared;

type Resources = RefCell<HashMap<String, Gd<Resource>>>;

/// The resource of this name. `create` makes it on first use.
pub fn kept<T: Inherits<Resource>>(name: &str, create: impl FnOnce() -> Gd<T>) -> Gd<T> {
    let resources = shared::<Resources>();
    if let Some(known) = resources.borrow().get(name) {
        return known.clone().cast();
    }
    let resource = create();
    resources.borrow_mut().insert(name.into(), resource.clone().upcast());
    resource
}

/// Lets a search for leaks tell these resources from the objects that should have been freed.
#[derive(GodotClass)]
#[class(init, internal, tool)]
struct LimelightKeptResources;

#[godot_api]
impl LimelightKeptResources {
    #[func]
    fn count() -> i64 {
        shared::<Resources>().borrow().len() as i64
    }
}
