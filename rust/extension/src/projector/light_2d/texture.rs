//! The only way to give a PointLight2D node a texture of the server's.

use std::rc::Rc;

use godot::classes::{ITexture2D, PointLight2D};
use godot::prelude::*;

use crate::projector::engine::LightTexture;

/// Gives no light while it has no picture, or one that a stand-in has to scale.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Texture2D)]
pub struct LimelightLightTexture {
    picture: Option<Rc<LightTexture>>,
    /// Its texels for each unit.
    factor: f32,
}

impl LimelightLightTexture {
    pub fn of(picture: Option<Rc<LightTexture>>, factor: f32) -> Gd<Self> {
        Gd::from_object(Self { picture, factor })
    }

    pub fn shows(&self, picture: Option<&Rc<LightTexture>>, factor: f32) -> bool {
        (self.picture.as_ref().map(Rc::as_ptr), self.factor) == (picture.map(Rc::as_ptr), factor)
    }

    fn size(&self) -> Vector2i {
        self.picture.as_ref().map_or(Vector2i::ONE, |picture| (picture.size() / self.factor).ceil().to_vector2i())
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
        self.picture.as_ref().filter(|_| self.factor == 1.0).map_or(Rid::Invalid, |picture| picture.texture())
    }
}
