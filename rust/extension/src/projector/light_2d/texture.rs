//! A Texture2D that stands for one of the server's textures. A PointLight2D node can be given one in no other way.

use std::rc::Rc;

use godot::classes::{ITexture2D, PointLight2D, Texture2D};
use godot::prelude::*;

use crate::projector::real_light::LightTexture;

/// Our texture for one light. It is taken off the light when this is dropped, which a hot reload does without any
/// notification.
pub struct ShownTexture {
    light: InstanceId,
    texture: Gd<LimelightLightTexture>,
}

impl ShownTexture {
    /// `factor` is the picture's texels for each unit. The caller puts `texture()` on the light.
    pub fn new(light: &Gd<PointLight2D>, picture: Option<Rc<LightTexture>>, factor: f32) -> Self {
        Self { light: light.instance_id(), texture: Gd::from_object(LimelightLightTexture { picture, factor }) }
    }

    pub fn texture(&self) -> Gd<Texture2D> {
        self.texture.clone().upcast()
    }

    pub fn shows(&self, picture: Option<&Rc<LightTexture>>, factor: f32) -> bool {
        let texture = self.texture.bind();
        texture.picture.as_ref().map(Rc::as_ptr) == picture.map(Rc::as_ptr) && texture.factor == factor
    }
}

impl Drop for ShownTexture {
    fn drop(&mut self) {
        if let Ok(mut light) = Gd::<PointLight2D>::try_from_instance_id(self.light)
            && light.get_texture().is_some_and(|held| held.instance_id() == self.texture.instance_id_unchecked())
        {
            light.set_texture(Gd::null_arg());
        }
    }
}

/// It gives no light while it has no picture, or one that a `ScaledLight` has to show.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Texture2D)]
pub struct LimelightLightTexture {
    picture: Option<Rc<LightTexture>>,
    factor: f32,
}

impl LimelightLightTexture {
    fn size(&self) -> Vector2i {
        self.picture.as_ref().map_or(Vector2i::ONE, |picture| (picture.size() / self.factor).ceil().to_vector2i())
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
        match &self.picture {
            Some(picture) if self.factor == 1.0 => picture.texture(),
            _ => Rid::Invalid,
        }
    }
}
