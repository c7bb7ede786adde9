//! The only way to give a PointLight2D node a texture of the server's.

use std::rc::Rc;

use godot::classes::{ITexture2D, PointLight2D};
use godot::prelude::*;

use crate::projector::engine::Plate;

/// Gives no light while it has no plate.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Texture2D)]
pub struct LimelightLightTexture {
    plate: Option<Rc<Plate>>,
}

impl LimelightLightTexture {
    pub fn of(plate: Option<Rc<Plate>>) -> Gd<Self> {
        Gd::from_object(Self { plate })
    }

    pub fn shows(&self, plate: Option<&Rc<Plate>>) -> bool {
        self.plate.as_ref().map(Rc::as_ptr) == plate.map(Rc::as_ptr)
    }

    fn size(&self) -> Vector2i {
        self.plate.as_ref().map_or(Vector2i::ONE, |plate| plate.size().to_vector2i())
    }
}

/// Takes the texture off its light when dropped, which a hot reload does without any notification.
pub struct Shown {
    pub light: InstanceId,
    pub texture: Gd<LimelightLightTexture>,
}

impl Drop for Shown {
    fn drop(&mut self) {
        if let Ok(mut light) = Gd::<PointLight2D>::try_from_instance_id(self.light)
            && light.get_texture().is_some_and(|held| held.instance_id() == self.texture.instance_id_unchecked())
        {
            light.set_texture(Gd::null_arg());
        }
    }
}

#[godot_api]
impl ITexture2D for LimelightLightTexture {
    fn get_width(&self) -> i32 {
        self.size().x
    }

    fn get_height(&self) -> i32 {
        self.size().y
    }

    fn get_rid(&self) -> Rid {
        self.plate.as_ref().map_or(Rid::Invalid, |plate| plate.texture())
    }
}
