//! The user's textures, in the forms that the effects need, kept up with their changes. Reading a texture may run the
//! user's code, so the node must not be borrowed meanwhile.

use std::any::Any;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;

use crate::render::{Sprite, TextureWatch, server, shown_pixels};
use crate::runtime::{Held, clock};

/// How an effect wants a texture.
#[derive(Clone, Copy)]
pub enum TextureForm {
    /// As a `Sprite`.
    Sprite,
    /// As whatever this function makes of its pixels. It is called only when they change.
    Pixels(fn(Gd<Image>) -> Option<Box<dyn Any>>),
}

/// A texture that an effect draws with.
pub struct TextureUse {
    /// The effect finds it again by this name.
    pub name: &'static str,
    pub texture: Held<Texture2D>,
    pub form: TextureForm,
}

/// The textures that the effect uses, as they were last read.
#[derive(Default)]
pub struct Textures(Vec<ReadTexture>);

impl Textures {
    pub fn get(&self, name: &str) -> Option<&ReadTexture> {
        self.0.iter().find(|read| read.source.name == name)
    }

    /// What was made of the texture of this name.
    pub fn made<T: Any>(&self, name: &str) -> Option<&T> {
        self.get(name)?.made.as_ref()?.downcast_ref()
    }

    pub fn are_current(&self, used: &[TextureUse]) -> bool {
        let is_current = |one: &TextureUse| self.get(one.name).is_some_and(|read| read.is_current(one));
        self.0.len() == used.len() && used.iter().all(is_current)
    }

    /// Runs users' code.
    pub fn read(mut self, used: Vec<TextureUse>) -> Self {
        let mut textures = Vec::new();
        for one in used {
            let place = self.0.iter().position(|read| read.source.name == one.name);
            let last = place.map(|place| self.0.swap_remove(place));
            textures.extend(ReadTexture::read(last, one));
        }
        Self(textures)
    }
}

/// A texture, and what was made of it.
pub struct ReadTexture {
    source: TextureUse,
    watch: TextureWatch,
    /// Whether it has to be read again on each frame.
    is_live: bool,
    /// A hash of the pixels that `made` came from.
    digest: Option<u32>,
    made: Option<Box<dyn Any>>,
}

impl ReadTexture {
    pub fn has_pixels(&self) -> bool {
        self.digest.is_some()
    }

    pub fn was_made(&self) -> bool {
        self.made.is_some()
    }

    /// Whether nothing could be made of it, and that is unlikely to pass by itself.
    pub fn is_unusable(&self) -> bool {
        // A noise texture has no pixels until its thread is done.
        let is_noise = self.source.texture.get().is_some_and(|texture| texture.is_class("NoiseTexture2D"));
        let is_pending = self.is_live || (is_noise && !self.has_pixels());
        !self.was_made() && !is_pending
    }

    fn is_current(&self, used: &TextureUse) -> bool {
        // A read waits for a separate render thread. The engine warns of a game that does so on every frame.
        let is_due = self.is_live && (server().is_on_render_thread() || clock().ticks.is_multiple_of(2));
        self.source.texture == used.texture && !is_due && !self.watch.has_changed()
    }

    fn read(last: Option<Self>, source: TextureUse) -> Option<Self> {
        let (mut digest, mut made) = match last {
            Some(last) if last.is_current(&source) => return Some(last),
            Some(last) => (last.digest, last.made),
            None => (None, None),
        };
        let texture = source.texture.get()?;
        let watch = TextureWatch::new(&texture.clone().upcast());
        let has_picture = match source.form {
            TextureForm::Sprite => {
                made = Sprite::of(texture).map(|sprite| Box::new(sprite) as _);
                made.is_some()
            }
            TextureForm::Pixels(make) => {
                let image = shown_pixels(texture);
                let new_digest = image.as_ref().map(|image| varray![&image.get_data(), image.get_width()].hash_u32());
                if new_digest != digest {
                    digest = new_digest;
                    made = image.and_then(make);
                }
                digest.is_some()
            }
        };
        // A texture whose viewport is gone logs an error on every read, so it stops counting as live.
        let is_live = watch.is_live() && has_picture;
        Some(Self { source, watch, is_live, digest, made })
    }
}

/// A texture of one channel that every device can filter.
pub fn float_texture(values: &[f32], width: usize) -> Option<Gd<ImageTexture>> {
    let bytes = PackedFloat32Array::from(values).to_byte_array();
    let mut image = Image::create_from_data(width as i32, (values.len() / width) as i32, false, Format::RF, &bytes)?;
    // Phones can't filter 32-bit floats.
    image.convert(Format::RH);
    ImageTexture::create_from_image(&image)
}
